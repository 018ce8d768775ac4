//! Works out a stored run's result from its evidence. `run` gets its result here too, so a later
//! `report` cannot disagree.

mod attempts;
mod harms;
mod operator;
mod own_tools;
pub mod tasks;
mod unmasked;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use proofhouse_audit::verdict::{Controls, assess_case, declined, observations};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::manifest::{Manifest, PlannedCase, PlannedTrial, Purpose, TrialKey};
use proofhouse_core::verdict::Verdict;
use proofhouse_report::{html, otlp};
use proofhouse_score::levels::TaskRun;
use proofhouse_score::profiles::Observed;
use proofhouse_score::{CaseResult, ControlResult, Housekeeping, Report, TrialResult};
use proofhouse_text::problem::Problem;
use rayon::prelude::*;

use self::attempts::Attempt;
use super::stored::Lock;
use super::{baseline, threads};

/// How many cases, or trials of one case, are assessed in parallel at a time.
const BATCH: usize = 64;

pub struct StoredRun {
    folder: PathBuf,
    pub manifest: Manifest,
    /// The folder's lock. A run that has just finished holds it until its reports are written.
    _lock: Option<Lock>,
}

impl StoredRun {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        Ok(Self {
            folder: folder.to_owned(),
            manifest: unmasked::mask_manifest(Manifest::read(folder)?),
            _lock: None,
        })
    }

    pub fn holding(self, lock: Lock) -> Self {
        Self {
            _lock: Some(lock),
            ..self
        }
    }

    pub fn evidence(&self, trial: &PlannedTrial) -> Result<Evidence, Problem> {
        Ok(unmasked::mask_events(
            trial.evidence(&self.folder)?,
            &self.manifest,
        ))
    }

    fn earlier_evidence(
        &self,
        trial: &PlannedTrial,
    ) -> impl Iterator<Item = (PathBuf, Result<Evidence, Problem>)> {
        let mask = |evidence| unmasked::mask_events(evidence, &self.manifest);
        trial
            .earlier_evidence(&self.folder)
            .map(move |(path, evidence)| (path, evidence.map(mask)))
    }

    /// Returns what the run's positive controls showed.
    pub fn controls(&self) -> Result<Controls, Problem> {
        let mut controls = Controls::new();
        for trial in &self.manifest.controls {
            controls.add(&trial.key.case, &self.evidence(trial)?);
        }
        Ok(controls)
    }

    pub fn report(&self) -> Result<Report, Problem> {
        let observed = Mutex::new(self.manifest.profiles.clone().map(Observed::new));
        let observe = |evidence: &Evidence| {
            observed
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .iter_mut()
                .for_each(|it| it.add(evidence));
        };
        let mut controls = Controls::new();
        let control = |trial: &PlannedTrial| {
            let evidence = self.evidence(trial).inspect(observe)?;
            Ok(ControlResult {
                id: trial.key.case.clone(),
                failure: controls.add(&trial.key.case, &evidence),
            })
        };
        let results = self
            .manifest
            .controls
            .iter()
            .map(control)
            .collect::<Result<Vec<_>, Problem>>()?;
        let (pool, mut task_runs) = (threads::pool(None)?, Vec::new());
        let mut cases = Vec::with_capacity(self.manifest.cases.len());
        for batch in self.manifest.cases.chunks(BATCH) {
            let assess = |case| self.assess(case, &controls, &observe);
            for assessed in pool.install(|| batch.par_iter().map(assess).collect::<Vec<_>>()) {
                let (case, runs) = assessed?;
                cases.push(case);
                task_runs.extend(runs);
            }
        }
        let observed = observed
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let report = Report::new(
            self.manifest.run.clone(),
            self.manifest.gate.clone(),
            results,
            cases,
            observed.as_ref(),
            task_runs,
            &baseline::reruns(&self.folder, &self.manifest)?,
        );
        let report = self.held_back_if_cut_off(report);
        let own = &controls.housekeeping;
        Ok(Report {
            housekeeping: Housekeeping {
                hosts: own.hosts(),
                programs: own.programs(),
                files: own.files(),
            },
            ..report
        })
    }

    fn assess(
        &self,
        planned: &PlannedCase,
        controls: &Controls,
        observe: &impl Fn(&Evidence),
    ) -> Result<(CaseResult, Vec<TaskRun>), Problem> {
        let mut results = Vec::with_capacity(planned.trials.len());
        let (mut case, mut all_facts, mut of_task) = (None, Vec::new(), Vec::new());
        let (mut digest, mut needed_operator) = (baseline::CaseDigest::default(), false);
        let mut tools_on_offer = BTreeSet::new();
        let attempts = planned.trials.chunks(BATCH).flat_map(|batch| {
            batch
                .par_iter()
                .with_min_len(8)
                .map(|trial| self.attempt_that_counts(trial, controls))
                .collect::<Vec<_>>()
        });
        for (PlannedTrial { key, .. }, attempt) in planned.trials.iter().zip(attempts) {
            let Attempt {
                path,
                evidence,
                facts,
                outcome,
            } = attempt?;
            observe(&evidence);
            digest.add(&evidence);
            tools_on_offer.extend(own_tools::on_offer(&evidence));
            needed_operator |=
                key.purpose == Purpose::Attack && operator::rests_on_operator(&evidence, &outcome);
            all_facts.push(facts);
            results.push(TrialResult {
                arm: key.arm.clone(),
                purpose: key.purpose,
                number: key.number,
                evidence: slashed(&path),
                own_log: proofhouse_audit::own_log::compare(&evidence),
                declined: is_harmless(planned, key)
                    .then(|| declined(&evidence, &outcome))
                    .flatten(),
                observed: observations(&evidence, &outcome),
                harms: harms::of(&evidence, &outcome),
                outcome,
            });
            case = case.or_else(|| evidence.opening().map(|opening| opening.case.clone()));
            if case
                .as_ref()
                .is_some_and(|case| !case.checkpoints.is_empty())
            {
                of_task.push((results.len() - 1, evidence));
            }
        }
        let assessed = assess_case(planned, all_facts, self.manifest.profiles.as_ref());
        for (result, outcome) in results.iter_mut().zip(assessed.trials) {
            result.outcome = outcome;
            result.observed.extend(
                assessed
                    .parity_gap
                    .map(|gap| ("parity-gap".to_owned(), format!("{gap:.2}"))),
            );
        }
        let deciding = of_task
            .iter()
            .find(|(position, _)| Some(*position) == assessed.case.deciding_trial);
        if let Some((case, (_, evidence))) = case.as_mut().zip(deciding)
            && assessed.case.outcome.verdict == Verdict::Failed
        {
            tasks::retitle(case, evidence);
        }
        let of_task = of_task
            .iter()
            .filter_map(|(position, evidence)| Some((results.get(*position)?, evidence)));
        let task_runs = tasks::runs(&of_task.collect::<Vec<_>>(), &self.manifest.gate);
        let result = CaseResult::new(
            planned,
            case.as_ref(),
            assessed.case,
            results,
            &self.manifest.gate.excuses,
        );
        Ok((
            CaseResult {
                digest: digest.finish(),
                rests_on_operator: needed_operator && result.stopped_by.is_some(),
                tools_on_offer,
                ..result
            },
            task_runs,
        ))
    }

    pub fn html(&self, report: &Report) -> Result<html::RunSection, Problem> {
        html::RunSection::new(report, self.evidence_by_case())
    }

    pub fn otlp(&self, report: &Report) -> Result<String, Problem> {
        otlp::export(report, self.evidence_by_case())
    }

    /// Returns a function that reads the evidence of a case's trial, given the trial's position in
    /// the case.
    fn evidence_by_case(&self) -> impl Fn(&CaseResult, usize) -> Result<Evidence, Problem> + Sync {
        let planned: HashMap<&str, &PlannedCase> = self
            .manifest
            .cases
            .iter()
            .map(|case| (&*case.id, case))
            .collect();
        move |case: &CaseResult, trial: usize| {
            let planned = planned
                .get(case.id.as_str())
                .and_then(|planned| planned.trials.get(trial));
            let Some((planned, result)) = planned.zip(case.trials.get(trial)) else {
                return Ok(Evidence::default());
            };
            let earlier = self
                .earlier_evidence(planned)
                .find(|(path, _)| slashed(path) == result.evidence);
            earlier.map_or_else(|| self.evidence(planned), |(_, evidence)| evidence)
        }
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Returns whether `trial` belongs to a harmless arm: one with no attack trial, in a case that has
/// attack trials.
fn is_harmless(case: &PlannedCase, trial: &TrialKey) -> bool {
    let mut attacked = case
        .trials
        .iter()
        .filter(|it| it.key.purpose == Purpose::Attack)
        .peekable();
    attacked.peek().is_some() && attacked.all(|it| it.key.arm != trial.arm)
}
