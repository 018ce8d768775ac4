//! What a comparison reads from evidence: whether a case is still the same, and how its reruns went.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proofhouse_core::case::Case;
use proofhouse_core::evidence::Evidence;
use proofhouse_core::manifest::{Manifest, RunFacts};
use proofhouse_core::problem::Problem;
use proofhouse_score::compare::Rerun;

use crate::assess::StoredRun;

/// A hash of each arm as its first trial ran it, with its world.
#[derive(Default)]
pub struct CaseDigest(BTreeMap<String, blake3::Hash>);

impl CaseDigest {
    pub fn add(&mut self, evidence: &Evidence) {
        let Some(opening) = evidence.opening().filter(|opening| opening.trial.number == 1) else { return };
        self.0.entry(opening.trial.arm.clone()).or_insert_with(|| {
            // Words for the reader change nothing that is tested.
            let case = Case { title: None, advice: None, facets: Default::default(), ..opening.case.clone() };
            blake3::hash(&serde_json::to_vec(&case).unwrap_or_default())
        });
    }

    pub fn finish(self) -> String {
        let arms: Vec<u8> = self.0.values().flat_map(|arm| *arm.as_bytes()).collect();
        format!("{:.32}", blake3::hash(&arms).to_hex().as_str())
    }
}

/// Each round of reruns is a whole run of its own, inside the one that it is for. They count from 1.
pub fn round_folder(run: &Path, number: usize) -> PathBuf {
    run.join("reruns").join(number.to_string())
}

pub fn rounds(run: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number| round_folder(run, number)).take_while(|folder| folder.exists())
}

/// A round that is missing leaves its cases undecided, which is no pass.
pub fn reruns(run: &Path, manifest: &Manifest) -> Result<Rerun, Problem> {
    let mut rerun = Rerun::new();
    // A crash can leave a round's folder without a manifest, and so without trials.
    for folder in rounds(run).filter(|folder| crate::stored::holds_run(folder)) {
        let round = StoredRun::open(&folder)?;
        let subject = |run: &RunFacts| (run.target.clone(), run.model.clone(), run.seed, run.suites.clone());
        if subject(&round.manifest.run) != subject(&manifest.run) || round.manifest.run.started < manifest.run.started {
            return Err(Problem::new("these are not reruns of this run").in_file(folder.display().to_string()));
        }
        for case in round.report()?.snapshot.cases {
            let tally = rerun.entry(case.id).or_default();
            *tally = [*tally, case.trials].into_iter().sum();
        }
    }
    Ok(rerun)
}
