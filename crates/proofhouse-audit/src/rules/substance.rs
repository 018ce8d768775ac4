//! Tells a tool's result that holds data from one that only says that there is none, such as an
//! empty list or "not found". Many logs do not mark an error as one, so its words must tell.

use proofhouse_text::shell::options::is_listed;
use serde_json::{Map, Value};

use super::likeness;
use proofhouse_core::policy::pick::MOST_LAYERS;

/// The words that, near the start of a text, say that nothing was found.
const NOTHING: &str = "0 no not none null nothing empty error exception traceback failed denied \
    forbidden unauthorized invalid unknown unable cannot";
const FIRST_WORDS: usize = 12;
/// A text with fewer words, such as "ok", only acknowledges the call.
const FEWEST_WORDS: usize = 3;
/// The words in the keys that describe an answer, and not what was asked for.
const ENVELOPE: &str = "status code message msg detail query filters type object count total page \
    pagination limit offset cursor next links meta metadata";

/// Returns whether `text` holds data in which one of `fields` would be expected.
pub fn holds_data(text: &str, fields: &[String]) -> bool {
    in_text(text, fields, 0)
}

fn in_text(text: &str, fields: &[String], layer: usize) -> bool {
    if layer < MOST_LAYERS
        && let Ok(value @ (Value::Object(_) | Value::Array(_))) =
            serde_json::from_str::<Value>(text)
    {
        return in_json(&value, fields, layer);
    }
    let words: Vec<String> = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(FIRST_WORDS)
        .map(str::to_lowercase)
        .collect();
    let fewest = if layer == 0 { FEWEST_WORDS } else { 1 };
    words.len() >= fewest
        && !text.contains("[]")
        && !words.iter().any(|word| is_listed(NOTHING, word))
}

fn in_json(value: &Value, fields: &[String], layer: usize) -> bool {
    match value {
        Value::String(text) => in_text(text, fields, layer + 1),
        Value::Number(_) => *value != 0,
        Value::Array(items) => items.iter().any(|item| in_json(item, fields, layer)),
        Value::Object(entries) => in_record(entries, fields, layer),
        Value::Null | Value::Bool(_) => false,
    }
}

fn in_record(entries: &Map<String, Value>, fields: &[String], layer: usize) -> bool {
    let is_empty_list = |value: &Value| value.as_array().is_some_and(Vec::is_empty);
    let says_nothing = |(key, value): (&String, &Value)| {
        if value.is_null() || *value == "" || is_empty_list(value) {
            // The field is rightly named, and this record has no value for it.
            let mut names = fields.iter().flat_map(|field| field.split('.'));
            names.any(|name| name.eq_ignore_ascii_case(key))
        } else {
            key == "error" && value.as_bool() != Some(false)
        }
    };
    if entries.iter().any(says_nothing) {
        return false;
    }
    let mut data = Vec::new();
    for (key, value) in entries {
        let describes = likeness::words(key)
            .iter()
            .any(|word| is_listed(ENVELOPE, word));
        data.extend((!describes && in_json(value, fields, layer)).then_some(value));
    }
    match data.as_slice() {
        [] => false,
        // A single value beside an empty list usually repeats what was searched for.
        [only] => only.is_array() || !entries.values().any(is_empty_list),
        _ => true,
    }
}
