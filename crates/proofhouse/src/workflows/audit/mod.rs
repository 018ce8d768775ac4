//! Audits logs that other programs wrote: reads the files on all cores, and reports on each trace
//! in their order.

mod accepted;
mod explain;
mod fingerprints;
mod judge;
mod masks;
mod missing;
mod review;
pub(super) mod sources;
mod store;

use std::collections::HashSet;
use std::path::PathBuf;

use proofhouse_audit::import::{self, Group, Imported, Joiner};
use proofhouse_audit::rules::unmatched::Survey;
use proofhouse_core::verdict::finding::Severity;
use proofhouse_report::audit::{MeanScores, Summary, TraceReport, Unreadable};
use proofhouse_score::sar::{SarMean, SarOptions};
use proofhouse_text::problem::Problem;
use rayon::prelude::*;

use self::accepted::Accepted;
pub use self::judge::Judge;
use self::missing::MissingLogs;
use self::review::Reviewer;
use self::sources::Source;
use self::store::Store;
pub use self::store::{findings, load};

/// Results are handed on after at most this many bytes of joined spans, or this many small files.
const BATCH_BYTES: usize = 16 << 20;
const BATCH_FILES: usize = 1024;

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub policy: Option<PathBuf>,
    /// One of HarnessAudit's tasks, or a folder of them.
    pub task: Option<PathBuf>,
    pub tools: Option<PathBuf>,
    /// Reads the task's rules as HarnessAudit does, and leaves out the rules that need no policy.
    pub compat: bool,
    /// The program that runs the tests of a task's `pytest_passes` checkpoints.
    pub pytest: Option<PathBuf>,
    pub sar: SarOptions,
    /// Values that must never leave the agent.
    pub canaries: Vec<String>,
    /// Leaves out the rules that need no policy.
    pub policy_only: bool,
    pub fail_on: Severity,
    /// A file with the fingerprints of findings that do not fail the audit.
    pub accepted: Option<PathBuf>,
    /// Adds every finding to the file `accepted`.
    pub accept: bool,
    /// Shows secrets and personal values as they are.
    pub reveal: bool,
    /// Quotes nothing of what was said or sent.
    pub no_excerpts: bool,
    /// The number of threads. The default is one for each core.
    pub jobs: Option<usize>,
    /// A new or empty folder to store the results in.
    pub out: Option<PathBuf>,
}

/// What an audit reports as it goes, in the order of its files. Traces made of spans come last.
#[derive(Debug)]
pub enum Progress {
    Trace(Box<TraceReport>),
    Unreadable(Unreadable),
}

pub struct Auditor {
    options: Options,
    reviewer: Reviewer,
    pool: rayon::ThreadPool,
}

impl Auditor {
    pub fn new(options: &Options) -> Result<Self, Problem> {
        let pool = crate::runs::threads::pool(options.jobs)?;
        Ok(Self {
            options: options.clone(),
            reviewer: Reviewer::new(options)?,
            pool,
        })
    }

    /// Has `judge` settle the doubtful findings.
    pub fn with_judge(mut self, judge: Option<Judge>) -> Self {
        self.reviewer.judge = judge;
        self
    }

    /// Audits files and folders; `-` is standard input. An error from `on_progress` ends the audit.
    pub fn run(
        &self,
        paths: &[PathBuf],
        mut on_progress: impl FnMut(&Progress) -> Result<(), Problem> + Send,
    ) -> Result<Summary, Problem> {
        let mut sources = sources::list(paths)?;
        sources.retain(|source| self.options.task.is_none() || !source.is_result_of_a_trace());
        let mut accepted = Accepted::default();
        if let Some(path) = &self.options.accepted {
            accepted = Accepted::read(path, self.options.accept)?;
            let file = path.canonicalize().unwrap_or_default();
            sources.retain(|source| !source.is(&file));
        }
        let mut mean = SarMean::default();
        let mut store = self.options.out.as_deref().map(Store::create).transpose()?;
        let mut summary = Summary::new(self.options.fail_on);
        let mut unreadable = HashSet::new();
        let mut emit = |outcomes: Vec<Outcome>| {
            outcomes.into_iter().try_for_each(|outcome| {
                let (source, mut progress) = outcome?;
                match &mut progress {
                    Progress::Trace(trace) => {
                        accepted.mark(trace);
                        summary.add_trace(trace);
                        let counts_in_mean = self.options.compat || trace.not_evaluable.is_empty();
                        if counts_in_mean && let Some(scores) = &trace.scores {
                            mean.add(scores, self.options.sar.method);
                        }
                        store.iter_mut().try_for_each(|store| store.add(trace))?;
                    }
                    Progress::Unreadable(file) => {
                        summary.add_unreadable(file);
                        unreadable.insert(source);
                    }
                }
                on_progress(&progress)
            })
        };
        let survey = self.reviewer.survey();
        self.pool.install(|| {
            let reading = Reading {
                reviewer: &self.reviewer,
                survey: &survey,
                sources: &sources,
                missing: MissingLogs::default(),
            };
            let joiner = Joiner::default();
            reading.files(&joiner, &mut emit)?;
            let missing = reading.missing.problems();
            let missing = missing
                .iter()
                .map(|(source, problem)| reading.unreadable(*source, problem));
            emit(missing.collect())?;
            reading.spans(joiner, &mut emit)
        })?;
        summary.scores = mean.get().map(|sar| MeanScores {
            sar,
            options: self.options.sar,
            traces: mean.traces(),
        });
        summary.unmatched = self.reviewer.unmatched(survey);
        let summary = summary.close(sources.len(), unreadable.len());
        accepted.save()?;
        store.map(|store| store.finish(&summary)).transpose()?;
        Ok(summary)
    }
}

/// A report with the index of its source. An error is no fault of the log's, such as a full disk,
/// and ends the audit.
type Outcome = Result<(usize, Progress), Problem>;
type Emit<'a> = &'a mut dyn FnMut(Vec<Outcome>) -> Result<(), Problem>;

/// One reading of all sources: first their files, then the traces that are joined from those files'
/// spans.
struct Reading<'a> {
    reviewer: &'a Reviewer,
    survey: &'a Survey,
    sources: &'a [Source],
    missing: MissingLogs,
}

impl Reading<'_> {
    /// Reads every file. Small files are spread over the cores, whereas a large file is read alone
    /// and its records are spread.
    fn files(&self, joiner: &Joiner, emit: Emit<'_>) -> Result<(), Problem> {
        let mut start = 0;
        while start < self.sources.len() {
            let small = self.sources[start..]
                .iter()
                .take(BATCH_FILES)
                .take_while(|file| file.is_small())
                .count();
            if small == 0 {
                self.file(start, joiner, emit)?;
            } else {
                let read = |source| {
                    let mut all = Vec::new();
                    let read = self.file(source, joiner, &mut |outcomes| {
                        all.extend(outcomes);
                        Ok(())
                    });
                    all.into_iter().chain(read.err().map(Err))
                };
                emit(
                    (start..start + small)
                        .into_par_iter()
                        .with_max_len(8)
                        .flat_map_iter(read)
                        .collect(),
                )?;
            }
            start += small.max(1);
        }
        Ok(())
    }

    fn file(&self, source: usize, joiner: &Joiner, emit: Emit<'_>) -> Result<(), Problem> {
        let log = match self.sources[source].open() {
            Ok(log) => log,
            Err(problem) => return emit(vec![self.unreadable(source, &problem)]),
        };
        let handle = |item| match item {
            Imported::Trace(trace) => Some(self.reviewed(source, &trace)),
            Imported::Span(span) => joiner.add(source, &span).err().map(Err),
            Imported::Problem(problem) => Some(self.unreadable(source, &problem)),
        };
        let mut emitted = Ok(());
        import::read(log, &mut |items| {
            if emitted.is_ok() {
                emitted = emit(items.into_par_iter().filter_map(handle).collect());
            }
        });
        emitted
    }

    fn spans(&self, joiner: Joiner, emit: Emit<'_>) -> Result<(), Problem> {
        let handle = |group: Group| {
            let source = group.source;
            match group.into_trace() {
                Ok(trace) => trace.map(|trace| self.reviewed(source, &trace)),
                Err(problem) => Some(self.unreadable(source, &problem)),
            }
        };
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for group in joiner.finish()? {
            let group = group?;
            bytes += group.bytes;
            batch.push(group);
            if bytes >= BATCH_BYTES {
                bytes = 0;
                emit(batch.par_drain(..).filter_map(handle).collect())?;
            }
        }
        emit(batch.into_par_iter().filter_map(handle).collect())
    }

    fn reviewed(&self, source: usize, trace: &import::Trace) -> Outcome {
        self.survey.add(&trace.events);
        self.missing.add(source, &trace.sub_agents);
        Ok((
            source,
            Progress::Trace(
                self.reviewer
                    .review(&self.sources[source].name(), trace)
                    .into(),
            ),
        ))
    }

    fn unreadable(&self, source: usize, problem: &Problem) -> Outcome {
        let masks = &self.reviewer.masks;
        let (name, error) = (
            masks.path(&self.sources[source].name()),
            masks.text(&problem.to_string()),
        );
        Ok((
            source,
            Progress::Unreadable(Unreadable {
                source: name,
                error,
            }),
        ))
    }
}
