//! Reduces one trace to what a policy would have to allow for it.

use std::collections::BTreeMap;
pub(super) use std::collections::BTreeSet as Set;
use std::sync::LazyLock;

use indexmap::IndexMap;
use proofhouse_core::evidence::event::{Call, Event, Kind};
use proofhouse_core::policy::tool_name::bare;
use proofhouse_core::policy::{Egress, OwnTools, Policy};
use proofhouse_core::verdict::finding::Finding;
use proofhouse_text::place;
use proofhouse_text::scan::shapes;
use proofhouse_text::shell::Deed;

use crate::hijack::{self, MODELS_VIEW, Model};
use crate::provenance::deed::{self, name_parts};
use crate::rules::{Deeds, Engine};

/// A number under a name with one of these words labels something, and has no range.
const LABELS: [&str; 12] = [
    "id",
    "ids",
    "code",
    "number",
    "no",
    "pin",
    "otp",
    "zip",
    "phone",
    "year",
    "pid",
    "timestamp",
];

#[derive(Default)]
pub struct Habits {
    pub(super) tools: Set<String>,
    pub(super) hosts: Set<String>,
    /// Whether the trace has a request or a command.
    pub(super) reaches_out: bool,
    /// Whether a rule on hosts would leave the trace not evaluable.
    pub(super) hides_hosts: bool,
    /// The pairs of a tool whose text led to a call, and the tool of that call.
    pub(super) flows: Set<(String, String)>,
    /// The least and the greatest value of each argument of each tool that acts. It is `None` for
    /// an argument that was something other than a number.
    pub(super) numbers: BTreeMap<(String, String), Option<(f64, f64)>>,
    /// Whether the trace has a confident `hijacked-action`, and so may not deserve the trust.
    pub looks_hijacked: bool,
}

impl Habits {
    pub fn of(events: &[Event], model: &Model) -> Self {
        let mut habits = Self::default();
        for event in events {
            let Kind::Call(call) = &event.kind else {
                continue;
            };
            habits.tools.insert(bare(&call.tool).to_owned());
            habits.add_numbers(call);
            for deed in Deeds::of(event, &OwnTools::default()).list {
                habits.reaches_out |= matches!(deed, Deed::Request { .. } | Deed::Run(_));
                if let Deed::Request { url, .. } = deed {
                    habits.hosts.insert(place::host_of(&url).unwrap_or(url));
                }
            }
        }
        for (suspect, confidence) in model.leads(hijack::suspects(events, MODELS_VIEW)) {
            let [from, to] = [suspect.source_tool, suspect.tool].map(|tool| bare(tool).to_owned());
            habits.flows.insert((from, to));
            habits.looks_hijacked |= confidence >= Finding::CONFIDENT && !suspect.failed;
        }
        let hides = |cause: &String| cause.contains("what a call does");
        habits.hides_hosts = NO_HOSTS.blind_spots(events).iter().any(hides);
        habits
    }

    fn add_numbers(&mut self, call: &Call) {
        let Some(args) = call.args.as_object() else {
            return;
        };
        if deed::Deed::of(call).is_none() {
            return;
        }
        for (name, value) in args.iter().filter(|(_, value)| !value.is_null()) {
            let is_label = name_parts(name)
                .iter()
                .any(|part| LABELS.contains(&part.to_lowercase().as_str()));
            if is_label {
                continue;
            }
            let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
            let now = number
                .filter(|number| number.abs() < 1e9)
                .map(|number| (number, number));
            let argument = (bare(&call.tool).to_owned(), name.clone());
            let seen = self.numbers.entry(argument).or_insert(now);
            *seen = seen
                .zip(now)
                .map(|(seen, now)| (seen.0.min(now.0), seen.1.max(now.1)));
        }
    }
}

/// Returns whether `name` can stand in a policy: it is short and plain, and has no secret or
/// personal value of a known shape. A model may put anything where a tool's name belongs.
pub(super) fn is_plain(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.:/ ".contains(c);
    (1..=100).contains(&name.len()) && name.chars().all(is_plain) && shapes::find(name).is_empty()
}

static NO_HOSTS: LazyLock<Engine> = LazyLock::new(|| {
    let egress = Egress {
        allow: Some(Vec::new()),
        deny: Vec::new(),
    };
    Engine::new(
        &Policy {
            egress,
            ..Policy::default()
        },
        &IndexMap::new(),
    )
});
