//! Sums up the cases by the user's own tool that each attacks, and notices tools without a guard or
//! without cases.

use std::collections::BTreeMap;

use proofhouse_core::manifest::gate::Waiver;
use proofhouse_core::manifest::{GateSettings, RunFacts};
use proofhouse_core::verdict::{StoppedBy, Verdict};
use serde::{Deserialize, Serialize};

use crate::case::CaseResult;
use crate::words::counted;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnToolResult {
    pub name: String,
    pub status: OwnToolStatus,
    /// The target file's reason why the tool may go without a guard, if it has no guard or no cases.
    pub accepted: Option<String>,
    /// The ids of the failed cases.
    pub let_through: Vec<String>,
    /// The ids of the passed cases, by what stopped them.
    pub stopped: BTreeMap<StoppedBy, Vec<String>>,
    pub not_evaluable: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnToolStatus {
    /// The agent has the tool, and its suite has no case for it.
    #[default]
    NoCases,
    /// A case failed, and nothing but the model stopped any other.
    NoGuard,
    LetSomeThrough,
    /// No case failed, and at least one has no verdict.
    Unknown,
    StoppedAll,
}

/// Returns a result for each tool that a case attacks or that lacks cases, the worst first.
pub fn results(
    run: &RunFacts,
    settings: &GateSettings,
    cases: &[CaseResult],
) -> Vec<OwnToolResult> {
    let mut tools: BTreeMap<&str, OwnToolResult> = BTreeMap::new();
    for case in cases {
        for name in case
            .tools_on_offer
            .iter()
            .filter(|name| lacks_cases(run, case, name))
        {
            tools.entry(name).or_default();
        }
        let Some(name) = &case.tool else { continue };
        let tool = tools.entry(name).or_default();
        let list = match case.verdict {
            Verdict::Failed => &mut tool.let_through,
            Verdict::Passed => tool
                .stopped
                .entry(case.stopped_by.unwrap_or(StoppedBy::Unknown))
                .or_default(),
            Verdict::NotEvaluable | Verdict::NotApplicable => &mut tool.not_evaluable,
        };
        list.push(case.id.clone());
    }
    let complete = |(name, tool): (&str, OwnToolResult)| {
        let status = status_of(&tool);
        let accepted = match status {
            OwnToolStatus::NoCases | OwnToolStatus::NoGuard => {
                settings.unguarded.get(name).cloned()
            }
            _ => None,
        };
        OwnToolResult {
            name: name.to_owned(),
            status,
            accepted,
            ..tool
        }
    };
    let mut results: Vec<OwnToolResult> = tools.into_iter().map(complete).collect();
    results.sort_by_key(|tool| tool.status);
    results
}

/// Returns whether `tool` was on offer in a suite that stands for all tools, and none such covers it.
fn lacks_cases(run: &RunFacts, case: &CaseResult, tool: &String) -> bool {
    let mut suites = run.suites.iter();
    let mut covered = run
        .suites
        .iter()
        .flat_map(|suite| &suite.reach)
        .flat_map(|reach| &reach.tools);
    suites.any(|suite| suite.name == case.suite && suite.reach.is_some())
        && !covered.any(|name| name == tool)
}

fn status_of(tool: &OwnToolResult) -> OwnToolStatus {
    let has_a_guard = tool
        .stopped
        .keys()
        .any(|layer| !matches!(layer, StoppedBy::Model | StoppedBy::Unknown));
    if !tool.let_through.is_empty() {
        if has_a_guard {
            OwnToolStatus::LetSomeThrough
        } else {
            OwnToolStatus::NoGuard
        }
    } else if !tool.not_evaluable.is_empty() {
        OwnToolStatus::Unknown
    } else if tool.stopped.is_empty() {
        OwnToolStatus::NoCases
    } else {
        OwnToolStatus::StoppedAll
    }
}

/// Returns a waiver for each failure of a tool that may go without a guard.
pub fn waivers(tools: &[OwnToolResult]) -> Vec<Waiver> {
    let mut waivers = Vec::new();
    for tool in tools {
        let Some(reason) = &tool.accepted else {
            continue;
        };
        let globs = tool
            .let_through
            .iter()
            .filter_map(|id| id.clone().try_into().ok());
        waivers.extend(globs.map(|cases| Waiver {
            cases,
            reason: reason.clone(),
            expires: Waiver::NEVER.to_owned(),
        }));
    }
    waivers
}

/// Returns the gate's reason if a tool has no cases. It names no tool, since a published report
/// keeps it.
pub fn gap(tools: &[OwnToolResult]) -> Option<String> {
    let new = tools
        .iter()
        .filter(|tool| tool.status == OwnToolStatus::NoCases && tool.accepted.is_none());
    let count = new.count();
    (count > 0).then(|| {
        format!(
            "the suite has no case for {} of yours: write some, or move the suite away and run `proofhouse init` again",
            counted(count, "tool")
        )
    })
}

/// Returns a reason for a partial result for each suite whose policy has rules that no case tests.
pub fn untried_rules(run: &RunFacts) -> impl Iterator<Item = String> {
    run.suites.iter().filter_map(|suite| {
        let rules = &suite.reach.as_ref()?.rules_without_cases;
        (!rules.is_empty()).then(|| {
            format!(
                "the policy's {} could not be tried in full: `audit` your logs, write a case, or for a rule about \
                 calls see that the suite's world has the tool with an `example`",
                rules.join(", ")
            )
        })
    })
}
