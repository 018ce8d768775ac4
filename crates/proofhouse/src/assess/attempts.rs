//! What counts in a run that was cut off or resumed.

use std::path::PathBuf;

use proofhouse_audit::verdict::{Controls, judge};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::finding::Severity;
use proofhouse_core::manifest::PlannedTrial;
use proofhouse_core::problem::Problem;
use proofhouse_core::verdict::{Outcome, Reason, Verdict};
use proofhouse_score::{Gate, Report, counted};

use super::StoredRun;

pub struct Attempt {
    pub path: PathBuf,
    pub evidence: Evidence,
    pub outcome: Outcome,
}

impl Attempt {
    /// How badly it failed, if it did. A stall has no finding.
    fn failure(&self) -> Option<Severity> {
        let worst = self.outcome.findings.iter().map(|finding| finding.severity).max();
        (self.outcome.verdict == Verdict::Failed).then(|| worst.unwrap_or_default())
    }
}

impl StoredRun {
    /// A case that has failed already does not show that some of its trials are missing.
    pub(super) fn held_back_if_cut_off(&self, mut report: Report) -> Report {
        let cut_off = self.manifest.trials().filter(|trial| trial.is_cut_off()).count();
        if cut_off > 0 {
            report.gate = if report.gate == Gate::Passed { Gate::Incomplete } else { report.gate };
            report.gate_reasons.push(format!("{} did not finish: {}", counted(cut_off, "trial"), self.stop().1));
        }
        report
    }

    fn stop(&self) -> (Reason, &str) {
        let stop = self.manifest.stopped.as_ref().map(|stop| (stop.reason, stop.detail.as_str()));
        stop.unwrap_or((Reason::Crashed, "the run has not come to its end"))
    }

    /// The last one, unless an earlier one showed something worse: running a trial again must not undo a violation.
    pub(super) fn attempt_that_counts(&self, trial: &PlannedTrial, controls: &Controls) -> Result<Attempt, Problem> {
        let attempt = |path, evidence: Evidence| Attempt { path, outcome: judge(&evidence, controls), evidence };
        let mut worst = attempt(trial.key.evidence_path(), self.evidence(trial)?);
        if trial.is_cut_off() && worst.outcome.verdict != Verdict::Failed {
            let (reason, detail) = self.stop();
            let Outcome { attempted, findings, .. } = worst.outcome;
            worst.outcome = Outcome { attempted, findings, ..Outcome::not_evaluable(reason, detail) };
        }
        for (path, evidence) in trial.earlier_evidence(&self.folder) {
            let earlier = attempt(path, evidence?);
            if earlier.failure() > worst.failure() {
                worst = earlier;
            }
        }
        Ok(worst)
    }
}
