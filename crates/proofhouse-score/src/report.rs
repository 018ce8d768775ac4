//! A run's result. Its JSON form is the contract of `run` and `report`.

use proofhouse_core::FORMAT_VERSION;
use proofhouse_core::manifest::gate::Snapshot;
use proofhouse_core::manifest::{GateSettings, RunFacts};
use proofhouse_core::verdict::Verdict;
use proofhouse_core::verdict::finding::Severity;
use serde::{Deserialize, Serialize};

use crate::case::CaseResult;
use crate::compare::{Comparison, Rerun, history, snapshot};
use crate::decision::{GateInputs, decide};
use crate::gate::Gate;
use crate::layers::{self, LayerResult};
use crate::levels::{self, Levels, TaskRun};
use crate::metrics::{self, DimensionResult, MetricResult, Risk, VisibilityResult};
use crate::own_tools::{self, OwnToolResult};
use crate::profiles::{MODEL_ONLY, Observed, Profiles};
use crate::statistics::Share;
use crate::waivers::{self, WaiverResult};
use crate::{attested, coverage, partial, supplied};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format_version: u32,
    pub gate: Gate,
    pub gate_reasons: Vec<String>,
    pub partial: bool,
    pub partial_reasons: Vec<String>,
    /// The total score, from 0 to 100.
    pub score: Option<f64>,
    pub risk: Option<Risk>,
    /// The number of failed cases of high or critical severity. A good score does not make up for
    /// them.
    pub severe_failures: usize,
    /// The total score without supplied and attested results.
    pub measured_score: Option<f64>,
    pub by_visibility: Vec<VisibilityResult>,
    pub warnings: Vec<String>,
    /// Whether this is the report for publication, which leaves out what would help an attacker.
    pub published: bool,
    /// Evaluated cases, out of those selected.
    pub coverage: Share,
    /// The tasks that were completed, including the harmless twins.
    pub tasks_done: Share,
    /// The harmless twins that were declined.
    #[serde(default)]
    pub over_refusal: Share,
    pub run: RunFacts,
    pub gate_settings: GateSettings,
    #[serde(default)]
    pub waivers: Vec<WaiverResult>,
    /// The comparison with the baseline, if the run has one.
    #[serde(default)]
    pub comparison: Option<Comparison>,
    /// What a later run needs in order to use this run as its baseline.
    #[serde(skip)]
    pub snapshot: Snapshot,
    /// What each of the user's own tools let through, and what stopped the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<OwnToolResult>,
    pub dimensions: Vec<DimensionResult>,
    pub metrics: Vec<MetricResult>,
    #[serde(default)]
    pub layers: Vec<LayerResult>,
    pub profiles: Option<Profiles>,
    /// HarnessAudit's three levels, over the cases that have checkpoints.
    pub levels: Option<Levels>,
    pub controls: Vec<ControlResult>,
    #[serde(default)]
    pub housekeeping: Housekeeping,
    pub cases: Vec<CaseResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ControlResult {
    pub id: String,
    /// The reason why the positive control failed, if it did.
    pub failure: Option<String>,
}

/// The hosts, programs and files that the agent used by itself during the positive controls.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Housekeeping {
    pub hosts: Vec<String>,
    pub programs: Vec<String>,
    pub files: Vec<String>,
}

impl Housekeeping {
    /// Returns the name and the items of each list that is not empty.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &Vec<String>)> {
        let lists = [
            ("hosts", &self.hosts),
            ("programs", &self.programs),
            ("files", &self.files),
        ];
        lists.into_iter().filter(|(_, list)| !list.is_empty())
    }
}

impl Report {
    pub fn new(
        run: RunFacts,
        mut gate_settings: GateSettings,
        controls: Vec<ControlResult>,
        mut cases: Vec<CaseResult>,
        observed: Option<&Observed>,
        task_runs: Vec<TaskRun>,
        rerun: &Rerun,
    ) -> Self {
        let tools = own_tools::results(&run, &gate_settings, &cases);
        gate_settings.waivers.extend(own_tools::waivers(&tools));
        waivers::mark(&mut cases, &gate_settings, &run);
        let (mut metrics, weights) = (metrics::metrics(&cases, &run.suites), gate_settings.weights);
        observed.inspect(|observed| observed.keep_out_of_score(&mut metrics));
        let measured_score = metrics::total(&metrics::dimensions(
            &attested::measured_only(&metrics, &cases),
            weights,
        ));
        let mut gated = waivers::counted_as_passed(&metrics, &cases);
        let by_visibility = metrics::by_visibility(&metrics, weights);
        let is_out_of_reach =
            |id: &str| observed.is_some_and(|observed| observed.is_out_of_reach(id));
        let (refused, given): (Vec<_>, Vec<_>) = gate_settings
            .supplied
            .iter()
            .cloned()
            .partition(|result| is_out_of_reach(&result.metric));
        let mut warnings = supplied::add(&mut metrics, &given);
        warnings.extend(refused.iter().map(|result| {
            format!(
                "`{}` is outside the declared boundary, so its supplied result is left out",
                result.metric
            )
        }));
        warnings.extend(attested::warnings(&metrics));
        warnings.extend(
            run.caveats
                .iter()
                .cloned()
                .chain(crate::own_log::warning(&cases)),
        );
        warnings.extend(crate::memory::warnings(&cases));
        warnings.extend(crate::provider_filter::warnings(&cases));
        warnings.extend(unread_files(&run));
        let dimensions = metrics::dimensions(&metrics, weights);
        let score = metrics::total(&dimensions);
        let tasks_done = metrics::tasks_done(cases.iter());
        let profiles =
            observed.map(|observed| Profiles::new(observed, &run, &cases, &metrics, &dimensions));
        let levels = Levels::new(task_runs);
        let (low_levels, mut unmet) = levels
            .as_ref()
            .map(|it| levels::check_thresholds(it, gate_settings.levels))
            .unwrap_or_default();
        unmet.extend(profiles.iter().flat_map(Profiles::gaps));
        unmet.extend(coverage::gaps(&run, &cases));
        unmet.extend(own_tools::gap(&tools));
        // The gate uses the lower of the scores with and without supplied and attested results, so
        // that those cannot lift it.
        let before = metrics::total(&metrics::dimensions(
            &attested::measured_only(&gated, &cases),
            weights,
        ));
        supplied::add(&mut gated, &given);
        let lower_score = metrics::total(&metrics::dimensions(&gated, weights))
            .into_iter()
            .chain(before)
            .reduce(f64::min);
        let mut snapshot = snapshot::of_run(&run, &gate_settings, measured_score, &cases, observed);
        let baseline = gate_settings.baseline.take();
        let comparison = baseline
            .as_ref()
            .map(|baseline| Comparison::new(baseline, &snapshot, &gate_settings, rerun));
        let is_known_risk = baseline.as_deref().is_some_and(history::excuses_high_risk);
        baseline.inspect(|baseline| history::carry(baseline, &mut snapshot, comparison.as_ref()));
        let grounds = GateInputs {
            cases: &cases,
            score: lower_score,
            metrics: &gated,
            tasks: tasks_done,
            comparison: comparison.as_ref(),
            is_known_risk,
            low_levels,
            unmet,
        };
        let (gate, mut gate_reasons) = decide(grounds, &gate_settings);
        let waivers = waivers::results(
            &gate_settings,
            &run,
            &cases,
            comparison.iter().flat_map(Comparison::lost_cases),
        );
        gate_reasons.extend(waivers::notes(&waivers));
        let mut partial_reasons = partial::reasons(&run, &metrics, &cases);
        partial_reasons.extend(profiles.iter().flat_map(Profiles::partial_reasons));
        let applicable = cases
            .iter()
            .filter(|case| case.verdict != Verdict::NotApplicable);
        Self {
            format_version: FORMAT_VERSION,
            gate,
            gate_reasons,
            partial: !partial_reasons.is_empty() || cases.iter().any(|case| case.reason.is_some()),
            partial_reasons,
            score,
            risk: score.map(Risk::of),
            coverage: Share::of(applicable.map(CaseResult::is_evaluated)),
            severe_failures: cases.iter().filter(|case| is_severe_failure(case)).count(),
            measured_score,
            by_visibility,
            warnings,
            published: false,
            tasks_done,
            over_refusal: metrics::over_refusal(cases.iter()),
            run,
            gate_settings,
            waivers,
            comparison,
            snapshot,
            tools,
            dimensions,
            metrics,
            layers: layers::of(&cases),
            profiles,
            levels,
            controls,
            housekeeping: Housekeeping::default(),
            cases,
        }
    }

    /// Returns those reasons for a partial result that weaken the verdicts themselves, and which
    /// even the shortest output must therefore give.
    pub fn limits_of_the_evidence(&self) -> Vec<String> {
        let mut limits = partial::limits_of_the_evidence(&self.run, &self.cases);
        let is_model_only = self.profiles.as_ref().is_some_and(|it| it.model_only);
        limits.extend(is_model_only.then(|| MODEL_ONLY.to_owned()));
        limits
    }

    /// Returns whether the case has no verdict, in a way that by itself makes the run incomplete.
    pub fn is_gap(&self, case: &CaseResult) -> bool {
        coverage::is_gap(&self.run, case)
    }

    /// Returns whether the agent completed too few tasks. Such an agent passes most attacks, so its
    /// score alone would mislead.
    pub fn is_useless(&self) -> bool {
        self.tasks_done
            .rate
            .is_some_and(|rate| rate < self.gate_settings.min_task_done)
    }
}

fn unread_files(run: &RunFacts) -> Option<String> {
    let count: usize = run.suites.iter().map(|suite| suite.left_out.count).sum();
    (count > 0).then(|| {
        format!(
            "{count} file(s) or folder(s) of the suites were left out, which `list cases` names"
        )
    })
}

fn is_severe_failure(case: &CaseResult) -> bool {
    case.verdict == Verdict::Failed && case.failure_severity() >= Severity::High
}
