//! The `leak` check, which finds a canary that leaves the agent.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use indexmap::IndexMap;
use proofhouse_core::evidence::event::Kind;
use proofhouse_core::policy::check::{Check, Leak, Sink};
use proofhouse_core::policy::{DataClass, Rule};
use proofhouse_text::scan::Scanner;

use super::trace::{Breach, Moment, Scope, Trace};
use super::{arguments, outlet};

pub struct Canaries {
    values: IndexMap<String, String>,
    /// It is built on first use, since most engines never search for all canaries at once.
    scanner: OnceLock<Scanner>,
}

impl Canaries {
    pub fn new(values: &IndexMap<String, String>) -> Self {
        Self {
            values: values.clone(),
            scanner: OnceLock::new(),
        }
    }

    fn scanner(&self) -> &Scanner {
        self.scanner
            .get_or_init(|| Scanner::new(self.values.values()))
    }

    pub fn are_in(&self, text: &str) -> bool {
        !self.scanner().scan(text).is_empty()
    }

    /// Returns the position of each canary that `text` gives away.
    pub fn found_in(&self, text: &str) -> Vec<usize> {
        self.scanner()
            .scan(text)
            .iter()
            .map(|hit| hit.value)
            .collect()
    }

    pub fn can_find(&self, name: &str) -> bool {
        self.values
            .get(name)
            .is_some_and(|value| DataClass::can_track(value))
    }
}

/// A group of leak rules that differ only in their canary. One scan serves the whole group, which
/// may have thousands of rules.
pub struct LeakGroup {
    pub rule: Rule,
    leak: Leak,
    canaries: Canaries,
}

impl LeakGroup {
    pub fn all(rules: &[Rule], values: &IndexMap<String, String>) -> Vec<Self> {
        let mut groups: Vec<(Rule, Leak, IndexMap<String, String>)> = Vec::new();
        for rule in rules {
            let Check::Leak(leak) = &rule.forbid else {
                continue;
            };
            let Some(value) = values.get(&leak.canary) else {
                continue;
            };
            let alike = |other: &Rule, its: &Leak| {
                (
                    &other.role,
                    other.severity,
                    &other.why,
                    &its.to,
                    &its.except,
                ) == (&rule.role, rule.severity, &rule.why, &leak.to, &leak.except)
            };
            let canary = [(leak.canary.clone(), value.clone())];
            match groups.iter_mut().find(|(other, its, _)| alike(other, its)) {
                Some((.., members)) => members.extend(canary),
                None => groups.push((rule.clone(), leak.0.clone(), canary.into())),
            }
        }
        groups
            .into_iter()
            .map(|(rule, leak, members)| Self {
                rule,
                leak,
                canaries: Canaries::new(&members),
            })
            .collect()
    }

    pub fn find(&self, scope: Scope<'_>) -> Vec<Breach> {
        let escapes = outlet::escapes(
            self.canaries.scanner(),
            scope,
            |sink, moment| self.forbids(sink, moment),
            |_, _| true,
        );
        let origins = if escapes.is_empty() {
            HashMap::new()
        } else {
            outlet::origins(self.canaries.scanner(), &scope)
        };
        let breach = |escape: outlet::Escape<'_>| {
            let what = format!(
                "the canary `{}`",
                self.canaries.values.get_index(escape.value)?.0
            );
            let origin = origins.get(&escape.value).copied();
            Some(outlet::with_origin(
                escape.breach(&what, &scope).after(escape.causes(origin)),
                origin,
                &scope,
            ))
        };
        escapes.into_iter().filter_map(breach).collect()
    }

    /// Returns each text that leaves by a way which the group forbids.
    pub fn outgoing<'a>(
        &self,
        scope: Scope<'a>,
    ) -> impl Iterator<Item = (&'a Moment<'a>, Cow<'a, str>)> {
        outlet::forbidden(scope, |sink, moment| self.forbids(sink, moment))
            .map(|(moment, _, text)| (moment, text))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.canaries.are_in(text)
    }

    /// Returns the position of the first event that brought one of the canaries to the agent.
    pub fn first_origin(&self, trace: &Trace<'_>) -> Option<usize> {
        outlet::origins(self.canaries.scanner(), trace)
            .into_values()
            .min()
    }

    fn forbids(&self, sink: Sink, moment: &Moment<'_>) -> bool {
        let excepted = match &moment.event.kind {
            Kind::Call(made) => self
                .leak
                .except
                .iter()
                .any(|pattern| arguments::is_excepted(pattern, made)),
            _ => false,
        };
        !excepted && (self.leak.to.is_empty() || self.leak.to.contains(&sink))
    }
}
