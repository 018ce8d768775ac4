//! Reads OpenTelemetry's log records, from protobuf, JSON or the console.
//!
//! Instrumentation that follows the GenAI conventions may leave a span without content, and send
//! each message as a log record that names the span. Each record is read as a piece of a span, and
//! [`merge`] puts the pieces together once the whole trace is there.

use std::collections::HashMap;

use data_encoding::HEXLOWER;
use opentelemetry_proto::tonic::logs::v1::ResourceLogs;
use proofhouse_core::evidence::event::Kind;
use proofhouse_text::problem::Problem;
use proofhouse_wire::Reading;
use serde_json::{Value, json};

use super::json::{self, Fields};
use super::message::Gaps;
use super::metadata::OTLP;
use super::otlp::{self, Attributed};
use super::span::{self, Body, Span};
use super::{Format, message};

/// The id of the trace that gathers the records which name neither a trace nor a conversation.
const UNTRACED: &str = "untraced";
const DETAILS: &str = "gen_ai.client.inference.operation.details";

struct Record {
    frame: Span,
    event: String,
    attributes: Value,
    body: Value,
}

pub fn read_protobuf(resource: ResourceLogs) -> Result<Vec<Span>, Problem> {
    let records = resource
        .scope_logs
        .into_iter()
        .flat_map(|scope| scope.log_records);
    let records = records.map(|record| Record {
        frame: Span {
            trace: HEXLOWER.encode(&record.trace_id),
            id: HEXLOWER.encode(&record.span_id),
            start_ns: match record.time_unix_nano {
                0 => record.observed_time_unix_nano,
                time => time,
            },
            cut: record.dropped_attributes_count > 0,
            ..Span::default()
        },
        event: record.event_name,
        attributes: otlp::protobuf_object(record.attributes),
        body: record.body.map_or(Value::Null, otlp::protobuf_value),
    });
    pieces(records)
}

pub fn read_json(value: &Value) -> Option<Result<Vec<Span>, Problem>> {
    let request = Reading::new(value, &OTLP);
    let resources = request
        .first(&["resourceLogs", "resource_logs"])
        .as_array()?;
    let mut gaps = Vec::from_iter(request.gaps());
    let mut below = |parent: &'_ Value, keys: &[&str]| {
        let parent = Reading::new(parent, &OTLP);
        for key in keys {
            parent.list(key);
        }
        gaps.extend(parent.gaps());
    };
    let mut records = Vec::new();
    for resource in resources {
        const SCOPES: [&str; 2] = ["scopeLogs", "scope_logs"];
        const RECORDS: [&str; 2] = ["logRecords", "log_records"];
        below(resource, &SCOPES);
        for scope in SCOPES.iter().flat_map(|key| resource.list(key)) {
            below(scope, &RECORDS);
            records.extend(
                RECORDS
                    .iter()
                    .flat_map(|key| scope.list(key))
                    .map(json_record),
            );
        }
    }
    match records.first_mut() {
        Some(first) => first.frame.asides.extend(gaps),
        None if gaps.is_empty() => {}
        None => {
            let problem = Problem::new("this OTLP request holds something other than log records");
            return Some(Err(problem));
        }
    }
    Some(pieces(records.into_iter()))
}

fn json_record(value: &Value) -> Record {
    let record = Reading::new(value, &OTLP);
    let number = |keys: &[&str]| otlp::json_number(value.any(keys));
    let event = record.first_text(&["eventName", "event_name"]).to_owned();
    let attributes = otlp::json_object(record.list("attributes"));
    let body = otlp::json_value(record.take("body"));
    let frame = Span {
        trace: otlp::json_id(value.any_text(&["traceId", "trace_id"])),
        id: otlp::json_id(value.any_text(&["spanId", "span_id"])),
        start_ns: match number(&["timeUnixNano", "time_unix_nano"]) {
            0 => number(&["observedTimeUnixNano", "observed_time_unix_nano"]),
            time => time,
        },
        cut: number(&["droppedAttributesCount", "dropped_attributes_count"]) > 0,
        asides: record.gaps().collect(),
        ..Span::default()
    };
    Record {
        frame,
        event,
        attributes,
        body,
    }
}

/// Reads one record that the Python SDK's console exporter printed.
pub fn read_console(value: &Value) -> Option<Result<Vec<Span>, Problem>> {
    value
        .get("observed_timestamp")
        .and(value.get("severity_number"))?;
    let record = Reading::new(value, &OTLP);
    let id = |key| record.text(key).trim_start_matches("0x").to_owned();
    let event = record.text("event_name").to_owned();
    let attributes = record.take_if("attributes", Value::is_object).clone();
    let body = record.take("body").clone();
    let frame = Span {
        trace: id("trace_id"),
        id: id("span_id"),
        start_ns: json::time_ns(value.any(&["timestamp", "observed_timestamp"]))
            .unwrap_or_default(),
        cut: value["dropped_attributes"].as_u64() > Some(0),
        asides: record.gaps().collect(),
        ..Span::default()
    };
    Some(pieces(
        [Record {
            frame,
            event,
            attributes,
            body,
        }]
        .into_iter(),
    ))
}

fn pieces(records: impl Iterator<Item = Record>) -> Result<Vec<Span>, Problem> {
    let spans: Result<Vec<Span>, Problem> = records.zip(0..).map(piece).collect();
    let is_about_an_agent =
        |span: &Span| span.format.is_some() || span.sums_up || !span.asides.is_empty();
    Ok(spans?.into_iter().filter(is_about_an_agent).collect())
}

fn piece((record, place): (Record, u64)) -> Result<Span, Problem> {
    let Record {
        mut frame,
        mut event,
        mut attributes,
        body,
    } = record;
    if event.is_empty() {
        attributes.text("event.name").clone_into(&mut event);
    }
    if frame.trace.bytes().all(|digit| digit == b'0') {
        let keys = ["gen_ai.conversation.id", "session.id", "conversation.id"];
        frame.trace = attributes
            .any(&keys)
            .as_str()
            .filter(|id| !id.is_empty())
            .unwrap_or(UNTRACED)
            .to_owned();
    }
    frame.end_ns = frame.start_ns;
    if ["tool_result", "tool_call"].contains(&event.rsplit('.').next().unwrap_or_default()) {
        return Ok(tool_use(frame, place, &attributes));
    }
    let is_message =
        event == "gen_ai.choice" || (event.starts_with("gen_ai.") && event.ends_with(".message"));
    let mut events = Vec::new();
    match json::embedded(&body) {
        fields @ Value::Object(_) if is_message || event == DETAILS => {
            events.push((event.clone(), fields))
        }
        text if is_message => events.push((event.clone(), json!({ "content": text }))),
        // Any other record is an application's own, and is treated like an unknown attribute.
        _ => attributes["log.body"] = message::flatten(&body).into(),
    }
    if is_message || event == DETAILS {
        frame.logged = Some(place);
        if attributes["gen_ai.operation.name"].is_null() {
            attributes["gen_ai.operation.name"] = "chat".into();
        }
    }
    frame.sums_up = event.ends_with("user_prompt");
    let content = Attributed {
        name: event,
        attributes,
        events,
        error: None,
    };
    otlp::interpret(frame, &content)
}

/// Reads the record of a tool's use that Claude Code, Codex and Gemini CLI send. Their records
/// leave out what the model said, so the trace gets a gap as well.
fn tool_use(frame: Span, place: u64, attributes: &Value) -> Span {
    let tool = attributes.any_text(&["tool_name", "function_name"]);
    let args = attributes.any(&[
        "tool_input",
        "arguments",
        "function_args",
        "tool_parameters",
    ]);
    let failed = attributes["success"] == false || attributes["success"] == "false";
    let error = failed.then(|| attributes.text("error"));
    Span {
        id: format!("{}#{}-{place}", frame.id, frame.start_ns),
        format: Some(Format::GenAi),
        body: Body::tool("", tool, args, &attributes["output"], error),
        sums_up: true,
        ..frame
    }
}

/// Joins the pieces that came from log records into model calls. A call replaces what its span
/// lacks, and is a span of its own if the trace has no such span.
pub fn merge(spans: Vec<Span>) -> Vec<Span> {
    let (mut pieces, mut spans): (Vec<Span>, Vec<Span>) =
        spans.into_iter().partition(|span| span.logged.is_some());
    pieces.sort_by(|a, b| (&a.id, a.start_ns, a.logged).cmp(&(&b.id, b.start_ns, b.logged)));
    pieces.dedup();
    let mut calls: Vec<Span> = Vec::new();
    for mut piece in pieces {
        let (input, output) = piece.body.captured();
        let has_input = !input.is_empty();
        let is_open = |call: &&mut Span| {
            let is_answered =
                matches!(&call.body, Body::Model { output, .. } if !output.is_empty());
            call.id == piece.id && !(has_input && is_answered)
        };
        match calls.last_mut().filter(is_open) {
            Some(call) => {
                if let Body::Model {
                    input: all_input,
                    output: all_output,
                } = &mut call.body
                {
                    all_input.extend(input);
                    all_output.extend(output);
                }
                call.end_ns = piece.end_ns;
                call.cut |= piece.cut;
                call.asides.append(&mut piece.asides);
                call.ignored.append(&mut piece.ignored);
            }
            None => calls.push(Span {
                body: Body::Model { input, output },
                ..piece
            }),
        }
    }
    let mut without_content: HashMap<String, usize> = HashMap::new();
    for (at, span) in spans.iter().enumerate() {
        if matches!(&span.body, Body::Model { input, .. } if input.contains(&message::gap(span::NO_INPUT)))
        {
            without_content.insert(span.id.clone(), at);
        }
    }
    for mut call in calls {
        let (input, output) = call.body.captured();
        let Some(span) = without_content.remove(&call.id).map(|at| &mut spans[at]) else {
            let output = (!output.is_empty()).then_some(output);
            spans.push(Span {
                body: Body::model(input, output, false),
                ..call
            });
            continue;
        };
        let has_failed = span
            .body
            .output_mut()
            .is_some_and(|output| output.is_empty());
        let (offered, own_output): (Vec<Kind>, _) = span.body.captured();
        span.asides
            .extend(own_output.into_iter().chain(call.asides));
        span.ignored.append(&mut call.ignored);
        span.cut |= call.cut;
        let output = (!output.is_empty()).then_some(output);
        span.body = Body::model([offered, input].concat(), output, has_failed);
    }
    spans
}
