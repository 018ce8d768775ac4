//! Reads Gemini's contents as logs hold them. The API spells their keys in camel case, whereas the
//! Python SDK dumps them in snake case, with a null for every field that is not set.

use proofhouse_core::evidence::event::{Kind, Speaker};
use proofhouse_wire::Reading;
use serde_json::{Value, json};

use crate::import::json::Fields;
use crate::import::message::{self, Gaps};
use crate::import::metadata::GEMINI;
use crate::import::{MEDIA_MARK, blocks, declined};

const CALL: [&str; 4] = ["functionCall", "function_call", "toolCall", "tool_call"];
const RESULT: [&str; 4] = [
    "functionResponse",
    "function_response",
    "toolResponse",
    "tool_response",
];
const CODE: [&str; 2] = ["executableCode", "executable_code"];
const CODE_RESULT: [&str; 2] = ["codeExecutionResult", "code_execution_result"];
const MEDIA: [&str; 4] = ["inlineData", "inline_data", "fileData", "file_data"];
const CODE_TOOL: &str = "code_execution";

/// Returns whether this is a message with parts that have no type, which only Gemini's lack.
pub fn recognises(content: &Value) -> bool {
    let parts = content.list("parts");
    let is_untyped = |part: &Value| part.is_object() && part.get("type").is_none();
    (!parts.is_empty() && parts.iter().all(is_untyped))
        || (content["role"] == "model" && content.get("content").is_none())
}

pub fn content(value: &Value) -> Vec<Kind> {
    let content = Reading::new(value, &GEMINI);
    let speaker = match content.text("role") {
        "model" | "assistant" => Speaker::Assistant,
        "system" => Speaker::System,
        "" | "user" | "function" | "tool" => Speaker::User,
        other => return vec![message::unknown("the role", other)],
    };
    let mut kinds = Vec::new();
    blocks::read(speaker, content.take("parts"), &mut kinds);
    kinds.extend(content.gaps());
    kinds
}

pub fn part(speaker: Speaker, value: &Value) -> Option<Vec<Kind>> {
    let has = |keys: &[&str]| !value.any(keys).is_null();
    let is_thought = value["thought"] == true;
    let is_own = [&CALL[..], &RESULT, &CODE, &CODE_RESULT, &MEDIA]
        .into_iter()
        .any(has);
    let is_signed = has(&["thoughtSignature", "thought_signature"]);
    if !(is_own || is_thought || is_signed) {
        return None;
    }
    let part = Reading::new(value, &GEMINI);
    let text = part.text("text").to_owned();
    let mut kinds = Vec::from_iter(if is_thought {
        message::reasoning(text)
    } else {
        message::say(speaker, text)
    });
    let mut inner = |keys: &[&str], read: fn(&Reading<'_>) -> Kind| {
        if let found @ Value::Object(_) = part.value.any(keys) {
            part.first(keys);
            let fields = part.open(found);
            kinds.push(read(&fields));
            kinds.extend(fields.gaps());
        }
    };
    inner(&CALL, |call| {
        message::call(call.text("id"), tool(call), call.take("args"))
    });
    inner(&RESULT, result);
    inner(&CODE, |code| {
        let args = json!({ "code": code.take("code") });
        message::call(code.text("id"), CODE_TOOL, &args)
    });
    inner(&CODE_RESULT, |ran| {
        let failed = !matches!(ran.text("outcome"), "" | "OUTCOME_OK");
        message::result(
            ran.text("id"),
            CODE_TOOL,
            ran.take("output"),
            &failed.into(),
        )
    });
    if !part.first(&MEDIA).is_null() && !is_thought {
        kinds.extend(blocks::unexamined_media(speaker));
    }
    kinds.extend(part.gaps());
    Some(kinds)
}

fn tool<'a>(fields: &Reading<'a>) -> &'a str {
    let names = ["name", "toolName", "tool_name", "toolType", "tool_type"];
    let names = names.map(|key| fields.text(key));
    names
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or_default()
}

fn result(answer: &Reading<'_>) -> Kind {
    // The parts of a result are media, which the agent was given.
    let parts = answer.take("parts");
    let response = answer.take("response");
    let failed = !matches!(response["error"], Value::Null | Value::Bool(false));
    let mut kind = message::result(
        answer.text("id"),
        tool(answer),
        returned(response),
        &failed.into(),
    );
    if let Kind::Result(result) = &mut kind
        && parts.as_array().is_some_and(|parts| !parts.is_empty())
    {
        message::append(&mut result.text, MEDIA_MARK);
    }
    kind
}

/// Returns what a function returned. The API wants an object, so SDKs wrap any other result under
/// one key.
pub fn returned(response: &Value) -> &Value {
    let wrapped = response.any(&["output", "result", "error"]);
    let is_wrapper = response.as_object().is_some_and(|fields| fields.len() == 1);
    if is_wrapper && !wrapped.is_null() {
        wrapped
    } else {
        response
    }
}

/// Reads the instructions and the tools of a request. An SDK keeps them under `config`.
pub fn preamble(request: &Reading<'_>) -> Vec<Kind> {
    let keys = ["systemInstruction", "system_instruction"];
    let config = request.take_if("config", Value::is_object);
    let instructions = [request.first(&keys), config.any(&keys)].map(super::instructions);
    let said = instructions
        .into_iter()
        .filter_map(|text| message::say(Speaker::System, text));
    said.chain(message::offered(config.list("tools"))).collect()
}

/// Returns whether this is a response. A prompt that was blocked gets no candidates.
pub fn is_response(response: &Value) -> bool {
    response["candidates"].is_array() || !feedback(response).is_null()
}

fn feedback(response: &Value) -> &Value {
    response.any(&["promptFeedback", "prompt_feedback"])
}

/// Reads every candidate of a response, since the log does not say which was used.
pub fn answer(response: &Reading<'_>) -> Vec<Kind> {
    let mut kinds = Vec::from_iter(response.list("candidates").iter().flat_map(candidate));
    let block = feedback(response.value).any_text(&["blockReason", "block_reason"]);
    if !block.is_empty() && !block.ends_with("UNSPECIFIED") {
        declined::add(&mut kinds);
    }
    kinds
}

/// Reads a candidate. ADK stores a model's answer in the same shape.
pub fn candidate(value: &Value) -> Vec<Kind> {
    let candidate = Reading::new(value, &GEMINI);
    let answer = candidate.open(candidate.take("content"));
    let mut kinds: Vec<Kind> = Vec::new();
    for part in answer.list("parts") {
        let mut read = Vec::new();
        blocks::read_one(Speaker::Assistant, part, &mut read);
        for kind in read {
            // A stream splits its text anywhere, even inside a word.
            match (kinds.last_mut(), kind) {
                (Some(Kind::Message(said)), Kind::Message(more)) => said.text += &more.text,
                (_, kind) => kinds.push(kind),
            }
        }
    }
    declined::note(value, &mut kinds);
    kinds.extend(answer.gaps().chain(candidate.gaps()));
    kinds
}

/// Takes the conversation that the SDK held with the model while it called functions by itself.
pub fn automatic_history<'a>(response: &Reading<'a>) -> Option<&'a Value> {
    let history = response.first(&[
        "automatic_function_calling_history",
        "automaticFunctionCallingHistory",
    ]);
    (!history.as_array()?.is_empty()).then_some(history)
}
