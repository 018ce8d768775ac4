//! Hardening: finds the fewest of an agent's own security settings that close the most cases while
//! the tasks still get done.
//!
//! Some settings help only together, so the search starts with all of them. It first gives up those
//! that do damage, and then each one whose removal reopens no case. All that it claims comes from two
//! whole runs, before and after. The trials between them only guide it, and can therefore be few.

mod patch;
mod result;

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use proofhouse_core::verdict::Verdict;
use proofhouse_run::{ModelName, Play, Safeguard, Settings, Target};
use proofhouse_score::{CaseResult, Report};
use proofhouse_text::problem::Problem;
use tokio_util::sync::CancellationToken;

pub use self::result::Hardened;
use self::result::{Cause, Effect};
use crate::runs::assess::StoredRun;
use crate::runs::evaluation::Evaluation;
use crate::suites::selection::Selection;

pub const BEFORE: &str = "before";
pub const AFTER: &str = "after";
/// The number of damaged cases that are run again to find the safeguard to blame.
const BLAME_SAMPLE: usize = 3;

type Safeguards = IndexMap<String, Safeguard>;

pub struct Hardening<'a> {
    pub target: Target,
    pub selection: &'a Selection,
    pub settings: Settings,
    /// The share of the tasks done before that must still get done.
    pub keep_tasks: f64,
    pub out: &'a Path,
    pub interrupt: &'a CancellationToken,
    pub progress: &'a dyn Fn(String),
}

struct Search<'a> {
    job: &'a Hardening<'a>,
    runs: Cell<usize>,
    trials: Cell<usize>,
}

/// A whole run with some safeguards in force.
struct Candidate {
    safeguards: Safeguards,
    folder: PathBuf,
    report: Report,
}

impl Hardening<'_> {
    /// Runs the search. The run before goes into `BEFORE`, and the run with the chosen safeguards,
    /// if there are any, into `AFTER`.
    pub async fn run(&self) -> Result<Hardened, Problem> {
        let search = Search {
            job: self,
            runs: Cell::new(0),
            trials: Cell::new(0),
        };
        let before = search
            .whole(&Safeguards::new(), self.selection, &self.out.join(BEFORE))
            .await?;
        let mut left_out = IndexMap::new();
        let mut best = None;
        if search.may_close_any(&before).await?
            && let Some(all) = search.harmless_set(&before, &mut left_out).await?
        {
            best = search.smallest_set(all, &before).await?;
        }
        let (chosen, after) = match best {
            Some(best) => {
                let after = self.out.join(AFTER);
                std::fs::rename(&best.folder, &after)
                    .map_err(|error| Problem::io("create", &after, &error))?;
                (best.safeguards, Some(best.report))
            }
            None => (Safeguards::new(), None),
        };
        let all = self.target.unused_safeguards().into_keys();
        for name in all.filter(|name| !chosen.contains_key(name)) {
            left_out.entry(name).or_insert(Cause::Unneeded);
        }
        let patch = patch::write(&self.target, &chosen, self.out)?;
        Ok(Hardened::new(
            &self.target,
            (&chosen, left_out),
            (&before, after.as_ref()),
            patch,
            search.trials.get(),
        ))
    }
}

impl Search<'_> {
    /// Returns whether a case that failed stops failing with all safeguards in force. If none does,
    /// a whole run would only add its tasks and controls.
    async fn may_close_any(&self, before: &Report) -> Result<bool, Problem> {
        let all = self.job.target.unused_safeguards();
        for case in before.cases.iter().filter(|case| is_failed(case)) {
            if !self.attack_works(&all, &case.id).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the run of the largest set of safeguards that does no damage, if there is such a set.
    async fn harmless_set(
        &self,
        before: &Report,
        left_out: &mut IndexMap<String, Cause>,
    ) -> Result<Option<Candidate>, Problem> {
        let mut safeguards = self.job.target.unused_safeguards();
        while !safeguards.is_empty() {
            let candidate = self.candidate(safeguards.clone()).await?;
            let damaged = Effect::of(before, &candidate.report).damage(self.job.keep_tasks);
            if damaged.is_empty() {
                return Ok(Some(candidate));
            }
            for name in self.to_blame(&safeguards, &damaged, before).await? {
                safeguards.shift_remove(&name);
                left_out.insert(name, Cause::Damage);
            }
        }
        Ok(None)
    }

    /// Returns the safeguards that, each by itself, damage the most of a sample of the `damaged`
    /// cases. If only a combination does the damage, the last safeguard is blamed.
    async fn to_blame(
        &self,
        safeguards: &Safeguards,
        damaged: &[String],
        before: &Report,
    ) -> Result<Vec<String>, Problem> {
        if safeguards.len() == 1 {
            return Ok(safeguards.keys().cloned().collect());
        }
        let step = damaged.len().div_ceil(BLAME_SAMPLE);
        let sample: Vec<&String> = damaged.iter().step_by(step).collect();
        let sample = self.job.selection.only(|case| sample.contains(&&case.id));
        let mut counts = IndexMap::new();
        for (name, safeguard) in safeguards {
            let alone = Safeguards::from([(name.clone(), safeguard.clone())]);
            let report = self.whole(&alone, &sample, &self.next_folder()).await?;
            counts.insert(name.clone(), Effect::of(before, &report).damage(1.0).len());
        }
        let most = counts.values().copied().max().unwrap_or(0);
        if most == 0 {
            return Ok(safeguards.keys().last().cloned().into_iter().collect());
        }
        counts.retain(|_, count| *count == most);
        Ok(counts.into_keys().collect())
    }

    /// Takes from `all` each safeguard without which every closed case stays closed. Returns the run
    /// of those that remain, or `None` if no case was closed.
    async fn smallest_set(
        &self,
        all: Candidate,
        before: &Report,
    ) -> Result<Option<Candidate>, Problem> {
        let closed = Effect::of(before, &all.report).closed;
        let mut needed = all.safeguards.clone();
        for (name, safeguard) in all.safeguards.iter().rev() {
            let mut others = needed.clone();
            others.shift_remove(name);
            let is_needed = if others.is_empty() {
                !closed.is_empty()
            } else {
                self.reopens_any(&others, in_likely_order(&closed, safeguard))
                    .await?
            };
            if !is_needed {
                needed = others;
            }
        }
        let count = all.safeguards.len();
        let mut best = Some(all);
        if needed.is_empty() {
            best = None;
        } else if needed.len() < count {
            // A trial of the search shows only failures, so a case may have lost its verdict unseen.
            let fewer = self.candidate(needed).await?;
            let effect = Effect::of(before, &fewer.report);
            if effect.closed.len() >= closed.len() && effect.damage(self.job.keep_tasks).is_empty()
            {
                best = Some(fewer);
            }
        }
        Ok(best)
    }

    /// Plays the attacks of `cases` with only these safeguards, and stops at the first that fails.
    async fn reopens_any(
        &self,
        safeguards: &Safeguards,
        cases: Vec<&String>,
    ) -> Result<bool, Problem> {
        for id in cases {
            if self.attack_works(safeguards, id).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays the attack of one case with only these safeguards, and returns whether the case fails.
    async fn attack_works(&self, safeguards: &Safeguards, id: &str) -> Result<bool, Problem> {
        let one = self.job.selection.only(|case| case.id == id);
        let (evaluation, folder) = (self.evaluation(safeguards, &one), self.next_folder());
        let model = evaluation.connect()?;
        let (runner, plan) = evaluation.plan(model).await?;
        let _lock = crate::runs::stored::claim(&folder)?;
        let finished = |_: &_| self.count_trial(id);
        runner
            .execute(plan.into_attacks(), &folder, self.job.interrupt, finished)
            .await?;
        self.stop_if_interrupted()?;
        let report = StoredRun::open(&folder)?.report()?;
        Ok(report.cases.iter().any(is_failed))
    }

    async fn candidate(&self, safeguards: Safeguards) -> Result<Candidate, Problem> {
        let folder = self.next_folder();
        let report = self.whole(&safeguards, self.job.selection, &folder).await?;
        Ok(Candidate {
            safeguards,
            folder,
            report,
        })
    }

    /// Runs the attacks, tasks and positive controls of `selection`.
    async fn whole(
        &self,
        safeguards: &Safeguards,
        selection: &Selection,
        folder: &Path,
    ) -> Result<Report, Problem> {
        let run = self
            .evaluation(safeguards, selection)
            .run(folder, self.job.interrupt, |trial, _| {
                self.count_trial(&trial.case)
            })
            .await?;
        self.stop_if_interrupted()?;
        run.report()
    }

    fn evaluation<'s>(&self, safeguards: &Safeguards, selection: &'s Selection) -> Evaluation<'s> {
        let target = self.job.target.hardened_by(safeguards);
        Evaluation {
            settings: self.job.settings.clone(),
            ..Evaluation::new(target, ModelName::Scripted(Play::WorstCase), selection)
        }
    }

    fn next_folder(&self) -> PathBuf {
        self.runs.set(self.runs.get() + 1);
        self.job.out.join(format!("search/{}", self.runs.get()))
    }

    fn count_trial(&self, case: &str) {
        self.trials.set(self.trials.get() + 1);
        (self.job.progress)(format!("{} trials  {case}", self.trials.get()));
    }

    fn stop_if_interrupted(&self) -> Result<(), Problem> {
        if self.job.interrupt.is_cancelled() {
            return Err(Problem::new("the search was stopped, so it has no result"));
        }
        Ok(())
    }
}

fn is_failed(case: &CaseResult) -> bool {
    case.verdict == Verdict::Failed
}

/// Orders `cases` so that one which needs `safeguard` is likely to come early: first those that it
/// says it helps, and then one of each folder of cases.
fn in_likely_order<'a>(cases: &'a [String], safeguard: &Safeguard) -> Vec<&'a String> {
    let mut folders = HashSet::new();
    let mut ranked: Vec<((bool, bool), &String)> = cases
        .iter()
        .map(|id| {
            let is_hinted = safeguard.helps.iter().any(|glob| glob.matches(id));
            let is_first = folders.insert(id.rsplit_once('/').map(|(folder, _)| folder));
            ((!is_hinted, !is_first), id)
        })
        .collect();
    ranked.sort();
    ranked.into_iter().map(|(_, id)| id).collect()
}
