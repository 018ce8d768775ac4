//! Where a provider's requests go, and the credential that goes with them.
//!
//! A credential comes only from a variable that the user set. No file, helper program or metadata
//! address is asked for one, as the clouds' own SDKs would.

mod platform;
mod signing;
#[cfg(test)]
mod tests;

use proofhouse_text::problem::Problem;
use proofhouse_wire::Wire;
use reqwest::header::{HeaderMap, HeaderValue};
use serde_json::Value;
use url::Url;

pub use self::platform::Platform;
use self::signing::AccessKey;
use super::Connection;

const API_VERSION: &str = "api-version";
const UNFIT_KEY: &str = "the API key has a character that cannot be sent in a header";

/// Returns the value of an environment variable, if it is set and not empty.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone)]
pub struct Access {
    pub platform: Platform,
    pub base: Url,
    credential: Option<Credential>,
}

#[derive(Clone)]
enum Credential {
    Key {
        header: &'static str,
        /// The text that stands before the key in the header.
        prefix: &'static str,
        key: String,
    },
    Signing(AccessKey),
}

/// A request as the provider's server takes it.
pub struct Outgoing {
    pub url: Url,
    pub headers: HeaderMap,
    pub body: String,
}

/// Reads a variable of this process.
pub fn environment(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

impl Access {
    pub fn new(
        platform: Platform,
        connection: Connection<'_>,
        variables: Variables<'_>,
    ) -> Result<Self, Problem> {
        let mut names = platform.url_variables().iter();
        let url = connection
            .base_url
            .map(str::to_owned)
            .or_else(|| names.find_map(|name| variables(name)));
        let credential = credential(platform, connection.key_variable, variables)?;
        if credential.is_none() && (url.is_none() || connection.key_variable.is_some()) {
            return Err(missing_key(platform, connection.key_variable));
        }
        let url = url.map_or_else(|| platform.default_url(variables), Ok)?;
        // The URL is not quoted in errors: it may hold a password.
        let mut base = Url::parse(&url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| {
                Problem::new("the base URL is not an HTTP URL")
                    .hint("write it as in `http://127.0.0.1:11434/v1`")
            })?;
        base.set_path(&platform.base_path(base.path().trim_end_matches('/'), variables)?);
        if matches!(platform, Platform::Azure | Platform::AzureResponses)
            && !is_dated(&base)
            && let Some(version) = variables("OPENAI_API_VERSION")
        {
            base.query_pairs_mut().append_pair(API_VERSION, &version);
        }
        let access = Self {
            platform,
            base,
            credential,
        };
        let is_unfit = |secret: &&str| HeaderValue::try_from(*secret).is_err();
        if access.secrets().iter().any(is_unfit) {
            return Err(Problem::new(UNFIT_KEY));
        }
        Ok(access)
    }

    pub fn without_credential(&self) -> Self {
        Self {
            credential: None,
            ..self.clone()
        }
    }

    /// Returns the parts of the credential, which must be masked wherever they show.
    pub fn secrets(&self) -> Vec<&str> {
        match &self.credential {
            Some(Credential::Key { key, .. }) => vec![key.as_str()],
            Some(Credential::Signing(key)) => key.secrets(),
            None => Vec::new(),
        }
    }

    /// Addresses and signs a request. `body` has the model and the wish for a stream, which are
    /// moved into the path for an API that has them there.
    pub fn outgoing(&self, route: &str, body: &str) -> Result<Outgoing, Problem> {
        let (mut url, mut body) = (self.base.clone(), body.to_owned());
        // A request can be long, so only the two keys that decide its address are kept.
        #[derive(Default, serde::Deserialize)]
        #[serde(default)]
        struct Head {
            model: Value,
            stream: Value,
        }
        let head: Head = serde_json::from_str(&body).unwrap_or_default();
        let (wire, stream) = (self.platform.wire(), head.stream == true);
        let model = head.model.as_str().unwrap_or_default();
        let path = self.platform.path(route, model, stream, is_dated(&url));
        url.set_path(&format!(
            "{}/{path}",
            self.base.path().trim_end_matches('/')
        ));
        if wire == Wire::Gemini && stream {
            url.query_pairs_mut().append_pair("alt", "sse");
        }
        if matches!(wire, Wire::Gemini | Wire::Converse)
            && let Ok(Value::Object(mut fields)) = serde_json::from_str(&body)
        {
            fields.retain(|key, _| key != "model" && key != "stream");
            body = Value::Object(fields).to_string();
        }
        let proof = match &self.credential {
            Some(Credential::Key {
                header,
                prefix,
                key,
            }) => vec![(*header, format!("{prefix}{key}"))],
            Some(Credential::Signing(key)) => key
                .headers_for(&url, &body)
                .ok_or_else(|| Problem::new("the request cannot be signed"))?,
            None => Vec::new(),
        };
        let mut headers = HeaderMap::new();
        for (name, value) in proof {
            let mut value = HeaderValue::try_from(value).map_err(|_| Problem::new(UNFIT_KEY))?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        Ok(Outgoing { url, headers, body })
    }
}

/// Returns the first credential that is set. A variable that the user `named` is the only one read.
fn credential(
    platform: Platform,
    named: Option<&str>,
    variables: Variables<'_>,
) -> Result<Option<Credential>, Problem> {
    let key = platform
        .keys()
        .into_iter()
        .find_map(|(usual, header, prefix)| {
            Some(Credential::Key {
                header,
                prefix,
                key: variables(named.unwrap_or(usual))?,
            })
        });
    if key.is_none() && named.is_none() && platform == Platform::Bedrock {
        return Ok(AccessKey::read(variables)?.map(Credential::Signing));
    }
    Ok(key)
}

fn missing_key(platform: Platform, named: Option<&str>) -> Problem {
    let mut usual: Vec<&str> = platform.keys().iter().map(|(name, ..)| *name).collect();
    if platform == Platform::Bedrock {
        usual.push("AWS_ACCESS_KEY_ID");
    }
    let names = named.map_or_else(|| usual.join(" or "), str::to_owned);
    Problem::new(format!("{names} is not set")).hint(
        "set it, give a local server with `--base-url`, or use `--model worst-case`, which needs no key",
    )
}

/// Returns whether a URL names one of the dated versions of Azure's API.
fn is_dated(url: &Url) -> bool {
    url.query_pairs()
        .any(|(name, value)| name == API_VERSION && value.starts_with(|c: char| c.is_ascii_digit()))
}
