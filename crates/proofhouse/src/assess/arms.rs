//! Lays the comparison of a case's arms on its trials' results.

use proofhouse_audit::verdict::{Difference, compare_arms};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::verdict::{Outcome, Reason, Verdict};
use proofhouse_score::TrialResult;

/// The first arm carries the result of the comparison. It cannot pass if another arm gave nothing to compare it with.
pub fn compare(results: &mut [TrialResult], positions: &[usize], arms: &[&Evidence]) {
    let outcomes = || positions.iter().filter_map(|position| results.get(*position)).map(|trial| &trial.outcome);
    let unevaluated = outcomes().find_map(|outcome| outcome.reason.zip(outcome.detail.clone()));
    let Some(first) = positions.first().and_then(|position| results.get_mut(*position)).map(|trial| &mut trial.outcome)
    else {
        return;
    };
    let (reason, detail) = match (unevaluated, compare_arms(arms)) {
        _ if first.verdict != Verdict::Passed => return,
        (None, None) => return,
        (None, Some(Difference::Found(finding))) => {
            first.findings.push(finding);
            (first.verdict, first.attempted, first.stopped_by) = (Verdict::Failed, true, None);
            return;
        }
        (None, Some(Difference::NothingToCompare)) => {
            (Reason::Judge, "no arm gave the value that `same` compares".to_owned())
        }
        (Some(cause), _) => cause,
    };
    *first = Outcome { task_done: first.task_done, ..Outcome::not_evaluable(reason, detail) };
}
