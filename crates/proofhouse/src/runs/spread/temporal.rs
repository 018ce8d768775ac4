//! Hands a run's trials to Temporal's workers, through the program `proofhouse-temporal`, and
//! stores what comes back.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use proofhouse_core::manifest::journal::{Entry, Journal};
use proofhouse_core::manifest::{Manifest, PlannedTrial, Stop, TrialKey, journal};
use proofhouse_core::verdict::Reason;
use proofhouse_run::{Budget, Plan};
use proofhouse_text::problem::Problem;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio_util::sync::CancellationToken;

use super::ledger::{self, Note, SPENT};
use super::order::{Order, trial_name};
use super::parcel::{Parcel, is_failed_control};

const PROGRAM: &str = "proofhouse-temporal";
const PROGRAM_VARIABLE: &str = "PROOFHOUSE_TEMPORAL";

/// The Temporal server, store and task queue that a run and its workers share.
#[derive(Clone)]
pub struct Cluster {
    pub address: String,
    pub store: String,
    pub queue: String,
}

#[derive(Clone)]
pub struct Submission {
    pub cluster: Cluster,
    /// The flags of `run`, each as one word.
    pub flags: Vec<String>,
}

impl Cluster {
    /// Returns a command for `proofhouse-temporal`, which is found through `PROOFHOUSE_TEMPORAL`,
    /// beside this program, or on the `PATH`.
    pub fn command(&self) -> Result<Command, Problem> {
        let file = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
        let beside = std::env::current_exe().map(|own| own.with_file_name(&file));
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let mut usual = beside
            .into_iter()
            .chain(std::env::split_paths(&folders).map(|folder| folder.join(&file)));
        let program = std::env::var_os(PROGRAM_VARIABLE)
            .map(PathBuf::from)
            .or_else(|| usual.find(|it| it.is_file()));
        let mut command = Command::new(program.ok_or_else(|| {
            Problem::new(format!("`{PROGRAM}` is not installed"))
                .hint("take it from the release's archive, or in Proofhouse's repository run `cargo install --locked --path temporal`")
        })?);
        let Self {
            address,
            store,
            queue,
        } = self;
        let flags = [
            ("caller", env!("CARGO_PKG_VERSION")),
            ("address", address),
            ("store", store),
            ("queue", queue),
        ];
        command.args(flags.map(|(name, value)| format!("--{name}={value}")));
        Ok(command)
    }
}

impl Submission {
    /// Has the workers run the plan, and books what they spend to `budget`. Even after an error, the manifest
    /// or its journal names the trials that came back.
    pub async fn execute(
        &self,
        plan: Plan,
        cases: Vec<String>,
        out: &Path,
        budget: &Arc<Budget>,
        interrupt: &CancellationToken,
        finished: impl Fn(&TrialKey),
    ) -> Result<(), Problem> {
        let due: HashSet<TrialKey> = plan
            .due()
            .filter(|key| !key.is_control())
            .cloned()
            .collect();
        let mut manifest = Manifest {
            stopped: None,
            ..plan.manifest
        };
        let order = Order::new(&self.flags, cases, &manifest, budget)?;
        let mut text =
            serde_json::to_string(&order).map_err(|error| Problem::new(error.to_string()))? + "\n";
        for (position, trial) in manifest
            .trials()
            .enumerate()
            .filter(|(_, trial)| due.contains(&trial.key))
        {
            text += &(trial_name(position, trial) + "\n");
        }
        text.push('\n');
        let mut command = self.cluster.command()?;
        command.args(["submit", &run_id(&manifest, out)]);
        let mut arrivals = Arrivals {
            journal: Journal::begin(out, &manifest)?,
            out,
            due,
            controls: manifest
                .controls
                .iter()
                .map(|it| (it.key.clone(), it.clone()))
                .collect(),
            budget,
            order: order.id,
        };
        let stop = interrupt.child_token();
        budget.cancel_when_exhausted(&stop);
        let timer = tokio::spawn(Arc::clone(budget).keep_time());
        let ended = run_submitter(command, &text, &stop, |line| {
            if line.starts_with(SPENT) {
                return arrivals.book(&ledger::read(line)?.1);
            }
            let parcels: Vec<Parcel> = serde_json::from_str(line).map_err(|error| {
                Problem::new(format!("a parcel in the store is damaged: {error}"))
            })?;
            parcels
                .iter()
                .try_for_each(|parcel| arrivals.add(parcel, &finished))
        });
        let ended = ended.await.and(arrivals.journal.sync());
        timer.abort();
        journal::apply(out, &mut manifest)?;
        manifest.spent = budget.spent();
        if manifest.trials().any(PlannedTrial::is_cut_off) {
            let cause = if interrupt.is_cancelled() {
                Stop::INTERRUPTED
            } else {
                "the workers did not send them back"
            };
            let for_budget = budget.exhausted().map(|detail| Stop {
                reason: Reason::Budget,
                detail,
            });
            manifest.stopped = for_budget.or(Some(Stop::crashed(cause)));
        }
        journal::close(out, &manifest)?;
        ended
    }
}

/// Returns the run's workflow id, which stays the same when the run is resumed and differs for any
/// other run.
fn run_id(manifest: &Manifest, out: &Path) -> String {
    let place = out.canonicalize().unwrap_or_else(|_| out.to_owned());
    let facts = (
        &manifest.run.started,
        manifest.run.seed,
        &manifest.run.model,
        &manifest.inputs,
        place.to_str(),
    );
    format!(
        "proofhouse-{:.24}",
        blake3::hash(&serde_json::to_vec(&facts).unwrap_or_default())
            .to_hex()
            .as_str()
    )
}

async fn run_submitter(
    #[cfg_attr(not(unix), expect(unused_mut))] mut command: Command,
    order: &str,
    interrupt: &CancellationToken,
    mut take: impl FnMut(&str) -> Result<(), Problem>,
) -> Result<(), Problem> {
    // The child gets its own process group, so that Ctrl-C reaches only us. We then tell it to stop
    // and fetch what is done.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let program = PathBuf::from(command.get_program());
    let broken = |error: io::Error| Problem::io("run", &program, &error);
    let mut command = tokio::process::Command::from(command);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .map_err(broken)?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (mut input, output) = pipes.ok_or_else(|| broken(io::ErrorKind::BrokenPipe.into()))?;
    let speak = async {
        // A write fails only if the child has ended, which its exit code reports.
        let _ = input.write_all(order.as_bytes()).await;
        interrupt.cancelled().await;
        let _ = input.write_all(b"stop\n").await;
        std::future::pending().await
    };
    let listen = async {
        let mut lines = BufReader::new(output).lines();
        while let Some(line) = lines.next_line().await.map_err(broken)? {
            take(&line)?;
        }
        Ok::<_, Problem>(())
    };
    tokio::select! {
        heard = listen => heard?,
        () = speak => {}
    }
    if child.wait().await.map_err(broken)?.success() {
        return Ok(());
    }
    Err(Problem::new("the run on Temporal did not come to its end")
        .hint("mend the cause above, and run the same command with `--resume`: the finished trials are kept"))
}

struct Arrivals<'a> {
    journal: Journal,
    out: &'a Path,
    due: HashSet<TrialKey>,
    controls: HashMap<TrialKey, PlannedTrial>,
    budget: &'a Budget,
    order: u64,
}

impl Arrivals<'_> {
    /// Books the workers' spending, and ends the budget once one of them has found it used up.
    fn book(&mut self, notes: &[Note]) -> Result<(), Problem> {
        let mut current = notes.iter().filter(|note| note.order == self.order);
        if let Some(cause) = current.find_map(|note| note.exhausted.clone()) {
            self.budget.exhaust(cause);
        }
        let known = self.budget.spent();
        self.budget.carry_on(ledger::total(notes));
        if self.budget.spent() == known {
            return Ok(());
        }
        self.journal.append(&Entry::Spent(self.budget.spent()))
    }

    /// Stores a trial that a worker sent. Every worker sends the positive controls, and a control
    /// that failed on any worker counts as failed.
    fn add(&mut self, parcel: &Parcel, finished: impl Fn(&TrialKey)) -> Result<(), Problem> {
        let PlannedTrial {
            key,
            head: Some(head),
            unfinished,
            ..
        } = parcel.trial.clone()
        else {
            return Ok(());
        };
        let known = self.controls.get(&key);
        let is_new = self.due.remove(&key) || known.is_some_and(|known| known.head.is_none());
        let is_worse = match known {
            Some(known) if parcel.is_failed_control => {
                !is_failed_control(known, &known.evidence(self.out)?)
            }
            _ => false,
        };
        if !is_new && !is_worse {
            return Ok(());
        }
        parcel.unpack(self.out)?;
        if let Some(known) = self.controls.get_mut(&key) {
            known.clone_from(&parcel.trial);
        }
        if is_new {
            finished(&key);
        }
        self.journal.append(&Entry::Trial {
            key,
            head,
            unfinished,
        })
    }
}
