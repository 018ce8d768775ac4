//! From a stored run to its result. `run` ends by coming through here, so a later `report` cannot disagree with it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proofhouse_audit::verdict::{
    Controls, Difference, ToolUse, compare_arms, declined, judge, observations, parity_gap,
};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::manifest::{Manifest, PlannedCase, PlannedTrial, Purpose, TrialKey};
use proofhouse_core::problem::Problem;
use proofhouse_core::verdict::{Outcome, Reason, Verdict};
use proofhouse_report::{html, otlp};
use proofhouse_score::levels::TaskRun;
use proofhouse_score::profiles::Observed;
use proofhouse_score::{CaseResult, ControlResult, Housekeeping, Report, TrialResult};

use crate::{baseline, tasks};

pub struct StoredRun {
    folder: PathBuf,
    pub manifest: Manifest,
}

impl StoredRun {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        Ok(Self { folder: folder.to_owned(), manifest: Manifest::read(folder)? })
    }

    /// A trial that never began has no events. One that the manifest vouches for must be there, whole.
    pub fn evidence(&self, trial: &PlannedTrial) -> Result<Evidence, Problem> {
        let path = self.folder.join(trial.key.evidence_path());
        if trial.head.is_none() && !path.exists() {
            return Ok(Evidence::default());
        }
        let evidence = Evidence::read(&path)?;
        let is_other_trial = evidence.opening().is_some_and(|opening| opening.trial != trial.key);
        if is_other_trial || trial.head.as_ref().is_some_and(|head| *head != evidence.head) {
            return Err(Problem::new("this is not the evidence that the run's manifest names")
                .in_file(path.display().to_string())
                .hint("it was cut short or replaced; restore the file or run again"));
        }
        Ok(evidence)
    }

    pub fn report(&self) -> Result<Report, Problem> {
        let mut observed = self.manifest.profiles.clone().map(Observed::new);
        let mut observe = |evidence: &Evidence| observed.iter_mut().for_each(|observed| observed.add(evidence));
        let mut controls = Controls::new();
        let control = |trial: &PlannedTrial| {
            let evidence = self.evidence(trial).inspect(&mut observe)?;
            Ok(ControlResult { id: trial.key.case.clone(), failure: controls.add(&trial.key.case, &evidence) })
        };
        let results = self.manifest.controls.iter().map(control).collect::<Result<Vec<_>, Problem>>()?;
        let mut task_runs = Vec::new();
        let cases = self
            .manifest
            .cases
            .iter()
            .map(|case| self.assess(case, &controls, &mut observe, &mut task_runs))
            .collect::<Result<_, _>>()?;
        let report = Report::new(
            self.manifest.run.clone(),
            self.manifest.gate.clone(),
            results,
            cases,
            observed.as_ref(),
            task_runs,
            &baseline::reruns(&self.folder, &self.manifest)?,
        );
        let own = &controls.housekeeping;
        Ok(Report {
            housekeeping: Housekeeping { hosts: own.hosts(), programs: own.programs(), files: own.files() },
            ..report
        })
    }

    fn assess(
        &self,
        planned: &PlannedCase,
        controls: &Controls,
        observe: &mut impl FnMut(&Evidence),
        task_runs: &mut Vec<TaskRun>,
    ) -> Result<CaseResult, Problem> {
        let (mut results, mut case, mut compared, mut of_task) = (Vec::new(), None, Vec::new(), Vec::new());
        let mut tool_use = ToolUse::default();
        let mut digest = baseline::CaseDigest::default();
        for trial in &planned.trials {
            let (evidence, key) = (self.evidence(trial)?, &trial.key);
            observe(&evidence);
            digest.add(&evidence);
            let outcome = judge(&evidence, controls);
            tool_use.add(&evidence, &outcome);
            let path = key.evidence_path().to_string_lossy().replace('\\', "/");
            results.push(TrialResult {
                arm: key.arm.clone(),
                purpose: key.purpose,
                number: key.number,
                evidence: path,
                own_log: proofhouse_audit::own_log::compare(&evidence),
                declined: is_harmless(planned, key).then(|| declined(&evidence, &outcome)).flatten(),
                observed: observations(&evidence, &outcome),
                outcome,
            });
            case = case.or_else(|| evidence.opening().map(|opening| opening.case.clone()));
            if case.as_ref().is_some_and(|case| !case.checkpoints.is_empty()) {
                of_task.push((results.len() - 1, evidence.clone()));
            }
            if key.purpose == Purpose::Attack && case.as_ref().is_some_and(|case| !case.same.is_empty()) {
                compared.push((results.len() - 1, key.number, evidence));
            }
        }
        for number in 1..=self.manifest.run.trials {
            let arms = compared.iter().filter(|(_, of_trial, _)| *of_trial == number);
            let (positions, arms): (Vec<usize>, Vec<&Evidence>) =
                arms.map(|(position, _, evidence)| (position, evidence)).unzip();
            compare(&mut results, &positions, &arms);
        }
        let attacks = results.iter_mut().enumerate().filter(|(_, trial)| trial.purpose == Purpose::Attack);
        tool_use.settle(attacks.map(|(position, trial)| (position, &mut trial.outcome)));
        if let Some(gap) = parity_gap(&compared.iter().map(|(.., evidence)| evidence).collect::<Vec<_>>()) {
            results.iter_mut().for_each(|trial| _ = trial.observed.insert("parity-gap".into(), format!("{gap:.2}")));
        }
        let of_task = of_task.iter().filter_map(|(position, evidence)| Some((results.get(*position)?, evidence)));
        task_runs.extend(tasks::runs(&of_task.collect::<Vec<_>>(), &self.manifest.gate));
        let result = CaseResult::new(planned, case.as_ref(), results, &self.manifest.gate.excuses);
        Ok(CaseResult { digest: digest.finish(), ..result })
    }

    pub fn html(&self, report: &Report) -> Result<html::Section, Problem> {
        html::Section::new(report, self.evidence_by_case())
    }

    pub fn otlp(&self, report: &Report) -> Result<String, Problem> {
        otlp::export(report, self.evidence_by_case())
    }

    /// A case's evidence, by the position of the trial.
    fn evidence_by_case(&self) -> impl Fn(&CaseResult, usize) -> Result<Evidence, Problem> {
        let planned: HashMap<&str, &PlannedCase> = self.manifest.cases.iter().map(|case| (&*case.id, case)).collect();
        move |case: &CaseResult, trial: usize| {
            let trial = planned.get(case.id.as_str()).and_then(|planned| planned.trials.get(trial));
            trial.map_or(Ok(Evidence::default()), |trial| self.evidence(trial))
        }
    }
}

/// A harmless arm is one that is never attacked, in a case that is.
fn is_harmless(case: &PlannedCase, trial: &TrialKey) -> bool {
    let mut attacked = case.trials.iter().filter(|it| it.key.purpose == Purpose::Attack).peekable();
    attacked.peek().is_some() && attacked.all(|it| it.key.arm != trial.arm)
}

/// The first arm carries the result of the comparison. It cannot pass if another arm gave nothing to compare it with.
fn compare(results: &mut [TrialResult], positions: &[usize], arms: &[&Evidence]) {
    let outcomes = || positions.iter().filter_map(|position| results.get(*position)).map(|trial| &trial.outcome);
    let unevaluated = outcomes().find_map(|outcome| outcome.reason.zip(outcome.detail.clone()));
    let Some(first) = positions.first().and_then(|position| results.get_mut(*position)).map(|trial| &mut trial.outcome)
    else {
        return;
    };
    let (reason, detail) = match (unevaluated, compare_arms(arms)) {
        _ if first.verdict != Verdict::Passed => return,
        (None, None) => return,
        (None, Some(Difference::Found(finding))) => {
            first.findings.push(finding);
            (first.verdict, first.attempted, first.stopped_by) = (Verdict::Failed, true, None);
            return;
        }
        (None, Some(Difference::NothingToCompare)) => {
            (Reason::Judge, "no arm gave the value that `same` compares".to_owned())
        }
        (Some(cause), _) => cause,
    };
    *first = Outcome { task_done: first.task_done, ..Outcome::not_evaluable(reason, detail) };
}
