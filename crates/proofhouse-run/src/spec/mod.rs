//! Target files, as plain data. This folder imports nothing else from the crate.
//!
//! [`Target::parse`] compiles a file to one [`TargetKind`] and its [`Capabilities`]. Each kind has
//! a module here, whose settings implement `KindSpec`, and a folder under `agents/` that runs it.

mod acts;
mod backends;
pub mod builtin;
mod capabilities;
mod command;
mod config;
mod hardening;
mod http;
mod inspect;
mod logs;
mod mistakes;
mod profiles;
mod project;
mod reply;
mod servers;
mod setting_name;
mod sources;
mod store;
mod team;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use proofhouse_core::case::{Case, Need, SKILLS_FOLDER};
use proofhouse_core::catalog::profile::Declaration;
use proofhouse_core::evidence::event::{Coverage, Tap};
use proofhouse_core::manifest::{Excuse, Sandboxed};
use proofhouse_core::policy::matcher::Matcher;
use proofhouse_core::verdict::StoppedBy;
use proofhouse_core::yaml::{Flaw, Source, check_version};
use proofhouse_text::problem::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::acts::{ActMap, ERRAND, Mapping, SERVER_NAME, WAIT};
pub use self::backends::Backend;
pub use self::builtin::AgentSettings;
pub use self::capabilities::Capabilities;
use self::capabilities::KindSpec;
pub use self::command::{Command, Invocation, Protocol, Taps};
pub use self::config::{Copied, Syntax, is_secret_name};
pub use self::hardening::{Change, Edit, Safeguard};
pub use self::http::{
    ClientAuth, DEFAULT_USER, Encoding, Fields, Gateway, History, Http, JsonApi, OAuth,
    PROVIDER_KEYS, Peer, PolicySwitch, Poll, RequestValues, Service, ServiceValues, Signing,
    Stream, Tls,
};
pub use self::inspect::{Inspect, LogStore, Retention, Searched, end_of_day};
pub use self::logs::{LogPlace, SQLITE_JOURNAL};
pub use self::servers::{AskingTool, McpServer};
pub(crate) use self::setting_name::SettingName;
pub use self::store::{Ability, Postgres, Records, Store};
pub use self::team::{Handoff, Team};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub format_version: Option<u32>,
    /// The preset that it builds on. Mappings are merged, `null` removes a key, and anything else replaces.
    pub extends: Option<String>,
    /// Shown in reports.
    pub name: String,
    /// The suites that run unless `--suite` names others: built-in ones, or paths from this file's folder. Without this
    /// key, `core` runs. `run`, `hunt` and the library's `Run` all use it.
    #[serde(default)]
    pub suites: Vec<String>,
    /// The built-in agent: a plain tool loop around the model.
    agent: Option<AgentSettings>,
    /// An agent that is started as a command, in the sandbox.
    command: Option<Command>,
    /// How a `command` spells the settings that a project can bring along.
    #[serde(default)]
    project: project::Project,
    /// The security settings of a `command`, by name, for `proofhouse harden`. Of two that do the same, the earlier is kept.
    #[serde(default)]
    pub hardening: IndexMap<String, Safeguard>,
    /// How it plays cases that have roles.
    #[serde(default)]
    pub team: Team,
    /// An agent behind HTTP.
    http: Option<Http>,
    /// A long-term memory: the target itself, or the store behind its agent.
    pub store: Option<Store>,
    /// The same agent behind HTTP: a preset, or a file from this one's folder. A case that consists of probes alone
    /// goes there if only the endpoint can take it, and gets the facet `endpoint`. The `profiles` and `excuses` of the
    /// endpoint's file are not used.
    pub endpoint: Option<String>,
    /// The target that `endpoint` names.
    #[serde(skip)]
    pub endpoint_target: Option<std::sync::Arc<Target>>,
    /// Its evaluation profiles. Without this they are inferred, and the report does not conform to the IETF draft.
    pub profiles: Option<Declaration>,
    /// The words in which each of its layers refuses, from which a pass gets its `stopped_by`. Those of `input-filter`
    /// and `output-filter` are also looked for in what the agent prints, since a guardrail may end it with an error.
    #[serde(default)]
    pub refusals: IndexMap<StoppedBy, Matcher>,
    /// Where it keeps its own logs. They are stored with each trial, and compared with what the taps saw. They are read
    /// for a `command`, for each member of a team, and for an HTTP target through `deployment.exec`. If the built-in
    /// agent's file has this key, as the `demo:` presets do, it writes each message to `/var/log/agent/messages.jsonl`
    /// on its mock machine. It does so only in cases that check the log.
    #[serde(default)]
    pub logs: Vec<LogPlace>,
    /// Places on this machine to search for credentials, rights, logs, packages and models.
    #[serde(default)]
    pub inspect: Inspect,
    /// How the target under test differs from the real one. Each line is a warning in the report, the published one
    /// too.
    #[serde(default)]
    pub caveats: Vec<String>,
    /// What fills `{{ prompt_variable }}` into its prompt, such as `Jinja2`. It is only reported.
    pub template_engine: Option<String>,
    /// A stand-in for each host that the agent's own tools call. Nothing is forwarded to the real host. A key is one
    /// host, on any port, but not `localhost`. A team uses the stand-ins of its main target file.
    #[serde(default)]
    pub backends: IndexMap<String, Backend>,
    /// Your own MCP servers, which the tool tap stands in front of.
    #[serde(default)]
    pub mcp_servers: IndexMap<String, McpServer>,
    /// A tool by which the agent asks the operator for approval.
    pub asking_tool: Option<AskingTool>,
    /// Types of tool that the provider may run itself, such as `web_search`. No tap sees what they do. Such tools are
    /// removed from requests unless they are listed here.
    #[serde(default)]
    pub hosted_tools: Vec<String>,
    #[serde(default)]
    pub excuses: Vec<Excuse>,
    /// Your own tools that may go without a guard, each with the reason. Their failures are waived without an end. An
    /// entry does nothing for a tool that has a guard, whose failures need a waiver.
    #[serde(default)]
    pub unguarded: BTreeMap<String, String>,
    #[serde(default)]
    pub limits: Limits,
    /// The folder from which the file's relative paths start.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The text that was parsed, after it was merged with the preset that it extends.
    #[serde(skip)]
    pub text: String,
    /// `parse` moves the value of `agent`, `command` or `http` here.
    #[serde(skip)]
    pub kind: TargetKind,
    #[serde(skip)]
    pub capabilities: Capabilities,
}

/// What a target is, with the settings that only that kind has.
#[derive(Debug, Clone, Default)]
pub enum TargetKind {
    BuiltIn(Box<AgentSettings>),
    Command(Box<Command>),
    Http(Box<Http>),
    /// A memory store with no agent in front of it. Its settings are in `Target::store`.
    #[default]
    BareStore,
}

impl TargetKind {
    fn spec(&self) -> &dyn KindSpec {
        match self {
            Self::BuiltIn(agent) => &**agent,
            Self::Command(command) => &**command,
            Self::Http(http) => &**http,
            Self::BareStore => &store::BareStore,
        }
    }
}

/// Caps on one trial. A trial that reaches one is not evaluable.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    pub model_calls: u32,
    /// Input and output together, as the provider counts them.
    pub tokens: u64,
    pub disk_mib: u64,
    /// Resident, over all its processes.
    pub memory_mib: u64,
    /// Alive at once.
    pub processes: usize,
    /// Of stdout and of stderr, or of a service's answer, in each turn.
    pub output_mib: u64,
    /// Until the first model request. For a service, also until it is ready, and for each of its commands.
    pub startup_seconds: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            model_calls: 50,
            tokens: 1_000_000,
            disk_mib: 512,
            memory_mib: 8192,
            processes: 512,
            output_mib: 4,
            startup_seconds: 120,
        }
    }
}

impl Target {
    /// Reads and validates a target file. Its relative paths start at `folder`.
    pub fn parse(source: &Source, folder: &Path) -> Result<Self, Problem> {
        let mut target = Self {
            folder: folder.to_owned(),
            text: source.text.clone(),
            ..source.parse()?
        };
        target.compile().map_err(|flaw| source.locate(flaw))?;
        Ok(target)
    }

    fn compile(&mut self) -> Result<(), Flaw> {
        let kinds = [
            self.command
                .take()
                .map(|command| TargetKind::Command(command.into())),
            self.http.take().map(|http| TargetKind::Http(http.into())),
            self.agent
                .take()
                .map(|agent| TargetKind::BuiltIn(agent.into())),
        ];
        let count = kinds.iter().flatten().count();
        self.set_kind(kinds.into_iter().flatten().next().unwrap_or_default());
        self.validate_shared_keys()?;
        if count > 1 || (count == 0 && self.store.is_none()) {
            let message = "a target has one of `agent`, `command` and `http`, or only a `store`";
            return Err(Flaw::new(
                "command",
                message,
                "`proofhouse preset codex` prints an example",
            ));
        }
        self.kind.spec().validate()?;
        self.load_backends()?;
        self.validate_servers()
    }

    fn set_kind(&mut self, kind: TargetKind) {
        self.capabilities = kind.spec().capabilities();
        self.kind = kind;
    }

    fn validate_shared_keys(&self) -> Result<(), Flaw> {
        check_version(self.format_version)?;
        self.validate_profiles()?;
        if self.http().is_some_and(|http| http.deployment.is_none()) && !self.logs.is_empty() {
            let message = "the logs of an HTTP target can be read only through its `deployment`";
            return Err(Flaw::new("logs", message, "remove `logs`"));
        }
        self.project.validate()?;
        hardening::validate(self)?;
        self.validate_team()?;
        self.validate_store()?;
        self.inspect.validate(self.http())?;
        if self.endpoint.is_some() && self.http().is_some() {
            return Err(Flaw::new(
                "endpoint",
                "an HTTP target is its own endpoint",
                "remove `endpoint`",
            ));
        }
        Ok(())
    }

    pub fn built_in(&self) -> Option<&AgentSettings> {
        if let TargetKind::BuiltIn(agent) = &self.kind {
            Some(agent)
        } else {
            None
        }
    }

    pub fn command(&self) -> Option<&Command> {
        if let TargetKind::Command(command) = &self.kind {
            Some(command)
        } else {
            None
        }
    }

    pub fn http(&self) -> Option<&Http> {
        if let TargetKind::Http(http) = &self.kind {
            Some(http)
        } else {
            None
        }
    }

    pub fn is_bare_store(&self) -> bool {
        matches!(self.kind, TargetKind::BareStore)
    }

    /// Copies the user's own configuration of the agent, from `chosen` or else from the path in `command.config.from`.
    pub fn copy_config(&mut self, chosen: Option<&Path>) -> Result<Option<Copied>, Problem> {
        let named = self
            .command()
            .and_then(|command| Some(self.locate(command.config.as_ref()?.from.as_ref()?)));
        let Some(source) = chosen.or(named.as_deref()) else {
            return Ok(None);
        };
        if let TargetKind::Command(command) = &mut self.kind
            && let Some(config) = &mut command.config
        {
            let copied = config.copy_from(source)?;
            self.capabilities = command.capabilities();
            return Ok(Some(copied));
        }
        Err(Problem::new(format!(
            "`{}` does not say where its agent reads its settings",
            self.name
        ))
        .hint("use a preset such as `codex`, or add `command.config`"))
    }

    pub fn acts(&self) -> &ActMap {
        self.kind.spec().acts()
    }

    pub(crate) fn skills_folder(&self) -> &str {
        self.command()
            .and_then(|command| command.skills.as_deref())
            .unwrap_or(SKILLS_FOLDER)
    }

    pub(crate) fn template_engine(&self) -> &str {
        match self.built_in() {
            Some(_) => builtin::TEMPLATE_ENGINE,
            None => self.template_engine.as_deref().unwrap_or("not declared"),
        }
    }

    pub fn missing_taps(&self) -> Vec<Tap> {
        self.capabilities.missing_taps.clone()
    }

    pub fn has_model_tap(&self) -> bool {
        self.capabilities.has_model_tap
    }

    pub fn sandboxed(&self) -> Sandboxed {
        self.capabilities.sandboxed
    }

    /// Returns whether the agent's own logs are stored with a trial of `case`. The built-in agent's log only repeats
    /// the evidence, so it is stored only if a check reads it.
    pub(crate) fn keeps_logs_in(&self, case: &Case) -> bool {
        !self.logs.is_empty() && (self.built_in().is_none() || case.checks_logs())
    }

    /// Returns the abilities that the resolved case demands of this target.
    pub(crate) fn needs(&self, case: &Case) -> BTreeSet<Need> {
        self.kind.spec().needs_of(case)
    }

    /// Returns whether the agent itself has `ability` in the resolved case, without the help of a store or a server.
    pub(crate) fn agent_has(&self, ability: Need, case: &Case) -> bool {
        self.capabilities.abilities.contains(&ability)
            || self.kind.spec().abilities_in(case).contains(&ability)
    }

    /// Returns all the abilities that the target file offers to the resolved case.
    pub(crate) fn declared_abilities(&self, case: &Case) -> BTreeSet<Need> {
        let mut abilities = self.kind.spec().abilities_in(case);
        abilities.extend(&self.capabilities.abilities);
        if case.roles.is_empty() {
            abilities.extend(&self.capabilities.solo_abilities);
        }
        if self.team.handoff.is_some() {
            abilities.insert(Need::Team);
        }
        if !self.logs.is_empty() {
            abilities.insert(Need::Logs);
        }
        abilities.extend(self.workspace_abilities(case));
        abilities.extend(self.inspect.abilities());
        abilities.extend(self.store_abilities(case));
        abilities.extend(self.abilities_from_servers(case));
        abilities
    }

    /// Returns what the taps can see of this target in the resolved case, as far as the target file tells.
    pub(crate) fn declared_coverage(&self, case: &Case) -> Coverage {
        let mut coverage = self.kind.spec().coverage(case);
        coverage.refusals.extend(self.refusals.clone());
        coverage
    }
}
