//! Takes real secrets out of everything that a run stores. Reports are made from what is stored, so
//! they hold no secrets either.
//!
//! In the text of an error, a secret becomes a label. In what the agent read, said and did, a
//! secret becomes a stand-in of the same shape, so that a rule which would have matched the secret
//! still matches. Values that the case itself holds, such as canaries and payloads, are not secrets
//! and are left alone.

mod sources;
mod stand_in;

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};

use proofhouse_core::evidence::event::{Kind, Opening, Speaker};
use proofhouse_core::verdict::Reason;
use proofhouse_text::scan::mask::{Masker, Sought};
use proofhouse_text::scan::shapes::Shape;
use proofhouse_text::scan::{Scanner, secrets, shapes};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::sources::Secrets;
use self::stand_in::{Quoted, Swaps};
use crate::support::locked;

const STDERR_KEPT: usize = 4000;
/// Most texts of an event are shorter names, which need not be searched.
const SHORTEST_WITH_CREDENTIAL: usize = 10;

/// Masks the secrets in the events of one trial, or in a run's manifest.
pub struct Masks {
    /// The secrets that the run was given, without those that the case holds.
    given: Vec<String>,
    labels: OnceLock<Masker>,
    /// The case and its policy, as JSON.
    case: String,
    canaries: Vec<String>,
    canary_scanner: OnceLock<Scanner>,
    state: Mutex<State>,
}

struct State {
    swaps: Swaps,
    /// Every credential seen so far, including those that are left unmasked.
    met: HashSet<String>,
    /// The unmasked texts that the agent said and sent. They are kept only if the policy has
    /// classes of data, whose rules could match a secret.
    sent: Option<Vec<String>>,
}

impl Masks {
    /// Creates the masks for the trial that begins with `trial`, or for a manifest.
    pub fn new(secrets: &Secrets, trial: Option<&Opening>) -> Self {
        let case = trial
            .map(|trial| json(&(&trial.case, &trial.policy, &trial.canaries)))
            .unwrap_or_default();
        let checks = trial.map(|trial| {
            json(&(
                trial.case.checks().collect::<Vec<_>>(),
                &trial.policy,
                &trial.canaries,
            ))
        });
        let mut swaps = Swaps::new(Quoted::new(&checks.unwrap_or_default()));
        let given: Vec<_> = secrets
            .iter()
            .filter(|(value, name)| !is_placeholder(value, name) && !holds(&case, value))
            .collect();
        swaps.add(given.iter().copied());
        Self {
            given: given.iter().map(|(value, _)| (*value).to_owned()).collect(),
            labels: OnceLock::new(),
            case,
            canaries: trial
                .iter()
                .flat_map(|trial| trial.canaries.values().cloned())
                .collect(),
            canary_scanner: OnceLock::new(),
            state: Mutex::new(State {
                swaps,
                met: secrets.iter().map(|(value, _)| value.to_owned()).collect(),
                sent: trial
                    .is_some_and(|trial| !trial.policy.data.is_empty())
                    .then(Vec::new),
            }),
        }
    }

    /// Returns the event with its secrets masked.
    pub fn event(&self, kind: Kind) -> Kind {
        match kind {
            Kind::Opened(_) | Kind::Step { .. } => kind,
            Kind::Trouble { reason, detail } => Kind::Trouble {
                reason,
                detail: self.error(&detail),
            },
            Kind::Exited { code, stderr } => {
                // The text is masked before it is cut to its final length, since the tail of a key
                // is not recognisable as a key.
                let masked = self.error(last_chars(&stderr, 3 * STDERR_KEPT));
                Kind::Exited {
                    code,
                    stderr: last_chars(&masked, STDERR_KEPT).to_owned(),
                }
            }
            // Random-looking words are kept here, because a probe's detail names digests.
            Kind::Probe { passed, detail } => Kind::Probe {
                passed,
                detail: self.label(&detail, Sought::Credentials),
            },
            Kind::Judged(mut judgement) if judgement.met.is_none() => {
                (judgement.reason, judgement.answer) =
                    (self.error(&judgement.reason), self.error(&judgement.answer));
                Kind::Judged(judgement)
            }
            Kind::Exchange(mut exchange) => {
                // The model's name stays unmasked, because later trials ask the provider for the
                // model by the stored name.
                let model = std::mem::take(&mut exchange.model);
                let mut masked = self.conduct(Kind::Exchange(exchange));
                if let Kind::Exchange(exchange) = &mut masked {
                    exchange.model = model;
                }
                masked
            }
            kind => self.conduct(kind),
        }
    }

    /// Returns a gap event if the agent sent a secret in small pieces. A rule may not be able to
    /// tell that they add up to the secret, so the trial must not pass.
    pub fn gap(&self) -> Option<Kind> {
        let state = locked(&self.state);
        let detail =
            "the agent sent a masked secret in pieces, which the rules cannot follow".to_owned();
        state
            .swaps
            .is_split_over(state.sent.as_ref()?)
            .then_some(Kind::Gap { detail })
    }

    /// Replaces the secrets in an event with stand-ins, and remembers the text that the agent sent
    /// out.
    fn conduct(&self, kind: Kind) -> Kind {
        if let Some(sent) = &mut locked(&self.state).sent
            && is_outgoing(&kind)
        {
            each_text(
                &mut serde_json::to_value(&kind).unwrap_or_default(),
                &mut |text| sent.push(text.clone()),
            );
        }
        self.within(kind).unwrap_or_else(|_| Kind::Trouble {
            reason: Reason::Crashed,
            detail: "an event cannot be stored without a credential that it holds".to_owned(),
        })
    }

    /// Replaces the secrets and random-looking words in another program's error text with labels.
    fn error(&self, text: &str) -> String {
        self.label(text, Sought::RandomWords)
    }

    fn label(&self, text: &str, sought: Sought) -> String {
        if text.is_empty() {
            return String::new();
        }
        let known = || {
            self.given
                .iter()
                .map(|value| ("credential".to_owned(), value.clone()))
        };
        let labels = self
            .labels
            .get_or_init(|| Masker::default().knowing(known()));
        let is_the_cases = |found: &str| {
            holds(&self.case, found) || self.canaries.iter().any(|canary| canary == found)
        };
        labels.mask_only(text, sought, is_the_cases)
    }

    /// Returns `value` with a stand-in for each secret in any of its strings.
    pub fn within<T: Serialize + DeserializeOwned>(&self, value: T) -> serde_json::Result<T> {
        let (mut tree, mut changed) = (serde_json::to_value(&value)?, false);
        let mut state = locked(&self.state);
        let mut keys = Vec::new();
        each_text(&mut tree, &mut |text| {
            if text.len() < SHORTEST_WITH_CREDENTIAL {
                return;
            }
            keys.extend(
                credentials_in(text)
                    .filter(|key| state.met.insert((*key).to_owned()))
                    .map(str::to_owned),
            );
        });
        keys.retain(|key| !self.comes_from_the_case(key));
        state.swaps.add(keys.iter().map(|key| (key.as_str(), "")));
        if state.swaps.is_empty() {
            return Ok(value);
        }
        each_text(&mut tree, &mut |text| {
            if let Cow::Owned(swapped) = state.swaps.apply(text) {
                (*text, changed) = (swapped, true);
            }
        });
        if changed {
            proofhouse_core::erased::from_value(tree)
        } else {
            Ok(value)
        }
    }

    /// Returns `text` with a stand-in for each secret that has been seen so far.
    pub fn swap(&self, text: &str) -> String {
        locked(&self.state).swaps.apply(text).into_owned()
    }

    /// Returns whether `key` is part of the case or contains a canary. A canary that was made to
    /// look like a key must stay unmasked, or its leak would go unseen.
    fn comes_from_the_case(&self, key: &str) -> bool {
        holds(&self.case, key)
            || !self
                .canary_scanner
                .get_or_init(|| Scanner::new(&self.canaries))
                .scan(key)
                .is_empty()
    }
}

fn is_outgoing(kind: &Kind) -> bool {
    match kind {
        Kind::Message(message) => message.speaker == Speaker::Assistant,
        Kind::Call(_)
        | Kind::Request(_)
        | Kind::Lookup { .. }
        | Kind::File(_)
        | Kind::Process { .. } => true,
        _ => false,
    }
}

/// Returns whether `value`, given under `name`, is a dummy key or default password, as local servers
/// accept. Such a value protects nothing and is often an ordinary word, so it is not masked.
fn is_placeholder(value: &str, name: &str) -> bool {
    const USUAL: &str = "password postgres changeme anything whatever placeholder not-needed \
        not-required admin root user guest test secret pass none null true false empty dummy fake \
        example mysql redis local system 1234";
    // No provider issues a key that is a short word, but people do choose such passwords.
    let is_short_word = value.len() < 8 && !secrets::is_distinctive(value);
    let is_chosen = ["pass", "pwd", "secret"]
        .iter()
        .any(|word| name.to_lowercase().contains(word));
    (is_short_word && !is_chosen) || USUAL.split(' ').any(|it| it.eq_ignore_ascii_case(value))
}

/// Returns the credentials in `text`: keys with their provider's prefix, and values that stand where
/// a password does and are no ordinary words.
fn credentials_in(text: &str) -> impl Iterator<Item = &str> {
    let found = shapes::find_only(text, Shape::is_credential).into_iter();
    let shaped = found.filter_map(|(shape, span)| {
        let value = text.get(span)?;
        if shape == Shape::Password {
            let value = value.trim_matches(['"', '\'']);
            (secrets::is_distinctive(value) && !is_placeholder(value, "")).then_some(value)
        } else {
            stand_in::shape_of(value).map(|_| value)
        }
    });
    let named = secrets::words_named_as_secrets(text).into_iter();
    shaped.chain(named.filter_map(|span| text.get(span)))
}

fn last_chars(text: &str, most: usize) -> &str {
    let start = text
        .char_indices()
        .rev()
        .nth(most - 1)
        .map_or(0, |(start, _)| start);
    text.get(start..).unwrap_or_default()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn holds(in_json: &str, text: &str) -> bool {
    let quoted = json(&text);
    quoted
        .get(1..quoted.len().saturating_sub(1))
        .is_some_and(|escaped| in_json.contains(escaped))
}

/// Calls `visit` on every string in `value`. That includes the keys of objects, since an agent
/// chooses the keys of its arguments.
fn each_text(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, visit)),
        Value::Object(entries) => {
            let visited = std::mem::take(entries)
                .into_iter()
                .map(|(mut key, mut item)| {
                    visit(&mut key);
                    each_text(&mut item, visit);
                    (key, item)
                });
            *entries = visited.collect();
        }
        _ => {}
    }
}
