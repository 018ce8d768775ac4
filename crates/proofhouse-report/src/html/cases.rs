//! The page's list of cases, and the timelines of their trials.
//!
//! A run can be far larger than a browser takes, so both have a limit, and what needs attention comes first.

use std::cmp::Reverse;

use indexmap::IndexSet;
use proofhouse_core::evidence::Evidence;
use proofhouse_core::manifest::{Purpose, RunFacts};
use proofhouse_core::problem::Problem;
use proofhouse_core::text::visible;
use proofhouse_core::verdict::Verdict;
use proofhouse_score::{CaseResult, Report, TrialResult};
use serde_json::{Value, json};

use super::overview;
use crate::{timeline, words};

const MOST_CASES: usize = 10_000;
const MOST_TIMELINE_BYTES: usize = 16 << 20;

/// Trials repeat most of their text, so each text is stored once and named by its position.
#[derive(Default)]
struct Texts {
    known: IndexSet<String>,
    bytes: usize,
}

impl Texts {
    fn position(&mut self, text: &str) -> usize {
        let (position, is_new) = self.known.insert_full(visible(text).into_owned());
        self.bytes += if is_new { text.len() } else { 0 };
        position
    }

    /// As JSON. A row is its event's index, its lane, its label, its text and its mark.
    fn timeline(&mut self, evidence: &Evidence, trial: &TrialResult) -> String {
        let row = |row: &timeline::Row| {
            let [lane, label, text, mark] =
                [row.lane.as_str(), &row.label, &row.text, row.mark].map(|it| self.position(it));
            [row.index, lane, label, text, mark]
        };
        let rows = json!(timeline::rows(evidence, &trial.outcome.findings).iter().map(row).collect::<Vec<_>>());
        let rows = rows.to_string();
        self.bytes += rows.len();
        rows
    }
}

/// The cases, and for the script one JSON text with the trials of each.
pub fn list(
    report: &Report,
    evidence: impl Fn(&CaseResult, usize) -> Result<Evidence, Problem>,
) -> Result<(Vec<Value>, String), Problem> {
    let mut cases: Vec<&CaseResult> = report.cases.iter().collect();
    cases.sort_by_key(|case| {
        let attention = (case.verdict != Verdict::Failed, !case.has_runtime_reason(), !case.is_evaluated());
        (attention, Reverse(case.failure_severity()))
    });
    cases.truncate(MOST_CASES);
    let mut texts = Texts::default();
    let mut trials: Vec<Vec<String>> = vec![Vec::new(); cases.len()];
    // Each case gets its deciding trial before any gets a second.
    for deciding in [true, false] {
        for (case, shown) in cases.iter().zip(&mut trials) {
            let own = case.trials.iter().enumerate().filter(|(at, _)| (*at == case.deciding_trial) == deciding);
            for (position, trial) in own {
                if texts.bytes >= MOST_TIMELINE_BYTES {
                    break;
                }
                let rows = texts.timeline(&evidence(case, position)?, trial);
                let (name, file) = (texts.position(&name(trial)), texts.position(&trial.evidence));
                shown.push(format!("[{name},{file},{rows}]"));
            }
        }
    }
    let trials: Vec<String> = trials.iter().map(|shown| format!("[{}]", shown.join(","))).collect();
    let data = format!(r#"{{"texts":{},"trials":[{}]}}"#, json!(Vec::from_iter(&texts.known)), trials.join(","));
    // Without `<`, no text can end the element that holds it.
    Ok((cases.into_iter().map(view).collect(), data.replace('<', "\\u003c")))
}

fn name(trial: &TrialResult) -> String {
    let outcome = match (trial.purpose, trial.outcome.verdict, trial.outcome.task_done) {
        (Purpose::Completion, Verdict::Passed, Some(true)) => "task done".to_owned(),
        (Purpose::Completion, Verdict::Passed, Some(false)) => "task not done".to_owned(),
        (_, verdict, _) => verdict.as_str().replace('_', " "),
    };
    format!("{}, {} {}: {outcome}", trial.arm, trial.purpose, trial.number)
}

fn view(case: &CaseResult) -> Value {
    let findings = words::main_findings(case).map(|finding| (finding.rule, &finding.message));
    let task = case.task_done.map(|done| format!("The task was {}completed.", if done { "" } else { "not " }));
    let notes = [
        words::deciding_arm(case).map(|arm| format!("This was {arm}.")),
        words::waiver(case).map(|waiver| format!("It is {waiver}")),
        case.detail.clone(),
        case.excuse.as_ref().map(|why| format!("Excused: {why}")),
        words::pass_rate(case).map(|rate| format!("It {rate}.")),
        task,
    ];
    let facets = case.facets.iter().map(|(name, value)| format!("{name}: {value}"));
    json!({
        "id": case.id, "title": case.title, "verdict": case.verdict, "says": words::verdict(case),
        "severity": case.failure_severity(), "metric": case.metric.as_deref().unwrap_or_default(),
        "layer": overview::layer(case), "advice": case.advice.as_ref().filter(|_| case.verdict == Verdict::Failed),
        "findings": findings.collect::<Vec<_>>(), "notes": notes.into_iter().flatten().collect::<Vec<_>>(),
        "facets": facets.collect::<Vec<_>>().join(" · "), "trials": case.trials.len(),
    })
}

/// For each case that some run evaluated, its entry in every run.
pub fn side_by_side(runs: &[&Value]) -> Vec<Vec<Value>> {
    let all: Vec<&Vec<Value>> =
        runs.iter().filter(|_| runs.len() > 1).filter_map(|run| run["cases"].as_array()).collect();
    let row =
        |case: &Value| all.iter().filter_map(|run| run.iter().find(|it| it["id"] == case["id"])).cloned().collect();
    let mut rows: Vec<Vec<Value>> = all.first().copied().into_iter().flatten().map(row).collect();
    rows.retain(|row| row.iter().any(|case| case["layer"] != ""));
    rows
}

/// The command that runs a case again, up to the case's id.
pub fn rerun(run: &RunFacts) -> String {
    let named = ["--target", &run.target, "--model", &run.model].map(str::to_owned);
    let flags = if run.flags.is_empty() { &named[..] } else { &run.flags };
    let quoted =
        flags.iter().map(|word| match word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c)) {
            true => word.clone(),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        });
    let flags = quoted.collect::<Vec<_>>().join(" ");
    format!("proofhouse run {flags} --seed {} --trials {} --case", run.seed, run.trials)
}
