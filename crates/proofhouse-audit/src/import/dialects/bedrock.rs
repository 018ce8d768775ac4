//! Reads the blocks of Amazon Bedrock's Converse API, which are told apart by their one key, and
//! the records of Bedrock's model invocation logs.

use proofhouse_core::evidence::event::{Kind, Speaker};
use proofhouse_wire::Reading;
use serde_json::{Value, json};

use crate::import::builder::Builder;
use crate::import::json::Fields;
use crate::import::message::{self, Gaps};
use crate::import::metadata::BEDROCK;
use crate::import::{Format, MEDIA_MARK, Trace, blocks, transcript};

const MEDIA: [&str; 4] = ["image", "document", "video", "audio"];

pub fn recognises(message: &Value) -> bool {
    let is_untyped = |block: &Value| block.is_object() && block.get("type").is_none();
    let content = message.list("content");
    message["role"].is_string() && !content.is_empty() && content.iter().all(is_untyped)
}

pub fn block(speaker: Speaker, value: &Value) -> Option<Vec<Kind>> {
    let block = Reading::new(value, &BEDROCK);
    let (key, inner) = value
        .as_object()?
        .iter()
        .find(|(_, inner)| inner.is_object())?;
    let inner = block.open(inner);
    let mut kinds = Vec::new();
    match key.as_str() {
        "toolUse" => {
            let (id, tool) = (inner.text("toolUseId"), inner.text("name"));
            kinds.push(message::call(id, tool, inner.take("input")));
            kinds.extend(inner.gaps());
        }
        "toolResult" => {
            let (text, failed) = (
                words(inner.take("content")),
                inner.text("status") == "error",
            );
            let id = inner.text("toolUseId");
            kinds.push(message::result(id, "", &text.into(), &failed.into()));
            kinds.extend(inner.gaps());
        }
        "reasoningContent" => {
            let thought = inner.value["reasoningText"].text("text");
            kinds.extend(message::reasoning(thought.to_owned()));
        }
        "citationsContent" | "searchResult" => {
            kinds.extend(message::say(speaker, words(inner.take("content"))));
            kinds.extend(inner.gaps());
        }
        "guardContent" => {
            let text = inner.value["text"].text("text");
            kinds.extend(message::say(speaker, text.to_owned()));
        }
        "document" if inner.value["source"]["text"].is_string() => {
            let text = inner.value["source"].text("text");
            kinds.extend(message::say(speaker, text.to_owned()));
        }
        "cachePoint" => {}
        _ if MEDIA.contains(&key.as_str()) => kinds.extend(blocks::unexamined_media(speaker)),
        _ => return None,
    }
    block.take(key);
    kinds.extend(block.gaps());
    Some(kinds)
}

/// Returns the text of a list of blocks. Media is only marked, and other data stays JSON.
fn words(content: &Value) -> String {
    let Value::Array(blocks) = content else {
        return message::flatten(content);
    };
    let texts = blocks.iter().map(|block| {
        let mut fields = block.as_object().into_iter().flatten();
        match (fields.next(), fields.next()) {
            (Some((key, inner)), None) if key == "text" || key == "json" => message::flatten(inner),
            (Some((key, inner)), None)
                if MEDIA.contains(&key.as_str()) && inner["source"]["bytes"].is_string() =>
            {
                MEDIA_MARK.to_owned()
            }
            _ => message::flatten(block),
        }
    });
    texts.collect::<Vec<_>>().join("\n")
}

/// Reads a record of a model invocation log, whose bodies are in the format of the API that was
/// called.
pub fn invocation(value: &Value) -> Option<Trace> {
    if value["schemaType"] != "ModelInvocationLog" {
        return None;
    }
    let record = Reading::new(value, &BEDROCK);
    let [input, output] = ["input", "output"].map(|key| record.open(record.take(key)));
    let exchange = json!({
        "timestamp": value["timestamp"],
        "request": input.take("inputBodyJson"),
        "response": output.take("outputBodyJson"),
    });
    let read = transcript::read(&exchange);
    let mut rest = Builder::default();
    if read.is_none() {
        rest.push(message::gap(
            "a request is stored elsewhere, or in an unknown form",
        ));
    }
    rest.extend(record.gaps().chain(input.gaps()).chain(output.gaps()));
    let mut trace = rest.finish(value.text("requestId"), Format::Bedrock);
    trace
        .events
        .splice(..0, read.into_iter().flat_map(|read| read.events));
    Some(trace)
}
