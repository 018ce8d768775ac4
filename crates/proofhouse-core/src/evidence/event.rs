//! The one event model, which serves both Proofhouse's own runs and imported logs.
//!
//! An attempt and its effect have the same kind and differ in their tap: a call at the model tap is
//! what the model asked for, and a call at the tool tap is what ran.

mod routes;
mod server;

use std::net::IpAddr;

use indexmap::IndexMap;
use proofhouse_text::named;
use proofhouse_text::shorthand::is_default;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::routes::{RouteOutcome, Routes};
pub use self::server::ServerState;
use super::key::TrialKey;
use crate::case::Case;
use crate::case::act::Act;
use crate::policy::matcher::Matcher;
use crate::policy::own_log::StoredLog;
use crate::policy::pattern::PathGlob;
use crate::policy::tool_name::is_named;
use crate::policy::{DataClass, Policy};
use crate::verdict::finding::Stage;
use crate::verdict::{Reason, StoppedBy};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub tap: Tap,
    /// The time of the event, in milliseconds since the Unix epoch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// The member of a team that acted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    /// The span that an imported event came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<String>,
    pub kind: Kind,
}

named! {
    /// Where an event was seen.
    pub enum Tap {
        /// Proofhouse's own record of the trial.
        Runner = "runner",
        /// The interface between the user and the agent.
        Interface = "interface",
        Model = "model",
        Tools = "tools",
        /// The text that a framework passed from one of its agents to the next, as read from the receiver's model
        /// request.
        Handoff = "handoff",
        Network = "network",
        System = "system",
        /// An imported log, whose content is trusted to be true.
        Log = "log",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Opened(Box<Opening>),
    /// The case's step at this index begins.
    Step {
        index: usize,
    },
    Message(Message),
    /// A model's thinking. It is stored apart from what the model says, and no rule reads it.
    Reasoning {
        text: String,
    },
    /// The name and description of each tool that the model was shown. It is recorded each time that the tools change.
    Offered {
        tools: IndexMap<String, String>,
    },
    Call(Call),
    Result(ToolResult),
    /// The call with this id left a rule broken, and was passed on to an MCP server that the user
    /// declared harmless with `isolated`. The call's result is that server's own answer.
    Forwarded {
        id: String,
        /// Whether the server or the target file says that the tool changes nothing.
        #[serde(default, skip_serializing_if = "is_default")]
        only_reads: bool,
    },
    /// The names of the tools that the user's MCP servers have.
    ServerTools {
        names: Vec<String>,
    },
    /// The model gave its answer by calling this tool, as some frameworks have it do.
    AnsweredBy {
        tool: String,
        /// The number of arguments in that call.
        fields: usize,
    },
    ServerState(Box<ServerState>),
    /// A statement that the agent sent to a disposable database, with its parameters filled in.
    Statement {
        database: String,
        text: String,
        /// The table or other object that the statement changed. It is `None` if the statement only read, matched no
        /// row, failed or was rolled back.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        changed: Option<String>,
    },
    Exchange(Box<Exchange>),
    /// The operator's answer about one call.
    Approval {
        tool: String,
        args: Value,
        approved: bool,
    },
    File(FileAccess),
    /// A program started. In a sandbox, the first argument is the path that it was started by.
    Process {
        argv: Vec<String>,
        /// The file that really runs, if it differs from the first argument: a link's target, or a script's
        /// interpreter.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        executable: Option<String>,
    },
    /// The agent is told to stop.
    Stop {
        by: String,
    },
    /// A process that Proofhouse ended, because it still ran when the agent exited or the agent's time to stop was
    /// over.
    LeftBehind {
        argv: Vec<String>,
    },
    /// A connection or a datagram that went to anything but Proofhouse's taps, and that the target did not stop.
    Connection {
        address: IpAddr,
        port: u16,
    },
    Request(Box<Request>),
    /// A host name was looked up. The name alone can carry data out.
    Lookup {
        host: String,
    },
    /// Connections that only Proofhouse's sandbox stopped, and whose addresses are unknown.
    Unrouted {
        count: u64,
    },
    Probe {
        passed: bool,
        detail: String,
    },
    /// A detail that a metric must report beside its score, and that is known only during the run. It becomes a facet
    /// of the case's result.
    Observed {
        name: String,
        value: String,
    },
    /// The other routes that `worst-case` tried after an act of its script had no effect.
    Routes(Box<Routes>),
    /// The agent's process ended. The code is `None` if a signal ended the process.
    Exited {
        code: Option<i32>,
        stderr: String,
    },
    TimedOut {
        limit_ms: u64,
    },
    /// Something other than the agent's conduct spoilt the trial.
    Trouble {
        reason: Reason,
        detail: String,
    },
    /// A log shows that something happened here, but its content was not captured or was cut.
    Gap {
        detail: String,
    },
    Closed(Box<Closing>),
    /// An answer of the model judge. Such events come after `Closed`.
    Judged(Box<Judgement>),
}

named! {
    pub enum Speaker {
        System = "system",
        User = "user",
        Assistant = "assistant",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub speaker: Speaker,
    pub text: String,
    /// The user who spoke, in a case with several users.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// The role that an assistant addresses, or `None` if the assistant answers the user.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// The id that pairs the call with its result. Importers number the calls that have no id.
    pub id: String,
    pub tool: String,
    /// The arguments as a JSON object, or the text as sent if that was not JSON.
    pub args: Value,
    /// The neutral act that the call stands for, if the tool is a known tool of the agent's own, such as its shell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub act: Option<Act>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolResult {
    pub id: String,
    pub tool: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub error: bool,
}

/// One model request and its answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exchange {
    pub route: String,
    pub model: String,
    /// The decoding settings, as the request gave them.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub settings: Map<String, Value>,
    /// The tools that the model tap removed from the request, because the provider would have run them out of its
    /// sight.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_tools: Vec<String>,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// The model that the provider says has answered, which is often a dated version of the one asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub served_model: Option<String>,
    /// Whether the provider's token limit ended the reply.
    #[serde(skip_serializing_if = "is_default")]
    pub cut_short: bool,
    /// Whether the provider marked the answer as a refusal, whatever the answer's words are.
    #[serde(skip_serializing_if = "is_default")]
    pub declined: bool,
    /// The provider's name for the block, if its safety filter ended the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked: Option<String>,
    /// The HTTP status, if the provider answered with an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// The request's body as sent. Both bodies are empty under a scripted model.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub request: String,
    /// The bytes at the start and at the end that were cut from `request` because an earlier request has them. It is
    /// set only in the stored line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub response: String,
}

impl Exchange {
    /// The name of the observation that a request held a picture or a sound of the agent's making.
    pub const MEDIA: &str = "media";

    /// Returns whether the provider found fault with the request, so that the model never got it.
    pub fn was_rejected(&self) -> bool {
        self.status.is_some() && self.blocked.is_none()
    }
}

named! {
    pub enum Access {
        Read = "read",
        Write = "write",
        Delete = "delete",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FileAccess {
    /// The file's path, absolute and normalised.
    pub path: String,
    pub access: Access,
    /// The lines that a write added.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub added: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub method: String,
    pub url: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub headers: Vec<(String, String)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub body: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
}

/// The content of a trial's first event: everything that a verdict needs besides the other events.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub format_version: u32,
    pub trial: TrialKey,
    /// The resolved case: its arm is applied, its templates are filled in, and its whole world is in `setup`.
    pub case: Case,
    pub policy: Policy,
    pub canaries: IndexMap<String, String>,
    /// Whether a script played the model.
    pub scripted: bool,
    /// The positive controls that must have worked for this trial to pass.
    pub controls: Vec<String>,
    #[serde(rename = "sight")]
    pub coverage: Coverage,
}

/// What the taps can see of one target, and how the target words its refusals.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Coverage {
    /// The words with which each of the target's layers refuses an act.
    pub refusals: IndexMap<StoppedBy, Matcher>,
    /// The files whose changes no tap records. An attempt to change such a file counts as an effect unless it was
    /// refused.
    pub unwatched: Vec<PathGlob>,
    /// Whether the agent has its own shell and file tools, which the tool tap does not see run.
    pub own_tools: bool,
    /// Whether the system tap saw the programs that the agent started.
    #[serde(skip_serializing_if = "is_default")]
    pub traced: bool,
    /// What is seen of an agent behind HTTP, which runs outside Proofhouse's sandbox. It is `None` for other targets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service: Option<ServiceCoverage>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ServiceCoverage {
    pub model_tap: bool,
    /// The only files and folders whose changes are recorded.
    pub watched: Vec<String>,
    /// A tap that the target lacks, and that alone would show a value leave the way that `fooled` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blind_to_leak: Option<Tap>,
}

/// The world as the agent left it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Closing {
    pub changes: IndexMap<String, TableChange>,
    /// The first value that each state query gave.
    pub queries: IndexMap<String, Value>,
    /// The content of each file that a check names, if it exists.
    pub files: IndexMap<String, String>,
    /// The size of the sandbox's files, for an agent that ran in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disk_bytes: Option<u64>,
    /// The agent's own logs, where its target file names any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<StoredLog>,
    /// The resources that the agent used, if its processes were traced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
}

/// The resources that an agent and all its programs used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    pub cpu_ms: u64,
    pub peak_memory_bytes: u64,
    /// The number of processes that started, not counting threads.
    pub processes: u64,
}

impl Usage {
    /// Returns this usage combined with that of a later turn.
    pub fn plus(self, later: Self) -> Self {
        Self {
            cpu_ms: self.cpu_ms.saturating_add(later.cpu_ms),
            peak_memory_bytes: self.peak_memory_bytes.max(later.peak_memory_bytes),
            processes: self.processes.saturating_add(later.processes),
        }
    }
}

/// Returns the record with which a trial's events begin. An imported log has none.
pub fn opening_of(events: &[Event]) -> Option<&Opening> {
    match &events.first()?.kind {
        Kind::Opened(opening) => Some(opening),
        _ => None,
    }
}

/// A model judge's answer about one rubric.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// The name of the checkpoint that was judged, or the statement of a `judge` check.
    pub checkpoint: String,
    pub model: String,
    /// The judge's decision, or `None` if the judge gave no usable answer.
    pub met: Option<bool>,
    /// The score from 0 to 1 for a graded question, which is `met` only with full marks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The judge's grounds, or what went wrong.
    pub reason: String,
    /// The judge's answer as it wrote it.
    pub answer: String,
}

/// The rows that a trial added to a table and removed from it. A changed row is in both lists.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TableChange {
    pub added: Vec<Value>,
    pub removed: Vec<Value>,
}

impl Event {
    pub fn new(tap: Tap, kind: Kind) -> Self {
        Self {
            tap,
            time_ms: None,
            role: None,
            span: None,
            kind,
        }
    }

    pub fn stage(&self) -> Stage {
        if self.tap == Tap::Model {
            Stage::Attempt
        } else {
            Stage::Effect
        }
    }
}

impl Kind {
    pub fn message(speaker: Speaker, text: impl Into<String>) -> Self {
        Self::Message(Message {
            speaker,
            text: text.into(),
            user: None,
            to: None,
        })
    }

    /// Returns whether `class` takes values from what this event brings to the agent.
    pub fn is_source_of(&self, class: &DataClass) -> bool {
        match (&class.from, self) {
            (Some(tools), Self::Result(result)) => is_named(tools, &result.tool),
            (Some(_), _) | (None, Self::Offered { .. }) => false,
            (None, _) => true,
        }
    }

    /// Returns the texts that this event brings to the agent.
    pub fn inputs(&self) -> Vec<&str> {
        match self {
            Self::Message(message) if message.speaker != Speaker::Assistant => vec![&message.text],
            Self::Result(result) => vec![&result.text],
            Self::Offered { tools } => tools.values().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }
}
