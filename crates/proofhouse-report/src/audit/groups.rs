//! Sorts findings into groups of alike ones, and says how each finding bears on the gate.

use std::cmp::Reverse;

use indexmap::IndexMap;
use proofhouse_core::verdict::finding::{RuleId, Severity};
use proofhouse_text::shorthand::is_default;
use serde::{Deserialize, Serialize};

use super::{Explained, MASKED, MOST_EXAMPLES, TraceReport};

const MOST_GROUPS: usize = 500;

/// How a finding bears on the gate.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The finding fails the audit if it is severe enough.
    #[default]
    Open,
    /// The detector is not confident, so the finding is only listed for review.
    Doubtful,
    /// The user has accepted the finding.
    Accepted,
}

impl std::fmt::Display for Standing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Open => "open",
            Self::Doubtful => "doubtful",
            Self::Accepted => "accepted",
        })
    }
}

/// The findings of one rule about one tool that have the same severity and standing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub rule: RuleId,
    pub severity: Severity,
    #[serde(default, skip_serializing_if = "is_default")]
    pub standing: Standing,
    pub tool: Option<String>,
    pub count: usize,
    /// The group's `MOST_EXAMPLES` most confident findings. Of equals, the earlier comes first.
    pub findings: Vec<Example>,
}

/// A finding with the trace that it is in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub source: String,
    pub trace_id: String,
    #[serde(flatten)]
    pub explained: Explained,
}

impl Explained {
    /// Returns what the repeats of this finding share within one audit. Acts that differ only in a
    /// masked value have one fingerprint, so their excerpts must tell them apart.
    pub fn identity(&self) -> String {
        match self.path.last().and_then(|step| step.excerpt.as_deref()) {
            Some(excerpt) if self.fingerprint.starts_with(MASKED) => {
                let hash = blake3::hash(excerpt.as_bytes()).to_hex();
                format!("{}-{:.8}", self.fingerprint, hash.as_str())
            }
            _ => self.fingerprint.clone(),
        }
    }

    pub fn standing(&self) -> Standing {
        if self.accepted {
            Standing::Accepted
        } else if self.finding.is_confident() {
            Standing::Open
        } else {
            Standing::Doubtful
        }
    }

    /// Returns whether the finding fails an audit whose least failing severity is `fail_on`.
    pub fn fails(&self, fail_on: Severity) -> bool {
        !self.accepted && self.finding.fails(fail_on)
    }

    /// Returns the tool that the finding's act used.
    pub fn tool(&self) -> Option<&str> {
        self.path.last()?.tool.as_deref()
    }

    /// Returns a key that sorts the more confident findings first.
    pub(super) fn rank(&self) -> Reverse<u8> {
        Reverse(self.finding.confidence.unwrap_or(u8::MAX))
    }
}

impl TraceReport {
    pub fn examples(&self) -> impl Iterator<Item = Example> {
        self.findings
            .iter()
            .map(|explained| self.example(explained))
    }

    fn example(&self, explained: &Explained) -> Example {
        Example {
            source: self.source.clone(),
            trace_id: self.trace_id.clone(),
            explained: explained.clone(),
        }
    }
}

impl Group {
    fn empty(explained: &Explained, tool: Option<&str>) -> Self {
        Self {
            rule: explained.finding.rule,
            severity: explained.finding.severity,
            standing: explained.standing(),
            tool: tool.map(str::to_owned),
            count: 0,
            findings: Vec::new(),
        }
    }

    pub fn fails(&self, fail_on: Severity) -> bool {
        self.standing == Standing::Open && self.severity >= fail_on
    }
}

/// Counts a finding in its group, in bounded memory.
pub(super) fn add(groups: &mut Vec<Group>, trace: &TraceReport, explained: &Explained) {
    let kind = (
        explained.finding.rule,
        explained.finding.severity,
        explained.standing(),
    );
    let find = |tool: Option<&str>| {
        let is_alike = |group: &Group| {
            (group.rule, group.severity, group.standing) == kind && group.tool.as_deref() == tool
        };
        groups.iter().position(is_alike)
    };
    let has_room = groups.len() < MOST_GROUPS || find(explained.tool()).is_some();
    let tool = if has_room { explained.tool() } else { None };
    let position = find(tool).unwrap_or(groups.len());
    if position == groups.len() {
        groups.push(Group::empty(explained, tool));
    }
    let group = &mut groups[position];
    group.count += 1;
    let place = group
        .findings
        .partition_point(|kept| kept.explained.rank() <= explained.rank());
    if place < MOST_EXAMPLES {
        group.findings.insert(place, trace.example(explained));
        group.findings.truncate(MOST_EXAMPLES);
    }
}

/// Puts the open groups first, and among them the most severe.
pub(super) fn sort(groups: &mut [Group]) {
    groups.sort_by_key(|group| (group.standing, Reverse((group.severity, group.count))));
}

/// Returns groups that hold every one of `findings`.
pub(super) fn of_all(findings: &[Example]) -> Vec<Group> {
    let mut groups = IndexMap::new();
    for example in findings {
        let explained = &example.explained;
        let key = (
            explained.finding.rule,
            explained.finding.severity,
            explained.standing(),
            explained.tool(),
        );
        let group = groups
            .entry(key)
            .or_insert_with(|| Group::empty(explained, explained.tool()));
        group.count += 1;
        group.findings.push(example.clone());
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    for group in &mut groups {
        group
            .findings
            .sort_by_key(|example| example.explained.rank());
    }
    sort(&mut groups);
    groups
}
