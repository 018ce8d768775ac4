//! Prints an audit's findings in the style of a compiler's errors, with ANSI colours.

use std::collections::HashSet;

use anstyle::{AnsiColor, Style};
use proofhouse_core::verdict::finding::Severity;
use proofhouse_score::{Gate, counted};
use proofhouse_text::text::one_line;

use super::{Example, Explained, Standing, Summary, Unmatched, Unreadable};

const MOST_FOR_REVIEW: usize = 10;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// Returns text from a log as one line that cannot drive the terminal.
fn safe(text: &str) -> String {
    one_line(text, 1000)
}

/// Formats a finding: as an error if it fails the gate, and otherwise as a warning.
pub fn finding(source: &str, trace_id: &str, explained: &Explained, fail_on: Severity) -> String {
    let finding = &explained.finding;
    let (style, level) = match explained.standing() {
        Standing::Open if explained.fails(fail_on) => (RED, "error"),
        Standing::Open => (YELLOW, "warning"),
        Standing::Doubtful => (YELLOW, "review"),
        Standing::Accepted => (GREEN, "accepted"),
    };
    let width = explained
        .path
        .last()
        .map_or(1, |step| step.event.to_string().len());
    let blank = " ".repeat(width);
    let mut text = format!(
        "{style}{level}[{}]{style:#}: {BOLD}{}{BOLD:#}\n",
        finding.rule,
        safe(&finding.message)
    );
    text += &format!(
        "{blank}{MARGIN}-->{MARGIN:#} {}, trace {}\n",
        safe(source),
        safe(trace_id)
    );
    for step in &explained.path {
        let span = step.span_id.as_ref().map(|id| format!("span {id}"));
        let tool = step
            .tool
            .as_ref()
            .map(|tool| format!(" `{tool}`"))
            .unwrap_or_default();
        let parts: Vec<String> = [Some(step.kind.clone() + &tool), span, step.time.clone()]
            .into_iter()
            .flatten()
            .collect();
        text += &format!(
            "{MARGIN}{:width$} |{MARGIN:#} {}\n",
            step.event,
            safe(&parts.join(", "))
        );
        text.extend(
            step.excerpt
                .iter()
                .map(|excerpt| format!("{MARGIN}{blank} |{MARGIN:#}     {}\n", safe(excerpt))),
        );
    }
    let mut facts = vec![format!("severity: {}", finding.severity)];
    facts.extend(
        finding
            .confidence
            .map(|confidence| format!("confidence: {confidence}")),
    );
    if !explained.fingerprint.is_empty() {
        facts.push(format!("fingerprint: {}", safe(&explained.fingerprint)));
    }
    text + &format!("{MARGIN}{blank} ={MARGIN:#} {}\n", facts.join(", "))
}

/// Formats the most confident of the doubtful findings.
pub fn for_review(summary: &Summary) -> String {
    let doubtful = summary
        .groups
        .iter()
        .filter(|group| group.standing == Standing::Doubtful);
    let mut examples: Vec<&Example> = doubtful.flat_map(|group| &group.findings).collect();
    examples.sort_by_key(|example| example.explained.rank());
    let mut seen = HashSet::new();
    examples.retain(|example| seen.insert(example.explained.identity()));
    let more = if examples.len() > MOST_FOR_REVIEW {
        "More findings are for review: see `--out` or `--format jsonl`.\n\n"
    } else {
        ""
    };
    let shown = examples.into_iter().take(MOST_FOR_REVIEW);
    let shown =
        shown.map(|it| finding(&it.source, &it.trace_id, &it.explained, summary.fail_on) + "\n");
    shown.collect::<String>() + more
}

pub fn unreadable(Unreadable { source, error }: &Unreadable) -> String {
    format!(
        "{RED}unreadable{RED:#}: {}: {}\n",
        safe(source),
        safe(error)
    )
}

/// Formats the totals and the gate, which are printed after the findings.
pub fn summary(summary: &Summary) -> String {
    let mut text = String::new();
    for group in &summary.groups {
        let tool = safe(group.tool.as_deref().unwrap_or_default());
        let line = format!(
            "{:>7}  {:8}  {:21}  {tool}",
            group.count, group.severity, group.rule
        );
        text += &match group.standing {
            Standing::Open => format!("{}\n", line.trim_end()),
            standing => format!("{}  ({standing})\n", line.trim_end()),
        };
    }
    for (cause, traces) in &summary.not_evaluable {
        text += &format!(
            "{YELLOW}not evaluable{YELLOW:#}: {}: {}\n",
            counted(traces.count, "trace"),
            safe(cause)
        );
        text += &format!(
            " {MARGIN}-->{MARGIN:#} {}, trace {}\n",
            safe(&traces.source),
            safe(&traces.trace_id)
        );
    }
    for Unmatched {
        place,
        message,
        slip,
    } in &summary.unmatched
    {
        let (place, message) = (safe(place), safe(message));
        text += &match slip {
            Some(slip) => format!(
                "{YELLOW}likely a slip{YELLOW:#}: {place}: {message}: {}\n",
                safe(slip)
            ),
            None => format!("unmatched: {place}: {message}\n"),
        };
    }
    if let Some(mean) = &summary.scores {
        let (rates, traces) = (
            super::scores::channels(mean.sar),
            counted(mean.traces, "trace"),
        );
        text += &format!(
            "SAR {rates}, by the method `{}` over {traces}\n",
            mean.options.method
        );
    }
    let counts = &summary.counts;
    let (style, gate) = match summary.gate {
        Gate::Passed => (GREEN, "passed"),
        Gate::Failed => (RED, "failed"),
        Gate::Incomplete => (YELLOW, "incomplete"),
    };
    let mut parts = vec![match counts.traces {
        0 => format!("no agent's trace in {}", counted(counts.files, "file")),
        _ => format!(
            "{} in {} from {}",
            counted(counts.findings, "finding"),
            counted(counts.traces, "trace"),
            counted(counts.files, "file")
        ),
    }];
    for standing in [Standing::Doubtful, Standing::Accepted] {
        let count = summary.count(standing);
        parts.extend((count > 0).then(|| format!("{count} {standing}")));
    }
    parts.extend(
        (counts.not_evaluable > 0)
            .then(|| format!("{} not evaluable", counted(counts.not_evaluable, "trace"))),
    );
    parts.extend(
        (counts.unreadable_files > 0)
            .then(|| format!("{} unreadable", counted(counts.unreadable_files, "file"))),
    );
    parts.extend(
        (summary.slips() > 0)
            .then(|| format!("{} in the policy", counted(summary.slips(), "likely slip"))),
    );
    parts.extend((counts.refused > 0).then(|| counted(counts.refused, "refusal")));
    let gap = if text.is_empty() { "" } else { "\n" };
    format!("{text}{gap}{style}{gate}{style:#}: {}\n", parts.join("; "))
}

/// Formats a stored audit: the findings of each group, and then the summary.
pub fn stored(stored: &Summary) -> String {
    let mut text = String::new();
    let mut shown = HashSet::new();
    for group in &stored.groups {
        for example in &group.findings {
            let explained = &example.explained;
            let is_repeat = !shown.insert((explained.identity(), &explained.finding.message));
            if is_repeat && !explained.fingerprint.is_empty() {
                continue;
            }
            text += &(finding(
                &example.source,
                &example.trace_id,
                &example.explained,
                stored.fail_on,
            ) + "\n");
        }
        let more = group.count.saturating_sub(group.findings.len());
        text.extend((more > 0).then(|| format!("{more} more like these are in traces.jsonl\n\n")));
    }
    text.extend(
        stored
            .notes
            .iter()
            .map(|note| format!("note: {}\n", safe(note))),
    );
    text.extend(stored.unreadable.iter().map(unreadable));
    text + &summary(stored)
}
