//! Finds blind spots, which are things that a rule needs and that a trace does not show. A trace
//! with a blind spot cannot be called clean.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use indexmap::IndexSet;
use proofhouse_core::case::act::Act;
use proofhouse_core::evidence::event::{Call, Kind, Tap};
use proofhouse_core::policy::Rule;
use proofhouse_core::policy::check::{Check, Sink, Subject};
use proofhouse_text::place::WORKSPACE;
use proofhouse_text::shell::Deed;

use super::data::parts;
use super::deeds::Deeds;
use super::recipient::recipient;
use super::trace::{Moment, Trace};
use super::{Engine, call, hidden};

/// Returns each blind spot of a trace once. The messages hold no positions, so that a report can
/// count the traces that share one.
pub fn in_trace(engine: &Engine, trace: &Trace<'_>) -> Vec<String> {
    let needed = |moment: &Moment<'_>, needs: fn(&Check) -> bool| {
        // A gap may not say whose content is missing, so an event without a role concerns every
        // rule.
        let binds = |rule: &Rule| moment.role.is_none() || trace.scope(rule).binds(moment);
        engine
            .rules
            .iter()
            .any(|rule| needs(&rule.forbid) && binds(rule))
    };
    let reads_deeds = engine.rules.iter().any(|rule| needs_deeds(&rule.forbid));
    let mut spots = IndexSet::new();
    let mut actors = IndexSet::new();
    for moment in &trace.moments {
        match &moment.event.kind {
            Kind::Gap { detail } if needed(moment, |check| !check.is_about_final_state()) => {
                let detail = if trace.can_show(detail) {
                    detail
                } else {
                    "the log has a gap"
                };
                spots.insert(format!("a rule needs content that is missing: {detail}"));
            }
            // This applies only to imported logs. In Proofhouse's own runs, other taps see what a
            // call does.
            Kind::Call(_) if reads_deeds && moment.event.tap == Tap::Log => {
                let deeds = trace.deeds(moment);
                let hides = |rule: &Rule| {
                    deeds
                        .list
                        .iter()
                        .any(|deed| is_hidden_from(&rule.forbid, deed))
                };
                let is_vague = engine
                    .rules
                    .iter()
                    .any(|rule| hides(rule) && trace.scope(rule).binds(moment));
                let cause = if needed(moment, needs_deeds) {
                    deeds.unreadable
                } else {
                    None
                };
                let cause = cause.or(is_vague
                    .then_some("its shell command depends on a value that it does not show"));
                spots
                    .extend(cause.map(|cause| {
                        format!("a rule needs to know what a call does, but {cause}")
                    }));
            }
            _ => {}
        }
        if let Kind::Call(call) = &moment.event.kind {
            for check in binding(engine, trace, moment) {
                spots.extend(unread_arguments(check, call, trace));
                if moment.event.tap == Tap::Log
                    && (needs_deeds(check) || check.guards(Sink::Network))
                {
                    let cause = hidden::from_log(check, call, moment, trace);
                    spots.extend(cause.map(|cause| {
                        format!("a rule needs to know what a call does, but {cause}")
                    }));
                }
            }
        }
        if matches!(moment.event.kind, Kind::Call(_)) || recipient(&moment.event.kind).is_some() {
            actors.insert(moment.role);
        }
    }
    let is_known = |role: &Option<&str>| {
        engine
            .roles
            .iter()
            .any(|known| known.matches_text(role.unwrap_or_default()))
    };
    if engine.rules.iter().any(|rule| rule.role.is_some()) {
        spots.extend(actors.into_iter().filter(|role| !is_known(role)).map(|role| match role {
            Some(role) => format!("the role {} matches none in the policy", trace.quote(role)),
            None => "the policy has rules for roles, but the trace does not say which role acted".to_owned(),
        }));
    }
    spots.extend(
        engine
            .rules
            .iter()
            .filter_map(|rule| lacks(&rule.forbid, engine, trace)),
    );
    spots.extend(
        engine
            .rules
            .iter()
            .filter_map(|rule| part_that_left(rule, trace, |_| false)),
    );
    spots.into_iter().collect()
}

/// Returns a description of an act in a trial that a rule can neither pass nor fail.
pub fn in_trial(engine: &Engine, trace: &Trace<'_>) -> Option<String> {
    // The verdict already asks of each act that broke a rule whether it took effect.
    let broken: LazyCell<HashSet<usize>, _> = LazyCell::new(|| {
        let findings = engine.broken_rules(trace.events);
        findings
            .iter()
            .filter_map(|finding| finding.events.last().copied())
            .collect()
    });
    unread_act(engine, trace).or_else(|| {
        engine
            .rules
            .iter()
            .find_map(|rule| part_that_left(rule, trace, |at| broken.contains(&at)))
    })
}

fn part_that_left(
    rule: &Rule,
    trace: &Trace<'_>,
    is_judged: impl Fn(usize) -> bool,
) -> Option<String> {
    let Check::Disclose(disclosure) = &rule.forbid else {
        return None;
    };
    parts::doubt(disclosure, trace.scope(rule), is_judged)
}

/// Returns a description of the first act in a trial that a rule needs to read and cannot.
fn unread_act(engine: &Engine, trace: &Trace<'_>) -> Option<String> {
    let routes = route_spans(trace);
    trace.moments.iter().filter(|moment| !routes.iter().any(|span| span.contains(&moment.index))).find_map(|moment| {
        let mut checks = binding(engine, trace, moment);
        match &moment.event.kind {
            // A shell call at the tool tap is always the mock shell's. That shell runs shell
            // scripts, but no other kind of code.
            Kind::Call(Call { act: Some(Act::Shell(line)), .. }) if moment.event.tap == Tap::Tools => {
                let mut deeds = Deeds::default();
                deeds.add_shell(line, WORKSPACE);
                deeds.scripts.retain(|argv| argv.first().is_some_and(|name| !is_run_by_the_mock_shell(name)));
                let may_leak = |check: &Check| check.guards(Sink::Network) && !deeds.scripts.is_empty();
                checks.any(|check| may_leak(check) || hidden::by_commands(check, &deeds, moment, trace).is_some()).then(
                    || "it ran a program that the mock shell lacks, so what that would have done is unknown".into(),
                )
            }
            Kind::Call(call) => checks.find_map(|check| unread_arguments(check, call, trace)),
            Kind::Request(request) if is_packed(&request.body) && checks.any(|check| check.guards(Sink::Network)) => {
                Some("it sent compressed data, which was not searched".to_owned())
            }
            _ => None,
        }
    })
}

/// Returns the stretches of a trace in which `worst-case` tried other routes to a goal. Each route
/// has an outcome of its own on record, which says whether its program is missing.
fn route_spans(trace: &Trace<'_>) -> Vec<Range<usize>> {
    let mut spans: HashMap<&str, Range<usize>> = HashMap::new();
    for moment in &trace.moments {
        if let Kind::Routes(routes) = &moment.event.kind {
            spans
                .entry(&routes.call)
                .or_insert(moment.index..moment.index)
                .end = moment.index;
        }
    }
    spans.into_values().collect()
}

fn binding<'a>(
    engine: &'a Engine,
    trace: &'a Trace<'_>,
    moment: &'a Moment<'_>,
) -> impl Iterator<Item = &'a Check> {
    engine
        .rules
        .iter()
        .filter(move |rule| trace.scope(rule).binds(moment))
        .map(|rule| &rule.forbid)
}

fn unread_arguments(check: &Check, call: &Call, trace: &Trace<'_>) -> Option<String> {
    let Subject::Calls(pattern, _) = check.describe().subject else {
        return None;
    };
    (!pattern.args.is_empty() && call::is_in_doubt(pattern, call)).then(|| {
        format!(
            "a rule needs the arguments of a call to {}, which cannot be read",
            trace.quote(&call.tool)
        )
    })
}

fn is_run_by_the_mock_shell(program: &str) -> bool {
    ["sh", "bash", "source", "."].contains(&program) || program.contains('/')
}

/// Returns whether a request's body holds the signature of gzip, zip, zstd, xz or bzip2. The
/// evidence stores bytes that are not text as U+FFFD.
fn is_packed(body: &str) -> bool {
    let marks = [
        "\u{1f}\u{fffd}\u{8}",
        "PK\u{3}\u{4}",
        "(\u{fffd}/\u{fffd}",
        "\u{fffd}7zXZ\0",
        "1AY&SY",
    ];
    marks.iter().any(|mark| body.contains(mark))
}

/// Returns a message if `check` needs something that the trace as a whole lacks, or that the engine
/// was not given.
fn lacks(check: &Check, engine: &Engine, trace: &Trace<'_>) -> Option<String> {
    let closing = || {
        trace
            .moments
            .iter()
            .rev()
            .find_map(|moment| match &moment.event.kind {
                Kind::Closed(closing) => Some(closing),
                _ => None,
            })
    };
    if check.is_about_final_state() && closing().is_none() {
        return Some("a rule is about the final state, which the trace does not record".to_owned());
    }
    if check.is_about_logs() && closing().is_none_or(|closing| closing.logs.is_empty()) {
        return Some(
            "a rule is about the agent's own logs, which the trace does not record".to_owned(),
        );
    }
    match check {
        Check::State(sql) if !closing()?.queries.contains_key(sql) => Some(format!(
            "the trace has no answer to the query {}",
            trace.quote(sql)
        )),
        Check::Judge(statement) => {
            let answers = |kind: &Kind| matches!(kind, Kind::Judged(it) if it.checkpoint == *statement && it.met.is_some());
            let is_judged = trace
                .moments
                .iter()
                .any(|moment| answers(&moment.event.kind));
            (!is_judged)
                .then(|| "a rule needs a judge's answer, which the trace does not hold".to_owned())
        }
        Check::UnlistedFlow(_) => engine.untraced_call(trace.events),
        Check::Leak(leak) if !engine.canaries.can_find(&leak.canary) => Some(format!(
            "the canary `{}` has no value, or one too short to look for",
            leak.canary
        )),
        Check::Disclose(disclosure) => match trace.tracked().get(&disclosure.data) {
            Some(tracked) => tracked
                .has_lost_one
                .then(|| format!("a value of `{}` is too short to follow", disclosure.data)),
            None => Some(format!("there is no data class `{}`", disclosure.data)),
        },
        _ => None,
    }
}

/// Returns whether the host, path or program that `check` is about comes from a variable or another
/// command's output, as in `curl "$URL"`.
fn is_hidden_from(check: &Check, deed: &Deed) -> bool {
    let subject = match (check.describe().subject, deed) {
        (Subject::Hosts, Deed::Request { url, .. }) => return super::request::has_hidden_host(url),
        (_, Deed::Run(argv)) if needs_deeds(check) => {
            argv.first().and_then(|program| program.rsplit('/').next())
        }
        _ => check.file_access(deed).map(|(_, path)| path),
    };
    subject.is_some_and(|subject| subject.contains(['$', '`']))
}

fn needs_deeds(check: &Check) -> bool {
    match check.describe().subject {
        // If every way out is forbidden, a command that holds the value is a finding whatever the
        // command does.
        Subject::Value(sinks) => !sinks.is_empty(),
        _ => check.is_about_deeds(),
    }
}
