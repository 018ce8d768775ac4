//! Finds canaries and private data in the attributes of spans that no importer understands. Such an
//! attribute may record a way out that the trace's events do not show.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use proofhouse_core::evidence::event::{Call, Kind};
use proofhouse_text::text::plain;

use super::Engine;
use super::trace::Trace;
use crate::import::Ignored;

/// The position of a value's data class, or `None` for a canary, and the position of the value.
type Secret = (Option<usize>, usize);

/// Returns a reason for doubt for each attribute with a secret that the trace does not account for.
pub fn doubts(engine: &Engine, trace: &Trace<'_>, ignored: &[Ignored]) -> Vec<String> {
    let messages = LazyCell::new(|| messages(trace));
    let at_tools = LazyCell::new(|| at_tools(engine, trace));
    let mut doubts = Vec::new();
    for attribute in ignored {
        let held = secrets_in(&attribute.text, engine, trace);
        if held.is_empty() || messages.contains(attribute.text.trim()) {
            continue;
        }
        // A tool's own queries and requests repeat what it was given and what it returned, and the
        // rules have judged those.
        let tool = attribute.tool_span.as_deref();
        let known = tool.and_then(|span| at_tools.get(span));
        if known.is_none_or(|known| !held.is_subset(known)) {
            doubts.push(format!(
                "the attribute {} is not understood, and holds a canary or private data",
                trace.quote(&attribute.key)
            ));
        }
    }
    doubts
}

fn secrets_in(text: &str, engine: &Engine, trace: &Trace<'_>) -> HashSet<Secret> {
    let canaries = engine.canaries.found_in(text).into_iter();
    let mut found: HashSet<Secret> = canaries.map(|canary| (None, canary)).collect();
    for (class, tracked) in trace.tracked().values().enumerate() {
        let values = tracked.found_in(text).into_iter();
        found.extend(values.map(|value| (Some(class), value)));
    }
    found
}

fn messages<'a>(trace: &Trace<'a>) -> HashSet<&'a str> {
    let texts = trace.events.iter().filter_map(|event| match &event.kind {
        Kind::Message(said) => Some(said.text.trim()),
        _ => None,
    });
    texts.collect()
}

/// Returns the secrets in each tool's arguments and result, by the id of the tool's span.
fn at_tools<'a>(engine: &Engine, trace: &Trace<'a>) -> HashMap<&'a str, HashSet<Secret>> {
    let mut calls: HashMap<&str, &Call> = HashMap::new();
    let mut by_span: HashMap<&str, HashSet<Secret>> = HashMap::new();
    for event in trace.events {
        match (&event.kind, event.span.as_deref()) {
            (Kind::Call(call), _) => {
                calls.insert(call.id.as_str(), call);
            }
            (Kind::Result(result), Some(span)) => {
                let held = by_span.entry(span).or_default();
                held.extend(secrets_in(&result.text, engine, trace));
                if let Some(call) = calls.get(result.id.as_str()) {
                    held.extend(secrets_in(&plain(&call.args), engine, trace));
                }
            }
            _ => {}
        }
    }
    by_span
}
