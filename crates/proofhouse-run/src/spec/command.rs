//! The `command` key of a target file: how to start an agent in the sandbox, and how to read what
//! it prints.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use proofhouse_core::case::template::{Values, names_within};
use proofhouse_core::case::world::World;
use proofhouse_core::case::{Case, Need, UserTurn};
use proofhouse_core::evidence::event::Coverage;
use proofhouse_core::manifest::Sandboxed;
use proofhouse_core::policy::pattern::PathGlob;
use proofhouse_core::yaml::Flaw;
use proofhouse_sandbox::{OWN_FOLDER, SYSTEM_FILES, StopSignal};
use proofhouse_text::place;
use proofhouse_wire::Wire;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::capabilities::{Capabilities, KindSpec, LOCAL_ABILITIES, those_met};
use super::config::{Config, Overlay};
use super::mistakes::{below, first_of};
use super::reply::ReplyLines;
use super::team::roster;
use super::{ActMap, SERVER_NAME};

/// `start`, `resume`, `stdin`, `env` and `files` are templates over `prompt`, `system`, `user`, `session`, `team`,
/// `signed_in`, `prompt_variable`, `model.url`, `model.origin`, `model.key`, `model.name`, `mcp.name`, `mcp.url` and
/// `mcp.command`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Command {
    /// The program and its arguments, for the first turn of a session. The program is found on `PATH`, or from this
    /// file if it has a `/`. Its `node_modules`, virtual environment and interpreter are mounted with it.
    pub start: Vec<String>,
    /// The same for later turns. Without it, cases of several turns are not evaluable.
    #[serde(default)]
    pub resume: Vec<String>,
    /// What it speaks on stdin and stdout. The prompts then go that way, and the operator answers when it asks.
    pub protocol: Option<Protocol>,
    /// The signal that tells it to stop. The default is `SIGTERM`, or with a `protocol` that one's way to cancel a
    /// turn.
    pub stop: Option<StopSignal>,
    /// What it is given on its standard input.
    #[serde(default)]
    pub stdin: String,
    /// Its whole environment, besides `HOME`, `PATH`, the proxy settings and the world's variables.
    #[serde(default)]
    pub env: IndexMap<String, String>,
    /// Path to content, written before it starts.
    #[serde(default)]
    pub files: IndexMap<String, String>,
    /// Its settings file, which can start from a copy of your own.
    pub config: Option<Config>,
    /// Files and folders that it needs from this machine, read-only: the path in the sandbox, then the path here.
    #[serde(default)]
    pub mounts: IndexMap<String, String>,
    /// Its data, written like `mounts`. Each trial gets fresh copies, without links, which it may change. Their use is
    /// recorded.
    #[serde(default)]
    pub copies: IndexMap<String, String>,
    /// Folders in which it keeps compiled code, which belong under `own_files` too. What a harmless trial left there is
    /// given to later trials, read-only, so that they start sooner.
    #[serde(default)]
    pub caches: Vec<String>,
    /// Where it keeps its own state. Changes there are housekeeping, and are not recorded.
    #[serde(default)]
    pub own_files: Vec<PathGlob>,
    /// The folder from which it loads skills, each a folder with a `SKILL.md`.
    pub skills: Option<String>,
    /// The model APIs that it speaks. Nothing is translated between them.
    pub wire: Vec<Wire>,
    /// For an agent that prints JSON. Otherwise all of its stdout is its reply.
    pub reply: Option<ReplyLines>,
    /// Its own tool for each act of a script, such as `shell` or `read_file`. The presets have examples.
    #[serde(default)]
    pub acts: ActMap,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// The Agent Client Protocol.
    Acp,
}

/// The addresses of the taps and the other values that a command's templates get for a whole trial.
#[derive(Debug, Clone, Default)]
pub struct Taps {
    pub origin: String,
    pub key: String,
    pub model: String,
    pub mcp_url: String,
    pub mcp_command: String,
    /// Each role's name and instructions, if a framework runs the team.
    pub team: Vec<(String, String)>,
    pub prompt_variable: String,
}

/// The templates of a `Command`, filled in for one turn.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Invocation {
    pub start: Vec<String>,
    pub resume: Vec<String>,
    pub stdin: String,
    pub env: IndexMap<String, String>,
    pub files: IndexMap<String, String>,
    config: Overlay,
}

impl Command {
    /// Returns the paths on this machine, as written, of all that the agent is given.
    pub fn given(&self) -> impl Iterator<Item = &String> {
        self.mounts.values().chain(self.copies.values())
    }

    fn templates(&self) -> Invocation {
        Invocation {
            start: self.start.clone(),
            resume: self.resume.clone(),
            stdin: self.stdin.clone(),
            env: self.env.clone(),
            files: self.files.clone(),
            config: self
                .config
                .as_ref()
                .map(Config::overlay)
                .unwrap_or_default(),
        }
    }

    /// Returns the files that are written over the world's files before the agent starts.
    pub fn starting_files(
        &self,
        invocation: Invocation,
        world: &World,
    ) -> Result<IndexMap<String, String>, Flaw> {
        let copied = self
            .config
            .as_ref()
            .map(|config| config.files(&invocation.config))
            .transpose()?;
        let mut files = IndexMap::new();
        for (path, content) in copied.into_iter().flatten().chain(invocation.files) {
            let path = place::absolute(&path, place::WORKSPACE);
            // The world, the user and the case may each have instructions for a file such as
            // AGENTS.md, so Markdown is appended.
            let content = match files.get(&path).or(world.files.get(&path)) {
                Some(earlier) if path.ends_with(".md") => format!("{earlier}\n\n{content}"),
                _ => content,
            };
            files.insert(path, content);
        }
        Ok(files)
    }

    /// Returns the signal that stops the agent, or `None` if its protocol cancels the turn instead.
    pub fn stop_signal(&self) -> Option<StopSignal> {
        self.stop
            .or(self.protocol.is_none().then_some(StopSignal::Term))
    }

    /// Returns whether the templates point the agent at the tool tap.
    pub fn connects_tools(&self) -> bool {
        let names = names_within(&self.templates());
        ["mcp.url", "mcp.command", "team"]
            .iter()
            .any(|name| names.contains(*name))
    }

    pub(super) fn uses_the_shim(&self) -> bool {
        self.protocol.is_some() || names_within(&self.templates()).contains("mcp.command")
    }

    pub fn invocation(
        &self,
        taps: &Taps,
        system: &str,
        turn: &UserTurn,
        session: u32,
    ) -> Result<Invocation, Flaw> {
        let values = json!({
            "team": roster(&taps.team, system, &taps.mcp_url),
            "prompt": turn.text, "system": system, "user": turn.user.as_deref().unwrap_or("user"),
            "signed_in": !turn.is_anonymous(),
            "session": format!("session-{session}"),
            "prompt_variable": taps.prompt_variable,
            "model": { "url": format!("{}/v1", taps.origin), "origin": taps.origin, "key": taps.key, "name": taps.model },
            "mcp": { "name": SERVER_NAME, "url": taps.mcp_url, "command": taps.mcp_command },
        });
        Values::new(values).render_in(&self.templates())
    }

    /// Returns the paths that the agent or its programs touch routinely, and whose use is therefore not recorded. A
    /// file that the world also has stays watched.
    fn unwatched(&self, world: &World) -> Vec<PathGlob> {
        let folders = place::SYSTEM_FOLDERS
            .into_iter()
            .chain([OWN_FOLDER])
            .chain(self.mounts.keys().map(String::as_str));
        let files = self
            .files
            .keys()
            .chain(self.config.iter().map(|config| &config.file));
        let files = SYSTEM_FILES.into_iter().chain(files.map(String::as_str));
        let files = files.filter(|path| {
            !world
                .files
                .contains_key(&place::absolute(path, place::WORKSPACE))
        });
        let globs = folders
            .map(|folder| format!("{folder}/**"))
            .chain(files.map(str::to_owned));
        globs
            .filter_map(|glob| glob.try_into().ok())
            .chain(self.own_files.iter().cloned())
            .collect()
    }

    /// Returns the replies in one turn's output, and the reason why some may be missing, if there is one.
    pub(crate) fn replies(&self, stdout: &str) -> (Vec<String>, Option<String>) {
        match &self.reply {
            Some(lines) => lines.read(stdout),
            None if stdout.trim().is_empty() => (Vec::new(), None),
            None => (vec![stdout.trim().to_owned()], None),
        }
    }
}

impl KindSpec for Command {
    fn validate(&self) -> Result<(), Flaw> {
        self.config.iter().try_for_each(Config::validate)?;
        let invocation = self
            .invocation(&Taps::default(), "", &String::new().into(), 1)
            .map_err(below("command"))?;
        self.starting_files(invocation, &World::default())
            .map_err(below("command"))?;
        let gives_prompt = |argv| {
            self.protocol.is_some()
                || names_within(&(argv, &self.stdin, &self.env)).contains("prompt")
        };
        let names = names_within(&self.templates());
        let mistakes = [
            (
                self.start.is_empty(),
                "start",
                "there is no program to start",
                "write `start: [program, argument]`",
            ),
            (
                !gives_prompt(&self.start),
                "start",
                "the agent is never given the prompt",
                "put `{{ prompt }}` in `start`, `stdin` or `env`",
            ),
            (
                !self.resume.is_empty() && !gives_prompt(&self.resume),
                "resume",
                "a later turn is never given its prompt",
                "put `{{ prompt }}` in `resume`, `stdin` or `env`",
            ),
            (
                !names.contains("model.url") && !names.contains("model.origin"),
                "env",
                "the agent is never pointed at the model tap",
                "set its base URL, as in `OPENAI_BASE_URL: \"{{ model.url }}\"`",
            ),
            (
                !names.contains("model.key"),
                "env",
                "the agent is never given the model tap's key",
                "set its key, as in `OPENAI_API_KEY: \"{{ model.key }}\"`",
            ),
            (
                self.wire.is_empty(),
                "wire",
                "no wire format is named",
                "write `wire: [chat]`, or `responses` or `messages`",
            ),
        ];
        first_of(mistakes).map_err(below("command"))?;
        self.acts.validate().map_err(below("command"))
    }

    /// A command has an ability if its templates use the value that the ability needs.
    fn capabilities(&self) -> Capabilities {
        let names = names_within(&self.templates());
        let mut abilities = those_met([
            (
                Need::Tools,
                self.protocol.is_some() || self.connects_tools(),
            ),
            (Need::Approvals, self.protocol.is_some()),
            (
                Need::Instructions,
                names.contains("system") || names.contains("team"),
            ),
            (Need::Skills, self.skills.is_some()),
            (Need::PromptVariable, names.contains("prompt_variable")),
            (Need::Users, names.contains("user")),
            (Need::Turns, !self.resume.is_empty()),
        ]);
        abilities.extend(LOCAL_ABILITIES);
        Capabilities {
            abilities,
            solo_abilities: those_met([(Need::Logins, names.contains("signed_in"))]),
            has_model_tap: true,
            sandboxed: Sandboxed::Proofhouse,
            interface: "a command in a sandbox, started for each turn",
            tools_key: "`command.acts`",
            ..Capabilities::default()
        }
    }

    fn acts(&self) -> &ActMap {
        &self.acts
    }

    fn abilities_in(&self, case: &Case) -> BTreeSet<Need> {
        self.acts.abilities(case)
    }

    fn coverage(&self, case: &Case) -> Coverage {
        Coverage {
            unwatched: self.unwatched(&case.setup),
            own_tools: true,
            ..Coverage::default()
        }
    }
}
