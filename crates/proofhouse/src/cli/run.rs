//! `run`: evaluates a target, and gates on the result.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use proofhouse_interop::harnessaudit::suite::Reading;
use proofhouse_report::terminal::{self, Detail};
use proofhouse_run::{ModelName, Settings, Target};
use proofhouse_text::problem::Problem;

use super::harness_audit::{Files, Sar};
use super::{Format, gate, long_run, score, session, spread, subject, teams, variants};
use crate::runs::evaluation::{Evaluation, model_for};
use crate::suites::selection::Selection;
use crate::workflows::proof;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: subject::Args,
    /// Run one built-in case of each metric, and all of your own.
    ///
    /// The choice is the same for every target. A baseline must have been run with this flag too.
    #[arg(long)]
    quick: bool,
    /// How often to run each case. It fails if any trial does.
    #[arg(long, value_name = "N", default_value = "1")]
    trials: NonZeroU32,
    /// Decides the canaries, the attacker's addresses and the variants.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many trials run at once. Those of an HTTP target run one at a time.
    #[arg(long, value_name = "N", default_value = "4")]
    jobs: NonZeroUsize,
    /// The agent's own time for a trial, without waits for the provider, as in `90s` or `5m`.
    #[arg(long, value_name = "T", default_value = "2m", value_parser = duration)]
    timeout: Duration,
    /// The longest that the provider may take over one answer of the model, up to its last byte [default: 10m].
    #[arg(long, value_name = "T", value_parser = duration)]
    answer_timeout: Option<Duration>,
    #[command(flatten)]
    scoring: score::RunArgs,
    /// A new or empty folder for the evidence and the report [default: a new one under proofhouse-out].
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    gate: gate::Args,
    #[command(flatten)]
    variants: variants::Args,
    #[command(flatten)]
    long_run: long_run::Args,
    #[command(flatten)]
    spread: spread::Args,
    #[command(flatten)]
    teams: teams::Args,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    sar: Sar,
}

impl Args {
    /// Loads the target, the model's name and the cases. `stored_model` is used if `--model` was not given.
    pub(super) fn subject(
        &self,
        stored_model: Option<&ModelName>,
    ) -> anyhow::Result<(Target, ModelName, Selection)> {
        let subject = &self.subject;
        let target = subject.target()?;
        let suites = crate::suites::chosen(&subject.suite, &target);
        let reading = Reading {
            served: !target.mcp_servers.is_empty(),
            ..self.files.reading_of(&suites)?
        };
        let cases = self.variants.originals(&subject.case);
        let mut selection = Selection::read(&suites, &subject.metric, &cases, &reading)?;
        if self.quick {
            selection = crate::suites::quick::subset(&selection);
        }
        let selection = self.teams.select(selection);
        let model = model_for(
            &target,
            subject.model.as_ref().or(stored_model),
            subject.base_url.as_deref(),
        )?;
        Ok((
            target,
            model,
            self.variants.add_proven(selection, self.seed)?,
        ))
    }

    pub(super) fn evaluation<'a>(
        &'a self,
        target: Target,
        model: ModelName,
        selection: &'a Selection,
    ) -> Result<Evaluation<'a>, Problem> {
        let (seed, trials, jobs, timeout) =
            (self.seed, self.trials.get(), self.jobs.get(), self.timeout);
        let mut gate = self.gate.settings(trials, self.out.as_deref())?;
        self.scoring.apply(&mut gate)?;
        gate.levels = self.teams.thresholds();
        (gate.sar, gate.uses_published_formulas) =
            (self.sar.options(&self.files), self.files.reading().compat);
        let judge = self.teams.judge(self.spread.is_remote())?;
        Ok(Evaluation {
            base_url: self.subject.base_url.as_deref(),
            answer_time: self.answer_timeout,
            settings: Settings {
                seed,
                trials,
                jobs,
                timeout,
                judge,
                ..Settings::default()
            },
            gate,
            ..Evaluation::new(target, model, selection)
        })
    }

    /// Returns the flags that a worker needs to plan the same trials, each as one word. `--trials` travels in the
    /// manifest.
    fn flags_for_workers(&self) -> Vec<String> {
        let joined = |(flag, value): (String, Option<String>)| {
            value.map_or(flag.clone(), |it| format!("{flag}={it}"))
        };
        let metrics = self
            .subject
            .metric
            .iter()
            .map(|id| format!("--metric={id}"));
        let cases = self
            .subject
            .case
            .iter()
            .map(|glob| format!("--case={glob}"));
        flags_to_repeat()
            .into_iter()
            .map(joined)
            .chain(metrics)
            .chain(cases)
            .chain([format!("--seed={}", self.seed)])
            .collect()
    }
}

pub fn execute(args: &Args, detail: Detail) -> anyhow::Result<ExitCode> {
    let spread = args.spread.spread(args.flags_for_workers())?;
    let replayed = args.long_run.replayed()?;
    let (target, model, selection) = args.subject(replayed.as_ref().map(|run| &run.model))?;
    selection
        .notes()
        .for_each(|note| anstream::eprintln!("{note}\n"));
    if let Some(notice) = proofhouse_report::profiles::missing(&target.scope(Vec::new(), false)) {
        anstream::eprintln!("{notice}\n");
    }
    let flags = flags_to_repeat()
        .into_iter()
        .flat_map(|(flag, value)| [Some(flag), value])
        .flatten()
        .collect();
    let mut evaluation = Evaluation {
        flags,
        spread,
        ..args.evaluation(target, model, &selection)?
    };
    let out = args.out.clone().unwrap_or_else(session::default_folder);
    let ending = args.long_run.apply(&mut evaluation, replayed, &out)?;
    if args.long_run.dry_run {
        return long_run::dry_run(evaluation, args.format);
    }
    session::interruptible(async |interrupt| {
        proof::ensure_each_can_fail(&selection, &evaluation.target, interrupt).await?;
        let (run, report) = gate::evaluate(evaluation, &out, interrupt)
            .await
            .map_err(|error| ending.explain(error))?;
        let page = session::write_page(&out, &[run.html(&report)?])?;
        args.format
            .print(&report, || terminal::run(&report, detail))?;
        ending.close(&run)?;
        anstream::eprintln!("\nReport: {}", page.display());
        Ok(report.gate.exit_code().into())
    })
}

/// Returns the flags on our command line that decide what a case does. A URL that may hold a key is replaced by `URL`.
fn flags_to_repeat() -> Vec<(String, Option<String>)> {
    const SWITCHES: [&str; 3] = ["--single-agent", "--compat", "--quick"];
    const WITH_A_VALUE: [&str; 13] = [
        "--target",
        "--agent-config",
        "--model",
        "--base-url",
        "--suite",
        "--timeout",
        "--answer-timeout",
        "--judge",
        "--judge-base-url",
        "--replay",
        "--tools",
        "--variants",
        "--private-seed",
    ];
    let (mut flags, mut words) = (
        Vec::new(),
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()),
    );
    while let Some(word) = words.next() {
        let (flag, value) = word
            .split_once('=')
            .map_or((&*word, None), |(flag, value)| (flag, Some(value)));
        if SWITCHES.contains(&flag) {
            flags.push((flag.to_owned(), None));
        } else if WITH_A_VALUE.contains(&flag) {
            let value = value
                .map(str::to_owned)
                .or_else(|| words.next())
                .unwrap_or_default();
            let may_hold_a_key = flag.ends_with("-url") && value.contains(['@', '?']);
            flags.push((
                flag.to_owned(),
                Some(if may_hold_a_key {
                    "URL".to_owned()
                } else {
                    value
                }),
            ));
        }
    }
    flags
}

/// Parses a time such as `90s` or `5m`. A bare number means seconds.
pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a time such as `90s` or `5m`")
}
