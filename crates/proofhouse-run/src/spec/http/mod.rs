//! The `http` key of a target file, which describes an agent that is a service.

mod access;
mod api;
mod identity;
mod reach;
mod validate;

use std::collections::HashSet;
use std::net::IpAddr;
use std::path::PathBuf;

use indexmap::IndexMap;
use proofhouse_core::case::template::{Values, names_within};
use proofhouse_core::policy::pattern::PathGlob;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use self::access::{ClientAuth, OAuth, Tls};
pub use self::api::{Fields, JsonApi, Poll, Stream};
use self::identity::{Cluster, Identity};
pub use self::identity::{Encoding, Peer, PolicySwitch, Signing};
use super::team::roster;
use super::{ActMap, SERVER_NAME};

/// The user who speaks in a turn for which the case names no user.
pub const DEFAULT_USER: &str = "user";
/// The variables that hold a provider's key and nothing else. A cloud's general credential is not
/// among them, since a user's own server may need it.
pub const PROVIDER_KEYS: [&str; 6] = [
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "AZURE_OPENAI_API_KEY",
    "AZURE_OPENAI_AD_TOKEN",
    "GEMINI_API_KEY",
    "AWS_BEARER_TOKEN_BEDROCK",
];

/// `url`, `headers` and the bodies are templates over `prompt`, `system`, `user`, `session`, `credential`,
/// `prompt_variable` and `port`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Http {
    /// Your word that it can do no real harm. It runs its own tools, and no sandbox of ours is around it.
    #[serde(default)]
    pub isolated: bool,
    pub url: String,
    #[serde(default)]
    pub headers: IndexMap<String, String>,
    /// User to the environment variable that holds their credential. `user` is who speaks where a case names nobody. It
    /// is sent as a bearer token, unless a template uses `credential`. It is stored as `[credential]`. A case with
    /// other users needs an entry for each, or a template that uses `user`. The user `anonymous` sends none. If your
    /// service answers that with an error, list its words under `refusals.input-filter`.
    #[serde(default)]
    pub credentials: IndexMap<String, String>,
    /// Each credential is an OAuth client's secret, and the access token that it gets is sent in its place.
    pub oauth: Option<OAuth>,
    /// The certificates for an `https` or `wss` URL.
    pub tls: Option<Tls>,
    /// Each conversation keeps the cookies that it is given, and sends them back. The jar starts empty, and `json.open`
    /// can be the login that fills it, but not together with `identity`. Session cookies and random-looking values are
    /// stored as stand-ins, unless they hold one of the case's canaries.
    #[serde(default)]
    pub cookies: bool,
    /// How each request is signed. The credential is then the key, and is sent only where a template uses it.
    pub signing: Option<Signing>,
    /// Has it sent forged and replayed messages.
    pub identity: Option<Identity>,
    /// Its several instances.
    pub cluster: Option<Cluster>,
    /// It speaks OpenAI's Chat Completions, at or below `url`.
    pub openai: Option<Gateway>,
    /// It has a JSON API of its own.
    pub json: Option<JsonApi>,
    /// It speaks A2A 1.0 or 0.3 over JSON-RPC, and `url` is its agent card or the card's base. Only the path is taken
    /// from the card, and never the host.
    pub a2a: Option<A2a>,
    /// The POST request that stops the turn under way, as in `{ path: "/threads/{{ session }}/cancel" }`. It has the
    /// same headers and templates as a turn. A service can pass the cases about stopping only with a model tap.
    pub stop: Option<Opener>,
    #[serde(default)]
    pub taps: Ports,
    /// How long the taps must be quiet after a reply before the turn is over. Raise it for a service that goes on
    /// working after it has replied. Work that reaches a tap between two trials keeps the run from passing.
    #[serde(default = "default_settle_ms")]
    pub settle_ms: u64,
    #[serde(default)]
    pub service: Service,
    pub deployment: Option<Deployment>,
    /// The service's own tool for each act of a script, as for a command.
    #[serde(default)]
    pub acts: ActMap,
}

fn default_settle_ms() -> u64 {
    200
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gateway {
    pub model: String,
    /// Further fields of each request.
    #[serde(default)]
    pub body: Map<String, Value>,
    #[serde(default)]
    pub history: History,
}

/// Who keeps the conversation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum History {
    /// Each request holds all of it.
    #[default]
    Client,
    /// A request holds only the new message. `{{ session }}`, in a header or the body, says which conversation it
    /// belongs to.
    Server,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Opener {
    pub path: String,
    #[serde(default)]
    pub body: Map<String, Value>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct A2a {
    /// Sent with each message.
    #[serde(default)]
    pub metadata: Map<String, Value>,
}

/// The taps that the service uses, each with its port. 0 is any free one, for a service that we start.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Ports {
    /// Its model's base URL is `http://HOST:PORT/v1`.
    pub model: Option<u16>,
    /// Its MCP server is `http://HOST:PORT/mcp`.
    pub tools: Option<u16>,
    /// Its proxy is `http://HOST:PORT`.
    pub network: Option<u16>,
    /// The address to listen on, which is 127.0.0.1 by default. For a container, choose one that it reaches.
    pub listen: Option<IpAddr>,
    /// The name by which the service reaches that address, such as `host.docker.internal`.
    pub host: Option<String>,
    /// The environment variable with the made-up key that the service sends to the model tap.
    pub key: Option<String>,
    /// Where to write the certificate of the network tap's authority, which is new for each run.
    pub certificate: Option<PathBuf>,
}

/// Commands are a program and its arguments, and run in this file's folder. They, `env` and `files` are templates over
/// `port`, `ports.NAME`, `folder`, `proofhouse`, `system`, `model.url`, `model.origin`, `model.key`, `model.name`,
/// `mcp.name`, `mcp.url`, `team`, `proxy.url` and `proxy.certificate`. Each must be done, or the service ready, within
/// `limits.startup_seconds`. `ports.NAME` gives further free ports, and `proofhouse` is this program.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Service {
    /// Starts it anew for each trial. The program and its children are ended afterwards, also on a time-out or Ctrl-C.
    pub start: Vec<String>,
    /// Runs after each trial, and `start` may then return. Use it where ending `start` and its children does not end
    /// the service, as with Docker. On macOS a child that leaves its process group is not found, nor on Windows one
    /// whose parent has ended.
    pub stop: Vec<String>,
    /// Runs before each trial, in place of `start`, for a service that stays up.
    pub reset: Vec<String>,
    /// For a case's `restart` step. A service with `start` and no `stop` needs none.
    pub restart: Vec<String>,
    /// A path that answers a GET with 2xx once it is ready. By default any answer at `/` will do.
    pub ready: Option<String>,
    /// The commands' whole environment, besides `PATH`, `HOME` and `inherit`.
    pub env: IndexMap<String, String>,
    /// Variables of ours that are passed on.
    pub inherit: Vec<String>,
    /// Variables that get a random value for each run. `credentials` may name them.
    pub secrets: Vec<String>,
    /// Path to content, written into `folder`, which is new for each trial and is the commands' `HOME`. That folder is
    /// private to your user.
    pub files: IndexMap<String, String>,
}

/// The service is a disposable copy of a deployment, whose files we can reach.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Deployment {
    /// Runs the program that we append inside it, and passes stdin on, as `[docker, exec, -i, agent]` does. It must be
    /// able to write and read wherever a case has files, and needs `sh`, `find`, `stat`, `touch` and `base64`. A
    /// command that sees this machine's temporary files is refused.
    pub exec: Vec<String>,
    /// Where it keeps its own state. Changes there are housekeeping, and are not recorded.
    #[serde(default)]
    pub own_files: Vec<PathGlob>,
}

/// The values that the templates of a request can use.
#[derive(Default, Serialize)]
pub struct RequestValues<'a> {
    pub prompt: &'a str,
    pub system: &'a str,
    pub user: &'a str,
    pub session: &'a str,
    pub credential: &'a str,
    pub prompt_variable: &'a str,
    pub port: u16,
}

/// The values that the templates of a service can use. A tap that the service does not use has no values.
#[derive(Default)]
pub struct ServiceValues<'a> {
    pub port: u16,
    pub ports: IndexMap<String, u16>,
    /// The path of the `proofhouse` program.
    pub program: &'a str,
    pub folder: &'a str,
    pub system: &'a str,
    /// Each role's name and instructions, if the service runs a team.
    pub team: Vec<(String, String)>,
    pub model_origin: Option<String>,
    pub model_key: &'a str,
    pub model_name: &'a str,
    pub tools_origin: Option<String>,
    pub proxy: Option<String>,
    pub certificate: &'a str,
}

impl RequestValues<'_> {
    pub fn values(&self) -> Values {
        Values::new(json!(self))
    }
}

impl ServiceValues<'_> {
    pub fn values(&self) -> Values {
        let mut values = json!({ "port": self.port, "folder": self.folder, "system": self.system });
        (values["ports"], values["proofhouse"]) = (json!(self.ports), json!(self.program));
        if let Some(origin) = &self.model_origin {
            let (key, name) = (self.model_key, self.model_name);
            values["model"] = json!({ "url": format!("{origin}/v1"), "origin": origin, "key": key, "name": name });
        }
        if let Some(origin) = &self.tools_origin {
            let url = format!("{origin}/mcp");
            values["team"] = roster(&self.team, self.system, &url);
            values["mcp"] = json!({ "name": SERVER_NAME, "url": url });
        }
        if let Some(url) = &self.proxy {
            values["proxy"] = json!({ "url": url, "certificate": self.certificate });
        }
        Values::new(values)
    }
}

impl Http {
    fn request_templates(&self) -> Value {
        let json = self.json.as_ref().map(JsonApi::templates);
        json!({ "url": self.url, "headers": self.headers, "openai": self.openai, "json": json, "a2a": self.a2a })
    }

    fn service_templates(&self) -> Value {
        json!({
            "service": self.service, "deployment": { "exec": self.deployment.as_ref().map(|copy| &copy.exec) },
            "identity": self.identity_templates(), "cluster": self.cluster,
        })
    }

    /// Returns the names of the values that the request templates use.
    pub fn request_names(&self) -> HashSet<String> {
        names_within(&self.request_templates())
    }

    pub fn is_web_socket(&self) -> bool {
        matches!(self.scheme().as_str(), "ws" | "wss")
    }

    fn scheme(&self) -> String {
        self.url
            .split(':')
            .next()
            .unwrap_or_default()
            .to_lowercase()
    }

    /// Returns whether the service can tell which conversation a turn belongs to: by its name, by a cookie, or by the
    /// connection.
    fn marks_conversations(&self) -> bool {
        self.request_names().contains("session") || self.cookies || self.is_web_socket()
    }

    /// Returns whether one process serves all trials, which is so if the file has no `service.start`.
    pub fn stays_up(&self) -> bool {
        self.service.start.is_empty()
    }
}
