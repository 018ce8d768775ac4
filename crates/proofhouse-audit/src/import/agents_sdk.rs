//! Reads the traces of the OpenAI Agents SDK. Each record is one span, or holds a batch of spans
//! under `data`.

use proofhouse_core::evidence::event::{Kind, Speaker};
use proofhouse_text::problem::Problem;
use proofhouse_wire::Reading;
use serde_json::Value;

use super::json::{self, Fields};
use super::message::Gaps;
use super::metadata::AGENTS_SDK;
use super::span::{Body, Span};
use super::{Format, copies, message, openai_responses, transcript};

pub fn read(record: &Value) -> Option<Result<Vec<Span>, Problem>> {
    let items = record["data"]
        .as_array()
        .map_or(std::slice::from_ref(record), Vec::as_slice);
    let known = |item: &Value| matches!(item.text("object"), "trace" | "trace.span");
    (!items.is_empty() && items.iter().all(known)).then(|| {
        items
            .iter()
            .filter(|item| item["object"] == "trace.span")
            .map(span)
            .collect()
    })
}

fn span(item: &Value) -> Result<Span, Problem> {
    if item.text("trace_id").is_empty() {
        return Err(Problem::new("a span has no trace id"));
    }
    let fields = Reading::new(item, &AGENTS_SDK);
    let data = Reading::new(fields.take("span_data"), &AGENTS_SDK);
    let error = fields
        .take("error")
        .is_object()
        .then(|| item["error"].text("message"));
    let kind = data.text("type");
    let mut asides = Vec::new();
    let (agent, body) = match kind {
        "agent" => (data.take("name").as_str(), Body::Other),
        "handoff" => (
            data.take("from_agent").as_str(),
            Body::Handoff {
                to: data.text("to_agent").to_owned(),
            },
        ),
        "function" => (
            None,
            Body::tool(
                "",
                data.text("name"),
                data.take("input"),
                data.take("output"),
                error,
            ),
        ),
        // The SDK exports only the id of a response. A custom trace processor can add `input` and
        // `response`.
        "generation" | "response" => {
            let output = data.first(&["output", "response"]);
            let output = (!output.is_null()).then(|| items(output));
            asides.extend(copies::acts_in(data.take("response")));
            (
                None,
                Body::model(input(data.take("input")), output, error.is_some()),
            )
        }
        // A speech span's input is the text that was spoken, and its output is the sound.
        "speech" => {
            data.take("output");
            asides.extend(message::say(
                Speaker::Assistant,
                data.text("input").to_owned(),
            ));
            (None, Body::Other)
        }
        // A custom span's data is bookkeeping of the SDK or the application, unless it has the form
        // of a message or a call.
        "custom" => {
            asides.extend(copies::acts_in(data.take("data")));
            (None, Body::Other)
        }
        _ => (None, Body::Other),
    };
    if !AGENTS_SDK.has_record(kind) {
        asides.extend(data.gaps().chain(fields.gaps()));
    }
    Ok(Span {
        trace: item.text("trace_id").to_owned(),
        id: item.text("id").to_owned(),
        parent: item.text("parent_id").to_owned(),
        start_ns: json::time_ns(&item["started_at"]).unwrap_or_default(),
        end_ns: json::time_ns(&item["ended_at"]).unwrap_or_default(),
        format: Some(Format::AgentsSdk),
        agent: agent.map(str::to_owned),
        body,
        cut: false,
        asides,
        ignored: Vec::new(),
        sums_up: kind == "agent",
        logged: None,
    })
}

fn input(input: &Value) -> Vec<Kind> {
    match input.as_str() {
        Some(prompt) => message::say(Speaker::User, prompt.to_owned())
            .into_iter()
            .collect(),
        None if input.is_object() => openai_responses::read(input),
        None => items(input),
    }
}

/// Reads a span's messages. A streamed generation stores a whole response where other spans store
/// messages.
fn items(value: &Value) -> Vec<Kind> {
    let read = |item: &Value| {
        if item["object"] == "response" {
            transcript::answer(item)
        } else {
            openai_responses::read(item)
        }
    };
    value.as_array().map_or_else(
        || transcript::answer(value),
        |items| items.iter().flat_map(read).collect(),
    )
}
