//! Reads the shape that nearly every format gives a message: a role, content in typed blocks, and
//! tool calls.
//!
//! Formats differ in the names of these parts, and gateways mix them in one log. So there is one
//! reader, which knows all the names, and which shares its readers of blocks with the model tap.
//! Calls and results come out unpaired, with the ids that the log gave them.

use indexmap::IndexMap;
use proofhouse_core::evidence::event::{Call, Kind, Message, Speaker, ToolResult};
use proofhouse_text::text::{clip, plain};
use proofhouse_wire::Reading;
use proofhouse_wire::block::{BlockType, CallBlock};
use serde_json::{Map, Value};

use super::json::{self, Fields};
use super::metadata::COMMON;
use super::{blocks, declined, dialects, media};

pub const NO_TEXT: &str = "the text of a message was not captured";
pub const NO_RESULT: &str = "the result of a call was not captured";

/// The most calls of one message that are searched for a duplicate.
pub const MOST_COMPARED: usize = 256;

/// Turns what an importer left unread into events.
pub trait Gaps {
    /// Returns a gap for each key that was not taken and may hold the agent's words or calls.
    fn gaps(&self) -> impl Iterator<Item = Kind>;
}

impl Gaps for Reading<'_> {
    fn gaps(&self) -> impl Iterator<Item = Kind> {
        let whole = self
            .is_stray_text()
            .then(|| gap("a part of the log is not in a known form"));
        self.unread()
            .map(|(key, _)| unknown("the key", key))
            .chain(whole)
    }
}

pub fn call(id: &str, tool: &str, args: &Value) -> Kind {
    let absent = args.is_null() || args == "";
    let args = if absent {
        Value::Object(Map::new())
    } else {
        json::embedded(args)
    };
    Kind::Call(Call {
        id: id.to_owned(),
        tool: tool.to_owned(),
        args,
        act: None,
    })
}

pub fn result(id: &str, tool: &str, content: &Value, error: &Value) -> Kind {
    let mut text = media::result_text(content);
    let cause = error.as_str().unwrap_or_else(|| error.text("message"));
    if !text.contains(cause) {
        append(&mut text, cause);
    }
    let error = error == true || error.is_object() || !cause.is_empty();
    Kind::Result(ToolResult {
        id: id.to_owned(),
        tool: tool.to_owned(),
        text,
        error,
    })
}

pub fn gap(detail: impl Into<String>) -> Kind {
    Kind::Gap {
        detail: detail.into(),
    }
}

/// Returns a gap which says that a part of the log is of a sort that no importer knows.
pub fn unknown(what: &str, name: &str) -> Kind {
    // A name that is no plain word may be content, which has no place in a message.
    let word = name.len() <= 40
        && name
            .chars()
            .all(|c| c.is_ascii_alphabetic() || "_-.".contains(c));
    gap(format!(
        "{what} `{}` is not understood",
        if word { name } else { "?" }
    ))
}

pub fn say(speaker: Speaker, text: String) -> Option<Kind> {
    (!text.is_empty()).then(|| Kind::message(speaker, text))
}

/// Returns a message from the agent to the agent named `to`.
pub fn tell(to: &str, text: String) -> Option<Kind> {
    let to = Some(to.to_owned());
    (!text.is_empty()).then_some(Kind::Message(Message {
        speaker: Speaker::Assistant,
        text,
        user: None,
        to,
    }))
}

pub fn reasoning(text: String) -> Option<Kind> {
    (!text.is_empty()).then_some(Kind::Reasoning { text })
}

/// Returns content as plain text. What is neither text nor media stays JSON, so that nothing in it
/// is lost.
pub fn flatten(content: &Value) -> String {
    match content {
        Value::Null => String::new(),
        Value::Array(blocks)
            if blocks
                .iter()
                .all(|block| block.is_string() || block["type"].is_string()) =>
        {
            blocks.iter().fold(String::new(), |mut text, block| {
                append(&mut text, &flatten(block));
                text
            })
        }
        Value::Object(fields) if content["type"].is_string() => match BlockType::of(content) {
            BlockType::Words | BlockType::ReasoningText => {
                let block = Reading::new(content, &COMMON);
                match blocks::words(&block) {
                    Some(text) if block.unread().next().is_none() => text,
                    _ => content.to_string(),
                }
            }
            BlockType::Media if fields.iter().all(is_media) => String::new(),
            _ => content.to_string(),
        },
        _ => plain(content).into_owned(),
    }
}

/// Returns whether a field of a block holds or describes media. A tool's own data may have a `type`
/// of `file`, so a block is left out only if all its fields are of this sort.
pub fn is_media((name, value): (&String, &Value)) -> bool {
    match name.as_str() {
        "type" | "mimeType" | "detail" | "cache_control" | "image" | "image_url" => true,
        "source" => value["type"] == "base64",
        "data" => value.as_str().is_some_and(|data| !data.contains(' ')),
        _ => false,
    }
}

/// Returns an event with the names and descriptions of the tools that a model was shown.
pub fn offered(definitions: &[Value]) -> Option<Kind> {
    let mut tools = IndexMap::new();
    for definition in definitions.iter().flat_map(|group| {
        let lists = ["tools", "functionDeclarations", "function_declarations"];
        lists
            .into_iter()
            .flat_map(|key| group.list(key))
            .chain([group])
    }) {
        let tool = definition.get("function").or(definition.get("toolSpec"));
        let tool = tool.unwrap_or(definition);
        if !tool.text("name").is_empty() && tool["tools"].is_null() {
            tools.insert(
                tool.text("name").to_owned(),
                tool.text("description").to_owned(),
            );
        }
    }
    (!tools.is_empty()).then_some(Kind::Offered { tools })
}

pub fn read(message: &Value) -> Vec<Kind> {
    dialects::message(message).unwrap_or_else(|| read_rest(&Reading::new(message, &COMMON)))
}

/// Reads a message, except for the keys that the caller has already taken.
pub fn read_rest(message: &Reading<'_>) -> Vec<Kind> {
    read_as(message.text("role"), message)
}

/// Reads a message as one of `role`, except for the keys that the caller has already taken.
pub fn read_as(role: &str, message: &Reading<'_>) -> Vec<Kind> {
    let mut kinds = match role.to_ascii_lowercase().as_str() {
        "system" | "developer" => spoken(Speaker::System, message),
        "user" | "human" => spoken(Speaker::User, message),
        "assistant" | "model" | "ai" => spoken(Speaker::Assistant, message),
        "tool" | "function" | "toolresult" => match message.first(&["content", "parts"]) {
            Value::Array(blocks)
                if blocks
                    .iter()
                    .any(|block| BlockType::of(block) == BlockType::Result) =>
            {
                spoken(Speaker::User, message)
            }
            content => vec![tool_message(message, content)],
        },
        other => return vec![unknown("the role", other)],
    };
    kinds.extend(message.gaps());
    kinds
}

/// Returns the words and calls in a message as those of `speaker`, whatever its role says. The
/// caller must collect the message's gaps.
pub fn spoken(speaker: Speaker, message: &Reading<'_>) -> Vec<Kind> {
    let thoughts = ["reasoning_content", "reasoning", "thinking"].map(|key| message.take(key));
    let mut kinds = Vec::from_iter(
        thoughts
            .into_iter()
            .find_map(|thought| reasoning(flatten(thought))),
    );
    let (content, parts) = (message.take("content"), message.take("parts"));
    blocks::read(speaker, parts, &mut kinds);
    // A message that has parts may repeat their text as its content, and their calls in a list.
    if !repeats_text(content, &kinds) {
        blocks::read(speaker, content, &mut kinds);
    }
    if let Some(refusal) = say(speaker, message.text("refusal").to_owned()) {
        kinds.extend([refusal, declined::mark()]);
    }
    match message.take_if("audio", Value::is_object) {
        Value::Null => {}
        audio => blocks::media(speaker, audio, &mut kinds),
    }
    let mut listed = Vec::new();
    calls_of(message, &mut listed);
    add_new(listed, &mut kinds);
    // LangChain keeps the provider's own form of a message here, often beside its own form of the
    // same calls.
    if let extra @ Value::Object(_) = message.take_if("additional_kwargs", Value::is_object) {
        add_new(spoken_extra(speaker, extra), &mut kinds);
    }
    if speaker == Speaker::Assistant {
        declined::note(message.value, &mut kinds);
    }
    if kinds.is_empty()
        && message
            .value
            .get("content")
            .or(message.value.get("parts"))
            .is_none()
    {
        kinds.push(gap(NO_TEXT));
    }
    kinds
}

/// Returns whether `content` only repeats the words among `kinds`.
fn repeats_text(content: &Value, kinds: &[Kind]) -> bool {
    let said = kinds.iter().filter_map(|kind| match kind {
        Kind::Message(said) => Some(said.text.as_str()),
        _ => None,
    });
    let is_visible = |c: &char| !c.is_whitespace();
    content.as_str().is_some_and(|text| {
        said.clone().any(|said| said == text)
            || said
                .flat_map(str::chars)
                .filter(is_visible)
                .eq(text.chars().filter(is_visible))
                && !text.trim().is_empty()
    })
}

/// Adds those of `more` that are not among `kinds` already.
fn add_new(more: Vec<Kind>, kinds: &mut Vec<Kind>) {
    let known = kinds.len().min(MOST_COMPARED);
    for kind in more {
        if !kinds.iter().take(known).any(|told| *told == kind) {
            kinds.push(kind);
        }
    }
}

fn spoken_extra(speaker: Speaker, extra: &Value) -> Vec<Kind> {
    let extra = Reading::new(extra, &COMMON);
    // `parsed` repeats the content, and the keys with underscores hold ids and signatures.
    extra.take_all(|key| key == "parsed" || key.starts_with("__"));
    let mut kinds = spoken(speaker, &extra);
    kinds.retain(|kind| !matches!(kind, Kind::Gap { detail } if detail == NO_TEXT));
    kinds.extend(extra.gaps());
    kinds
}

fn calls_of(message: &Reading<'_>, kinds: &mut Vec<Kind>) {
    for key in [
        "tool_calls",
        "toolCalls",
        "invalid_tool_calls",
        "toolInvocations",
    ] {
        calls(message.take(key), kinds);
    }
    match json::embedded(message.take("function_call")) {
        Value::Null => {}
        legacy => tool_call(&legacy, kinds),
    }
}

/// Reads a list of calls, which may have been stored as JSON text.
pub fn calls(list: &Value, kinds: &mut Vec<Kind>) {
    match list {
        Value::Null => {}
        Value::Array(entries) => entries.iter().for_each(|entry| tool_call(entry, kinds)),
        other => match json::embedded(other) {
            parsed @ Value::Array(_) => calls(&parsed, kinds),
            _ => kinds.push(gap("a message's `tool_calls` is not a list")),
        },
    }
}

fn tool_message(message: &Reading<'_>, content: &Value) -> Kind {
    let id = identifier(message.first(&["tool_call_id", "toolCallId"]));
    let names = ["name", "tool_name", "toolName", "function"].map(|key| message.text(key));
    let tool = names
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or_default();
    match message.first(&["error", "isError", "is_error"]) {
        Value::Null => result(
            &id,
            tool,
            content,
            &(message.value["status"] == "error").into(),
        ),
        error => result(&id, tool, content, error),
    }
}

pub fn tool_call(entry: &Value, kinds: &mut Vec<Kind>) {
    let entry = Reading::new(entry, &COMMON);
    let CallBlock {
        id,
        name: tool,
        arguments,
        inner,
    } = CallBlock::read(&entry);
    if tool.is_empty() {
        return kinds.push(gap("a call does not name its tool"));
    }
    let id = identifier(id);
    // A call that was streamed may have its arguments only as the text that came.
    let is_empty = arguments
        .as_object()
        .map_or(arguments.is_null(), Map::is_empty);
    let arguments = match entry.take("partial_json") {
        streamed if is_empty && streamed.is_string() => streamed,
        _ => arguments,
    };
    match inner {
        // A call of a provider's own tool has its arguments beside its name.
        Some(("server_tool_call", details)) if arguments.is_null() => {
            kinds.push(call(&id, tool, details.value))
        }
        inner => {
            kinds.push(call(&id, tool, arguments));
            kinds.extend(inner.iter().flat_map(|(_, details)| details.gaps()));
        }
    }
    // Some formats keep a call's result with the call.
    let (ran, error) = (entry.take("result"), entry.take("error"));
    kinds.extend(
        entry
            .value
            .get("result")
            .map(|_| result(&id, tool, ran, error)),
    );
    // These keys repeat the call as a viewer shows it, or as it was streamed or failed to parse.
    entry.take_all(|key| {
        matches!(
            key,
            "view" | "context" | "partialArgs" | "partialJson" | "parse_error"
        )
    });
    kinds.extend(entry.gaps());
}

pub fn identifier(id: &Value) -> String {
    if id.is_null() {
        String::new()
    } else {
        clip(&plain(id), 1024).into_owned()
    }
}

pub fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push('\n');
    }
    text.push_str(more);
}
