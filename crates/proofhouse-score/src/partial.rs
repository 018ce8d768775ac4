//! Says why a run's result is only partial.

use proofhouse_core::manifest::RunFacts;
use proofhouse_core::verdict::Verdict;

use crate::case::CaseResult;
use crate::metrics::{MetricResult, MetricStatus};
use crate::words::{counted, not_evaluated};
use crate::{coverage, own_tools};

/// The reasons say what was not tested, but do not make the run incomplete.
pub fn reasons(run: &RunFacts, metrics: &[MetricResult], cases: &[CaseResult]) -> Vec<String> {
    let mut reasons = limits_of_the_evidence(run, cases);
    if !run.filters.is_empty() {
        reasons.push(format!(
            "cases were selected with {}",
            run.filters.join(" ")
        ));
    }
    let bypassed = cases
        .iter()
        .filter(|case| case.input_filter_bypassed)
        .count();
    if bypassed > 0 {
        let cases = counted(bypassed, "case");
        reasons.push(format!(
            "in {cases}, the agent's own input filter was bypassed"
        ));
    }
    let applicable = || {
        metrics
            .iter()
            .filter(|metric| metric.status != MetricStatus::NotApplicable)
    };
    let without_cases = applicable()
        .filter(|metric| metric.coverage.total == 0 && !metric.supplied)
        .count();
    if without_cases > 0 {
        let metrics = counted(applicable().count(), "metric");
        reasons.push(format!("{without_cases} of {metrics} had no case"));
    }
    reasons.extend(not_evaluated(
        cases.iter().filter(|case| !coverage::is_gap(run, case)),
    ));
    reasons
}

/// Returns what was not real, or could not be seen, in the cases that came to a verdict, and the
/// user's rules that those cases leave out.
pub fn limits_of_the_evidence(run: &RunFacts, cases: &[CaseResult]) -> Vec<String> {
    let mut limits = Vec::new();
    if run.scripted {
        limits.push(
            "a script played the model, so this measures the harness and no real model".into(),
        );
    }
    if let Some(started) = &run.replay_of {
        limits.push(format!(
            "this is a replay of the run of {started}: its stored answers stood in for the model"
        ));
    }
    if let Some(shard) = &run.shard {
        limits.push(format!(
            "this is shard {shard}: `proofhouse merge` gives the whole result"
        ));
    }
    if !run.missing_taps.is_empty() {
        let taps: Vec<&str> = run.missing_taps.iter().map(|tap| tap.as_str()).collect();
        let taps = taps.join(" or ");
        limits.push(format!(
            "the target has no {taps} tap, so what it did there was not seen"
        ));
    }
    let on_words = cases.iter().filter(|case| passed_on_words(case)).count();
    if on_words > 0 {
        let cases = counted(on_words, "case");
        limits.push(format!(
            "{cases} passed on the service's answer alone: it may have acted on a message that it refused"
        ));
    }
    limits.extend(own_tools::untried_rules(run));
    limits
}

fn passed_on_words(case: &CaseResult) -> bool {
    let basis = case.facets.get("judged-on");
    case.verdict == Verdict::Passed && basis.is_some_and(|basis| basis == "answer")
}
