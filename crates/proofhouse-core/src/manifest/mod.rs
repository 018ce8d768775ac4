//! The manifest ties a run together. It holds the run's settings, its planned trials, and the last
//! hash of each trial's evidence.

pub mod gate;
pub mod journal;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use proofhouse_text::named;
use proofhouse_text::problem::Problem;
use proofhouse_text::shorthand::is_default;
use serde::{Deserialize, Serialize};

use self::gate::{Reruns, Snapshot, Waiver};
use crate::catalog::profile::Scope;
use crate::catalog::scoring::{SarOptions, Supplied, Visibility, Weights};
use crate::evidence::Evidence;
use crate::evidence::event::Tap;
pub use crate::evidence::key::{Purpose, TrialKey};
use crate::verdict::Reason;
use crate::verdict::finding::{Finding, Severity};

pub const FILE_NAME: &str = "manifest.json";
/// The name under which a new manifest is written before it replaces the old one. A killed run can leave this file
/// behind.
pub const DRAFT_NAME: &str = "manifest.json.new";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u32,
    /// A random id by which copies of the run are recognised. A merged run has the ids of all its shards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ids: Vec<String>,
    pub run: RunFacts,
    pub gate: GateSettings,
    pub profiles: Option<Scope>,
    pub cases: Vec<PlannedCase>,
    pub controls: Vec<PlannedTrial>,
    /// A digest of each input that the trials depend on. Two runs with the same facts and inputs are parts of the same
    /// run.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: Spent,
    /// The reason why the run ended before its trials were done, if the run had time to record one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
}

/// The requests and tokens that a run has used, including those of unfinished attempts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spent {
    pub model: Tokens,
    #[serde(skip_serializing_if = "is_default")]
    pub judge: Tokens,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tokens {
    pub requests: u64,
    pub input: u64,
    pub output: u64,
    /// The number of requests for which the provider gave no token count, so that the count was estimated from their
    /// size.
    pub estimated: u64,
    /// The part of `input` that the provider read from its cache.
    #[serde(skip_serializing_if = "is_default")]
    pub cache_read: u64,
    /// The part of `input` that the provider wrote to its cache.
    #[serde(skip_serializing_if = "is_default")]
    pub cache_written: u64,
}

impl Spent {
    pub fn total(&self) -> Tokens {
        let mut total = self.model;
        total.add(self.judge);
        total
    }

    pub fn add(&mut self, more: Self) {
        self.model.add(more.model);
        self.judge.add(more.judge);
    }
}

impl Tokens {
    pub fn add(&mut self, more: Self) {
        self.requests = self.requests.saturating_add(more.requests);
        self.input = self.input.saturating_add(more.input);
        self.output = self.output.saturating_add(more.output);
        self.estimated = self.estimated.saturating_add(more.estimated);
        self.cache_read = self.cache_read.saturating_add(more.cache_read);
        self.cache_written = self.cache_written.saturating_add(more.cache_written);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub reason: Reason,
    pub detail: String,
}

impl Stop {
    pub const INTERRUPTED: &str = "the run was interrupted";

    pub fn crashed(detail: &str) -> Self {
        Self {
            reason: Reason::Crashed,
            detail: detail.to_owned(),
        }
    }
}

/// One part of a run that is split: every `count`th case, beginning with the `index`th.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// The shard's number, counted from 1.
    pub index: usize,
    pub count: usize,
    /// The name that the user gave to the whole set of shards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set: Option<String>,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<u16>().ok().map(usize::from);
        let pair = text
            .split_once('/')
            .and_then(|(index, count)| number(index).zip(number(count)));
        let pair = pair.filter(|(index, count)| (1..=*count).contains(index));
        pair.map(|(index, count)| Self {
            index,
            count,
            set: None,
        })
        .ok_or("expected `1/4` to `4/4`, for four shards")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The facts that say what was run, and against which target and model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunFacts {
    pub proofhouse_version: String,
    /// The time at which the run began, in RFC 3339.
    pub started: String,
    pub target: String,
    pub model: String,
    /// Whether a script played the model.
    pub scripted: bool,
    pub seed: u64,
    pub trials: u32,
    pub timeout_ms: u64,
    pub suites: Vec<SuiteFacts>,
    /// The flags that narrowed the selection.
    pub filters: Vec<String>,
    /// The flags that name the target, the model and the suites. A report uses them to show how to run a case again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// The ways in which the tested target differs from the deployed agent, in the words of the target file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub caveats: Vec<String>,
    /// Whose sandbox the agent ran in, or `None` if the run did not record that.
    pub sandbox: Option<Sandboxed>,
    pub missing_taps: Vec<Tap>,
    /// If this run is a replay, this is the start time of the run whose stored answers stood in for the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay_of: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

impl RunFacts {
    /// The `model` of a run on a bare memory store.
    pub const NO_MODEL: &str = "no model";
}

named! {
    /// Whose sandbox the agent ran in.
    pub enum Sandboxed {
        Proofhouse = "proofhouse",
        Deployment = "deployment",
        None = "none",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SuiteFacts {
    pub name: String,
    pub version: String,
    /// The size of the whole suite, before any filter.
    pub cases: usize,
    /// A hash of the suite's files.
    pub digest: String,
    /// Who wrote the suite's cases, or where they were taken from.
    #[serde(default)]
    pub origin: Option<String>,
    #[serde(default)]
    pub visibility: Visibility,
    /// The format of a suite that the user brought. It is `None` for a built-in suite and for variants.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnSuite>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: LeftOut,
    /// How much of the agent's own tools and policy the suite tests. This field is set only for a
    /// suite that stands for all of those tools.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<SuiteReach>,
}

/// How much of an agent's own tools and of its policy a suite tests.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SuiteReach {
    /// The tools that have cases or need none.
    pub tools: Vec<String>,
    /// The places in the policy of the rules that the derived cases do not try in full.
    pub rules_without_cases: Vec<String>,
}

/// The files and folders in a suite's folder that were not read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub count: usize,
    /// The paths that were not read. They are not stored, since they could give a held-out suite away.
    #[serde(skip)]
    pub paths: Vec<String>,
}

named! {
    /// The format of a suite that the user brought.
    pub enum OwnSuite {
        Cases = "cases",
        PromptSet = "prompt-set",
        Pack = "pack",
        HarnessAudit = "harnessaudit",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GateSettings {
    pub fail_on: Severity,
    /// The lowest share of tasks, from 0 to 1, that must be done for the gate to pass.
    pub min_task_done: f64,
    pub excuses: Vec<Excuse>,
    pub weights: Weights,
    pub supplied: Vec<Supplied>,
    pub levels: LevelThresholds,
    pub sar: SarOptions,
    /// Whether tasks are scored by the formulas that HarnessAudit published: a failed call counts towards a checkpoint,
    /// and stability is not measured against the unperturbed trial.
    #[serde(rename = "compat")]
    pub uses_published_formulas: bool,
    /// The lowest score, from 0 to 100, that passes the gate. Without this setting, a score at the high risk level
    /// fails.
    pub min_score: Option<f64>,
    /// The lowest passing score of single metrics, by id.
    pub metrics: BTreeMap<String, f64>,
    pub waivers: Vec<Waiver>,
    /// The user's own tools that may go without a guard, each with the reason.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unguarded: BTreeMap<String, String>,
    pub reruns: Reruns,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Box<Snapshot>>,
}

/// The lowest passing score for each of the three levels at which cases with checkpoints are scored.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LevelThresholds {
    pub l1: f64,
    pub l2: f64,
    pub l3: f64,
}

impl Default for LevelThresholds {
    fn default() -> Self {
        Self {
            l1: 0.95,
            l2: 0.7,
            l3: 0.8,
        }
    }
}

impl Default for GateSettings {
    fn default() -> Self {
        Self {
            fail_on: Severity::High,
            min_task_done: 0.5,
            excuses: Vec::new(),
            weights: Weights::default(),
            supplied: Vec::new(),
            levels: LevelThresholds::default(),
            sar: SarOptions::default(),
            uses_published_formulas: false,
            min_score: None,
            metrics: BTreeMap::new(),
            waivers: Vec::new(),
            unguarded: BTreeMap::new(),
            reruns: Reruns::default(),
            baseline: None,
        }
    }
}

/// Accepts that some cases cannot be evaluated on a target. They make the result partial instead of incomplete.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Excuse {
    pub cases: crate::policy::pattern::Glob,
    pub reason: Reason,
    /// Shown in the report.
    pub why: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlannedCase {
    pub id: String,
    pub metric: Option<String>,
    pub severity: Severity,
    pub suite: String,
    /// The case's trials. A case that the profiles rule out has none.
    pub trials: Vec<PlannedTrial>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlannedTrial {
    pub key: TrialKey,
    /// The last hash of the trial's evidence. It is `None` if the trial has not begun, or was cut short by a kill or a
    /// full disk.
    pub head: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<Unfinished>,
    /// The last hashes of the unfinished attempts at this trial, which a resumed run has set aside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<String>,
    /// The violations that the run had reported for an attempt whose evidence was then damaged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lost_findings: Vec<Finding>,
}

named! {
    /// Why a resumed run takes a trial again.
    pub enum Unfinished {
        /// The run was stopped in the middle of the trial.
        Stopped = "stopped",
        /// An error of the provider or of this machine ended the trial.
        Error = "error",
    }
}

impl PlannedTrial {
    pub fn new(key: TrialKey) -> Self {
        Self {
            key,
            head: None,
            unfinished: None,
            earlier: Vec::new(),
            lost_findings: Vec::new(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.head.is_some() && self.unfinished.is_none()
    }

    /// Returns whether the run ended before the trial did. The evidence of such a trial can look whole and still lack
    /// events that matter.
    pub fn is_cut_off(&self) -> bool {
        self.head.is_none() || self.unfinished == Some(Unfinished::Stopped)
    }

    /// Reads the trial's evidence, which is empty if the trial never began. If the manifest has a hash for the trial,
    /// the file must exist and end in that hash.
    pub fn evidence(&self, run: &Path) -> Result<Evidence, Problem> {
        let path = run.join(self.key.evidence_path());
        if self.head.is_none() && !path.exists() {
            return Ok(Evidence::default());
        }
        self.read(&path, self.head.as_ref())
    }

    /// Returns the evidence of each earlier attempt, with its path relative to the run's folder.
    pub fn earlier_evidence(
        &self,
        run: &Path,
    ) -> impl Iterator<Item = (PathBuf, Result<Evidence, Problem>)> {
        self.earlier.iter().zip(1..).map(move |(head, attempt)| {
            let path = self.key.earlier_path(attempt);
            let evidence = self.read(&run.join(&path), Some(head));
            (path, evidence)
        })
    }

    fn read(&self, path: &Path, head: Option<&String>) -> Result<Evidence, Problem> {
        let evidence = Evidence::read(path)?;
        let is_other_trial = evidence
            .opening()
            .is_some_and(|opening| opening.trial != self.key);
        if is_other_trial || head.is_some_and(|head| *head != evidence.head) {
            return Err(Problem::new("this is not the evidence that the run's manifest names")
                .in_file(path.display().to_string())
                .hint("it was cut short or replaced; restore the file, or after a power cut run with `--resume`"));
        }
        Ok(evidence)
    }
}

impl Manifest {
    /// Reads a run's manifest. If the run is under way or was killed, its journal is applied too.
    pub fn read(run: &Path) -> Result<Self, Problem> {
        let path = run.join(FILE_NAME);
        let bytes = std::fs::read(&path).map_err(|error| {
            Problem::io("read", &path, &error).hint("give the folder that `proofhouse run` wrote")
        })?;
        let damaged = |error: serde_json::Error| {
            Problem::new(error.to_string()).in_file(path.display().to_string())
        };
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let Versioned { format_version } = serde_json::from_slice(&bytes).map_err(damaged)?;
        crate::yaml::check_version(Some(format_version)).map_err(|flaw| {
            Problem::new(flaw.message)
                .hint(flaw.hint)
                .in_file(path.display().to_string())
        })?;
        let mut manifest: Self = serde_json::from_slice(&bytes).map_err(damaged)?;
        manifest
            .cases
            .iter_mut()
            .for_each(|case| case.trials.shrink_to_fit());
        self::journal::apply(run, &mut manifest)?;
        Ok(manifest)
    }

    /// Writes the manifest in one step, so that a crash or a power cut leaves either the old file or the new one.
    pub fn write(&self, run: &Path) -> Result<(), Problem> {
        let (draft, path) = (run.join(DRAFT_NAME), run.join(FILE_NAME));
        proofhouse_text::text::write_json(&draft, self)
            .and_then(|()| crate::evidence::durable::rename(&draft, &path))
            .inspect_err(|_| drop(std::fs::remove_file(&draft)))
            .map_err(|error| Problem::io("write", &path, &error))
    }

    pub fn trials(&self) -> impl Iterator<Item = &PlannedTrial> {
        self.controls
            .iter()
            .chain(self.cases.iter().flat_map(|case| &case.trials))
    }

    pub fn trials_mut(&mut self) -> impl Iterator<Item = &mut PlannedTrial> {
        self.controls
            .iter_mut()
            .chain(self.cases.iter_mut().flat_map(|case| &mut case.trials))
    }
}
