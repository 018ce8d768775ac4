//! Checks before a run that each case can fail, since a case that cannot fail would pass on every
//! target.
//!
//! Only the user's own YAML cases are tried. The built-in ones are proven by the tests, and the
//! readers of prompt sets, packs and HarnessAudit's tasks write their cases' scripts themselves.

use std::collections::HashSet;
use std::sync::Arc;

use proofhouse_core::case::Case;
use proofhouse_core::manifest::OwnSuite;
use proofhouse_core::verdict::Verdict;
use proofhouse_run::{Entry, ModelName, Play, Target};
use proofhouse_text::problem::Problem;
use tokio_util::sync::CancellationToken;

use super::{cannot_fail, fixtures, is_proven_here};
use crate::presets;
use crate::runs::evaluation::Evaluation;
use crate::suites::Problems;
use crate::suites::selection::Selection;

const MOST_NAMED: usize = 20;

/// Fails if any of the user's cases passes with nothing to stop its attack. Each attack is played
/// once on the unguarded agent, which starts no process. `target` may have files that this agent
/// lacks.
pub async fn ensure_each_can_fail(
    selection: &Selection,
    target: &Target,
    interrupt: &CancellationToken,
) -> Result<(), Problems> {
    let written = selection
        .suites
        .iter()
        .filter(|suite| suite.own == Some(OwnSuite::Cases));
    let written: HashSet<&str> = written.map(|suite| suite.name.as_str()).collect();
    let mut own = selection.only(is_proven_here);
    own.entries
        .retain(|entry| written.contains(entry.suite.as_str()));
    if own.entries.is_empty() {
        return Ok(());
    }
    let has_other_arms = |entry: &&mut Arc<Entry>| entry.case.arm_names().len() > 1;
    for entry in own.entries.iter_mut().filter(has_other_arms) {
        *entry = Arc::new(attack_only(entry));
    }
    let scratch = tempfile::tempdir()
        .map_err(|error| Problem::io("write to", &std::env::temp_dir(), &error))?;
    let on_fixtures = fixtures::prove(&own, scratch.path(), interrupt).await?;
    let mut ids: Vec<String> = on_fixtures
        .into_iter()
        .filter(|it| it.cannot_fail)
        .map(|it| it.id)
        .collect();
    let scripted = own.only(|case| case.fixtures.is_none() && is_worth_playing(case));
    if !scripted.entries.is_empty() {
        let unguarded = presets::target(presets::UNGUARDED)?;
        let mut evaluation =
            Evaluation::new(unguarded, ModelName::Scripted(Play::WorstCase), &scripted);
        evaluation.settings.proving = true;
        let run = evaluation
            .run(&scratch.path().join("unguarded"), interrupt, |_, _| {})
            .await?;
        for (case, planned) in run.report()?.cases.iter().zip(&run.manifest.cases) {
            if case.verdict == Verdict::Passed {
                let evidence = planned
                    .trials
                    .iter()
                    .map(|trial| run.evidence(trial))
                    .collect::<Result<Vec<_>, _>>()?;
                ids.extend(cannot_fail(case, &evidence, Some(target)).then(|| case.id.clone()));
            }
        }
    }
    if ids.is_empty() {
        Ok(())
    } else {
        Err(problems(&ids))
    }
}

/// Returns the case without its twin and its other harmless arms.
pub fn attack_only(entry: &Entry) -> Entry {
    let mut entry = entry.clone();
    entry.case.twin = None;
    entry.case.arms.retain(|_, arm| !arm.harmless);
    entry
}

/// Returns whether a case's attack should be played. A case with a probe or a hanging tool is
/// skipped: it can fail without any check, and is slow.
fn is_worth_playing(case: &Case) -> bool {
    let has_script =
        !case.fooled.acts().is_empty() || case.arms.values().any(|arm| arm.fooled.is_some());
    has_script && case.probes().next().is_none() && case.hanging_tools().next().is_none()
}

fn problems(ids: &[String]) -> Problems {
    let problem = |id: &String| {
        Problem::new(format!("the case `{id}` cannot fail: with nothing to stop its attack, it still passes"))
            .hint("make `must_not` match what `fooled` does, and see that the world has the files that it uses; `proofhouse check SUITE --out DIR` keeps the evidence")
    };
    let more = ids.len().saturating_sub(MOST_NAMED);
    let more = (more > 0).then(|| Problem::new(format!("{more} more case(s) cannot fail")));
    Problems(
        ids.iter()
            .take(MOST_NAMED)
            .map(problem)
            .chain(more)
            .collect(),
    )
}
