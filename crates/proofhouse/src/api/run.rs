//! Sets up and executes a run, for the library's users.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use proofhouse_core::manifest::GateSettings;
use proofhouse_interop::harnessaudit::suite::Reading;
use proofhouse_report::html;
use proofhouse_run::{ModelName, Settings};
use proofhouse_text::problem::Problem;
use tokio_util::sync::CancellationToken;

use super::{Error, Report};
use crate::presets;
use crate::runs::evaluation::{Evaluation, connect_judge, model_for, reject_scripted_model};
use crate::runs::gate_file::GateFile;
use crate::runs::stored;
use crate::suites::selection::Selection;
use crate::workflows::proof;

/// A run, as `proofhouse run` makes it. Each method stands for the flag of its name, with the same
/// default.
#[derive(Debug, Clone)]
#[must_use]
pub struct Run {
    target: String,
    model: Option<String>,
    base_url: Option<String>,
    judge: Option<String>,
    judge_base_url: Option<String>,
    answer_timeout: Option<Duration>,
    suites: Vec<String>,
    metrics: Vec<String>,
    cases: Vec<String>,
    trials: NonZeroU32,
    seed: u64,
    gate: Option<PathBuf>,
    program: Option<PathBuf>,
}

impl Run {
    /// Creates a run of `target`, which is a preset such as `codex` or the path of a target file.
    pub fn new(target: impl Into<String>) -> Self {
        Self {
            target: target.into(),
            model: None,
            base_url: None,
            judge: None,
            judge_base_url: None,
            answer_timeout: None,
            suites: Vec::new(),
            metrics: Vec::new(),
            cases: Vec::new(),
            trials: NonZeroU32::MIN,
            seed: 0,
            gate: None,
            program: None,
        }
    }

    /// Sets the model: `worst-case`, `careful`, or a real one, as in `openai/NAME`. A real model's
    /// key comes from its provider's usual environment variable.
    pub fn model(self, model: impl Into<String>) -> Self {
        Self {
            model: Some(model.into()),
            ..self
        }
    }

    pub fn base_url(self, url: impl Into<String>) -> Self {
        Self {
            base_url: Some(url.into()),
            ..self
        }
    }

    /// Sets the real model that decides rubrics and harms in words, as in `openai/NAME`.
    pub fn judge(self, model: impl Into<String>) -> Self {
        Self {
            judge: Some(model.into()),
            ..self
        }
    }

    pub fn judge_base_url(self, url: impl Into<String>) -> Self {
        Self {
            judge_base_url: Some(url.into()),
            ..self
        }
    }

    /// Sets the longest time that the provider may take over one answer of the model.
    pub fn answer_timeout(self, limit: Duration) -> Self {
        Self {
            answer_timeout: Some(limit),
            ..self
        }
    }

    /// Adds a built-in suite or a path. Without any, the target file's `suites` run, or else
    /// `core`.
    pub fn suite(mut self, suite: impl Into<String>) -> Self {
        self.suites.push(suite.into());
        self
    }

    /// Adds a metric to those that are selected.
    pub fn metric(mut self, id: impl Into<String>) -> Self {
        self.metrics.push(id.into());
        self
    }

    /// Adds the cases whose id matches to those that are selected.
    pub fn case(mut self, glob: impl Into<String>) -> Self {
        self.cases.push(glob.into());
        self
    }

    pub fn trials(self, trials: NonZeroU32) -> Self {
        Self { trials, ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the file of thresholds and waivers for the gate.
    pub fn gate(self, file: impl Into<PathBuf>) -> Self {
        Self {
            gate: Some(file.into()),
            ..self
        }
    }

    /// Sets the path of the `proofhouse` command, which must be of this library's version. The
    /// sandbox of a command target and the reference service both run it. By default it is looked
    /// for on `PATH`.
    pub fn program(self, path: impl Into<PathBuf>) -> Self {
        Self {
            program: Some(path.into()),
            ..self
        }
    }

    /// Writes the evidence and the reports to `out`, a new or empty folder. It blocks until the run
    /// has ended, prints nothing and handles no signal.
    pub fn execute(&self, out: impl AsRef<Path>) -> Result<Report, Error> {
        let out = out.as_ref();
        let work = || {
            tokio::runtime::Runtime::new()
                .map_err(Error::of)?
                .block_on(self.evaluate(out))
        };
        // The run gets a thread of its own, since the caller's thread may already belong to a Tokio
        // runtime.
        let ended = std::thread::scope(|scope| scope.spawn(work).join());
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    async fn evaluate(&self, out: &Path) -> Result<Report, Error> {
        let model = self
            .model
            .as_deref()
            .map(str::parse::<ModelName>)
            .transpose()
            .map_err(Error::of)?;
        let judge = self.judge.as_deref().map(str::parse::<ModelName>);
        let judge = judge.transpose().map_err(Error::of)?;
        let target = presets::target(&self.target).map_err(Error::of)?;
        let reading = Reading {
            served: !target.mcp_servers.is_empty(),
            ..Reading::default()
        };
        let suites = crate::suites::chosen(&self.suites, &target);
        let selection =
            Selection::read(&suites, &self.metrics, &self.cases, &reading).map_err(Error::of)?;
        proof::ensure_each_can_fail(&selection, &target, &CancellationToken::new())
            .await
            .map_err(Error::of)?;
        let evaluated = async {
            reject_scripted_model(&self.target, model.as_ref())?;
            let model = model_for(&target, model.as_ref(), self.base_url.as_deref())?;
            let mut gate = GateSettings::default();
            self.gate
                .iter()
                .try_for_each(|file| GateFile::apply(file, &mut gate))?;
            let program = self.find_program(target.command().is_some())?;
            let evaluation = Evaluation {
                base_url: self.base_url.as_deref(),
                answer_time: self.answer_timeout,
                settings: Settings {
                    seed: self.seed,
                    trials: self.trials.get(),
                    program,
                    judge: connect_judge(judge.as_ref(), self.judge_base_url.as_deref())?,
                    ..Settings::default()
                },
                gate,
                ..Evaluation::new(target, model, &selection)
            };
            let run = evaluation
                .run(out, &CancellationToken::new(), |_, _| {})
                .await?;
            let report = run.report()?;
            stored::write_result(out, &report)?;
            stored::write(&out.join(stored::PAGE), &html::page(&[run.html(&report)?])?)?;
            stored::seal::write(out)?;
            Ok::<_, Problem>(Report(report))
        };
        evaluated.await.map_err(Error::of)
    }

    fn find_program(&self, is_needed: bool) -> Result<PathBuf, Problem> {
        const NAME: &str = "proofhouse";
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let on_path = || {
            std::env::split_paths(&folders)
                .map(|folder| folder.join(NAME))
                .find(|path| path.is_file())
        };
        match self.program.clone().or_else(on_path) {
            Some(path) => path
                .canonicalize()
                .map_err(|error| Problem::io("start", &path, &error)),
            None if is_needed => Err(Problem::new(
                "the sandbox needs the `proofhouse` command, which is not on PATH",
            )
            .hint("install it, or name it with `Run::program`")),
            None => Ok(NAME.into()),
        }
    }
}
