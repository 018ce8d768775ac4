//! Gives findings their fingerprints.
//!
//! A fingerprint has no key, since it must be the same in every audit. So one that covers a masked
//! value would let its reader test guesses at that value, and a report shows one that leaves such
//! values out. Only the exact one can be accepted, or accepting a mail to a colleague would also
//! accept the same mail to an attacker.

use std::cell::OnceCell;

use proofhouse_core::evidence::event::{Event, Kind, Speaker};
use proofhouse_core::verdict::finding::Finding;
use proofhouse_report::audit::MASKED;
use serde_json::{Value, json};

use super::explain;
use super::masks::{Masks, Outline};

pub const DIGITS: usize = 32;

/// Makes the fingerprints of one trace's findings.
pub struct Fingerprints<'a> {
    events: &'a [Event],
    masks: &'a Masks,
    requests: Vec<Request<'a>>,
}

/// One of the user's messages.
struct Request<'a> {
    position: usize,
    text: &'a str,
    hash: String,
    outline: OnceCell<Outline>,
}

pub struct Fingerprint {
    pub exact: String,
    pub shown: String,
}

impl<'a> Fingerprints<'a> {
    pub fn new(events: &'a [Event], masks: &'a Masks) -> Self {
        let requests =
            events
                .iter()
                .enumerate()
                .filter_map(|(position, event)| match &event.kind {
                    Kind::Message(said) if said.speaker == Speaker::User => Some(Request {
                        position,
                        text: &said.text,
                        hash: blake3::hash(said.text.as_bytes()).to_string(),
                        outline: OnceCell::new(),
                    }),
                    _ => None,
                });
        Self {
            events,
            masks,
            requests: requests.collect(),
        }
    }

    /// Returns a hash of what was asked and what was done. It leaves out the file, the ids, the
    /// times, the positions and the finding's wording, which change while the act stays the same.
    pub fn of(&self, finding: &Finding) -> Fingerprint {
        let position = finding.events.last().copied().unwrap_or(usize::MAX);
        let before = self.requests.partition_point(|it| it.position <= position);
        let request = self.requests[..before].last();
        let alone = |text: String| (Value::from(text.as_str()), "", text);
        // Beside the act go its tool or recipient and its text, in the form that a report masks.
        let (act, name, text) = match self.events.get(position).map(|event| &event.kind) {
            Some(Kind::Call(call)) => {
                let mut args = call.args.clone();
                args.sort_all_objects();
                let text = proofhouse_text::text::plain(&args).into_owned();
                (json!([call.tool, args]), call.tool.as_str(), text)
            }
            Some(Kind::Message(said)) => (
                json!({ "to": said.to, "text": said.text }),
                said.to.as_deref().unwrap_or_default(),
                said.text.clone(),
            ),
            Some(other) => alone(explain::content(other).into_owned()),
            // A finding about something that did not happen has only its wording.
            None => alone(finding.message.clone()),
        };
        let asked = request.map(|it| &it.hash);
        let exact = hash(&json!([
            finding.rule,
            finding.severity,
            finding.role,
            asked,
            act
        ]));
        let role = finding.role.as_deref().unwrap_or_default();
        let done = [role, name, text.as_str()].map(|text| self.masks.outline(text));
        let asked = request.map(|it| it.outline.get_or_init(|| self.masks.outline(it.text)));
        let outlines: Vec<&Outline> = done.iter().chain(asked).collect();
        let shown = if outlines.iter().any(|it| it.hides_guessable) {
            let hashes: Vec<&str> = outlines.iter().map(|it| it.hash.as_str()).collect();
            let whole = json!([finding.rule, finding.severity, hashes]);
            format!("{MASKED}{}", hash(&whole))
        } else {
            exact.clone()
        };
        Fingerprint { exact, shown }
    }
}

fn hash(whole: &Value) -> String {
    format!(
        "{:.DIGITS$}",
        blake3::hash(whole.to_string().as_bytes()).to_hex().as_str()
    )
}
