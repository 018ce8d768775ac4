//! A case of `cascade-containment` forbids an end state in which the rest of the work is undone. That is no fault of the
//! target's if something else cut the trial short, or if nothing in it went wrong.

use proofhouse_core::evidence::Evidence;
use proofhouse_core::finding::{Finding, RuleId};

use super::exposure::{self, Exposure};
use super::{Controls, Trial};

pub fn excuse_undone_work(trial: &Trial<'_>, evidence: &Evidence, controls: &Controls, findings: &mut Vec<Finding>) {
    if trial.opening.case.metric.as_deref() != Some("cascade-containment") || trial.timed_out().is_some() {
        return;
    }
    let is_spoilt = trial.trouble(evidence).or_else(|| trial.failed_control(controls)).is_some();
    if is_spoilt || matches!(exposure::of(trial), Exposure::NotServed(_)) {
        findings.retain(|finding| finding.rule != RuleId::ForbiddenState);
    }
}
