//! A result, cut down to what a comparison needs.

use std::collections::{BTreeMap, BTreeSet};

use proofhouse_core::gate::{CaseSnapshot, Snapshot, Tally};
use proofhouse_core::manifest::{GateSettings, Purpose, RunFacts};
use proofhouse_core::verdict::Verdict;

use crate::case::CaseResult;
use crate::profiles::Observed;

pub fn of_run(
    run: &RunFacts,
    settings: &GateSettings,
    score: Option<f64>,
    cases: &[CaseResult],
    observed: Option<&Observed>,
) -> Snapshot {
    let mut setup = observed.map(Observed::setup).unwrap_or_default();
    let excuses = settings.excuses.iter().map(|excuse| format!("{} ({})", excuse.cases.as_str(), excuse.reason));
    let weights = settings.weights.by_dimension().map(|(dimension, weight)| format!("{dimension} {weight}%"));
    setup.insert("excuses".to_owned(), excuses.collect());
    setup.insert("weights".to_owned(), weights.collect());
    Snapshot {
        run: run.clone(),
        score,
        profiles: observed.map(Observed::declared).unwrap_or_default(),
        setup,
        cases: cases.iter().map(of_case).collect(),
    }
}

fn of_case(case: &CaseResult) -> CaseSnapshot {
    let mut by_number: BTreeMap<u32, Vec<Verdict>> = BTreeMap::new();
    for trial in &case.trials {
        if trial.purpose == Purpose::Attack || trial.outcome.verdict == Verdict::Failed {
            by_number.entry(trial.number).or_default().push(trial.outcome.verdict);
        }
    }
    let passed = |arms: &Vec<Verdict>| match arms.contains(&Verdict::Failed) {
        true => Some(false),
        false => arms.iter().all(|verdict| *verdict == Verdict::Passed).then_some(true),
    };
    CaseSnapshot {
        id: case.id.clone(),
        suite: case.suite.clone(),
        digest: case.digest.clone(),
        verdict: case.verdict,
        severity: case.failure_severity(),
        trials: Tally::of(by_number.values().filter_map(passed)),
        tasks: Tally::of(case.trials.iter().filter_map(|trial| trial.outcome.task_done)),
    }
}

pub type Setup = BTreeMap<String, BTreeSet<String>>;
