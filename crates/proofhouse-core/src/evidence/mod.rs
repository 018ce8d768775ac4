//! Writes and reads a trial's evidence. It is a JSON Lines file that grows as events happen, in
//! which a hash chains each line to the one before.
//!
//! A line is `{"hash":"<hex>","event":<event>}`. Its hash is BLAKE3 over the previous line's hash,
//! in hex, followed by the event's bytes as stored. Hashing stored bytes keeps old runs valid
//! however the serialiser changes.

pub mod durable;
pub mod event;
pub(crate) mod key;
pub mod plan;
pub mod repeats;
mod spoken;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use proofhouse_text::problem::Problem;
use sha2::{Digest, Sha256};

use self::event::{Closing, Event, Kind, Opening};
use self::repeats::Repeats;
use crate::case::probe::ATTESTED;

const BEFORE_HASH: &str = "{\"hash\":\"";
const BEFORE_EVENT: &str = "\",\"event\":";

pub struct Writer {
    file: File,
    head: String,
    /// The lines that are not in the file yet.
    held: Vec<u8>,
}

impl Writer {
    /// Creates the file. This fails if the file exists, so that evidence is never overwritten.
    pub fn create(path: &Path) -> io::Result<Self> {
        let create = || File::options().append(true).create_new(true).open(path);
        let file = create().or_else(|_| {
            path.parent()
                .map(std::fs::create_dir_all)
                .transpose()
                .and_then(|_| create())
        })?;
        Ok(Self {
            file,
            head: String::new(),
            held: Vec::with_capacity(2048),
        })
    }

    pub fn append(&mut self, event: &Event) -> io::Result<()> {
        self.hold(event)?;
        self.flush()
    }

    /// Buffers an event. It is written to the file by the next `append` or `flush`.
    pub fn hold(&mut self, event: &Event) -> io::Result<()> {
        let mut json = Vec::with_capacity(1024);
        serde_json::to_writer(&mut json, event)?;
        add_line(&mut self.held, &mut self.head, &json);
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.write_all(self.held.drain(..).as_slice())
    }

    pub fn head(&self) -> &str {
        &self.head
    }
}

fn add_line(lines: &mut Vec<u8>, head: &mut String, event: &[u8]) {
    *head = link(head, event);
    for part in [
        BEFORE_HASH.as_bytes(),
        head.as_bytes(),
        BEFORE_EVENT.as_bytes(),
        event,
        b"}\n",
    ] {
        lines.extend_from_slice(part);
    }
}

/// Returns the intact lines of a file that a power cut has torn or partly filled with zeros, with a
/// new chain of hashes across the holes.
///
/// Returns `None` if the hashes of two neighbouring intact lines do not chain, which only an edit
/// can cause.
pub fn salvage(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut head, mut previous) = (Vec::new(), String::new(), Some(""));
    for piece in bytes.split_inclusive(|byte| matches!(byte, b'\n' | 0)) {
        let whole = piece.strip_suffix(b"\n").and_then(hash_and_event);
        let Some((hash, event)) =
            whole.filter(|(_, event)| serde_json::from_str::<Event>(event).is_ok())
        else {
            previous = None;
            continue;
        };
        if previous
            .replace(hash)
            .is_some_and(|previous| link(previous, event.as_bytes()) != hash)
        {
            return None;
        }
        add_line(&mut kept, &mut head, event.as_bytes());
    }
    Some(kept)
}

fn link(previous: &str, event: &[u8]) -> String {
    blake3::Hasher::new()
        .update(previous.as_bytes())
        .update(event)
        .finalize()
        .to_hex()
        .as_str()
        .to_owned()
}

/// Splits a line into its hash and its event. The text around both is fixed, so no JSON is parsed.
/// A carriage return that Git has added is ignored.
fn hash_and_event(line: &[u8]) -> Option<(&str, &str)> {
    let line = str::from_utf8(line).ok()?.trim_end_matches('\r');
    let (hash, rest) = line
        .strip_prefix(BEFORE_HASH)?
        .split_at_checked(2 * blake3::OUT_LEN)?;
    Some((hash, rest.strip_prefix(BEFORE_EVENT)?.strip_suffix('}')?))
}

/// Returns the file name under which an attesting document is stored beside a trial's evidence.
pub fn document_name(document: &[u8]) -> String {
    data_encoding::HEXLOWER.encode(&Sha256::digest(document))
}

/// A trial's events, whose chain of hashes has been verified.
#[derive(Debug, Clone, Default)]
pub struct Evidence {
    pub events: Vec<Event>,
    pub head: String,
}

impl Evidence {
    /// Reads and verifies an evidence file. A last line without a line feed was cut short while
    /// being written, and is left out.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = std::fs::read(path).map_err(|error| Problem::io("read", path, &error))?;
        let mut evidence = Self::default();
        let (mut start, mut repeats) = (0, Repeats::default());
        for (index, end) in memchr::memchr_iter(b'\n', &bytes).enumerate() {
            let line = &bytes[std::mem::replace(&mut start, end + 1)..end];
            let damaged = |cause: &dyn std::fmt::Display| {
                Problem::new(format!("line {} is damaged: {cause}", index + 1))
                    .in_file(path.display().to_string())
                    .hint("evidence must not be edited; restore the file, or after a power cut run with `--resume`")
            };
            let (hash, event) =
                hash_and_event(line).ok_or_else(|| damaged(&"it is not a hash and an event"))?;
            evidence.head = link(&evidence.head, event.as_bytes());
            if evidence.head != hash {
                return Err(damaged(
                    &"its hash does not follow from the lines before it",
                ));
            }
            let mut event = serde_json::from_str(event).map_err(|error| damaged(&error))?;
            repeats.restore(&mut event);
            evidence.events.push(event);
        }
        Ok(evidence)
    }

    pub fn opening(&self) -> Option<&Opening> {
        event::opening_of(&self.events)
    }

    /// Returns the file names of the attesting documents that the trial relies on.
    pub fn documents(&self) -> impl Iterator<Item = &str> {
        let names = self.events.iter().filter_map(|event| match &event.kind {
            Kind::Observed { name, value } if name == ATTESTED => value.strip_prefix("sha256:"),
            _ => None,
        });
        names.filter(|name| name.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }

    pub fn closing(&self) -> Option<&Closing> {
        self.events
            .iter()
            .rev()
            .find_map(|event| match &event.kind {
                Kind::Closed(closing) => Some(&**closing),
                _ => None,
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::event::{Speaker, Tap};

    fn stored(edit: impl FnOnce(Vec<&str>) -> String) -> Result<Evidence, Problem> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trial.jsonl");
        let mut writer = Writer::create(&path).unwrap();
        for text in ["one", "two", "three"] {
            writer
                .append(&Event::new(
                    Tap::Interface,
                    Kind::message(Speaker::User, text),
                ))
                .unwrap();
        }
        assert_eq!(Evidence::read(&path).unwrap().head, writer.head());
        assert!(Writer::create(&path).is_err());
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(&path, edit(text.split_inclusive('\n').collect())).unwrap();
        Evidence::read(&path)
    }

    #[test]
    fn an_edit_breaks_the_chain_at_its_line() {
        let changed = stored(|lines| lines.concat().replace("two", "tw0"));
        let removed = stored(|lines| [lines[0], lines[2]].concat());
        let swapped = stored(|lines| [lines[0], lines[2], lines[1]].concat());
        let cut = stored(|lines| [lines[0], "{\"hash\":\"0\n", lines[2]].concat());
        for result in [changed, removed, swapped, cut] {
            assert!(
                result
                    .unwrap_err()
                    .message()
                    .starts_with("line 2 is damaged")
            );
        }
    }

    #[test]
    fn a_write_that_was_cut_short_loses_only_itself() {
        let evidence =
            stored(|lines| lines.concat().trim_end_matches(['\n', '}']).to_owned()).unwrap();
        assert_eq!(evidence.events.len(), 2);
    }
}
