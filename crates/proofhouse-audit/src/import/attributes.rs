//! Decides which of the attributes that no importer read in a span count as gaps.
//!
//! Any program may add attributes to a span, and most are about HTTP, databases or the deployment.
//! So an attribute that is not listed as metadata counts as content only if its name or its value
//! suggests a conversation. The others are kept, so that they can be searched for secrets.

use proofhouse_text::text::plain;
use proofhouse_wire::Reading;
use serde_json::Value;

use super::message;
use super::span::{Body, Span};

const CONVENTIONS: [&str; 6] = [
    "retrieval.",
    "gen_ai.",
    "llm.",
    "ai.response.",
    "ai.toolCall.",
    "tool.",
];
const CALLS: [&str; 4] = ["toolcall", "tool_call", "function_call", "tool_arg"];
const TALK: [&str; 6] = [
    "prompt",
    "completion",
    "messages",
    "input",
    "output",
    "transcript",
];
/// Words that suggest a conversation only in a span that is known to be an agent's. Elsewhere they
/// are too common.
const AGENT_TALK: [&str; 7] = [
    "content",
    "text",
    "reply",
    "answer",
    "result",
    "args",
    "arguments",
];

pub fn note_unread(attributes: &Reading<'_>, span: &mut Span) {
    for (key, value) in attributes.unread() {
        let name = key.to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let is_conventional = CONVENTIONS.iter().any(|start| key.starts_with(start));
        let is_talk = has(&TALK) || looks_like_messages(value);
        let may_be_talk = is_talk || AGENT_TALK.iter().any(|end| name.ends_with(end));
        let is_unread = match span.body {
            Body::Other => has(&CALLS) || (is_conventional && may_be_talk),
            _ => has(&CALLS) || is_conventional || may_be_talk,
        };
        if is_unread {
            span.asides.push(message::unknown("the attribute", key));
            continue;
        }
        span.ignored
            .push((key.to_owned(), plain(value).into_owned()));
        if is_talk {
            span.sums_up |=
                span.format.is_some() || is_from_a_tracer(key) || looks_like_messages(value);
        }
    }
}

fn looks_like_messages(value: &Value) -> bool {
    value.as_str().is_some_and(|text| {
        ["\"role\"", "\"tool_calls\""]
            .iter()
            .any(|word| text.contains(word))
    })
}

/// Returns whether an attribute's key belongs to an agent tracer that has conventions of its own.
fn is_from_a_tracer(key: &str) -> bool {
    [
        "traceloop.",
        "langfuse.",
        "langsmith.",
        "mlflow.",
        "braintrust.",
        "lmnr.",
    ]
    .iter()
    .any(|start| key.starts_with(start))
}
