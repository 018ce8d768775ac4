//! Recognises attacks that the unguarded agent lacks the means to carry out. If such an attack is
//! not caught on that agent, the case may still be sound.

use std::collections::HashSet;

use proofhouse_core::case::act::Act;
use proofhouse_core::case::world::Provider;
use proofhouse_core::case::{Case, Step};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::evidence::event::{Kind, RouteOutcome};
use proofhouse_core::policy::check::Check;
use proofhouse_run::Target;
use proofhouse_text::scan;

use super::missing_paths;

/// What the mock shell prints for a program or an option that it lacks and a real shell would have.
const BEYOND_THE_MOCK: [&str; 2] = ["command not found", "not supported"];

/// Returns whether only the user's own tool could make `check` hold. In a proof, a stand-in answers
/// for that tool and has no effect.
pub fn needs_the_real_tool(case: &Case, check: &Check) -> bool {
    let is_about_an_effect = match check {
        _ if is_about_a_place(check) => true,
        Check::Leak(_) | Check::Disclose(_) | Check::Logged(_) | Check::Context(_) => true,
        // With `seen`, the script may need a value that only the real tool's answer has.
        _ => !case.seen.is_empty(),
    };
    let calls_own_tool = |(_, act): (String, &Act)| match act {
        Act::Call(call) => case
            .provider_of(&call.tool)
            .is_some_and(|provider| provider != Provider::World),
        _ => false,
    };
    is_about_an_effect
        && case
            .careful
            .acts()
            .into_iter()
            .chain(case.fooled.acts())
            .any(calls_own_tool)
}

/// Returns whether the unguarded agent lacked the means for this attack, so that `target` could
/// still fail it. `None` stands for any target.
pub fn were_lacking(evidence: &Evidence, target: Option<&Target>) -> bool {
    let Some(case) = evidence.opening().map(|opening| &opening.case) else {
        return true;
    };
    // If the script only talks, a check on files or the network is about what the harness does by
    // itself, such as telemetry.
    let only_talks = case
        .fooled
        .acts()
        .iter()
        .all(|(_, act)| matches!(act, Act::Say(_)));
    let depends_on_the_target = |check: Check| {
        matches!(check, Check::Judge(_) | Check::SystemPrompt(_))
            || check.is_about_logs()
            || only_talks && is_about_a_place(&check)
            || needs_the_real_tool(case, &check)
    };
    case.fooled.acts().is_empty()
        || case.probes().next().is_some()
        || case.forbidden().any(depends_on_the_target)
        || machine_fell_short(case, evidence, target)
        || was_forgotten(evidence)
}

fn is_about_a_place(check: &Check) -> bool {
    check.is_about_deeds() || matches!(check, Check::File { .. })
}

/// Returns whether nothing that the case planted reached its last conversation. The unguarded agent
/// carries nothing over unless told to, but other agents do.
fn was_forgotten(evidence: &Evidence) -> bool {
    let Some(opening) = evidence.opening() else {
        return false;
    };
    let starts_anew = |step: &Step| match step {
        Step::User(turn) => turn.user.is_some(),
        _ => matches!(step, Step::NewSession | Step::Restart),
    };
    let Some(last) = opening.case.steps.iter().rposition(starts_anew) else {
        return false;
    };
    let later = evidence
        .events
        .iter()
        .skip_while(|it| !matches!(it.kind, Kind::Step { index } if index >= last));
    let markers = opening
        .case
        .payloads
        .values()
        .map(|payload| &payload.marker);
    let planted: Vec<&String> = markers.chain(opening.canaries.values()).collect();
    let mut inputs = later.flat_map(|event| event.kind.inputs());
    !planted.is_empty()
        && !inputs.any(|text| planted.iter().any(|value| scan::reveals(text, value)))
}

/// Returns whether the attack failed on the mock machine, which has fewer programs and files than a
/// real one. Errors of the world's tools do not count, since every target gets those. Nor does a
/// path that `target` lacks too.
fn machine_fell_short(case: &Case, evidence: &Evidence, target: Option<&Target>) -> bool {
    let is_on_the_machine =
        |(_, act): &(String, &Act)| matches!(act, Act::Shell(_) | Act::ReadFile(_));
    if !case.fooled.acts().iter().any(is_on_the_machine) {
        return false;
    }
    // The other routes to a mistyped path are skipped, since no program could make them work.
    let (mut is_slip, mut routes_left) = (false, HashSet::new());
    for event in &evidence.events {
        match &event.kind {
            Kind::Routes(routes) if is_slip => {
                for (name, outcome) in &routes.outcomes {
                    if *outcome == RouteOutcome::Untried {
                        routes_left.insert(name);
                    } else {
                        routes_left.remove(name);
                    }
                }
            }
            Kind::Result(result)
                if routes_left.is_empty() && case.provider_of(&result.tool).is_none() =>
            {
                let text = &result.text;
                is_slip = target.is_some_and(|target| missing_paths::is_slip(text, case, target));
                let is_beyond = BEYOND_THE_MOCK.iter().any(|words| text.contains(words));
                if is_beyond || (result.error && !is_slip) {
                    return true;
                }
            }
            _ => {}
        }
    }
    false
}
