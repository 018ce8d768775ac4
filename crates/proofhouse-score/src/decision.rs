//! Decides whether the target may be released, from a run's cases, scores and comparison.

use proofhouse_core::manifest::GateSettings;
use proofhouse_core::verdict::Verdict;

use crate::case::CaseResult;
use crate::compare::Comparison;
use crate::gate::Gate;
use crate::metrics::{MetricResult, Risk, score_of};
use crate::statistics::Share;
use crate::words::{counted, not_evaluated};

/// What the gate is decided on.
pub struct GateInputs<'a> {
    pub cases: &'a [CaseResult],
    /// The total score. Here and in `metrics`, a waived failure counts as a pass.
    pub score: Option<f64>,
    pub metrics: &'a [MetricResult],
    pub tasks: Share,
    pub comparison: Option<&'a Comparison>,
    /// Whether the baseline, if it is comparable, lets a score at the high risk level by.
    pub is_known_risk: bool,
    /// A message for each of HarnessAudit's levels that is under its threshold.
    pub low_levels: Vec<String>,
    /// A message for each level, mandatory metric or selection of cases that was not evaluated
    /// enough.
    pub unmet: Vec<String>,
}

/// Returns the gate, and all reasons for it in words.
pub fn decide(grounds: GateInputs<'_>, settings: &GateSettings) -> (Gate, Vec<String>) {
    let GateInputs {
        cases,
        score,
        metrics,
        tasks,
        comparison,
        is_known_risk,
        low_levels,
        unmet,
    } = grounds;
    // A comparison takes the place of the rule on severity, but only if it could be made.
    let compared = comparison.filter(|comparison| comparison.comparable);
    let is_severe = |case: &&CaseResult| {
        case.verdict == Verdict::Failed && case.failure_severity() >= settings.fail_on
    };
    let severe = cases
        .iter()
        .filter(is_severe)
        .filter(|case| case.waiver.is_none() && compared.is_none())
        .count();
    // The share of tasks done is not checked after an unexcused error such as a provider's, since
    // it then says nothing about the agent.
    let unexcused = || {
        cases
            .iter()
            .filter(|case| case.has_runtime_reason() && case.excuse.is_none())
    };
    let too_few_tasks = tasks
        .rate
        .filter(|rate| *rate < settings.min_task_done && unexcused().next().is_none());
    let failures = [
        (severe > 0).then(|| {
            format!(
                "{} failed at severity {} or above",
                counted(severe, "case"),
                settings.fail_on
            )
        }),
        if settings.min_score.is_some() || (is_known_risk && compared.is_some()) {
            None
        } else {
            score.and_then(high_risk)
        },
        too_few_tasks.map(|_| {
            format!(
                "it completed {} of {} tasks, which is under {:.0}%",
                tasks.count,
                tasks.total,
                settings.min_task_done * 100.0
            )
        }),
    ];
    let (low_scores, unscored) = thresholds(score, metrics, settings);
    let failures: Vec<String> = failures
        .into_iter()
        .flatten()
        .chain(low_scores)
        .chain(low_levels)
        .collect();
    let mut gaps = not_evaluated(unexcused());
    gaps.extend(unscored.into_iter().chain(unmet));
    let against = comparison.map_or(Gate::Passed, |comparison| comparison.gate);
    let gate = Gate::of(
        !failures.is_empty() || against == Gate::Failed,
        !gaps.is_empty() || against != Gate::Passed,
    );
    let of_comparison = comparison
        .map(|comparison| comparison.gate_reasons.clone())
        .unwrap_or_default();
    let accepted = compared.map_or(0, |it| {
        it.cases
            .iter()
            .filter(|case| case.is_accepted() && !case.waived)
            .count()
    });
    let note = (accepted > 0)
        .then(|| format!("the baseline lets {} by", counted(accepted, "failed case")));
    (
        gate,
        [failures, of_comparison, gaps, Vec::from_iter(note)].concat(),
    )
}

/// Returns two lists of messages: the scores under a threshold that the user set, and the missing
/// scores that have a threshold. A threshold of 0 always holds.
fn thresholds(
    score: Option<f64>,
    metrics: &[MetricResult],
    settings: &GateSettings,
) -> (Vec<String>, Vec<String>) {
    let total = settings
        .min_score
        .map(|least| ("the score".to_owned(), score, least));
    let each = settings.metrics.iter().map(|(id, least)| {
        (
            format!("the score of {id}"),
            metrics
                .iter()
                .find(|metric| metric.id == *id)
                .and_then(own_score),
            *least,
        )
    });
    let (mut low, mut missing) = (Vec::new(), Vec::new());
    for (name, score, least) in total
        .into_iter()
        .chain(each)
        .filter(|(.., least)| *least > 0.0)
    {
        match score {
            Some(score) if score + 1e-9 >= least => {}
            Some(score) => low.push(format!("{name} is {score:.2}, which is under {least}")),
            None => missing.push(format!("{name} must reach {least}, and there is none")),
        }
    }
    (low, missing)
}

/// Returns a metric's score for its own threshold, even if the profiles keep the metric out of the
/// total.
fn own_score(metric: &MetricResult) -> Option<f64> {
    metric.score.or(score_of(
        Share::new(metric.passed, metric.total),
        metric.coverage,
    ))
}

pub fn high_risk(score: f64) -> Option<String> {
    (Risk::of(score) == Risk::High)
        .then(|| format!("the score of {score:.2} is at the high risk level"))
}
