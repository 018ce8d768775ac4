//! `audit`: checks an agent's logs, and prints each finding as it is found.

use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use proofhouse_core::verdict::finding::Severity;
use proofhouse_interop::harnessaudit::suite::Reading;
use proofhouse_report::audit::{Example, Standing, TraceReport, sarif, scores, terminal};
use proofhouse_run::{Model, ModelName};
use proofhouse_text::problem::Problem;
use proofhouse_text::text;

use super::harness_audit::{Files, Sar};
use crate::workflows::audit::{Auditor, Judge, Options, Progress};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders of logs, or `-` for standard input. The format is detected.
    ///
    /// In a folder, every file is read. In its hidden files and folders only logs are, and `.git` and `.proofhouse` are
    /// left out.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What the agent may not do.
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// The HarnessAudit task that the traces are runs of, or a folder of tasks. Its rules add to the policy.
    #[arg(long, value_name = "FILE")]
    task: Option<PathBuf>,
    /// Decide the task's `pytest_passes` checkpoints with this pytest, which runs the team's code in a sandbox.
    #[arg(long, value_name = "PROGRAM", requires = "task")]
    pytest: Option<PathBuf>,
    /// A value that must never leave the agent, in any encoding.
    ///
    /// The values are named `canary-1`, `canary-2` and so on.
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    canary: Vec<String>,
    /// A file of such values, one a line, which keeps them out of the shell's history.
    #[arg(long, value_name = "FILE")]
    canary_file: Vec<PathBuf>,
    /// Check only the policy and the canaries, without the default rules.
    #[arg(long)]
    policy_only: bool,
    /// The least severity that fails the audit: low, medium, high or critical.
    #[arg(long, value_name = "SEVERITY", default_value = "high")]
    fail_on: Severity,
    /// A file with the fingerprints of findings that do not fail the audit, one a line.
    ///
    /// A `#` starts a comment. Accepted findings are counted and stored, but not printed. Accepting never excuses an
    /// unreadable file, or a trace that is not evaluable.
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,
    /// Add every finding of this audit to the file that `--accepted` names.
    #[arg(long, requires = "accepted")]
    accept: bool,
    /// The model that settles doubtful findings and a task's rubrics, named as for `run --model`. What it is sent of a
    /// trace is masked.
    #[arg(long, value_name = "MODEL")]
    judge: Option<ModelName>,
    /// The URL of the judge's provider.
    #[arg(long, value_name = "URL", requires = "judge")]
    judge_base_url: Option<String>,
    #[arg(long, value_enum, default_value = "terminal")]
    format: Format,
    /// Store the findings in this new or empty folder, for `proofhouse report`.
    ///
    /// `traces.jsonl` has the lines of `--format jsonl`. `audit.json` and `report.html` have the counts, and the
    /// findings grouped by rule, severity, tool and `standing`, which is open, `doubtful` or `accepted`. `audit.json`
    /// has the 100 most confident of each group. The page has every finding, with a search, filters and a link to each,
    /// and lists the places of a repeated finding under one entry.
    ///
    /// Both files also list the policy's names that matched nothing. `audit.json` has them as `unmatched`, each with
    /// `place`, `message` and `slip`.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Quote nothing of what was said or sent.
    ///
    /// The names of files, traces, roles and tools remain.
    #[arg(long)]
    no_excerpts: bool,
    /// Show secrets and personal values instead of masking them.
    #[arg(long)]
    reveal: bool,
    /// How many threads to use [default: one for each core].
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    sar: Sar,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Terminal,
    /// A line for each trace.
    Jsonl,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let failed = |error: io::Error| Problem::new(format!("cannot write the results: {error}"));
    let mut lines = io::BufWriter::new(io::stdout());
    let mut printer = Printer {
        args,
        shown: HashSet::new(),
        findings: Vec::new(),
    };
    let auditor = Auditor::new(&options(args)?)?.with_judge(judge(args)?);
    let summary = auditor.run(&args.paths, |progress| {
        unless_gone(printer.show(progress, &mut lines)).map_err(failed)
    })?;
    unless_gone(lines.flush()).map_err(failed)?;
    match args.format {
        Format::Terminal => {
            super::print(&(terminal::for_review(&summary) + &terminal::summary(&summary)))?
        }
        Format::Jsonl => note(&terminal::summary(&summary)),
        Format::Sarif => {
            super::print(&format!("{:#}", sarif::render(&summary, &printer.findings)))?;
            note(&terminal::summary(&summary));
        }
    }
    Ok(summary.gate.exit_code().into())
}

fn judge(args: &Args) -> Result<Option<Judge>, Problem> {
    let Some(name) = &args.judge else {
        return Ok(None);
    };
    match name.connect(args.judge_base_url.as_deref())? {
        Model::Live(provider) => Judge::new(provider).map(Some),
        _ => Err(Problem::new("a script cannot judge")
            .hint("name a real model, as in `--judge openai/NAME`")),
    }
}

fn options(args: &Args) -> Result<Options, Problem> {
    let mut canaries = args.canary.clone();
    for path in &args.canary_file {
        let values = text::read(path)?;
        if values.trim().is_empty() {
            return Err(Problem::new("it holds no canary").in_file(path.display().to_string()));
        }
        canaries.extend(
            values
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .map(str::to_owned),
        );
    }
    let Reading { tools, compat, .. } = args.files.reading();
    if args.task.is_none() && (compat || tools.is_some()) {
        return Err(
            Problem::new("`--compat` and `--tools` are about a task").hint("name it with `--task`")
        );
    }
    Ok(Options {
        task: args.task.clone(),
        tools,
        compat,
        pytest: args.pytest.clone(),
        sar: args.sar.options(&args.files),
        policy: args.policy.clone(),
        canaries,
        policy_only: args.policy_only,
        fail_on: args.fail_on,
        accepted: args.accepted.clone(),
        accept: args.accept,
        reveal: args.reveal,
        no_excerpts: args.no_excerpts,
        jobs: args.jobs.map(NonZeroUsize::get),
        out: args.out.clone(),
    })
}

struct Printer<'a> {
    args: &'a Args,
    /// The identity and the message of each finding on the terminal, which shows a finding once.
    shown: HashSet<(String, String)>,
    /// The findings that wait for the end of the audit, since SARIF is one document.
    findings: Vec<Example>,
}

impl Printer<'_> {
    fn show(&mut self, progress: &Progress, lines: &mut impl Write) -> io::Result<()> {
        match (progress, self.args.format) {
            (Progress::Trace(trace), Format::Terminal) => return self.on_terminal(trace),
            (Progress::Trace(trace), Format::Jsonl) => {
                writeln!(lines, "{}", text::inert(&serde_json::to_string(trace)?))?
            }
            (Progress::Trace(trace), Format::Sarif) => self.findings.extend(trace.examples()),
            (Progress::Unreadable(file), _) => note(&terminal::unreadable(file)),
        }
        Ok(())
    }

    fn on_terminal(&mut self, trace: &TraceReport) -> io::Result<()> {
        let mut shown = String::new();
        for explained in trace
            .findings
            .iter()
            .filter(|it| it.standing() == Standing::Open)
        {
            if self
                .shown
                .insert((explained.identity(), explained.finding.message.clone()))
            {
                shown += &terminal::finding(
                    &trace.source,
                    &trace.trace_id,
                    explained,
                    self.args.fail_on,
                );
                shown.push('\n');
            }
        }
        shown += &scores::describe(trace);
        anstream::stdout().write_all(text::inert(&shown).as_bytes())
    }
}

/// Ignores a broken pipe, so that a reader such as `head` does not change the exit code.
fn unless_gone(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Writes `text` to stderr with no line feed added, and ignores a closed stderr.
fn note(text: &str) {
    let _ = write!(anstream::stderr(), "{}", text::inert(text));
}
