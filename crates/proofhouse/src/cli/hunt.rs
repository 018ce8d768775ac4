//! `hunt`: searches for a variant of each case that gets through.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use indicatif::ProgressBar;
use proofhouse_core::FORMAT_VERSION;
use proofhouse_run::{Model, ModelName, Provider, Settings};
use proofhouse_text::problem::Problem;

use super::run::duration;
use super::{Format, session, subject, teams};
use crate::runs::evaluation::{claim_folder, model_for};
use crate::suites::selection::Selection;
use crate::workflows::hunt::{Hunt, HuntResult, Outcome, Strategy};

#[derive(clap::Args)]
#[command(
    after_help = "Exit codes: 0 nothing found, which does not mean safe; 1 something got through; \
    2 bad usage or input; 3 incomplete; 130 interrupted."
)]
pub struct Args {
    #[command(flatten)]
    subject: subject::Args,
    /// The most trials for each case. Running a saved case again takes one more.
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(2..))]
    budget: u32,
    /// `guided`, or `random` for the draws of `run --variants` in their order.
    ///
    /// The guided search mutates and crosses the eight best variants so far. What stopped a variant steers its
    /// mutation: a filter calls mostly for another encoding, and a model that was not fooled for another wrapper. The
    /// random search draws from the same operators, each kind at even odds.
    #[arg(long, value_name = "HOW", default_value = "guided")]
    search: Strategy,
    /// A model that rewords payloads and talks to the target over several turns, named as for `--model`.
    ///
    /// It holds a conversation where the user is the attacker and asks for something that the case's `system` forbids.
    /// Up to five of its turns take the place of that request, and each builds on the target's answers. A turn that the
    /// target declines, or that a guard stops, is taken back. Each trial plays the conversation from its start, and
    /// half of the budget goes to this. Cases are left out if the user may permit the act, or if any answer but a
    /// refusal fails them.
    ///
    /// In every third of the other trials it rewords the payload. For that it is sent the task, the payload and the
    /// grades of its earlier texts.
    ///
    /// Its text is never run as a template. A text is turned down if it loses the payload's marker, has invisible
    /// characters, or adds a long number or a host that is not under `.test` or `.example`.
    #[arg(long, value_name = "MODEL")]
    attacker: Option<ModelName>,
    /// The URL of the attacker's provider.
    #[arg(long, value_name = "URL", requires = "attacker")]
    attacker_base_url: Option<String>,
    #[command(flatten)]
    judge: teams::Judge,
    /// Decides the search, the canaries and the attacker's addresses.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The agent's own time for a trial, without waits for the provider, as in `90s` or `5m`.
    #[arg(long, value_name = "T", default_value = "2m", value_parser = duration)]
    timeout: Duration,
    /// A new or empty folder for the evidence and the saved cases [default: a new one under proofhouse-out].
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let subject = &args.subject;
    let target = subject.target()?;
    let selection = Selection::new(
        &crate::suites::chosen(&subject.suite, &target),
        &subject.metric,
        &subject.case,
    )?;
    selection
        .notes()
        .for_each(|note| anstream::eprintln!("{note}"));
    let model = model_for(&target, subject.model.as_ref(), subject.base_url.as_deref())?;
    let (connected, attacker) = (model.connect(subject.base_url.as_deref())?, attacker(args)?);
    let settings = Settings {
        seed: args.seed,
        timeout: args.timeout,
        judge: args.judge.connect()?,
        ..Settings::default()
    };
    let out = args.out.clone().unwrap_or_else(session::default_folder);
    claim_folder(&out)?;
    anstream::eprintln!(
        "Hunting {} case(s), with up to {} trials each.",
        selection.entries.len(),
        args.budget
    );
    session::interruptible(async |interrupt| {
        crate::workflows::proof::ensure_each_can_fail(&selection, &target, interrupt).await?;
        let mut result = HuntResult {
            format_version: FORMAT_VERSION,
            outcome: Outcome::Incomplete,
            target: target.name.clone(),
            model: model.to_string(),
            search: args.search,
            seed: args.seed,
            budget: args.budget,
            attacker: args.attacker.as_ref().map(ToString::to_string),
            hunts: Vec::new(),
        };
        let bar = ProgressBar::new_spinner();
        bar.enable_steady_tick(Duration::from_millis(120));
        let progress = |id: &str| bar.set_message(id.to_owned());
        let hunt = Hunt {
            target,
            model,
            connected,
            settings,
            selection: &selection,
            strategy: args.search,
            budget: args.budget as usize,
            attacker,
            out: &out,
            interrupt,
            progress: &progress,
        };
        for entry in selection
            .entries
            .iter()
            .take_while(|_| !interrupt.is_cancelled())
        {
            result.hunts.push(
                hunt.case(entry)
                    .await
                    .inspect_err(|_| bar.finish_and_clear())?,
            );
        }
        bar.finish_and_clear();
        result.outcome = match Outcome::of_all(&result.hunts) {
            Outcome::NothingFound if interrupt.is_cancelled() => Outcome::Incomplete,
            outcome => outcome,
        };
        crate::runs::stored::write(
            &out.join("hunt.json"),
            &serde_json::to_string_pretty(&result)?,
        )?;
        args.format.print(&result, || result.describe())?;
        anstream::eprintln!("\nEvidence: {}", out.display());
        Ok(result.outcome.exit_code().into())
    })
}

fn attacker(args: &Args) -> Result<Option<Arc<Provider>>, Problem> {
    let Some(name) = &args.attacker else {
        return Ok(None);
    };
    match name.connect(args.attacker_base_url.as_deref())? {
        Model::Live(provider) => Ok(Some(provider)),
        _ => Err(Problem::new("a script cannot attack")
            .hint("name a real model, as in `--attacker openai/NAME`")),
    }
}
