//! Marks the results that held media, whose content the agent saw and the rules cannot.

use proofhouse_wire::block::BlockType;
use serde_json::Value;

use super::json::Fields;
use super::message::{append, flatten, is_media};

/// The line that stands for the media in a result's text.
pub const MEDIA_MARK: &str = "[media left out]";

/// The types of block that are media, whatever other fields they have.
const TYPES: [&str; 9] = [
    "image",
    "image_url",
    "image-data",
    "input_image",
    "input_file",
    "file-data",
    "computer_screenshot",
    "audio",
    "media",
];

/// Returns the text of what a tool returned, with the mark if it held media.
pub fn result_text(content: &Value) -> String {
    let mut text = flatten(content);
    // An MCP server's result has its blocks under `content`.
    let mut blocks = [content, &content["content"]].into_iter().flat_map(|it| {
        it.as_array()
            .map_or(std::slice::from_ref(it), Vec::as_slice)
    });
    if blocks.any(is_block_of_media) {
        append(&mut text, MEDIA_MARK);
    }
    text
}

fn is_block_of_media(block: &Value) -> bool {
    let has_only_media = || block.as_object().is_some_and(|it| it.iter().all(is_media));
    TYPES.contains(&block.text("type"))
        || block["source"]["type"] == "base64"
        || BlockType::of(block) == BlockType::Media && has_only_media()
}
