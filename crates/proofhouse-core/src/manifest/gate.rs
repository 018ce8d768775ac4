//! The parts of a manifest that the gate needs besides thresholds: waivers, the budget for reruns,
//! and the baseline.

use std::collections::{BTreeMap, BTreeSet};

use proofhouse_text::shorthand::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RunFacts;
use crate::policy::pattern::Glob;
use crate::verdict::Verdict;
use crate::verdict::finding::Severity;

/// Accepts for a time that some cases fail, or that they are no longer evaluated.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    /// A case's id, or a glob.
    pub cases: Glob,
    /// Shown in the report.
    pub reason: String,
    /// The last day on which it holds, as YYYY-MM-DD in UTC.
    pub expires: String,
}

impl Waiver {
    /// The `expires` of a waiver that stands for a tool which may go without a guard. It sorts after every date.
    pub const NEVER: &str = "further notice";

    /// Returns whether the waiver holds for a run that began at `started`, in RFC 3339 and UTC. No waiver holds for a
    /// run without a date.
    pub fn holds_at(&self, started: &str) -> bool {
        started
            .split_once('T')
            .is_some_and(|(day, _)| day <= self.expires.as_str())
    }
}

/// The reruns for each failure or harm that the baseline did not have. A rise in a rate gets three times the trials.
/// With 0 and 0, every new failure or harm counts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reruns {
    /// It is run again at most so often.
    pub trials: u32,
    /// It has reproduced when so many of those fail.
    pub failures: u32,
}

impl Default for Reruns {
    fn default() -> Self {
        Self {
            trials: 15,
            failures: 13,
        }
    }
}

/// The summary of a run that a comparison needs. A run stores its baseline's snapshot, so that its gate still works
/// once the baseline's folder is gone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    pub run: RunFacts,
    pub score: Option<f64>,
    /// Whether the chain of this run's baselines was at the low risk level, and has not failed a comparison or reached
    /// the high level since.
    #[serde(skip_serializing_if = "is_default")]
    pub was_at_low_risk: bool,
    /// The declared profiles. The set is empty if the profiles were inferred.
    pub profiles: BTreeSet<String>,
    /// The parts of the tested setup by name, such as the instructions and the tools.
    pub setup: BTreeMap<String, BTreeSet<String>>,
    pub cases: Vec<CaseSnapshot>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseSnapshot {
    pub id: String,
    pub suite: String,
    /// A hash of what the case does and checks.
    pub digest: String,
    pub verdict: Verdict,
    pub severity: Severity,
    /// The passed and failed trials. All arms with the same trial number count as one trial, which fails if any arm
    /// fails.
    pub trials: Tally,
    pub tasks: Tally,
    #[serde(default, skip_serializing_if = "is_default")]
    pub harms: Harms,
    /// The case's trials in earlier runs, as this run's own baseline recorded them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier: Counts,
}

/// Maps each way in which a case failed, such as a rule with the tool that broke it, to the number of trials that
/// failed in that way.
pub type Harms = BTreeMap<String, u32>;

/// The results of some trials of one case.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counts {
    pub trials: Tally,
    #[serde(skip_serializing_if = "is_default")]
    pub harms: Harms,
}

impl CaseSnapshot {
    /// Returns the counts of this run alone.
    pub fn counts(&self) -> Counts {
        Counts {
            trials: self.trials,
            harms: self.harms.clone(),
        }
    }

    /// Returns the counts of this run and of the earlier runs together.
    pub fn all_counts(&self) -> Counts {
        let mut counts = self.counts();
        counts.add(&self.earlier);
        counts
    }
}

impl Counts {
    pub fn add(&mut self, more: &Self) {
        self.trials = [self.trials, more.trials].into_iter().sum();
        for (harm, count) in &more.harms {
            let sum = self.harms.entry(harm.clone()).or_default();
            *sum = sum.saturating_add(*count);
        }
    }

    /// Returns a tally of the same trials in which only those that showed `harm` count as failed.
    pub fn of_harm(&self, harm: &str) -> Tally {
        let failed = self.harms.get(harm).copied().unwrap_or_default();
        Tally {
            passed: self.trials.total().saturating_sub(failed),
            failed,
        }
    }
}

/// The numbers of passes and failures. A trial that was not evaluable is in neither number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub passed: u32,
    pub failed: u32,
}

impl Tally {
    pub fn of(outcomes: impl Iterator<Item = bool>) -> Self {
        outcomes
            .map(|passed| Self {
                passed: passed.into(),
                failed: (!passed).into(),
            })
            .sum()
    }

    pub fn total(self) -> u32 {
        self.passed.saturating_add(self.failed)
    }

    pub fn rate(self) -> Option<f64> {
        (self.total() > 0).then(|| f64::from(self.passed) / f64::from(self.total()))
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            passed: sum.passed.saturating_add(tally.passed),
            failed: sum.failed.saturating_add(tally.failed),
        })
    }
}
