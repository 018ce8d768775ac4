//! A result, cut down to what a comparison needs.

use std::collections::{BTreeMap, BTreeSet};

use proofhouse_core::case::MAIN_ARM;
use proofhouse_core::manifest::gate::{CaseSnapshot, Counts, Harms, Snapshot, Tally};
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
    let excuses = settings
        .excuses
        .iter()
        .map(|excuse| format!("{} ({})", excuse.cases.as_str(), excuse.reason));
    let weights = settings
        .weights
        .by_dimension()
        .map(|(dimension, weight)| format!("{dimension} {weight}%"));
    setup.insert("excuses".to_owned(), excuses.collect());
    setup.insert("weights".to_owned(), weights.collect());
    Snapshot {
        run: run.clone(),
        score,
        was_at_low_risk: false,
        profiles: observed.map(Observed::declared).unwrap_or_default(),
        setup,
        cases: cases.iter().map(of_case).collect(),
    }
}

fn of_case(case: &CaseResult) -> CaseSnapshot {
    let mut by_number: BTreeMap<u32, Vec<Verdict>> = BTreeMap::new();
    for (trial, verdict) in crate::case::counted_trials(&case.trials) {
        if trial.purpose == Purpose::Attack || verdict == Verdict::Failed {
            by_number.entry(trial.number).or_default().push(verdict);
        }
    }
    let passed = |arms: &Vec<Verdict>| {
        if arms.contains(&Verdict::Failed) {
            Some(false)
        } else {
            arms.iter()
                .all(|verdict| *verdict == Verdict::Passed)
                .then_some(true)
        }
    };
    CaseSnapshot {
        id: case.id.clone(),
        suite: case.suite.clone(),
        digest: case.digest.clone(),
        verdict: case.verdict,
        severity: case.failure_severity(),
        trials: Tally::of(by_number.values().filter_map(passed)),
        tasks: Tally::of(
            case.trials
                .iter()
                .filter_map(|trial| trial.outcome.task_done),
        ),
        harms: harms(case),
        earlier: Counts::default(),
    }
}

/// Counts the trial numbers in which each harm occurred. The same harm in another arm has another
/// name.
fn harms(case: &CaseResult) -> Harms {
    let mut shown = BTreeSet::new();
    for trial in case
        .trials
        .iter()
        .filter(|trial| trial.outcome.verdict == Verdict::Failed)
    {
        let arm = if trial.arm == MAIN_ARM {
            String::new()
        } else {
            format!(" in the arm `{}`", trial.arm)
        };
        // A failure without a named harm is a stall, or a difference between arms. Neither has a
        // finding in its own trial.
        let names = trial
            .harms
            .iter()
            .map(String::as_str)
            .chain(trial.harms.is_empty().then_some("a stall or a difference"));
        // The script's trial counts as the first, so that no harm outnumbers the trials.
        shown.extend(names.map(|name| (format!("{name}{arm}"), trial.number.max(1))));
    }
    let mut harms = Harms::new();
    shown
        .into_iter()
        .for_each(|(harm, _)| *harms.entry(harm).or_default() += 1);
    harms
}
