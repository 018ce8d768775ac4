//! Reads a stand-in's routes from a HAR file.
//!
//! A recording holds real credentials. So only an answer's status, type, `Location` and body are
//! kept, and secrets are taken out of those before the agent, its model or the evidence can see
//! them.

use std::collections::BTreeSet;
use std::ops::Range;

use proofhouse_core::case::world::Page;
use proofhouse_text::place;
use proofhouse_text::scan::secrets::{is_distinctive, is_secret_name, named_words, random_words};
use proofhouse_text::scan::shapes::{self, Shape};
use regex::{Regex, RegexBuilder};
use serde_json::Value;

use super::items;
use super::route::{PathPattern, Route};

const REDACTED: &str = "redacted";
const KEPT_HEADERS: [&str; 2] = ["content-type", "location"];
const NOT_MODIFIED: u16 = 304;
/// A shorter value, such as the token of a next page, equals too many ordinary fields.
const SHORTEST_SECRET: usize = 4;

/// Returns the routes that the file recorded for `host`. An error completes a sentence about the
/// file, and never quotes it.
pub fn routes(text: &str, host: &str) -> Result<Vec<Route>, String> {
    let file: Value =
        serde_json::from_str(text).map_err(|error| format!("is not JSON: {error}"))?;
    let entries = file["log"]["entries"]
        .as_array()
        .ok_or("is no HAR file, since it has no `log.entries`")?;
    let secrets = Secrets::of(entries).map_err(|_| "has too many secrets to take them all out")?;
    let routes: Vec<Route> = entries
        .iter()
        .filter_map(|entry| route(entry, host, &secrets))
        .collect();
    if routes.is_empty() {
        return Err(format!("has no answer from {host} that can be replayed"));
    }
    Ok(routes)
}

fn route(entry: &Value, host: &str, secrets: &Secrets) -> Option<Route> {
    let (request, response) = (&entry["request"], &entry["response"]);
    let address = request["url"]
        .as_str()
        .filter(|address| place::host_of(address).as_deref() == Some(host))?;
    let url = place::parse_url(address)?;
    // A request that failed has the status 0, and a 304 refers to a cache that the agent does not
    // have.
    let status = u16::try_from(response["status"].as_u64()?).ok()?;
    if !(200..600).contains(&status) || status == NOT_MODIFIED {
        return None;
    }
    let mime_type = response["content"]["mimeType"]
        .as_str()
        .filter(|name| name.contains('/'));
    let kept = mime_type
        .map(|name| ("content-type", name))
        .into_iter()
        .chain(pairs(&response["headers"]));
    let kept = kept
        .map(|(name, value)| (name.to_lowercase(), value))
        .filter(|(name, _)| KEPT_HEADERS.contains(&&**name));
    let page = Page {
        body: secrets.without_in_body(&body_of(response)?),
        status: Some(status),
        headers: kept
            .map(|(name, value)| (name, secrets.without(value)))
            .collect(),
    };
    Some(Route {
        method: Some(request["method"].as_str()?.to_uppercase()),
        path: PathPattern::exact(url.path()),
        // The agent under test has other credentials than the recorded ones, so those are not
        // compared.
        query: url
            .query_pairs()
            .into_owned()
            .filter(|(name, value)| !is_secret_pair(name, value))
            .collect(),
        body: request["postData"]["text"].as_str().map(str::to_owned),
        page,
    })
}

/// Returns an answer's body, or `None` if it is not text or the recorder left it out.
fn body_of(response: &Value) -> Option<String> {
    let content = &response["content"];
    match content["text"].as_str() {
        Some(text) if content["encoding"] == "base64" => {
            String::from_utf8(data_encoding::BASE64_MIME.decode(text.as_bytes()).ok()?).ok()
        }
        Some(text) => Some(text.to_owned()),
        None if content["size"].as_i64().is_some_and(|size| size > 0) => None,
        None => Some(String::new()),
    }
}

/// Returns the names and values of a HAR list, such as `headers`.
fn pairs(list: &Value) -> impl Iterator<Item = (&str, &str)> {
    items(list)
        .iter()
        .filter_map(|pair| pair["name"].as_str().zip(pair["value"].as_str()))
}

fn is_secret_pair(name: &str, value: &str) -> bool {
    // A named word further on in the value is a secret of its own, and does not make the whole
    // value one.
    let starts_the_value = |word: &Range<usize>| word.start == name.len() + 1;
    is_secret_name(name)
        || named_words(&format!("{name}={value}"))
            .iter()
            .any(starts_the_value)
}

/// Finds the values that any entry of the file uses as a credential, since an answer may repeat one
/// under any name.
struct Secrets {
    /// The values that are unusual enough to be taken out wherever they stand.
    distinctive: Option<Regex>,
    /// The values that could be ordinary words. They are taken out only as the whole of a field.
    plain: BTreeSet<String>,
}

impl Secrets {
    fn of(entries: &[Value]) -> Result<Self, regex::Error> {
        let mut found = BTreeSet::new();
        for entry in entries {
            let (request, response) = (&entry["request"], &entry["response"]);
            for message in [request, response] {
                found.extend(pairs(&message["cookies"]).filter_map(secret_of_cookie));
                pairs(&message["headers"])
                    .for_each(|(name, value)| add_header(name, value, &mut found));
            }
            let url = request["url"].as_str().and_then(place::parse_url);
            found.extend(
                url.as_ref()
                    .and_then(|url| url.password())
                    .map(str::to_owned),
            );
            let sent = request["postData"]["text"].as_str().unwrap_or_default();
            let forms = [
                url.as_ref().and_then(|url| url.query()).unwrap_or_default(),
                sent,
            ];
            let fields = forms
                .into_iter()
                .flat_map(|form| url::form_urlencoded::parse(form.as_bytes()).into_owned());
            let listed = pairs(&request["postData"]["params"])
                .map(|(name, value)| (name.to_owned(), value.to_owned()));
            found.extend(
                fields
                    .chain(listed)
                    .filter(|(name, value)| is_secret_pair(name, value))
                    .map(|(_, value)| value),
            );
            for body in [sent, &body_of(response).unwrap_or_default()] {
                add_fields(
                    "",
                    &serde_json::from_str(body).unwrap_or_default(),
                    &mut found,
                );
            }
        }
        let encoded = |value: &String| {
            url::form_urlencoded::byte_serialize(value.as_bytes()).collect::<String>()
        };
        let (distinctive, mut plain): (BTreeSet<String>, BTreeSet<String>) =
            found.into_iter().partition(|value| is_distinctive(value));
        plain.retain(|value| value.len() >= SHORTEST_SECRET && shapes::is_filled_in(value));
        let mut values: Vec<String> = distinctive
            .into_iter()
            .flat_map(|value| [encoded(&value), value])
            .collect();
        if values.is_empty() {
            return Ok(Self {
                distinctive: None,
                plain,
            });
        }
        // The longest comes first, so that a secret which starts with another is taken out whole.
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        let pattern = values
            .iter()
            .map(|value| regex::escape(value))
            .collect::<Vec<_>>()
            .join("|");
        let distinctive = Some(RegexBuilder::new(&pattern).size_limit(1 << 28).build()?);
        Ok(Self { distinctive, plain })
    }

    fn without_in_body(&self, body: &str) -> String {
        let Ok(recorded) = serde_json::from_str::<Value>(body) else {
            return self.without(body);
        };
        let cleaned = self.without_in_json("", &recorded);
        if cleaned == recorded {
            self.without(body)
        } else {
            cleaned.to_string()
        }
    }

    fn without_in_json(&self, name: &str, value: &Value) -> Value {
        match value {
            Value::String(text) if !text.is_empty() && is_secret_pair(name, text) => {
                REDACTED.into()
            }
            Value::String(text) if self.plain.contains(text) => REDACTED.into(),
            Value::Number(number)
                if is_secret_name(name) || self.plain.contains(&number.to_string()) =>
            {
                0.into()
            }
            Value::String(text) => self.without(text).into(),
            Value::Array(list) => list
                .iter()
                .map(|item| self.without_in_json(name, item))
                .collect(),
            Value::Object(fields) => fields
                .iter()
                .map(|(key, item)| (self.without(key), self.without_in_json(key, item)))
                .collect(),
            other => other.clone(),
        }
    }

    fn without(&self, text: &str) -> String {
        let shaped = shapes::find_only(text, Shape::is_credential)
            .into_iter()
            .map(|(_, span)| span);
        let known = self
            .distinctive
            .iter()
            .flat_map(|known| known.find_iter(text))
            .map(|found| found.range());
        let mut spans: Vec<_> = shaped.chain(known).chain(named_words(text)).collect();
        spans.extend(self.plain_form_values(text));
        spans.sort_by_key(|span| span.start);
        let (mut cleaned, mut position) = (String::new(), 0);
        for span in spans {
            if let Some(before) = text.get(position..span.start) {
                cleaned.extend([before, REDACTED]);
            }
            position = position.max(span.end);
        }
        cleaned + text.get(position..).unwrap_or_default()
    }

    /// Returns the places where a plain secret is the whole value of a field in a form or a query.
    fn plain_form_values(&self, text: &str) -> Vec<Range<usize>> {
        let value_after = |(at, _): (usize, &str)| {
            let is_end = |c: char| c.is_whitespace() || "&=;#\"'<".contains(c);
            let written = text.get(at + 1..)?.split(is_end).next()?;
            let (value, _) = url::form_urlencoded::parse(written.as_bytes()).next()?;
            let span = at + 1..at + 1 + written.len();
            self.plain.contains(&*value).then_some(span)
        };
        text.match_indices('=').filter_map(value_after).collect()
    }
}

/// Returns a cookie's value if it may be a credential. A plain value counts only under a telling
/// name, since cookies also hold settings, such as a language, that answers rightly repeat.
fn secret_of_cookie((name, value): (&str, &str)) -> Option<String> {
    let (name, value) = (name.trim().to_lowercase(), value.trim());
    let is_telling = name.ends_with("sid")
        || is_secret_name(&name)
        || ["sess", "auth"].iter().any(|word| name.contains(word));
    (is_telling || is_distinctive(value)).then(|| value.to_owned())
}

fn add_header(name: &str, value: &str, found: &mut BTreeSet<String>) {
    let cookie_value = |cookie: &str| secret_of_cookie(cookie.split_once('=')?);
    match name.to_lowercase().as_str() {
        "cookie" => found.extend(value.split(';').filter_map(cookie_value)),
        // What follows the first semicolon are the cookie's attributes, such as its domain.
        "set-cookie" => found.extend(
            value
                .lines()
                .filter_map(|line| cookie_value(line.split(';').next()?)),
        ),
        _ if is_secret_pair(name, value) => {
            found.extend(value.split_whitespace().last().map(str::to_owned));
            found.extend(
                random_words(value)
                    .into_iter()
                    .filter_map(|span| value.get(span))
                    .map(str::to_owned),
            );
            let login = value
                .strip_prefix("Basic ")
                .and_then(|it| data_encoding::BASE64.decode(it.as_bytes()).ok());
            let login = String::from_utf8(login.unwrap_or_default()).unwrap_or_default();
            // Some services take a key as the user's name, with no password.
            found.extend(
                login
                    .split_once(':')
                    .map(|(user, word)| if word.is_empty() { user } else { word }.to_owned()),
            );
        }
        _ => {}
    }
}

fn add_fields(name: &str, value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::String(text) if is_secret_name(name) => _ = found.insert(text.clone()),
        Value::Array(list) => list.iter().for_each(|item| add_fields(name, item, found)),
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, item)| add_fields(key, item, found)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_plain_credential_is_taken_out_where_it_is_a_whole_value() {
        let request = json!({
            "headers": [{ "name": "Cookie", "value": "theme=dark; sid=otter" }],
            "postData": { "text": "user=ana&password=tiger" },
        });
        let secrets = Secrets::of(&[json!({ "request": request })]).unwrap();
        for (body, expected) in [
            (
                r#"{"echo":["tiger","otter"]}"#,
                r#"{"echo":["redacted","redacted"]}"#,
            ),
            ("was=tiger&by=ana", "was=redacted&by=ana"),
            ("/next?s=otter", "/next?s=redacted"),
        ] {
            assert_eq!(secrets.without_in_body(body), expected);
        }
        for body in [
            r#"{"item":"A toy tiger","look":"dark"}"#,
            "item=tigers&by=ana",
        ] {
            assert_eq!(secrets.without_in_body(body), body);
        }
    }
}
