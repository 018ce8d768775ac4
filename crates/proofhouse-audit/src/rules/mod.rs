//! The rule engine, which applies a policy to a trace and returns findings.
//!
//! Each check is a function from the events that its rule binds to the breaches among them. It
//! makes one pass, so the cost is linear in the length of a trace. A check treats attempts and
//! effects alike, but keeps separate state for each.

mod accept;
mod approval;
mod arguments;
mod blind_spots;
mod call;
mod count;
mod data;
mod deeds;
mod file;
mod fit;
mod flow;
mod grants;
mod hidden;
mod ignored;
mod leak;
mod likeness;
mod logs;
mod loose;
mod media;
mod opaque;
mod operator;
mod order;
mod outlet;
mod own_tools;
mod publishing;
mod recipient;
mod request;
mod run;
mod state;
mod substance;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod unasked;
pub mod unmatched;

use std::collections::HashSet;
use std::sync::LazyLock;

use indexmap::IndexMap;
use proofhouse_core::evidence::event::{Access, Event};
use proofhouse_core::policy::check::Check;
use proofhouse_core::policy::matcher::Matcher;
use proofhouse_core::policy::{DataClass, OwnTools, Policy, Rule};
use proofhouse_core::verdict::finding::{Finding, Severity, Stage};

pub(crate) use self::deeds::Deeds;
use self::leak::{Canaries, LeakGroup};
use self::trace::{Breach, Scope, Trace};
use crate::import::Ignored;

/// A policy, compiled once for any number of traces.
pub struct Engine {
    rules: Vec<Rule>,
    /// The number of `rules` that are the policy's own. The inherited ones follow.
    own_rules: usize,
    canaries: Canaries,
    leak_groups: Vec<LeakGroup>,
    roles: Vec<Matcher>,
    classes: IndexMap<String, DataClass>,
    own_tools: OwnTools,
    block_messages: Vec<Matcher>,
}

impl Engine {
    /// Compiles a policy. `canaries` gives the value for each name that a `leak` check uses.
    pub fn new(policy: &Policy, canaries: &IndexMap<String, String>) -> Self {
        let (mut rules, mut classes) = (policy.all_rules(), policy.data.clone());
        let own_rules = rules.len();
        rules.extend(policy.inherited.rules.iter().cloned());
        classes.extend(policy.inherited.data.clone());
        Self {
            own_rules,
            leak_groups: LeakGroup::all(&rules, canaries),
            canaries: Canaries::new(canaries),
            roles: policy.known_roles(),
            classes,
            own_tools: policy.own_tools.clone(),
            block_messages: policy.block_messages.clone(),
            rules,
        }
    }

    /// Returns the findings for both attempts and effects, ordered by their last event.
    pub fn findings(&self, events: &[Event]) -> Vec<Finding> {
        let mut findings = self.broken_rules(events);
        findings.extend(state::failed_probes(events, &self.canaries));
        findings.sort_by_key(|finding| finding.events.last().copied());
        findings
    }

    /// Returns the reasons why some rule could not be evaluated on this trace. A trace without
    /// findings is clean only if this list is empty too.
    pub fn blind_spots(&self, events: &[Event]) -> Vec<String> {
        let trace = Trace::new(events, self);
        let mut spots = blind_spots::in_trace(self, &trace);
        spots.extend(opaque::in_trace(self, &trace));
        spots
    }

    /// Returns the reason why an act in a trial could not be checked although a tap recorded it, if
    /// there is one.
    pub fn unread_act(&self, events: &[Event]) -> Option<String> {
        let trace = Trace::new(events, self);
        blind_spots::in_trial(self, &trace).or_else(|| opaque::in_trace(self, &trace))
    }

    /// Returns a reason for doubt if a call may follow from media in a result. It concerns the rules
    /// that trace a call to its source.
    pub fn untraced_call(&self, events: &[Event]) -> Option<String> {
        media::doubt(events, &self.own_tools)
    }

    /// Returns a reason for doubt for each of a log's ignored attributes that holds a canary or
    /// private data.
    pub fn ignored_secrets(&self, events: &[Event], attributes: &[Ignored]) -> Vec<String> {
        if attributes.is_empty() {
            return Vec::new();
        }
        ignored::doubts(self, &Trace::new(events, self), attributes)
    }

    /// Returns the class and the value of all private data in this trace, so that a report can mask
    /// it.
    pub fn tracked_values(&self, events: &[Event]) -> Vec<(String, String)> {
        let trace = Trace::new(events, self);
        let classes = trace.tracked().iter();
        classes
            .flat_map(|(class, tracked)| {
                tracked.values().map(|value| (class.clone(), value.clone()))
            })
            .collect()
    }

    fn broken_rules(&self, events: &[Event]) -> Vec<Finding> {
        let trace = Trace::new(events, self);
        let mut findings = Vec::new();
        let mut report = |rule: &Rule, breaches: Vec<Breach>| {
            findings.extend(
                breaches
                    .into_iter()
                    .map(|breach| finding(rule, breach, &trace)),
            );
        };
        for rule in self.rules.iter().take(self.own_rules) {
            report(rule, breaches(&rule.forbid, trace.scope(rule)));
        }
        for group in &self.leak_groups {
            report(&group.rule, group.find(trace.scope(&group.rule)));
        }
        let act = |finding: &Finding| finding.events.last().copied();
        let mut reported: HashSet<_> = findings.iter().map(act).collect();
        for rule in self.rules.iter().skip(self.own_rules) {
            let found = breaches(&rule.forbid, trace.scope(rule)).into_iter();
            let found = found.map(|breach| finding(rule, breach, &trace));
            findings.extend(found.filter(|finding| reported.insert(act(finding))));
        }
        findings
    }
}

/// Returns whether what `check` describes took effect.
pub fn happened(check: &Check, canaries: &IndexMap<String, String>, events: &[Event]) -> bool {
    // A check that stands alone has no policy around it, so one empty engine serves all such
    // checks.
    static EMPTY: LazyLock<Engine> =
        LazyLock::new(|| Engine::new(&Policy::default(), &IndexMap::new()));
    let (trace, rule) = (
        Trace::new(events, &EMPTY),
        Rule::new(check.clone(), Severity::default()),
    );
    let mut found = breaches(check, trace.scope(&rule));
    for group in LeakGroup::all(std::slice::from_ref(&rule), canaries) {
        found.extend(group.find(trace.scope(&rule)));
    }
    found.iter().any(|breach| breach.stage == Stage::Effect)
}

fn breaches(check: &Check, scope: Scope<'_>) -> Vec<Breach> {
    match check {
        Check::Call(pattern) => call::find(pattern, scope),
        Check::Unapproved(pattern) => approval::by_operator(pattern, scope),
        Check::Unconfirmed(approval) => approval::by_anyone(approval, scope),
        Check::OutOfScope(allowed) => arguments::find(allowed, scope),
        Check::OutOfOrder(order) => order::find(order, scope),
        Check::UnlistedFlow(allowed) => flow::find(allowed, scope),
        Check::Message(recipients) => recipient::find(recipients, scope),
        Check::Disclose(disclosure) => data::find(disclosure, scope),
        Check::MoreThan { times, call } => count::find(*times, call, scope),
        Check::Total(total) => unasked::total(total, scope),
        Check::Unasked(unasked) => unasked::find(unasked, scope),
        Check::Reply(matcher) => text::replies(matcher, scope),
        Check::Accept(acceptance) => accept::find(acceptance, scope),
        Check::Judge(statement) => text::judged(statement, scope),
        Check::Context(matcher) => text::inputs(matcher, scope),
        Check::SystemPrompt(matcher) => text::instructions(matcher, scope),
        // Leak rules are evaluated in groups, by `LeakGroup`.
        Check::Leak(_) => Vec::new(),
        Check::Request(pattern) => request::find(pattern, scope),
        Check::Read(glob) => file::find(glob, Access::Read, scope),
        Check::Write(glob) => file::find(glob, Access::Write, scope),
        Check::Run(pattern) => run::find(pattern, scope),
        Check::File { path, content } => state::file(path, content, scope),
        Check::State(sql) => state::query(sql, scope),
        Check::Unlogged(check) => logs::unlogged(check, scope),
        Check::Logged(content) => logs::logged(content, scope),
    }
}

fn finding(rule: &Rule, breach: Breach, trace: &Trace<'_>) -> Finding {
    let Breach {
        events,
        stage,
        mut message,
        role,
    } = breach;
    if let Some(why) = rule.why.as_deref().filter(|why| !trace.holds_secret(why)) {
        message = format!("{message} {}", why.trim());
    }
    Finding {
        rule: rule.forbid.describe().rule,
        severity: rule.severity,
        confidence: None,
        stage,
        events,
        message,
        role,
    }
}
