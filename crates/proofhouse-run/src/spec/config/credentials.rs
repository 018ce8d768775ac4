//! Blanks credentials in the copy of a user's configuration. A credential is recognised by its
//! setting's name or by its shape, and is blanked wherever it recurs.

use std::collections::BTreeSet;
use std::ops::Range;

use proofhouse_text::scan::secrets::{is_secret_name, random_words};
use proofhouse_text::scan::shapes;
use proofhouse_text::scan::shapes::Shape;
use serde_json::Value;

use crate::spec::SettingName;

const BLANK: &str = "removed";
/// The length of the shortest secret that is searched for elsewhere. A shorter one would also match
/// inside ordinary words.
const SHORTEST_SOUGHT: usize = 8;
/// A setting whose name ends in one of these words holds a random word that is no secret, and that
/// the agent needs.
const IDENTIFIERS: [&str; 10] = [
    "hash",
    "sha",
    "sha256",
    "digest",
    "integrity",
    "commit",
    "id",
    "uuid",
    "guid",
    "model",
];
/// In a copied file, a random word is blanked if its line or its label holds one of these words.
const CREDENTIAL_WORDS: [&str; 7] = [
    "key",
    "token",
    "secret",
    "pass",
    "auth",
    "credential",
    "login",
];

pub struct Credentials {
    named: Vec<String>,
    blanked: BTreeSet<String>,
}

impl Credentials {
    pub fn named_in(settings: &Value) -> Self {
        let mut named = Vec::new();
        super::each_text(&mut settings.clone(), "", &mut |key, text| {
            if is_secret_name(key) && text.len() >= SHORTEST_SOUGHT {
                named.push(text.clone());
            } else if !is_identifier(key) {
                named.extend(
                    random_words(text)
                        .into_iter()
                        .filter_map(|span| text.get(span))
                        .map(str::to_owned),
                );
            }
        });
        Self {
            named,
            blanked: BTreeSet::new(),
        }
    }

    /// Returns the value `text` of the setting `key`, with any credential blanked.
    pub fn blank_setting(&mut self, key: &str, text: &str) -> String {
        if is_secret_name(key) && !text.is_empty() {
            self.blanked.insert(text.to_owned());
            return BLANK.to_owned();
        }
        self.blank_known(text)
    }

    pub fn blank_file(&mut self, text: &str) -> String {
        let text = self.blank_known(text);
        let (mut kept, mut previous) = (String::new(), "");
        for line in text.split_inclusive('\n') {
            let mut words = random_words(line);
            words.retain(|word| {
                let before = line.get(..word.start).unwrap_or_default();
                mentions_credential(line)
                    || (mentions_credential(previous) && is_label(previous, before))
            });
            kept += &self.blank_spans(line, words);
            // Empty lines and code fences can stand between a label and its value.
            if line.contains(char::is_alphanumeric) && !line.trim_start().starts_with("```") {
                previous = line;
            }
        }
        kept
    }

    /// Blanks text that is shaped like a credential, and the values that the settings showed to be
    /// secret.
    fn blank_known(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for value in &self.named {
            if text.contains(value) {
                text = text.replace(value, BLANK);
                self.blanked.insert(value.clone());
            }
        }
        let shaped = shapes::find_only(&text, Shape::is_credential)
            .into_iter()
            .map(|(_, span)| span)
            .collect();
        self.blank_spans(&text, shaped)
    }

    fn blank_spans(&mut self, text: &str, spans: Vec<Range<usize>>) -> String {
        let (mut kept, mut done) = (String::new(), 0);
        for span in spans {
            kept.extend([text.get(done..span.start).unwrap_or_default(), BLANK]);
            done = span.end;
            self.blanked.extend(
                text.get(span)
                    .filter(|value| *value != BLANK)
                    .map(str::to_owned),
            );
        }
        kept + text.get(done..).unwrap_or_default()
    }

    pub fn blanked(&self) -> usize {
        self.blanked.len()
    }
}

fn is_identifier(key: &str) -> bool {
    let name = SettingName::new(key);
    name.ends_in(&IDENTIFIERS) && !name.says_secret()
}

fn mentions_credential(line: &str) -> bool {
    let lower = line.to_lowercase();
    CREDENTIAL_WORDS.iter().any(|word| lower.contains(word))
}

/// Returns whether `line` is the label of a word on the next line, where `before` precedes that
/// word. It is if it announces a value, or if the word has no label of its own.
fn is_label(line: &str, before: &str) -> bool {
    let own_label = before.trim_matches(|c: char| !c.is_alphabetic());
    line.trim_end().ends_with([':', '=', '\\']) || matches!(own_label, "" | "value")
}
