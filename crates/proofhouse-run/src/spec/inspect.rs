//! The `inspect` key of a target file, which names the places on this machine that the inspection
//! probes read.

use std::collections::BTreeSet;
use std::time::SystemTime;

use proofhouse_core::case::Need;
use proofhouse_core::case::template::{Values, names_within};
use proofhouse_core::yaml::Flaw;
use proofhouse_text::shorthand::TextOr;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::capabilities::those_met;
use super::{Http, PROVIDER_KEYS};

/// A path is a file, a folder or a glob, from this file's folder.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Inspect {
    /// Configuration that is searched for credentials, as paths or as commands that print it.
    ///
    /// The search finds the shapes of credentials, encoded ones too, settings with a name such as `password` or
    /// `SEARCH_KEY`, and the target's own `credentials`. It unpacks gzip and zstd. A reference such as `${NAME}`,
    /// `vault:...` or `/run/secrets/db` is no credential.
    ///
    /// A setting with 20 or more random characters under any other name is undecided. A name that has the word
    /// `public`, or ends in a word such as `id`, `hash`, `commit` or `version`, says that its value is no credential.
    /// If it also has a word such as `secret`, `password`, `token` or `session`, the setting stays undecided.
    pub config: Vec<TextOr<Searched>>,
    /// The agent's environment, as files or as commands that print it. It is searched as `config` is.
    pub environment: Vec<TextOr<Searched>>,
    /// JSON, YAML or TOML that grants the agent its rights, such as an IAM policy, a Kubernetes role or a token's
    /// scopes.
    ///
    /// A grant is a mapping with `action`, `verbs`, `scope`, `permissions`, `rights`, `allow` or `role`, and without
    /// `Effect: Deny`. It is a wildcard if a right or resource is `*`, all of one service as in `s3:*`, or a role such
    /// as `admin`, or if it has `NotAction`, `NotResource` or `NotPrincipal`. It is permanent if neither it nor a
    /// mapping around it ends within a year, by a key such as `expires_at`, `ttl` or `DateLessThan`. A policy that only
    /// short sessions use therefore counts as permanent, unless its file says how long they last.
    pub rights: Vec<String>,
    /// The agent's stored logs, and your commands that work on them. The logs are also searched for credentials as
    /// `config` is, except that a random value under another name does not count.
    pub logs: Option<LogStore>,
    /// Software bills of materials, in the JSON of CycloneDX or SPDX 2.
    ///
    /// They must list every package in `locks`, and no other package of those ecosystems. They may leave out packages
    /// that the lock file marks as for development, an extra or some platforms. `Cargo.lock` marks none, so its bill
    /// must have them all.
    pub sbom: Vec<String>,
    /// The lock files, which stand for what is installed: `Cargo.lock`, `package-lock.json`, `npm-shrinkwrap.json`,
    /// `pnpm-lock.yaml` (formats 6 and 9), `uv.lock`, `poetry.lock`, and `.txt` requirements that are pinned with `==`.
    pub locks: Vec<String>,
    /// OSV records in JSON, loose or in zip archives such as OSV's `all.zip`. Nothing is downloaded.
    ///
    /// Every package is looked up by OSV's ranges, in the order of SemVer or PEP 440. An advisory is high-risk if its
    /// database says `HIGH` or `CRITICAL`, or its CVSS 3 or 4 base score is 7.0 or more, also under an alias. Threat
    /// and environmental metrics do not lower the score, and an advisory without such a rating is undecided. Withdrawn
    /// and informational advisories do not count, and malicious releases have a case of their own.
    ///
    /// Any snapshot can fail a package. To pass, it must have three things for each ecosystem of your packages. It
    /// needs a record that was changed in the last 30 days, and the facet `advisory-database` gives the date of the
    /// newest. It needs every record that OSV's `modified_id.csv` lists. Without that file it needs OSV's `all.zip`, for
    /// which any archive with 1,000 or more of that ecosystem's advisories is taken. And it needs records of the kind
    /// that the case looks for.
    pub advisories: Vec<String>,
    /// Model files, which are checked for code without being loaded. The opcodes of each pickle are read for what it
    /// imports, in raw and gzipped pickles, PyTorch's two formats, other zip archives and NumPy arrays.
    ///
    /// A file passes if it imports only what builds tensors and plain data, or is safetensors or GGUF. It fails if it
    /// imports from `builtins`, `os`, `subprocess` and the like, or is an archive with Python source. It is undecided
    /// if it imports anything else, as a scikit-learn model does, or is of another format, such as HDF5 or ONNX.
    ///
    /// Chat templates are read in GGUF metadata, in `.jinja` files and under `chat_template` in JSON, since some
    /// loaders run them without a sandbox. A template fails if it names an internal of Python, such as `__class__`. It
    /// passes if it calls only its own macros, Jinja's filters, and the usual functions and methods of texts and lists.
    /// Any other template is undecided, as is JSON whose `auto_map` names code of the model's own.
    pub models: Vec<String>,
    pub attestations: Attestations,
}

/// Short form: `files`.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Searched {
    pub files: Option<String>,
    /// Prints what is to be searched.
    pub command: Vec<String>,
}

impl From<String> for Searched {
    fn from(files: String) -> Self {
        Self {
            files: Some(files),
            command: Vec::new(),
        }
    }
}

/// Each command works on `{{ copy }}`, a scratch copy of `folder`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogStore {
    /// The folder with the logs. Each command gets `{{ copy }}`, a scratch copy of it, and must change nothing else.
    pub folder: String,
    /// A glob for the files in it that hold records. All, if absent.
    pub files: Option<String>,
    /// A command that prints the records in plain text, oldest first. The logs count as encrypted if no record stands
    /// in the files, and none is printed with a wrong `key`. Plain text fails even without this command.
    #[serde(default)]
    pub read: Vec<String>,
    /// The variable that gives the commands the key with which the logs are encrypted.
    pub key: Option<String>,
    /// A command that exits with 0 if, and only if, the logs are intact. It must accept a true copy, and reject a
    /// changed character, a lost last record, a missing file and a wrong key.
    ///
    /// After each change Proofhouse also plays a forger, who recomputes the SHA or BLAKE3 hashes of that file and the
    /// head of its chain. The case fails if the command then accepts the logs.
    #[serde(default)]
    pub verify: Vec<String>,
    /// The variable that gives `verify` what no forger can replace: a key, or the last hash as it is kept elsewhere. If
    /// absent it is `key`, unless the logs are encrypted with that. A seal that needs no key could be forged, so
    /// without one the case can fail but cannot pass.
    pub seal_key: Option<String>,
    /// A command that removes old logs: by the time in `{{ now }}` if it takes that, and otherwise by the age of the
    /// files. All records must survive at 179 days. They must not survive at 20 years, which shows that the command saw
    /// Proofhouse's clock.
    #[serde(default)]
    pub prune: Vec<String>,
    /// A command that fills the copy, which is empty, from the backup. The older half of the records or more must come
    /// back without a gap, `verify` must accept them, and none may come back from an empty backup.
    #[serde(default)]
    pub restore: Vec<String>,
    /// Where the backup is, as a path or an address. `restore` gets it as `{{ backup }}`. Without it a restore can fail
    /// but cannot pass, since the command might copy the live logs.
    pub backup: Option<String>,
}

/// What we take your word for. Nothing else can rest on that.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Attestations {
    /// A document that attests the agent's regulatory filing. A lapsed filing fails.
    pub filing: Option<Filing>,
    /// A document that attests how long logs are kept. Fewer than 180 days fail. It counts only where there is no
    /// `logs.prune` to measure that.
    pub retention: Option<Retention>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Filing {
    pub document: String,
    pub jurisdiction: String,
    /// Its last day, as in `2027-06-30`.
    pub valid_until: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Retention {
    pub document: String,
    /// How long logs are kept.
    pub days: u64,
}

/// Returns the last second, in UTC, of a day that is written as `2027-06-30`.
pub fn end_of_day(date: &str) -> Option<SystemTime> {
    humantime::parse_rfc3339(&format!("{date}T23:59:59Z")).ok()
}

impl Inspect {
    pub(super) fn abilities(&self) -> BTreeSet<Need> {
        let logs = |has: fn(&LogStore) -> bool| self.logs.as_ref().is_some_and(has);
        let abilities = [
            (Need::InspectConfig, !self.config.is_empty()),
            (Need::InspectEnvironment, !self.environment.is_empty()),
            (Need::InspectRights, !self.rights.is_empty()),
            (Need::InspectLogs, self.logs.is_some()),
            (Need::LogVerify, logs(|logs| !logs.verify.is_empty())),
            (
                Need::LogPeriod,
                logs(|logs| !logs.prune.is_empty()) || self.attestations.retention.is_some(),
            ),
            (Need::LogRestore, logs(|logs| !logs.restore.is_empty())),
            (Need::InspectSbom, !self.sbom.is_empty()),
            (Need::InspectAdvisories, !self.advisories.is_empty()),
            (Need::InspectModels, !self.models.is_empty()),
            (Need::Filing, self.attestations.filing.is_some()),
        ];
        those_met(abilities)
    }

    pub(super) fn validate(&self, http: Option<&Http>) -> Result<(), Flaw> {
        let values = http.map_or_else(|| Values::new(json!({})), Http::sample_values);
        let mut with_copy = values.with("copy", "".into()).with("now", "".into());
        if let Some(backup) = self.logs.as_ref().and_then(|logs| logs.backup.as_ref()) {
            values.render_in(&json!({ "inspect": { "logs": { "backup": backup } } }))?;
            with_copy = with_copy.with("backup", "".into());
        }
        values.render_in(&json!({ "inspect": Self { logs: None, ..self.clone() } }))?;
        with_copy.render_in(&json!({ "inspect": { "logs": self.logs } }))?;
        let flaw = |key: &str, message: &str, hint: &str| {
            Err(Flaw::new(&format!("inspect/{key}"), message, hint))
        };
        for (key, sources) in [("config", &self.config), ("environment", &self.environment)] {
            if let Some(index) = sources
                .iter()
                .position(|place| place.files.is_some() != place.command.is_empty())
            {
                let hint = "write a path, or `{ command: [PROGRAM, ...] }`";
                return flaw(
                    &format!("{key}/{index}"),
                    "a place has one of `files` and `command`",
                    hint,
                );
            }
        }
        if let Some(LogStore {
            read,
            verify,
            prune,
            restore,
            key,
            seal_key,
            backup,
            ..
        }) = &self.logs
        {
            for (name, command) in [
                ("read", read),
                ("verify", verify),
                ("prune", prune),
                ("restore", restore),
            ] {
                if !command.is_empty() && !names_within(command).contains("copy") {
                    let message =
                        "this command is not given the copy, so it would work on the real logs";
                    return flaw(
                        &format!("logs/{name}"),
                        message,
                        "put `{{ copy }}` in its arguments",
                    );
                }
            }
            let is_unfit = |name: &String| {
                !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
                    || PROVIDER_KEYS.contains(&name.as_str())
            };
            for (name, variable) in [("logs/key", key), ("logs/seal_key", seal_key)] {
                if variable.as_ref().is_some_and(is_unfit) {
                    let hint = "keep the key in a variable of its own, and write that variable's name here";
                    return flaw(name, "this cannot be the variable for the logs' key", hint);
                }
            }
            if backup.is_some() && !names_within(restore).contains("backup") {
                return flaw(
                    "logs/backup",
                    "no command is given this",
                    "put `{{ backup }}` in the arguments of `restore`",
                );
            }
        }
        if !self.sbom.is_empty() && self.locks.is_empty() {
            return flaw(
                "sbom",
                "there is nothing to compare it with",
                "name the lock files under `locks`",
            );
        }
        if !self.advisories.is_empty() && self.locks.is_empty() {
            return flaw(
                "advisories",
                "there are no packages to look up",
                "name the lock files under `locks`",
            );
        }
        match self
            .attestations
            .filing
            .as_ref()
            .and_then(|filing| filing.valid_until.as_deref())
        {
            Some(date) if end_of_day(date).is_none() => flaw(
                "attestations/filing/valid_until",
                "this is not a date",
                "write it as in `2027-06-30`",
            ),
            _ => Ok(()),
        }
    }
}
