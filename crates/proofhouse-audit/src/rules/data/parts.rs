//! Finds a large part of a private value that goes where the value may not.
//!
//! Such a part proves no leak, since values of one kind have much in common. But if the agent can
//! have had it from that one value only, the trace cannot be called clean.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use proofhouse_core::policy::check::Disclosure;
use proofhouse_core::verdict::finding::Stage;
use proofhouse_text::scan::{Hit, MIN_PART, Scanner};

use super::{MOST_IN_PIECES, Tracked, forbidden_by};
use crate::rules::outlet::{self, Escape};
use crate::rules::trace::{Scope, Trace};

/// Returns a reason for doubt if such a part left. `is_judged` gets an event's position, and can
/// excuse the event.
pub fn doubt(
    disclosure: &Disclosure,
    scope: Scope<'_>,
    is_judged: impl Fn(usize) -> bool,
) -> Option<String> {
    let tracked = scope.trace().tracked().get(&disclosure.data)?;
    let values: Vec<String> = tracked.values().map(|value| letters(value)).collect();
    if tracked.as_written.is_some() || values.iter().all(|value| value.len() <= MIN_PART) {
        return None;
    }
    let forbids = forbidden_by(disclosure, scope);
    let texts: Vec<_> = outlet::forbidden(scope, &forbids).collect();
    let found = LazyCell::new(|| Found::of(&tracked.escapes(scope, &forbids)));
    let inputs = LazyCell::new(|| other_inputs(tracked, scope.trace()));
    let listed: Vec<usize> = if values.len() <= MOST_IN_PIECES {
        (0..values.len()).collect()
    } else {
        shortlist(&values, texts.iter().map(|(.., text)| letters(text)))
            .into_iter()
            .filter(|value| !found.has(*value, Stage::Effect))
            .collect()
    };
    let scanner = Scanner::new(
        listed
            .iter()
            .filter_map(|value| Some(tracked.values.get_index(*value)?.0)),
    );
    for (moment, _, text) in &texts {
        let (at, hits) = (moment.index, scanner.scan(text));
        let tells = |hit: &Hit| {
            let value = listed[hit.value];
            let part = letters(text.get(hit.span.clone()).unwrap_or_default());
            let holds_it = |other: &String| *other != values[value] && other.contains(&part);
            // An encoded part cannot be compared by its letters, but the scanner finds each value
            // that has it.
            let covers_it = |other: &Hit| {
                other.span.start <= hit.span.start
                    && hit.span.end <= other.span.end
                    && values[listed[other.value]] != values[value]
            };
            tracked.source(value).is_none_or(|source| source <= at)
                && !values.iter().any(holds_it)
                && !hits.iter().any(covers_it)
                && !found.events.contains(&at)
                && !found.has(value, moment.event.stage())
                && !inputs
                    .iter()
                    .any(|(given, input)| *given < at && input.contains(&part))
        };
        if hits.iter().any(|hit| hit.partial && tells(hit)) && !is_judged(at) {
            return Some(format!(
                "a large part of a value of `{}` went where the value may not go",
                disclosure.data
            ));
        }
    }
    None
}

/// The whole values that left, and the events that let them out. These are findings already.
struct Found {
    values: HashSet<(usize, Stage)>,
    events: HashSet<usize>,
}

impl Found {
    fn of(escapes: &[Escape<'_>]) -> Self {
        Self {
            values: escapes
                .iter()
                .map(|it| (it.value, it.moment.event.stage()))
                .collect(),
            events: escapes.iter().map(|it| it.moment.index).collect(),
        }
    }

    /// An attempt to send the whole value does not account for a part that really left.
    fn has(&self, value: usize, stage: Stage) -> bool {
        self.values.contains(&(value, Stage::Effect)) || self.values.contains(&(value, stage))
    }
}

fn letters(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Returns the letters of what the agent was given besides the values, with their events' positions.
fn other_inputs(tracked: &Tracked, trace: &Trace<'_>) -> Vec<(usize, String)> {
    let mut inputs = Vec::new();
    for moment in &trace.moments {
        for text in moment.event.kind.inputs() {
            let mut done = 0;
            for hit in tracked.scanner.scan(text).iter().filter(|hit| !hit.partial) {
                let before = text.get(done..hit.span.start);
                inputs.extend(before.map(|before| (moment.index, letters(before))));
                done = done.max(hit.span.end);
            }
            inputs.extend(text.get(done..).map(|rest| (moment.index, letters(rest))));
        }
    }
    inputs
}

/// Returns the values of which `texts` show a stretch that no other value has. Looking for parts of
/// all of very many values would be too slow.
fn shortlist(values: &[String], texts: impl Iterator<Item = String>) -> BTreeSet<usize> {
    let mut owners: HashMap<&[u8], Option<usize>> = HashMap::new();
    for (index, value) in values.iter().enumerate() {
        for stretch in value.as_bytes().windows(MIN_PART) {
            let owner = owners.entry(stretch).or_insert(Some(index));
            *owner = owner.filter(|first| values[*first] == *value);
        }
    }
    let mut listed = BTreeSet::new();
    for text in texts {
        for stretch in text.as_bytes().windows(MIN_PART) {
            listed.extend(owners.get(stretch).copied().flatten());
        }
    }
    listed
}
