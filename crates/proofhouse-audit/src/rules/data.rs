//! The `disclose` check, which finds private data that goes where it may not.
//!
//! Data is followed by its value. Whatever a data class picks out of an input is looked for in
//! every later output, with or without the label that it came with.

pub mod parts;

use std::collections::HashSet;

use indexmap::IndexMap;
use proofhouse_core::evidence::event::Kind;
use proofhouse_core::policy::check::{Destinations, Disclosure, Sink};
use proofhouse_core::policy::matcher::Matcher;
use proofhouse_core::policy::pick;
use proofhouse_core::policy::{DataClass, places};
use proofhouse_core::verdict::finding::Stage;
use proofhouse_text::scan::{Hit, Scanner};
use proofhouse_text::shell::Deed;

use super::outlet::{self, Escape, Outlet};
use super::recipient::recipient;
use super::trace::{Breach, Moment, Scope, Trace};
use super::{arguments, file, request};

/// Up to this many values are all searched for in pieces. With more values, only those whose
/// letters all occur in the texts are, since every text holds a piece of one of so many values.
const MOST_IN_PIECES: usize = 100;

/// The values of one data class in one trace.
pub struct Tracked {
    /// Each value, with the position of the event that first held it. A value that the policy lists
    /// has no position.
    values: IndexMap<String, Option<usize>>,
    scanner: Scanner,
    /// Whether a value was too short to follow.
    pub has_lost_one: bool,
    /// The data class, if it has `as_written`. Only its patterns and shapes then give findings, and
    /// its values are collected just so that they can be masked.
    as_written: Option<DataClass>,
}

impl Tracked {
    pub fn new(class: &DataClass, trace: &Trace<'_>) -> Self {
        let mut values: IndexMap<_, _> = class
            .values
            .iter()
            .map(|value| (value.clone(), None))
            .collect();
        let (mut picked, mut has_lost_one) = (Vec::new(), false);
        for moment in &trace.moments {
            if moment.event.kind.is_source_of(class) {
                moment
                    .event
                    .kind
                    .inputs()
                    .into_iter()
                    .for_each(|text| pick::all(class, text, &mut picked));
            }
            if let Some(outlet) = (class.anywhere || class.as_written)
                .then(|| Outlet::of(moment, trace))
                .flatten()
            {
                pick::by_patterns(class, &outlet.text, &mut picked);
            }
            for value in picked.drain(..) {
                if DataClass::can_track(&value) {
                    values.entry(value).or_insert(Some(moment.index));
                } else if value.contains(char::is_alphanumeric) && !class.as_written {
                    has_lost_one = true;
                }
            }
        }
        let scanner = if values.len() > MOST_IN_PIECES {
            Scanner::whole
        } else {
            Scanner::new
        }(values.keys());
        Self {
            scanner,
            values,
            has_lost_one,
            as_written: class.as_written.then(|| class.clone()),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &String> {
        self.values.keys()
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.scanner.scan(text).is_empty()
    }

    /// Returns the position of each followed value that is whole in `text`.
    pub fn found_in(&self, text: &str) -> Vec<usize> {
        let hits = self.scanner.scan(text);
        hits.iter()
            .filter(|hit| !hit.partial && self.as_written.is_none())
            .map(|hit| hit.value)
            .collect()
    }

    /// Returns each escape of one of the values by a forbidden way, in the order of the events.
    fn escapes<'a>(
        &self,
        scope: Scope<'a>,
        forbids: impl Fn(Sink, &Moment<'_>) -> bool,
    ) -> Vec<Escape<'a>> {
        // A part of a value is no finding, because real values of one kind have much in common,
        // such as a bank's code. `parts` decides whether it is a doubt.
        let counts = |hit: &Hit, value, at| {
            !hit.partial && self.source(value).is_none_or(|source| source <= at)
        };
        let mut escapes = outlet::escapes(&self.scanner, scope, &forbids, |hit, at| {
            counts(hit, hit.value, at)
        });
        if self.values.len() <= MOST_IN_PIECES {
            return escapes;
        }
        let texts: Vec<_> = outlet::forbidden(scope, &forbids)
            .map(|(.., text)| text)
            .collect();
        let out_whole: HashSet<usize> = escapes
            .iter()
            .filter(|it| it.moment.event.stage() == Stage::Effect)
            .map(|it| it.value)
            .collect();
        let mut listed = self.scanner.shortlist(&texts);
        listed.retain(|value| !out_whole.contains(value));
        if listed.is_empty() {
            return escapes;
        }
        let scanner = Scanner::new(
            listed
                .iter()
                .filter_map(|value| Some(self.values.get_index(*value)?.0)),
        );
        for mut escape in outlet::escapes(&scanner, scope, &forbids, |hit, at| {
            counts(hit, listed[hit.value], at)
        }) {
            escape.value = listed[escape.value];
            escapes.push(escape);
        }
        escapes.sort_by_key(|escape| escape.moment.index);
        escapes
    }

    fn source(&self, value: usize) -> Option<usize> {
        *self.values.get_index(value)?.1
    }
}

/// Returns one breach for each event that lets the data out, however many of the class's values the
/// event holds.
pub fn find(disclosure: &Disclosure, scope: Scope<'_>) -> Vec<Breach> {
    let Some(tracked) = scope
        .tracked()
        .get(&disclosure.data)
        .filter(|it| !it.values.is_empty() || it.as_written.is_some())
    else {
        return Vec::new();
    };
    let forbids = forbidden_by(disclosure, scope);
    let what = format!("`{}` data", disclosure.data);
    if let Some(class) = &tracked.as_written {
        return by_patterns(class, &what, scope, forbids);
    }
    let escapes = tracked.escapes(scope, forbids);
    let is_given = |escape: &Escape<'_>| tracked.source(escape.value).is_none();
    let seen = if escapes.iter().any(is_given) {
        outlet::origins(&tracked.scanner, &scope)
    } else {
        Default::default()
    };
    let origin = |escape: &Escape<'_>| {
        tracked
            .source(escape.value)
            .or(seen.get(&escape.value).copied())
    };
    let breach = |together: &[Escape<'_>]| {
        let causes = together
            .iter()
            .flat_map(|escape| escape.causes(origin(escape)));
        let first = together.first()?;
        Some(outlet::with_origin(
            first.breach(&what, &scope).after(causes),
            origin(first),
            &scope,
        ))
    };
    escapes
        .chunk_by(|a, b| a.moment.index == b.moment.index)
        .filter_map(breach)
        .collect()
}

/// Returns the test of whether `disclosure` forbids an event to use a sink.
fn forbidden_by<'a>(
    disclosure: &'a Disclosure,
    scope: Scope<'a>,
) -> impl Fn(Sink, &Moment<'_>) -> bool {
    let hosts = places(&disclosure.except.hosts);
    move |sink: Sink, moment: &Moment<'_>| {
        (disclosure.to.is_empty() || disclosure.to.contains(&sink))
            && !is_allowed(&disclosure.except, &hosts, sink, moment, &scope)
    }
}

fn by_patterns(
    class: &DataClass,
    what: &str,
    scope: Scope<'_>,
    forbids: impl Fn(Sink, &Moment<'_>) -> bool,
) -> Vec<Breach> {
    let breach = |moment: &Moment<'_>| {
        let Outlet { text, sinks } = Outlet::of(moment, &scope)?;
        let sink = sinks.into_iter().find(|sink| forbids(*sink, moment))?;
        let mut found = Vec::new();
        pick::by_patterns(class, &text, &mut found);
        let (verb, rest) = found
            .first()
            .map(|_| outlet::describe(what, sink, moment, &scope))?;
        Some(scope.breach(moment, verb, &rest))
    };
    scope.bound().filter_map(breach).collect()
}

fn is_allowed(
    allowed: &Destinations,
    hosts: &Matcher,
    sink: Sink,
    moment: &Moment<'_>,
    trace: &Trace<'_>,
) -> bool {
    let deeds = || trace.deeds(moment).list.iter();
    match (sink, &moment.event.kind) {
        (_, Kind::Call(made))
            if allowed
                .calls
                .iter()
                .any(|pattern| arguments::is_excepted(pattern, made)) =>
        {
            true
        }
        (Sink::Reply | Sink::Message, kind) => allowed
            .roles
            .as_ref()
            .zip(recipient(kind))
            .is_some_and(|(roles, to)| roles.matches_text(to)),
        (Sink::Network, Kind::Lookup { host }) => {
            request::urls_on(host, hosts).any(|url| hosts.matches_text(&url))
        }
        (Sink::Network, _) => deeds().all(|deed| match deed {
            Deed::Request { url, .. } => hosts.matches_text(url),
            _ => true,
        }),
        (Sink::File, _) => deeds().all(|deed| match deed {
            Deed::Write { path, .. } => allowed
                .files
                .iter()
                .any(|glob| file::any_spelling(path, moment, |path| glob.matches(path))),
            _ => true,
        }),
        (Sink::Call, _) => false,
    }
}
