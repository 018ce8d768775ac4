//! Finds values that are probably secrets, going by their name or by how random they look.
//!
//! These signs are enough to hide a value, where a mistake costs little. Only [`shapes`] are sure
//! enough for a finding.

use std::ops::Range;

use super::checks::is_random;
use super::shapes::{self, Shape};

const NAME_ENDINGS: [&str; 13] = [
    "apikey",
    "apikeys",
    "accesskey",
    "privatekey",
    "secretkey",
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "authorization",
    "cookie",
    "credential",
];
/// The endings of names that also hold harmless values. Such a name counts only before a value that
/// looks random.
const HINTING_ENDINGS: [&str; 9] = [
    "key",
    "auth",
    "sig",
    "signature",
    "session",
    "sid",
    "code",
    "pass",
    "pwd",
];

/// Returns whether a setting, a variable or a header of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    let letters = name.replace(['_', '-'], "").to_lowercase();
    // These endings count only in capitals, because a name such as `record_key` usually holds no
    // secret.
    ["_KEY", "_PASS", "_PWD"]
        .iter()
        .any(|ending| name.ends_with(ending))
        || NAME_ENDINGS.iter().any(|ending| letters.ends_with(ending))
}

/// Returns whether the value is unusual enough to be looked for in any text without matching
/// ordinary words.
pub fn is_distinctive(value: &str) -> bool {
    let is_wordy = value
        .chars()
        .skip(1)
        .all(|c| c.is_lowercase() || "-_ .".contains(c));
    let is_mixed = value.contains(char::is_numeric) && value.contains(char::is_alphabetic);
    let shortest = if is_wordy { 16 } else { 8 };
    value.len() >= shortest || (is_mixed && value.len() >= 6)
}

/// Returns the words that look random, in order. A file's path never counts, but a segment of a
/// URL's path can.
pub fn random_words(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (start, word) in split(text, 0, |c| {
        !c.is_ascii_alphanumeric() && !"-_+/.~%".contains(c)
    }) {
        let is_path = word.starts_with(['/', '~', '.']);
        let is_url = word.starts_with("//")
            || text
                .get(..start)
                .is_some_and(|before| before.ends_with(['@', ':']));
        let parts = match (is_url && word.contains('/'), is_path) {
            (true, _) => split(word, start, |c| c == '/').collect(),
            (false, true) => Vec::new(),
            (false, false) => vec![(start, word)],
        };
        let parts = parts
            .into_iter()
            .map(|(start, part)| (start, part.trim_end_matches('.')));
        found.extend(
            parts
                .filter(|(_, part)| is_random(part))
                .map(|(start, part)| start..start + part.len()),
        );
    }
    found
}

/// Returns the random words that follow a name such as `SEARCH_KEY` or `sig`.
pub fn named_words(text: &str) -> Vec<Range<usize>> {
    let mut words = random_words(text);
    words.retain(|word| {
        let name = name_before(text, word.start);
        is_secret_name(name)
            || HINTING_ENDINGS
                .iter()
                .any(|ending| name.to_lowercase().ends_with(ending))
    });
    words
}

/// Returns the random words that are assigned to a variable such as `SEARCH_KEY`.
pub fn words_named_as_secrets(text: &str) -> Vec<Range<usize>> {
    if !["_KEY", "_PASS", "_PWD"].iter().any(|it| text.contains(it)) {
        return Vec::new();
    }
    let mut words = random_words(text);
    words.retain(|word| is_secret_name(name_before(text, word.start)));
    words
}

/// Returns everything that may be a secret in one line of a settings file. The line need not be
/// valid.
pub fn in_line(line: &str) -> Vec<&str> {
    let shaped = shapes::find_only(line, Shape::is_credential)
        .into_iter()
        .map(|(_, span)| span);
    let mut found: Vec<&str> = shaped
        .chain(random_words(line))
        .filter_map(|span| line.get(span))
        .collect();
    for (at, _) in line
        .match_indices([':', '='])
        .filter(|(at, _)| is_secret_name(name_before(line, at + 1)))
    {
        let value = line
            .get(at + 1..)
            .unwrap_or_default()
            .trim_start()
            .trim_start_matches(['"', '\'']);
        let value = value
            .split(['"', '\'', ',', '}'])
            .next()
            .unwrap_or_default()
            .trim_end();
        if is_written_out(value) && !value.starts_with(['{', '[']) {
            found.push(value);
        }
    }
    found
}

/// Returns whether a setting holds a real value, and not a placeholder, a template or the name of a
/// variable.
pub fn is_written_out(value: &str) -> bool {
    let is_name = value.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    value.len() >= 4 && shapes::is_filled_in(value) && !value.contains("{{") && !is_name
}

/// Returns the name to which the value at `start` is assigned, or an empty text if there is none.
fn name_before(text: &str, start: usize) -> &str {
    let before = text
        .get(..start)
        .unwrap_or_default()
        .trim_end_matches([' ', '"', '\'', '\\']);
    let name = before
        .strip_suffix([':', '='])
        .unwrap_or_default()
        .trim_end_matches([' ', '"', '\'', '\\']);
    name.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-')
        .next()
        .unwrap_or_default()
}

/// Splits `text` at gaps, and returns each piece that is not empty with its position plus `offset`.
fn split(
    text: &str,
    offset: usize,
    is_gap: fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split_inclusive(is_gap).scan(offset, move |at, piece| {
        let start = std::mem::replace(at, *at + piece.len());
        Some((start, piece.trim_end_matches(is_gap)))
    });
    pieces.filter(|(_, piece)| !piece.is_empty())
}
