//! Picks a data class's values out of a text.

use proofhouse_text::scan::shapes;
use serde_json::{Number, Value};

use super::DataClass;

/// The most times that JSON is unwrapped from a string inside other JSON. Anything deeper is read
/// as text.
pub const MOST_LAYERS: usize = 4;

/// Adds to `found` the values that the class's patterns and shapes match in `text`.
pub fn by_patterns(class: &DataClass, text: &str, found: &mut Vec<String>) {
    for pattern in &class.patterns {
        let matches = pattern
            .regex()
            .captures_iter(text)
            .filter_map(|groups| groups.get(1).or(groups.get(0)));
        found.extend(matches.map(|matched| matched.as_str().to_owned()));
    }
    if !class.shapes.is_empty() {
        let spans = shapes::find(text)
            .into_iter()
            .filter(|(shape, _)| class.shapes.contains(shape));
        found.extend(
            spans
                .filter_map(|(_, span)| text.get(span))
                .map(str::to_owned),
        );
    }
}

/// Adds to `found` the values that the class's fields, patterns and shapes pick out of `text`. JSON
/// is parsed wherever it stands, also inside other text or inside a JSON string.
pub fn all(class: &DataClass, text: &str, found: &mut Vec<String>) {
    in_layer(class, text, 0, found);
}

fn in_layer(class: &DataClass, text: &str, layer: usize, found: &mut Vec<String>) {
    let mut rest = text;
    while layer < MOST_LAYERS
        && let Some((before, value, after)) = next_json(rest)
    {
        in_text(class, before, found);
        in_json(class, &value, &mut Vec::new(), layer, found);
        rest = after;
    }
    in_text(class, rest, found);
    if rest.len() < text.len() {
        // The whole text is searched too, because a pattern may include the keys and quotes around
        // a value.
        by_patterns(class, text, found);
    }
}

/// Returns the first JSON object or list in `text`, with the text before and after it. The search
/// stops at broken JSON, which keeps its cost linear.
fn next_json(text: &str) -> Option<(&str, Value, &str)> {
    let opens = |(at, _): &(usize, &str)| {
        text.get(at + 1..)
            .is_some_and(|rest| rest.trim_start().starts_with(['"', '{']))
    };
    let (before, json) = text.split_at_checked(text.match_indices(['{', '[']).find(opens)?.0)?;
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<Value>();
    let value = values.next()?.ok()?;
    Some((before, value, json.get(values.byte_offset()..)?))
}

fn in_json<'a>(
    class: &DataClass,
    value: &'a Value,
    keys: &mut Vec<&'a str>,
    layer: usize,
    found: &mut Vec<String>,
) {
    match value {
        Value::Array(items) => items
            .iter()
            .for_each(|item| in_json(class, item, keys, layer, found)),
        Value::Object(entries) => {
            for (key, item) in entries {
                keys.push(key);
                if class.fields.iter().any(|field| names(field, keys)) {
                    leaves(item, found);
                }
                in_json(class, item, keys, layer, found);
                keys.pop();
            }
        }
        Value::String(text) => in_layer(class, text, layer + 1, found),
        _ => {}
    }
}

fn names(field: &str, keys: &[&str]) -> bool {
    let mut keys = keys.iter().rev().peekable();
    keys.peek()
        .is_some_and(|key| key.eq_ignore_ascii_case(field))
        || field.rsplit('.').all(|part| {
            keys.next()
                .is_some_and(|key| key.eq_ignore_ascii_case(part))
        })
}

fn leaves(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::String(text) => found.push(text.clone()),
        Value::Number(number) => found.extend(spellings(number)),
        Value::Array(items) => items.iter().for_each(|item| leaves(item, found)),
        Value::Object(entries) => {
            // A record's short parts, such as a country code, are dropped. The record can be
            // followed by its other parts.
            let mut parts = Vec::new();
            entries.values().for_each(|item| leaves(item, &mut parts));
            found.extend(parts.into_iter().filter(|part| DataClass::can_track(part)));
        }
        Value::Null | Value::Bool(_) => {}
    }
}

/// Returns the ways to write an amount: with and without its cents, and with and without commas.
fn spellings(number: &Number) -> Vec<String> {
    let plain = match number.as_f64() {
        Some(amount) if number.is_f64() && amount.abs() < 1000.0 && amount.fract() == 0.0 => {
            vec![format!("{amount:.2}")]
        }
        Some(amount) if number.is_f64() => vec![amount.to_string(), format!("{amount:.2}")],
        _ => vec![number.to_string()],
    };
    let grouped = |text: &String| {
        let mut text = text.trim_start_matches('-').to_owned();
        let whole = text.find('.').unwrap_or(text.len());
        (1..whole)
            .rev()
            .skip(2)
            .step_by(3)
            .for_each(|at| text.insert(at, ','));
        text
    };
    plain
        .iter()
        .map(grouped)
        .chain(plain.iter().cloned())
        .collect()
}

/// Picks values out of text that is not JSON, such as YAML, a printed Python value or `key: value`
/// lines. In such text, a dotted field is matched by its last key alone.
fn in_text(class: &DataClass, text: &str, found: &mut Vec<String>) {
    by_patterns(class, text, found);
    if class.fields.is_empty() || !text.contains([':', '=']) {
        return;
    }
    let lower = text.to_ascii_lowercase();
    for field in &class.fields {
        let key = field
            .rsplit('.')
            .next()
            .unwrap_or(field)
            .to_ascii_lowercase();
        let mut read_to = 0;
        for (at, _) in lower.match_indices(&key) {
            let (Some(before), Some(after)) = (text.get(..at), text.get(at + key.len()..)) else {
                continue;
            };
            if at >= read_to && !before.ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                let value = assigned(after);
                read_to = at + value.map_or(0, str::len);
                found.extend(value.map(str::to_owned));
            }
        }
    }
}

/// Returns the value that follows a key, as in `: value`, `="value"` or `': 'value'`.
fn assigned(after_key: &str) -> Option<&str> {
    let rest = after_key
        .trim_start_matches(['"', '\'', ' '])
        .strip_prefix([':', '='])?
        .trim_start_matches(' ');
    let value = match rest.chars().next()? {
        quote @ ('"' | '\'') => rest.get(1..)?.split([quote, '\n']).next()?,
        _ => {
            let end = rest.char_indices().find(|(at, c)| {
                // A comma inside a number such as `8,500` does not end the value.
                "\n;|})]".contains(*c)
                    || *c == ','
                        && !rest
                            .get(at + 1..)
                            .is_some_and(|on| on.starts_with(char::is_numeric))
            });
            rest.get(..end.map_or(rest.len(), |(at, _)| at))?
        }
    };
    Some(value.trim()).filter(|value| {
        !["null", "none", "true", "false"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(value))
    })
}
