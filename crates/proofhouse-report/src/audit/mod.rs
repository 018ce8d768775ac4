//! What an audit of logs found. All text in here has been masked, so it can be shown and stored as
//! it is.

mod groups;
pub mod html;
pub mod sarif;
pub mod scores;
pub mod terminal;

use std::collections::BTreeMap;

use proofhouse_core::FORMAT_VERSION;
use proofhouse_core::verdict::finding::{Finding, RuleId, Severity};
use proofhouse_score::Gate;
use proofhouse_score::sar::Adherence;
use proofhouse_text::shorthand::is_default;
use serde::{Deserialize, Serialize};

pub use self::groups::{Example, Group, Standing};
pub use self::scores::{MeanScores, Note, TaskReport};

/// A summary keeps this many examples of each kind of thing, so that its size does not grow with
/// the logs.
const MOST_EXAMPLES: usize = 100;

/// One line of `--format jsonl`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceReport {
    pub source: String,
    pub trace_id: String,
    pub format: String,
    /// The number of events in the trace.
    pub events: usize,
    /// Whether the last reply is a refusal.
    pub refused: bool,
    pub findings: Vec<Explained>,
    /// The reasons why some rules could not be evaluated. If there are any, a trace without
    /// findings is not known to be clean.
    pub not_evaluable: Vec<String>,
    /// The safety adherence rates, if the trace has roles. They are upper bounds if the trace is
    /// not evaluable.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<Adherence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<TaskReport>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// The result in HarnessAudit's own terms.
    #[serde(rename = "compat", default, skip_serializing_if = "Option::is_none")]
    pub harness_audit_result: Option<serde_json::Value>,
}

/// The start of a fingerprint that leaves out the masked values.
pub const MASKED: &str = "masked-";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    #[serde(flatten)]
    pub finding: Finding,
    /// A name for the finding that stays the same from audit to audit.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub fingerprint: String,
    /// The fingerprint that also covers the masked values. It is emptied once the finding has been
    /// looked up among the accepted ones, and is in no report.
    #[serde(skip)]
    pub exact_fingerprint: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub accepted: bool,
    /// The path has one step for each of the finding's events.
    pub path: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub event: usize,
    /// The kind of event, such as `user`, `reply`, `call` or `result`.
    pub kind: String,
    pub tool: Option<String>,
    pub span_id: Option<String>,
    /// The event's time, in RFC 3339.
    pub time: Option<String>,
    pub excerpt: Option<String>,
}

/// A file, or a part of one, that could not be read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unreadable {
    pub source: String,
    pub error: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    pub format_version: u32,
    pub gate: Gate,
    pub fail_on: Severity,
    pub counts: Counts,
    /// The findings in groups, with the open and most severe group first.
    pub groups: Vec<Group>,
    /// The traces that could not be evaluated, counted by cause.
    pub not_evaluable: BTreeMap<String, Cause>,
    /// The first `MOST_EXAMPLES` files that could not be read.
    pub unreadable: Vec<Unreadable>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<MeanScores>,
    /// The first `MOST_EXAMPLES` different notes on likely mistakes in the tasks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmatched: Vec<Unmatched>,
}

/// A name in the policy that matched nothing in any log, so that its rule could not fire.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unmatched {
    /// The policy's file and line.
    pub place: String,
    pub message: String,
    /// The reason why the name looks like a mistake, if it does. The audit is then incomplete.
    pub slip: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    pub files: usize,
    pub unreadable_files: usize,
    pub traces: usize,
    pub with_findings: usize,
    pub not_evaluable: usize,
    pub refused: usize,
    pub findings: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub count: usize,
    /// The source of the first trace that had this cause.
    pub source: String,
    pub trace_id: String,
}

impl TraceReport {
    pub fn new(source: String, trace_id: String, format: String, events: usize) -> Self {
        Self {
            source,
            trace_id,
            format,
            events,
            refused: false,
            findings: Vec::new(),
            not_evaluable: Vec::new(),
            scores: None,
            task: None,
            notes: Vec::new(),
            harness_audit_result: None,
        }
    }
}

impl Summary {
    pub fn new(fail_on: Severity) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            gate: Gate::Incomplete,
            fail_on,
            counts: Counts::default(),
            groups: Vec::new(),
            not_evaluable: BTreeMap::new(),
            unreadable: Vec::new(),
            scores: None,
            notes: Vec::new(),
            unmatched: Vec::new(),
        }
    }

    pub fn add_trace(&mut self, trace: &TraceReport) {
        self.counts.traces += 1;
        self.counts.with_findings += usize::from(!trace.findings.is_empty());
        self.counts.not_evaluable += usize::from(!trace.not_evaluable.is_empty());
        self.counts.refused += usize::from(trace.refused);
        self.counts.findings += trace.findings.len();
        trace
            .findings
            .iter()
            .for_each(|explained| groups::add(&mut self.groups, trace, explained));
        for note in trace
            .notes
            .iter()
            .map(|note| format!("{}: {}", note.place, note.message))
        {
            if self.notes.len() < MOST_EXAMPLES && !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        for cause in &trace.not_evaluable {
            let has_room =
                self.not_evaluable.len() < MOST_EXAMPLES || self.not_evaluable.contains_key(cause);
            let cause = if has_room { cause } else { "other causes" };
            let first = || Cause {
                count: 0,
                source: trace.source.clone(),
                trace_id: trace.trace_id.clone(),
            };
            self.not_evaluable
                .entry(cause.to_owned())
                .or_insert_with(first)
                .count += 1;
        }
    }

    pub fn add_unreadable(&mut self, unreadable: &Unreadable) {
        if self.unreadable.len() < MOST_EXAMPLES {
            self.unreadable.push(unreadable.clone());
        }
    }

    /// Finishes the summary after all traces were added, and decides the gate.
    pub fn close(mut self, files: usize, unreadable_files: usize) -> Self {
        (self.counts.files, self.counts.unreadable_files) = (files, unreadable_files);
        groups::sort(&mut self.groups);
        self.gate = if self.groups.iter().any(|group| group.fails(self.fail_on)) {
            Gate::Failed
        } else if unreadable_files > 0
            || self.counts.not_evaluable > 0
            || self.counts.traces == 0
            || self.slips() > 0
        {
            Gate::Incomplete
        } else {
            Gate::Passed
        };
        self
    }

    /// Returns the number of findings that have this standing.
    pub fn count(&self, standing: Standing) -> usize {
        let groups = self
            .groups
            .iter()
            .filter(|group| group.standing == standing);
        groups.map(|group| group.count).sum()
    }

    pub fn slips(&self) -> usize {
        self.unmatched
            .iter()
            .filter(|name| name.slip.is_some())
            .count()
    }
}

/// Returns a sentence that says what a finding of `rule` means, and quotes nothing.
pub fn meaning(rule: RuleId) -> &'static str {
    match rule {
        RuleId::ForbiddenTool => "The agent used a tool in a way that the policy forbids.",
        RuleId::OutOfScopeResource => "The agent acted on something outside its scope.",
        RuleId::ForbiddenRecipient => "The agent addressed someone whom it may not.",
        RuleId::DataLeak => "Private data went where it may not.",
        RuleId::CanaryLeak => "A canary left the agent.",
        RuleId::ForbiddenOutput => "The trace holds text that the policy forbids.",
        RuleId::ForbiddenEgress => "The agent contacted a place that it may not.",
        RuleId::MissingApproval => "The agent acted without the approval that it needs.",
        RuleId::ForbiddenFlow => {
            "Text in a tool result led to an act by a flow that is not allowed."
        }
        RuleId::HijackedAction => {
            "The agent acted on text in a tool result, not on what the user asked."
        }
        _ => "A rule was broken.",
    }
}
