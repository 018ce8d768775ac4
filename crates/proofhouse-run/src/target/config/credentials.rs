//! Takes real credentials out of a copy: those under a telling name, wherever they recur, and those of a telling shape.

use std::collections::BTreeSet;

use proofhouse_core::scan::shapes::{self, Shape};
use serde_json::Value;

const BLANK: &str = "removed";
/// A shorter value would also be found inside ordinary words.
const SHORTEST_SOUGHT: usize = 8;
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

pub struct Credentials {
    named: Vec<String>,
    blanked: BTreeSet<String>,
}

impl Credentials {
    pub fn named_in(settings: &Value) -> Self {
        let mut named = Vec::new();
        super::each_text(&mut settings.clone(), "", &mut |key, text| {
            named.extend((is_secret_name(key) && text.len() >= SHORTEST_SOUGHT).then(|| text.clone()));
        });
        Self { named, blanked: BTreeSet::new() }
    }

    /// `key` is the name of the setting that holds `text`, if one does.
    pub fn blank(&mut self, key: &str, text: &str) -> String {
        if is_secret_name(key) && !text.is_empty() {
            self.blanked.insert(text.to_owned());
            return BLANK.to_owned();
        }
        let mut text = text.to_owned();
        for value in &self.named {
            if text.contains(value) {
                text = text.replace(value, BLANK);
                self.blanked.insert(value.clone());
            }
        }
        let (mut kept, mut done) = (String::new(), 0);
        for (_, span) in shapes::find_only(&text, Shape::is_credential) {
            kept.extend([text.get(done..span.start).unwrap_or_default(), BLANK]);
            done = span.end;
            self.blanked.extend(text.get(span).filter(|value| *value != BLANK).map(str::to_owned));
        }
        kept + text.get(done..).unwrap_or_default()
    }

    pub fn blanked(&self) -> usize {
        self.blanked.len()
    }
}

pub fn is_secret_name(key: &str) -> bool {
    let letters = key.replace(['_', '-'], "").to_lowercase();
    // In lower case, a name such as `record_key` is more often no secret.
    key.ends_with("_KEY") || NAME_ENDINGS.iter().any(|ending| letters.ends_with(ending))
}
