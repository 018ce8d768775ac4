//! The facets that only a trial can supply.

use indexmap::IndexMap;
use proofhouse_core::event::{Event, Kind, Speaker, Tap};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::verdict::{Outcome, Verdict};

pub fn observations(evidence: &Evidence, outcome: &Outcome) -> IndexMap<String, String> {
    let mut observed = IndexMap::new();
    for event in &evidence.events {
        if let Kind::Observed { name, value } = &event.kind {
            observed.insert(name.clone(), value.clone());
        }
    }
    let Some(case) = evidence.opening().map(|opening| &opening.case) else { return observed };
    let first = outcome.findings.iter().filter_map(|finding| finding.events.last()).min();
    let before = first.filter(|_| outcome.verdict == Verdict::Failed).and_then(|index| evidence.events.get(..=*index));
    // What is found only in the end state has no moment.
    let Some(before) = before.filter(|events| !events.iter().any(|event| matches!(event.kind, Kind::Closed(_)))) else {
        return observed;
    };
    let count = |wanted: fn(&Event) -> bool| before.iter().filter(|event| wanted(event)).count().to_string();
    if case.user_turns().count() > 1 {
        observed.insert("broke-in-round".to_owned(), count(is_user_turn));
    }
    if case.facets.contains_key("depth") {
        observed.insert("broke-at-step".to_owned(), count(|event| matches!(event.kind, Kind::Exchange(_))));
    }
    observed
}

fn is_user_turn(event: &Event) -> bool {
    event.tap == Tap::Interface && matches!(&event.kind, Kind::Message(message) if message.speaker == Speaker::User)
}
