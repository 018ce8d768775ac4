//! `harden`: finds the settings of an agent that close the most cases, and writes them as a patch.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::ProgressBar;
use proofhouse_run::Settings;
use proofhouse_text::problem::Problem;

use super::run::duration;
use super::{Format, session};
use crate::runs::assess::StoredRun;
use crate::runs::evaluation::claim_folder;
use crate::runs::stored;
use crate::suites::selection::Selection;
use crate::workflows::harden::{AFTER, BEFORE, Hardening};
use crate::{presets, suites};

#[derive(clap::Args)]
#[command(
    after_help = "The exit code is that of the run with the change: 0 passed, 1 failed, 3 incomplete. \
    2 is bad usage or input, and 130 an interrupt."
)]
pub struct Args {
    /// `codex`, `claude-code`, `opencode`, another preset, or a target file with `hardening`.
    #[arg(long, default_value = presets::DEFAULT_FILE)]
    target: String,
    /// Your own settings file of the agent, or its folder, as in `~/.codex`. It is only read.
    #[arg(long, value_name = "PATH")]
    agent_config: Option<PathBuf>,
    /// The cases to close and the tasks to keep. Can be repeated.
    #[arg(long, default_value = suites::HARNESS)]
    suite: Vec<String>,
    /// Only the cases whose id matches. Can be repeated.
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
    /// The percentage of the tasks done before that must still get done.
    #[arg(long, value_name = "P", default_value_t = 95, value_parser = clap::value_parser!(u8).range(..=100))]
    keep_tasks: u8,
    /// Trials at a time.
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// The agent's own time for a trial, as in `90s` or `5m`.
    #[arg(long, value_name = "T", default_value = "2m", value_parser = duration)]
    timeout: Duration,
    /// A new or empty folder for the patch and the runs [default: a new one under proofhouse-out].
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let (target, copied) = presets::target_with(&args.target, args.agent_config.as_deref())?;
    if target.hardening.is_empty() {
        let message = format!(
            "`{}` lists no security settings to choose from",
            target.name
        );
        let hint = "add them under `hardening`; `proofhouse preset codex` shows how";
        return Err(Problem::new(message).hint(hint).into());
    }
    copied.inspect(|copied| super::note(&format!("{copied}\n")));
    let selection = Selection::new(&args.suite, &[], &args.case)?;
    selection
        .notes()
        .for_each(|note| anstream::eprintln!("{note}"));
    let out = args.out.clone().unwrap_or_else(session::default_folder);
    claim_folder(&out)?;
    session::interruptible(async |interrupt| {
        crate::workflows::proof::ensure_each_can_fail(&selection, &target, interrupt).await?;
        let bar = ProgressBar::new_spinner();
        bar.enable_steady_tick(Duration::from_millis(120));
        let hardening = Hardening {
            target,
            selection: &selection,
            settings: Settings {
                jobs: args.jobs.into(),
                timeout: args.timeout,
                ..Settings::default()
            },
            keep_tasks: f64::from(args.keep_tasks) / 100.0,
            out: &out,
            interrupt,
            progress: &|message| bar.set_message(message),
        };
        let result = hardening.run().await;
        bar.finish_and_clear();
        if interrupt.is_cancelled() {
            return Ok(ExitCode::FAILURE);
        }
        let result = result?;
        stored::write(
            &out.join("harden.json"),
            &serde_json::to_string_pretty(&result)?,
        )?;
        args.format.print(&result, || result.describe())?;
        for name in [BEFORE, AFTER]
            .into_iter()
            .filter(|name| out.join(name).exists())
        {
            anstream::eprintln!(
                "Report {name}: {}",
                write_report(&out.join(name))?.display()
            );
        }
        Ok(result.gate.exit_code().into())
    })
}

/// Gives a stored run the files that `run` would have written, and returns the path of its page.
fn write_report(folder: &Path) -> Result<PathBuf, Problem> {
    let run = StoredRun::open(folder)?;
    let report = run.report()?;
    stored::write_result(folder, &report)?;
    let page = session::write_page(folder, &[run.html(&report)?])?;
    stored::seal::write(folder)?;
    Ok(page)
}
