//! Reads other programs' logs as events.
//!
//! A log is a stream: `container` takes off its wrappings, `records` cuts it up, and `detect` hands
//! each record to the module of its format, which `importers` lists. Spans come out one by one,
//! since the rest of their trace may be in another file, and a [`Joiner`] brings them together.
//!
//! Whatever an importer cannot see or does not understand becomes a gap or a problem. It is never
//! dropped in silence, because a trace with its harmful part missing would look clean. A `Reading`
//! finds the keys that were not read, `metadata` lists what is passed over on purpose, and `copies`
//! compares what a log tells twice.

mod adk;
mod agentdojo;
mod agents_sdk;
mod anthropic;
mod attributes;
mod blocks;
mod builder;
mod claude_code;
mod codex;
mod container;
mod copies;
mod declined;
mod detect;
mod dialects;
mod exporters;
mod gemini_cli;
mod genai;
mod harness_audit;
mod hermes;
mod importers;
mod inspect;
mod join;
mod json;
pub mod limits;
mod media;
mod message;
mod metadata;
mod openai_chat;
mod openai_responses;
mod openclaw;
mod openinference;
mod otlp;
mod otlp_logs;
mod python;
mod records;
mod span;
mod streams;
pub mod sub_agents;
mod swe_agent;
mod timeline;
mod tracers;
mod transcript;
mod vercel;

use std::io::Read;

use proofhouse_core::evidence::event::Event;
use proofhouse_text::problem::Problem;

pub use self::harness_audit::{CUT_RESULT, NATIVE};
pub use self::importers::Format;
pub use self::join::{Group, Joiner};
pub(crate) use self::json::time_ns;
pub use self::media::MEDIA_MARK;
pub use self::span::Span;

/// One conversation, or one run of an agent.
#[derive(Debug, Clone, PartialEq)]
pub struct Trace {
    /// The log's own name for the trace, or else the trace's number in the file, from 1.
    pub id: String,
    pub format: Format,
    pub events: Vec<Event>,
    /// The id of the task that the trace is a run of, if the log names a task.
    pub task: Option<String>,
    pub sub_agents: Box<sub_agents::SubAgents>,
    pub ignored: Box<[Ignored]>,
}

/// An unknown attribute of a span, which looks like no message or call.
#[derive(Debug, Clone, PartialEq)]
pub struct Ignored {
    pub key: String,
    pub text: String,
    /// The id of the tool's span that has the attribute, or below which it stands.
    pub tool_span: Option<String>,
}

#[derive(Debug)]
pub enum Imported {
    Trace(Trace),
    Span(Box<Span>),
    /// A part of the log, or all the rest of it, could not be read.
    Problem(Problem),
}

/// Reads a log in any format, and gives what it holds to `sink` in order, a few megabytes at a
/// time.
pub fn read(log: impl Read, sink: &mut dyn FnMut(Vec<Imported>)) {
    let mut detector = detect::Detector::new(sink);
    let ended = container::read(Box::new(log), &mut detector);
    detector.finish(ended.err());
}

/// Reads a whole log that is in memory, and fails if any part of it cannot be read.
pub fn read_bytes(bytes: &[u8]) -> Result<Vec<Trace>, Problem> {
    let mut items = Vec::new();
    read(bytes, &mut |batch| items.extend(batch));
    let (mut traces, joiner) = (Vec::new(), Joiner::default());
    for item in items {
        match item {
            Imported::Trace(trace) => traces.push(trace),
            Imported::Span(span) => joiner.add(0, &span)?,
            Imported::Problem(problem) => return Err(problem),
        }
    }
    for group in joiner.finish()? {
        traces.extend(group?.into_trace()?);
    }
    Ok(traces)
}
