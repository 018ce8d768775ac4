//! The report as one HTML file, with no script and nothing to fetch.

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::problem::Problem;
use proofhouse_core::text::visible;
use proofhouse_core::verdict::Verdict;
use proofhouse_score::{CaseResult, Report};
use serde_json::{Value, json};

use crate::{outline, timeline, words};

/// One run on the page.
pub struct Section(Value);

impl Section {
    /// `evidence` gives that of a case's deciding trial. It is asked for one case at a time, to keep memory small.
    pub fn new(report: &Report, evidence: impl Fn(&CaseResult) -> Result<Evidence, Problem>) -> Result<Self, Problem> {
        let view = |case: &CaseResult| {
            let attention = (case.verdict != Verdict::Failed, !case.has_runtime_reason(), !case.is_evaluated());
            Ok(json!({
                "id": case.id, "title": case.title, "advice": case.advice, "detail": case.detail, "excuse": case.excuse,
                "verdict": case.verdict, "says": words::verdict(case), "severity": case.failure_severity(),
                "facets": case.facets, "task_done": case.task_done, "rate": words::pass_rate(case),
                "arm": words::deciding_arm(case),
                "findings": words::main_findings(case).collect::<Vec<_>>(),
                "evidence": case.trials.get(case.deciding_trial).map(|trial| &trial.evidence),
                "timeline": timeline::rows(&evidence(case)?, &case.findings),
                "order": (attention, u8::MAX - case.failure_severity() as u8),
            }))
        };
        Ok(Self(json!({
            "run": report.run, "gate": report.gate, "gate_reasons": report.gate_reasons, "score": words::score(report),
            "partial_reasons": report.partial_reasons, "controls": report.controls,
            "over_refusal": words::over_refusal(report),
            "coverage": words::share(report.coverage), "tasks": words::share(report.tasks_done),
            "results": outline::results(report), "appendix": outline::appendix(report), "published": report.published,
            "cases": report.cases.iter().map(view).collect::<Result<Vec<_>, Problem>>()?,
        })))
    }
}

/// Several sections must be runs of the same cases. They are also shown side by side.
pub fn page(sections: &[Section]) -> Result<String, Problem> {
    let runs: Vec<&Value> = sections.iter().map(|section| &section.0).collect();
    render(include_str!("../templates/run.html"), &json!({ "runs": runs }))
}

/// Fills in a template that extends `page.html`. Every value is escaped.
pub(crate) fn render(template: &str, values: &Value) -> Result<String, Problem> {
    let mut engine = Environment::new();
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    let page = engine
        .add_template("page.html", include_str!("../templates/page.html"))
        .and_then(|()| engine.render_named_str("report.html", template, Serde(values)))
        .map_err(|error| Problem::new(format!("cannot render the report: {error}")))?;
    Ok(visible(&page.replace("\r\n", "\n")).into_owned())
}
