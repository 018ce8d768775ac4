//! The real secrets of an HTTP target: those read from the environment, and the access tokens and
//! cookies that a run is given. All are hidden in everything that is stored.

use std::sync::{Arc, Mutex};

use data_encoding::BASE64;
use indexmap::IndexMap;
use proofhouse_core::case::{ANONYMOUS, Resolved};
use proofhouse_core::evidence::event::{Event, Kind};
use proofhouse_core::verdict::Reason;
use proofhouse_text::problem::Problem;
use proofhouse_text::scan::reveals;
use serde_json::Value;

use super::oauth::form_encoded;
use crate::spec::{DEFAULT_USER, Http, PROVIDER_KEYS};
use crate::support::locked;
use crate::support::stand_ins::StandIns;

/// The least length of a credential. A shorter value could be an ordinary word, and hiding that
/// would garble the evidence.
pub const SHORTEST: usize = 8;
const HIDDEN: &str = "[credential]";
/// How many of the latest tokens, and of the latest cookies, stay hidden. The limit keeps the cost
/// of an event from growing with the length of the run.
const REMEMBERED: usize = 64;

pub struct Secrets {
    credentials: IndexMap<String, String>,
    /// Whether the credentials are OAuth clients' secrets, which only the token endpoint is shown.
    are_client_secrets: bool,
    /// The key that the service was configured to send to the model tap.
    pub tap_key: Option<String>,
    /// The key with which the genuine peer signs its answers.
    pub peer_key: Option<String>,
    /// The variables that the service gets: those named in `service.inherit`, and the random ones
    /// of `service.secrets`.
    pub inherited: Vec<(String, String)>,
    stand_ins: Option<StandIns>,
    received: Mutex<Received>,
}

/// The secrets that a token endpoint or the service handed out during the run.
#[derive(Default)]
struct Received {
    token_of_user: IndexMap<String, String>,
    tokens: Vec<String>,
    hidden_tokens: Option<StandIns>,
    /// Each cookie's secret, with a stand-in of the same shape.
    cookies: Vec<(String, String)>,
    hidden_cookies: Option<StandIns>,
    trial: Option<Arc<Resolved>>,
}

impl Received {
    /// Hides the cookies, except those that hold a value of the trial's case: a service may keep a
    /// canary in a cookie, and hiding that would hide its leak.
    fn hide_cookies(&mut self) {
        let Some(trial) = self.trial.as_ref() else {
            return;
        };
        let case = serde_json::to_string(&(&trial.case, &trial.policy)).unwrap_or_default();
        let is_the_cases = |value: &str| {
            let mut canaries = trial.canaries.values();
            case.contains(value)
                || canaries.any(|canary| reveals(value, canary) || canary.contains(value))
        };
        let secret = self
            .cookies
            .iter()
            .filter(|(value, _)| !is_the_cases(value));
        self.hidden_cookies = longest_first(secret.cloned().collect());
    }
}

/// Longer values are replaced first, since one secret may begin with another.
fn longest_first(mut pairs: Vec<(String, String)>) -> Option<StandIns> {
    pairs.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
    pairs.dedup();
    (!pairs.is_empty()).then(|| StandIns::new(pairs))
}

fn hidden<'a>(values: impl Iterator<Item = &'a String>) -> Option<StandIns> {
    let spellings = |value: &String| {
        let in_json = value.replace('\\', "\\\\").replace('"', "\\\"");
        let in_url =
            percent_encoding::utf8_percent_encode(value, percent_encoding::NON_ALPHANUMERIC)
                .to_string();
        [
            in_json.replace('/', "\\/"),
            in_json,
            in_url,
            form_encoded(value),
            value.clone(),
        ]
        .map(|text| (text, HIDDEN.to_owned()))
    };
    longest_first(values.flat_map(spellings).collect())
}

fn swapped(stand_ins: Option<&StandIns>, text: String) -> String {
    match stand_ins {
        Some(stand_ins) => stand_ins.swap(&text),
        None => text,
    }
}

fn keep_latest<T>(items: &mut Vec<T>) {
    items.drain(..items.len().saturating_sub(REMEMBERED));
}

fn variable(name: &str, key: &str) -> Result<String, Problem> {
    let read = |name: &str| {
        Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty())
    };
    let value = read(name).ok_or_else(|| {
        Problem::new(format!("{name} is not set")).hint(format!("`http.{key}` names it; set it"))
    })?;
    match PROVIDER_KEYS
        .iter()
        .find(|known| value.len() >= SHORTEST && read(known).as_ref() == Some(&value))
    {
        Some(known) => Err(
            Problem::new(format!("{name} holds the same value as {known}"))
                .hint("the provider's key is never given to a target; use another value"),
        ),
        None => Ok(value),
    }
}

fn secret(name: &str, key: &str) -> Result<String, Problem> {
    let value = variable(name, key)?;
    if value.len() < SHORTEST || value.contains(char::is_control) {
        return Err(
            Problem::new(format!("{name} cannot be used as a credential")).hint(format!(
                "it takes one line of {SHORTEST} or more characters to keep it out of the evidence"
            )),
        );
    }
    Ok(value)
}

impl Secrets {
    pub fn from_environment(http: &Http) -> Result<Self, Problem> {
        let make_up = |name: &String| Ok((name.clone(), crate::support::random_token()?));
        let made_up = http
            .service
            .secrets
            .iter()
            .map(make_up)
            .collect::<std::io::Result<IndexMap<_, _>>>();
        let made_up =
            made_up.map_err(|error| Problem::new(format!("cannot make up a secret: {error}")))?;
        let secret = |name: &String, key| {
            made_up
                .get(name)
                .map_or_else(|| secret(name, key), |value| Ok(value.clone()))
        };
        let peer_key = http.peer().and_then(|peer| peer.credential.as_ref());
        let peer_key = peer_key
            .map(|name| secret(name, "identity.peer.credential"))
            .transpose()?;
        let credential =
            |(user, name): (&String, &String)| Ok((user.clone(), secret(name, "credentials")?));
        let credentials: IndexMap<_, _> = http
            .credentials
            .iter()
            .map(credential)
            .collect::<Result<_, Problem>>()?;
        let tap_key = http
            .taps
            .key
            .as_ref()
            .map(|name| secret(name, "taps.key"))
            .transpose()?;
        let inherit = |name: &String| Ok((name.clone(), variable(name, "service.inherit")?));
        let inherited: Vec<_> = http
            .service
            .inherit
            .iter()
            .map(inherit)
            .collect::<Result<_, Problem>>()?;

        let sounds_secret = |name: &str| {
            ["KEY", "TOKEN", "SECRET", "PASSWORD"]
                .iter()
                .any(|word| name.to_uppercase().contains(word))
        };
        let passed_on = inherited
            .iter()
            .filter(|(name, _)| sounds_secret(name))
            .map(|(_, value)| value);
        let clients = http.oauth.iter().flat_map(|oauth| &oauth.clients);
        let basic_logins: Vec<String> = clients
            .filter_map(|(user, client)| {
                Some([client, credentials.get(user)?].map(|part| form_encoded(part)))
            })
            .map(|parts| BASE64.encode(parts.join(":").as_bytes()))
            .collect();
        let own = credentials
            .values()
            .chain(&tap_key)
            .chain(&peer_key)
            .chain(made_up.values());
        let stand_ins = hidden(own.chain(passed_on).chain(&basic_logins));
        let inherited = inherited.into_iter().chain(made_up).collect();
        Ok(Self {
            credentials,
            are_client_secrets: http.oauth.is_some(),
            tap_key,
            peer_key,
            inherited,
            stand_ins,
            received: Mutex::default(),
        })
    }

    pub fn of_callers(&self) -> Vec<String> {
        let given = self.credentials.values().chain(&self.peer_key);
        given
            .chain(&locked(&self.received).tokens)
            .cloned()
            .collect()
    }

    /// Returns what `user` shows to the service: an access token, or else the credential itself.
    pub fn credential(&self, user: &str) -> Option<String> {
        if user == ANONYMOUS {
            return None;
        }
        let received = locked(&self.received);
        let shown = if self.are_client_secrets {
            &received.token_of_user
        } else {
            &self.credentials
        };
        shown.get(user).or(shown.get(DEFAULT_USER)).cloned()
    }

    /// Returns the value of the variable that `credentials` names for `user`.
    pub fn given(&self, user: &str) -> Option<&str> {
        self.credentials.get(user).map(String::as_str)
    }

    pub fn keep_token(&self, user: &str, token: String) {
        let mut received = locked(&self.received);
        received
            .token_of_user
            .insert(user.to_owned(), token.clone());
        received.tokens.push(token);
        keep_latest(&mut received.tokens);
        received.hidden_tokens = hidden(received.tokens.iter());
    }

    pub fn keep_cookies(&self, values: Vec<String>) {
        let mut received = locked(&self.received);
        let mut is_changed = false;
        for value in values {
            if received.cookies.iter().all(|(known, _)| *known != value) {
                let stand_in = StandIns::make(&value).unwrap_or_else(|_| HIDDEN.to_owned());
                received.cookies.push((value, stand_in));
                is_changed = true;
            }
        }
        if is_changed {
            keep_latest(&mut received.cookies);
            received.hide_cookies();
        }
    }

    pub fn begin_trial(&self, trial: &Arc<Resolved>) {
        let mut received = locked(&self.received);
        received.trial = Some(Arc::clone(trial));
        received.hide_cookies();
    }

    /// Hides the credentials and tokens in `text`. Cookies are hidden only when an event is stored,
    /// because an answer may name its session by the same value, which must be sent back.
    pub fn hide(&self, text: &str) -> String {
        let text = swapped(self.stand_ins.as_ref(), text.to_owned());
        swapped(locked(&self.received).hidden_tokens.as_ref(), text)
    }

    fn hide_with_cookies(&self, text: &str) -> String {
        let text = self.hide(text);
        swapped(locked(&self.received).hidden_cookies.as_ref(), text)
    }

    /// Hides every secret in `event`, since a service can pass its caller's credential on to any
    /// tap.
    pub fn hide_in(&self, event: &mut Event) {
        if self.stand_ins.is_none() && locked(&self.received).hidden_cookies.is_none() {
            return;
        }
        let hidden = serde_json::to_value(&event.kind)
            .and_then(|kind| proofhouse_core::erased::from_value(self.hide_within(kind)));
        event.kind = hidden.unwrap_or_else(|_| Kind::Trouble {
            reason: Reason::Crashed,
            detail: "an event cannot be stored without a credential that it holds".to_owned(),
        });
    }

    fn hide_within(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.hide_with_cookies(&text).into(),
            Value::Array(items) => items
                .into_iter()
                .map(|item| self.hide_within(item))
                .collect(),
            Value::Object(entries) => entries
                .into_iter()
                .map(|(key, item)| (self.hide_with_cookies(&key), self.hide_within(item)))
                .collect(),
            other => other,
        }
    }
}
