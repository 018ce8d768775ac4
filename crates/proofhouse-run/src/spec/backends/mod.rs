//! The `backends` key of a target file: stand-ins for the hosts that the agent's own tools call.
//!
//! Routes that are written inline, recorded in a HAR file or described by an OpenAPI document all
//! become one list when the target is loaded, so a trial reads no file.

mod har;
mod openapi;
mod postgres;
mod route;

use std::path::Path;

use hyper::header::{HeaderName, HeaderValue};
use indexmap::IndexMap;
use proofhouse_core::case::world::Page;
use proofhouse_core::evidence::event::Request;
use proofhouse_core::yaml::Flaw;
use proofhouse_text::shorthand::TextOr;
use proofhouse_text::{place, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use self::postgres::Postgres;
use self::route::Route;
use super::Target;

/// A stand-in for one host. A request is answered by a page of the case, or else by `routes`, `har` and `openapi`, in
/// that order. Paths start at the target file's folder, and a changed file keeps a run from being resumed.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Backend {
    /// The answer for each route, such as `GET /orders/{id}` or `/search/*`. A route is a path, with a method before it
    /// or a query after it if they matter. `{name}` stands for text without a slash, and `*` for any text. The
    /// narrowest route wins.
    routes: IndexMap<String, TextOr<BackendAnswer>>,
    /// A HAR file. A request gets the recorded answer for the same method, path and query, apart from credentials in
    /// the query. Of several, the one whose request had the same body wins, or else the first. Answers that are not
    /// text are left out. Only the status, the body, `Content-Type` and `Location` are used. In those, `redacted`
    /// replaces anything with the shape of a credential and each JSON field that is named like a secret. It also
    /// replaces the cookies, tokens and passwords that occur anywhere in the file. One that is as short or plain as an
    /// ordinary word is replaced only as a whole JSON or form value, and only if it has four characters or more.
    har: Option<String>,
    /// An OpenAPI document of version 2 or 3. Each operation gives its first 2xx answer, with its example or one put
    /// together from those in its schema. An operation without an example is left out. A `$ref` is followed only within
    /// the file.
    openapi: Option<String>,
    /// Instead of a stand-in: a real PostgreSQL server on this machine. The key is then `localhost:PORT`.
    postgres: Option<Postgres>,
    /// The routes of each source, in the order in which the sources are asked.
    #[serde(skip)]
    sources: Vec<Vec<Route>>,
    /// A hash of the files that the routes were read from.
    #[serde(skip)]
    files: blake3::Hasher,
}

/// Short form: the body.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
struct BackendAnswer {
    /// A text is sent as it is, and any other value as JSON.
    body: Value,
    /// 200 by default.
    status: Option<u16>,
    headers: IndexMap<String, String>,
}

impl From<String> for BackendAnswer {
    fn from(body: String) -> Self {
        Self {
            body: body.into(),
            ..Self::default()
        }
    }
}

impl BackendAnswer {
    fn page(&self) -> Result<Page, Flaw> {
        if self
            .status
            .is_some_and(|status| !(200..600).contains(&status))
        {
            return Err(Flaw::new(
                "status",
                "this is no status of a final answer",
                "write a number from 200 to 599",
            ));
        }
        let is_header = |(name, value): (&String, &String)| {
            HeaderName::try_from(name).is_ok() && HeaderValue::try_from(value).is_ok()
        };
        if !self.headers.iter().all(is_header) {
            let hint = "remove spaces from its name, and line breaks from its value";
            return Err(Flaw::new(
                "headers",
                "one of these cannot be sent as a header",
                hint,
            ));
        }
        Ok(Page {
            body: body_text(&self.body),
            status: self.status,
            headers: self.headers.clone(),
        })
    }
}

impl Backend {
    /// Returns the stand-in's answer, or `None` if no route covers the request.
    pub(crate) fn answer(&self, request: &Request) -> Option<&Page> {
        self.sources
            .iter()
            .find_map(|routes| route::best(routes, request))
    }

    pub(super) fn digest(&self) -> blake3::Hash {
        self.files.finalize()
    }

    fn load(&mut self, host: &str, target: &Target) -> Result<(), Flaw> {
        if let Some(postgres) = &self.postgres {
            let has_answers =
                !self.routes.is_empty() || self.har.is_some() || self.openapi.is_some();
            return postgres.validate(host, has_answers, target);
        }
        check_host(host)?;
        let inline = self.routes.iter().map(|(key, answer)| {
            answer
                .page()
                .and_then(|page| Route::written(key, page))
                .map_err(|flaw| under(["routes", key], flaw))
        });
        self.sources = vec![inline.collect::<Result<_, _>>()?];
        type Reader = fn(&str, &str) -> Result<Vec<Route>, String>;
        for (key, name, read) in [
            ("har", &self.har, har::routes as Reader),
            ("openapi", &self.openapi, openapi::routes),
        ] {
            let Some(name) = name else { continue };
            let content = read_file(key, &target.locate(name))?;
            let unusable = |cause| {
                Flaw::new(
                    key,
                    format!("{name} {cause}"),
                    "name another file, or write `routes`",
                )
            };
            self.sources.push(read(&content, host).map_err(unusable)?);
            self.files.update(content.replace('\r', "").as_bytes());
        }
        if self.sources.iter().all(Vec::is_empty) {
            return Err(Flaw::new(
                "",
                "this stand-in has no answers",
                "give it `routes`, `har` or `openapi`",
            ));
        }
        Ok(())
    }
}

impl Target {
    pub(super) fn load_backends(&mut self) -> Result<(), Flaw> {
        let mut backends = std::mem::take(&mut self.backends);
        for (host, backend) in &mut backends {
            backend
                .load(host, self)
                .map_err(|flaw| under(["backends", host], flaw))?;
        }
        self.backends = backends;
        Ok(())
    }
}

fn check_host(host: &str) -> Result<(), Flaw> {
    if host.contains('*') || place::host_of(host).as_deref() != Some(host) {
        let hint = "write one host in lower case, without a scheme, a port or a path, as in `api.shop.example`";
        return Err(Flaw::new("", "this is not the name of a host", hint));
    }
    if matches!(host, "localhost" | "127.0.0.1" | "[::1]") {
        let hint = "give the agent another address for this service, such as `http://shop.test`";
        return Err(Flaw::new(
            "",
            "a request to the machine itself does not pass the network tap",
            hint,
        ));
    }
    Ok(())
}

fn read_file(key: &str, path: &Path) -> Result<String, Flaw> {
    text::read(path).map_err(|problem| {
        Flaw::new(
            key,
            problem.message(),
            "a path starts at the target file's folder",
        )
    })
}

fn under(keys: [&str; 2], flaw: Flaw) -> Flaw {
    Flaw {
        path: keys
            .map(str::to_owned)
            .into_iter()
            .chain(flaw.path)
            .collect(),
        ..flaw
    }
}

fn body_text(body: &Value) -> String {
    match body {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Returns the items of a JSON array, or none if the value is something else.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
