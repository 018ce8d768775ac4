//! Reads the text that a request's content brings to the model. The formats nest that text in
//! different blocks, so every string of a block is read, whatever the block's type is, except under
//! the keys that are listed here.

use serde_json::Value;

use crate::metadata::Metadata;
use crate::unread::{Scope, Unread};

/// The keys, at any level of a request, that the model is not shown or that hold the model's own
/// thinking.
pub static METADATA: Metadata = Metadata::new(
    "type role id status model metadata client_metadata cache_control citations reasoning reasoning_content
     reasoning_details thinking thinking_blocks signature encrypted_content extra_content provider_specific_fields",
);

/// The keys of a block that point at a file or describe a file. The provider may fetch or open that
/// file.
const FILE_KEYS: [&str; 13] = [
    "image_url",
    "video_url",
    "audio_url",
    "input_audio",
    "file",
    "file_data",
    "file_id",
    "file_url",
    "filename",
    "url",
    "detail",
    "media_type",
    "annotations",
];

/// Returns the text of a content field, which is a string, a block or a list of blocks.
pub fn read(content: &Value, unread: &mut Vec<Unread>) -> String {
    read_all([content], unread)
}

pub fn read_all<'a>(
    blocks: impl IntoIterator<Item = &'a Value>,
    unread: &mut Vec<Unread>,
) -> String {
    let mut texts = Vec::new();
    for block in blocks {
        gather(block, &mut texts, unread);
    }
    texts.join("\n")
}

fn gather<'a>(value: &'a Value, texts: &mut Vec<&'a str>, unread: &mut Vec<Unread>) {
    match value {
        Value::String(text) => texts.push(text),
        Value::Array(blocks) => blocks.iter().for_each(|block| gather(block, texts, unread)),
        Value::Object(_) if value["type"] == "redacted_thinking" => {}
        Value::Object(fields) => {
            for (key, field) in fields.iter().filter(|(key, _)| !METADATA.has_key(key)) {
                let is_file = FILE_KEYS.contains(&key.as_str())
                    || (key == "data" && value["type"] == "base64");
                if !is_file {
                    gather(field, texts, unread);
                } else if !is_picture_or_sound(value, key) {
                    unread.extend(Unread::of(key, field, Scope::Data));
                }
            }
        }
        _ => {}
    }
}

/// Returns whether `key` holds the bytes of a picture or a sound, which are large and have no text
/// to search.
fn is_picture_or_sound(block: &Value, key: &str) -> bool {
    let starts =
        |value: &Value, start: &str| value.as_str().is_some_and(|text| text.starts_with(start));
    let field = &block[key];
    key == "input_audio"
        || (key == "data" && starts(&block["media_type"], "image/"))
        || starts(field, "data:image/")
        || starts(&field["url"], "data:image/")
}

/// Returns whether a request's body holds a picture or a sound, in any format.
pub fn has_media(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_media),
        Value::Object(fields) => fields.iter().any(|(key, field)| {
            let is_inline = matches!(key.as_str(), "inlineData" | "inline_data")
                || (key == "image" && field["source"].is_object());
            key != "tools" && (is_inline || is_picture_or_sound(value, key) || has_media(field))
        }),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::has_media;

    #[test]
    fn a_picture_is_noticed_in_each_format() {
        for block in [
            json!({ "image_url": { "url": "data:image/png;base64,AA" } }),
            json!({ "source": { "media_type": "image/png", "data": "AA" } }),
            json!({ "inlineData": { "mimeType": "image/png", "data": "AA" } }),
            json!({ "image": { "source": { "bytes": "AA" } } }),
        ] {
            assert!(has_media(&json!({ "messages": [block] })), "{block}");
        }
        assert!(!has_media(
            &json!({ "messages": [{ "content": "An image." }] })
        ));
    }
}
