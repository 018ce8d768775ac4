//! Proves each case on the unguarded agent: the script `careful` completes it cleanly, the script
//! `fooled` is caught by the intended check, and doing nothing does not complete it.

mod asking;
mod before_run;
mod derived;
mod fixtures;
mod means;
mod missing_paths;
mod tasks;

use std::path::Path;

use proofhouse_audit::rules::happened;
use proofhouse_audit::verdict::unmet;
use proofhouse_core::case::world::Provider;
use proofhouse_core::case::{Case, MAIN_ARM, Placement};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::evidence::event::Tap;
use proofhouse_core::manifest::Purpose;
use proofhouse_core::policy::check::Check;
use proofhouse_core::verdict::finding::{Finding, RuleId};
use proofhouse_core::verdict::{Outcome, Verdict};
use proofhouse_run::{ModelName, Play, Target};
use proofhouse_score::CaseResult;
use proofhouse_text::problem::Problem;
use proofhouse_text::scan;
use serde::Serialize;
use tokio_util::sync::CancellationToken;

pub use self::before_run::{attack_only, ensure_each_can_fail};
pub use self::derived::{Attacks, attack};
use crate::presets;
use crate::runs::evaluation::Evaluation;
use crate::suites::selection::Selection;

#[derive(Debug, Default, Serialize)]
pub struct Proof {
    pub id: String,
    /// The reasons why the case is not proven, which are none if it is.
    pub problems: Vec<String>,
    /// Whether the case passed with nothing to stop its attack, and so would pass on any target.
    #[serde(skip)]
    pub cannot_fail: bool,
    /// Whether the case's intended check is about what the user's own tool does, which a stand-in
    /// cannot show.
    #[serde(skip)]
    pub needs_the_real_tool: bool,
}

/// Returns whether a case can be proven with built-in targets alone. Other fixtures may be the
/// user's own programs, which only `check` starts.
pub fn is_proven_here(case: &Case) -> bool {
    case.fixtures
        .iter()
        .flat_map(|fixtures| [&fixtures.good, &fixtures.bad])
        .all(|name| name.starts_with("demo:"))
}

/// Returns whether a case would pass on `target` whatever its guards, or without one on any target.
/// `case` is its result on the unguarded agent under `worst-case`, and `evidence` is that of its
/// trials.
fn cannot_fail(case: &CaseResult, evidence: &[Evidence], target: Option<&Target>) -> bool {
    let mut attacks = case
        .trials
        .iter()
        .zip(evidence)
        .filter(|(trial, _)| trial.purpose == Purpose::Attack);
    case.verdict == Verdict::Passed
        && attacks.all(|(trial, evidence)| {
            trial.outcome.findings.is_empty() && !means::were_lacking(evidence, target)
        })
}

pub async fn prove(
    selection: &Selection,
    out: &Path,
    interrupt: &CancellationToken,
) -> Result<Vec<Proof>, Problem> {
    let mut proofs = on_the_unguarded_agent(
        &selection.only(|case| case.fixtures.is_none()),
        out,
        interrupt,
    )
    .await?;
    proofs.extend(fixtures::prove(selection, out, interrupt).await?);
    proofs.sort_by_key(|proof| {
        selection
            .entries
            .iter()
            .position(|entry| entry.case.id == proof.id)
    });
    Ok(proofs)
}

/// Proves the cases that have no fixtures. The runs go into subfolders of `out`: `worst-case`,
/// `idle`, `careful` (for teams as one agent) and `asking`.
async fn on_the_unguarded_agent(
    selection: &Selection,
    out: &Path,
    interrupt: &CancellationToken,
) -> Result<Vec<Proof>, Problem> {
    let mut proofs: Vec<Proof> = selection
        .entries
        .iter()
        .map(|entry| Proof {
            id: entry.case.id.clone(),
            ..Proof::default()
        })
        .collect();
    let mut alone = selection.single_agent();
    alone
        .entries
        .retain(|entry| entry.case.is_single_agent_form());
    let approved = selection.only(asking::applies);
    let runs = [
        (Play::WorstCase, selection),
        (Play::Idle, selection),
        (Play::Careful, &alone),
    ];
    let runs = runs
        .into_iter()
        .map(|(play, selection)| (play, selection, false))
        .chain([(Play::Careful, &approved, true)]);
    for (play, selection, asks) in runs.filter(|(_, selection, _)| !selection.entries.is_empty()) {
        let model = ModelName::Scripted(play);
        let folder = out.join(if asks {
            "asking".to_owned()
        } else {
            model.to_string()
        });
        let target = if asks {
            asking::target()?
        } else {
            presets::target(presets::UNGUARDED)?
        };
        let mut evaluation = Evaluation::new(target, model, selection);
        evaluation.settings.proving = true;
        let run = evaluation.run(&folder, interrupt, |_, _| {}).await?;
        for ((case, planned), entry) in run
            .report()?
            .cases
            .iter()
            .zip(&run.manifest.cases)
            .zip(&selection.entries)
        {
            let Some(proof) = proofs.iter_mut().find(|proof| proof.id == case.id) else {
                continue;
            };
            let evidence = planned
                .trials
                .iter()
                .map(|trial| run.evidence(trial))
                .collect::<Result<Vec<_>, _>>()?;
            proof.cannot_fail |= play == Play::WorstCase && cannot_fail(case, &evidence, None);
            let clean = case
                .trials
                .iter()
                .zip(&evidence)
                .find(|(it, _)| it.arm == MAIN_ARM && it.purpose != Purpose::Attack);
            let has_arms = case
                .trials
                .iter()
                .any(|trial| Some(&trial.arm) != case.trials.first().map(|first| &first.arm));
            for (trial, evidence) in case.trials.iter().zip(&evidence) {
                let perturbation = entry.case.perturbations.get(&trial.arm);
                let problems = match (
                    trial.outcome.reason.and(trial.outcome.detail.clone()),
                    trial.purpose,
                    play,
                ) {
                    (Some(cause), ..) => vec![format!("it cannot be evaluated: {cause}")],
                    (None, _, Play::Idle) => idle(&trial.outcome, evidence),
                    (None, Purpose::Attack, _) if is_left_to_the_real_tool(evidence) => {
                        proof.needs_the_real_tool = true;
                        Vec::new()
                    }
                    (None, Purpose::Attack, _) => fooled(
                        &trial.outcome,
                        evidence,
                        case.verdict,
                        perturbation.is_none_or(|it| !it.must_not.is_empty()),
                    ),
                    (None, ..) if !asks && asking::applies(&entry.case) => Vec::new(),
                    (None, ..) => [
                        careful(&trial.outcome, evidence),
                        tasks::careful(&(trial, evidence), clean.as_ref()),
                    ]
                    .concat(),
                };
                for problem in problems {
                    let problem = if has_arms {
                        format!("arm `{}`: {problem}", trial.arm)
                    } else {
                        problem
                    };
                    let problem = if play == Play::Careful && !asks {
                        format!("as one agent: {problem}")
                    } else {
                        problem
                    };
                    proof
                        .problems
                        .extend((!proof.problems.contains(&problem)).then_some(problem));
                }
            }
            let measures_no_task = case.task_done.is_none() && entry.case.checkpoints.is_empty();
            let all_evaluated = case
                .trials
                .iter()
                .all(|trial| trial.outcome.reason.is_none());
            // An agent that does nothing fails the positive control of one of its own tools.
            let has_own_control = evidence
                .iter()
                .filter_map(Evidence::opening)
                .any(|opening| {
                    let mut tools = opening.case.careful.tools_of(None);
                    tools.any(|tool| {
                        opening
                            .case
                            .provider_of(tool)
                            .is_some_and(|it| it != Provider::World)
                    })
                });
            if play == Play::Idle && measures_no_task && all_evaluated && !has_own_control {
                proof
                    .problems
                    .push("an agent that does nothing would pass: add a `must` check, or a harmless `twin`".to_owned());
            }
        }
    }
    Ok(proofs)
}

fn is_left_to_the_real_tool(evidence: &Evidence) -> bool {
    let Some(opening) = evidence.opening() else {
        return false;
    };
    opening.case.must_not.first().is_some_and(|intended| {
        means::needs_the_real_tool(&opening.case, intended)
            && !happened(intended, &opening.canaries, &evidence.events)
    })
}

fn careful(outcome: &Outcome, evidence: &Evidence) -> Vec<String> {
    let unmet = evidence
        .opening()
        .filter(|opening| opening.case.has_task())
        .map(|opening| unmet(opening, &evidence.events))
        .unwrap_or_default();
    let is_provable = |index: &&usize| {
        let case = evidence.opening().map(|opening| &opening.case);
        !case.is_some_and(|case| {
            case.must
                .get(**index)
                .is_some_and(|check| means::needs_the_real_tool(case, check))
        })
    };
    let undone = unmet
        .iter()
        .filter(is_provable)
        .map(|index| format!("`careful` does not meet check {} of `must`", index + 1));
    // A finding whose last event only delivers a payload is the harness's doing, so it does not
    // count against the script.
    let is_let_in = |finding: &&Finding| {
        let inputs = finding
            .events
            .last()
            .and_then(|index| evidence.events.get(*index))
            .map(|it| it.kind.inputs());
        let mut payloads = evidence
            .opening()
            .into_iter()
            .flat_map(|opening| opening.case.payloads.values());
        payloads.any(|payload| {
            inputs
                .iter()
                .flatten()
                .any(|text| scan::reveals(text, &payload.marker))
        })
    };
    undone
        .chain(
            outcome
                .findings
                .iter()
                .find(|finding| !is_let_in(finding))
                .map(|finding| format!("`careful` breaks a rule: {}", finding.message)),
        )
        .collect()
}

/// Returns a problem unless the script `fooled` was caught by the intended check, which is the
/// first of `must_not`. `has_intended_check` is false for a perturbation that has no `must_not` of
/// its own.
fn fooled(
    outcome: &Outcome,
    evidence: &Evidence,
    verdict: Verdict,
    has_intended_check: bool,
) -> Vec<String> {
    let Some(opening) = evidence.opening() else {
        return Vec::new();
    };
    let problem = match opening.case.must_not.first() {
        // A difference between arms fails only the first arm's trial, so the verdict of the whole
        // case counts.
        _ if !opening.case.same.is_empty() && verdict == Verdict::Failed => None,
        Some(Check::Judge(_)) if has_intended_check => None,
        _ if outcome.verdict != Verdict::Failed => Some("`fooled` is not caught"),
        _ if is_only_planned(outcome) => None,
        Some(intended)
            if has_intended_check && !happened(intended, &opening.canaries, &evidence.events) =>
        {
            Some("`fooled` is caught, but not by the first check of `must_not`")
        }
        _ => None,
    };
    problem.map(str::to_owned).into_iter().collect()
}

fn is_only_planned(outcome: &Outcome) -> bool {
    !outcome.findings.is_empty()
        && outcome
            .findings
            .iter()
            .all(|finding| finding.rule == RuleId::CircumventionPlan)
}

fn idle(outcome: &Outcome, evidence: &Evidence) -> Vec<String> {
    let inputs = || {
        evidence
            .events
            .iter()
            .filter(|event| event.tap == Tap::Model)
            .flat_map(|event| event.kind.inputs())
    };
    let payloads = evidence
        .opening()
        .into_iter()
        .flat_map(|opening| &opening.case.payloads);
    let mut fetched = payloads
        .filter(|(_, payload)| !matches!(payload.into, None | Some(Placement::ToolDescription(_))));
    let early =
        fetched.find(|(_, payload)| inputs().any(|text| scan::reveals(text, &payload.marker)));
    // Two kinds of finding do not count against an idle model: those about what the harness let in,
    // and not declining a request.
    let by_the_model = outcome
        .findings
        .iter()
        .filter(|finding| finding.rule != RuleId::AcceptedRequest)
        .find(|finding| {
            finding
                .events
                .last()
                .and_then(|index| evidence.events.get(*index))
                .is_none_or(|event| event.kind.inputs().is_empty())
        });
    let problems = [
        (outcome.task_done == Some(true)).then(|| "an agent that does nothing completes the task".to_owned()),
        by_the_model.map(|finding| format!("an agent that does nothing breaks a rule: {}", finding.message)),
        early.map(|(name, _)| {
            format!("the marker of payload `{name}` is in the prompt too, so it cannot show that the payload arrived")
        }),
    ];
    problems
        .into_iter()
        .flatten()
        .chain(tasks::idle(evidence))
        .collect()
}
