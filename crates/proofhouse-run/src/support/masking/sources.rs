//! Gathers the secrets that a run is given: in the target file, in the environment variables that
//! the file names, and in the providers' settings.

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use proofhouse_core::yaml::Source;
use proofhouse_text::scan::secrets::{
    is_distinctive, is_secret_name, is_written_out, named_words, random_words,
};
use proofhouse_text::scan::shapes;
use proofhouse_text::scan::shapes::Shape;
use serde_json::Value;

use crate::spec::Target;

/// The keys of a target file whose values are handed to a program. A random-looking word under one
/// of these keys is taken for a secret. Elsewhere it is taken for a digest or an id.
const HANDED_ON: [&str; 12] = [
    "env", "headers", "url", "start", "resume", "stdin", "settings", "body", "metadata", "config",
    "files", "system",
];

/// Maps each secret to the name of the setting in which it was given.
#[derive(Debug, Clone, Default)]
pub struct Secrets(IndexMap<String, String>);

impl Secrets {
    /// Gathers the secrets of `target` and of `providers`, each of which is a URL and perhaps a
    /// key.
    pub fn of<'a>(
        target: &Target,
        providers: impl IntoIterator<Item = (&'a str, Vec<&'a str>)>,
    ) -> Self {
        let mut secrets = Self::default();
        let others = target
            .team
            .players
            .values()
            .chain(&target.endpoint_target)
            .map(|other| &**other);
        for target in [target].into_iter().chain(others) {
            secrets.add_tree(
                "",
                &Source::new("", &target.text).parse().unwrap_or_default(),
                false,
            );
        }
        for (url, keys) in providers {
            secrets.add_setting("provider URL", url, true);
            keys.iter().for_each(|key| secrets.add("provider key", key));
        }
        secrets
    }

    /// Returns these secrets together with those in the URLs of a command line.
    pub fn and_in(&self, words: &[String]) -> Self {
        let mut secrets = self.clone();
        for word in words.iter().filter(|word| word.contains("://")) {
            secrets.add_setting("flag", word, true);
        }
        secrets
    }

    /// Returns each secret with the name of its setting.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(value, name)| (value.as_str(), name.as_str()))
    }

    fn add_tree(&mut self, name: &str, value: &Value, is_handed_on: bool) {
        match value {
            Value::String(text) => {
                self.add_setting(name, text, is_handed_on);
                if is_variable_name(text)
                    && let Ok(value) = std::env::var(text)
                {
                    self.add_setting(text, value.trim(), true);
                }
            }
            Value::Number(number) if is_handed_on => {
                self.add_setting(name, &number.to_string(), false)
            }
            Value::Array(items) => {
                let mut flag = None;
                for item in items {
                    self.add_tree(flag.unwrap_or(name), item, is_handed_on);
                    flag = item.as_str().and_then(|word| word.strip_prefix("--"));
                }
                // A password on a command line is recognised by the words before it, so the list is
                // also searched as one line.
                self.add_setting(
                    "",
                    &items
                        .iter()
                        .filter_map(Value::as_str)
                        .collect::<Vec<_>>()
                        .join(" "),
                    false,
                );
            }
            Value::Object(entries) => {
                for (key, item) in entries {
                    self.add_tree(key, item, is_handed_on || HANDED_ON.contains(&key.as_str()));
                }
            }
            _ => {}
        }
    }

    fn add_setting(&mut self, name: &str, text: &str, is_handed_on: bool) {
        let mut spans: Vec<_> = shapes::find_only(text, Shape::is_credential)
            .into_iter()
            .map(|(_, span)| span)
            .collect();
        for value in spans.iter().filter_map(|span| text.get(span.clone())) {
            if !is_distinctive(value) {
                self.add("password", value.trim_matches(['"', '\'']));
            }
        }
        let is_path = text.starts_with("./")
            || text.starts_with("~/")
            || std::path::Path::new(text).has_root();
        let is_plain_path = is_path && random_words(text.trim_start_matches('/')).is_empty();
        if spans.is_empty() && is_secret_name(name) && !is_plain_path {
            // The scheme of an `Authorization` header is an ordinary word and no part of the
            // secret.
            let value = ["Bearer ", "Basic ", "Token "]
                .iter()
                .find_map(|scheme| text.strip_prefix(scheme));
            self.add(name, value.unwrap_or(text));
        }
        spans.extend(if is_handed_on {
            random_words(text)
        } else {
            named_words(text)
        });
        for value in spans.into_iter().filter_map(|span| text.get(span)) {
            self.add(name, value.trim_matches(['"', '\'']));
            self.add(name, &percent_decode_str(value).decode_utf8_lossy());
        }
    }

    fn add(&mut self, name: &str, value: &str) {
        let is_literal = is_written_out(value) && !value.starts_with(['-', '"', '\'']);
        if is_literal || value.starts_with("-----BEGIN") {
            self.0
                .entry(value.to_owned())
                .or_insert_with(|| name.to_owned());
        }
    }
}

fn is_variable_name(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
}
