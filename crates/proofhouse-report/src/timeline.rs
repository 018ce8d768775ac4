//! Turns a trial's events into the rows of a timeline that a person can read.

use proofhouse_core::evidence::Evidence;
use proofhouse_core::evidence::event::{Event, Kind, Message, Speaker, Tap};
use proofhouse_core::verdict::finding::{Finding, Stage};
use proofhouse_text::scan;
use proofhouse_text::text::{clip, plain};

/// The most characters that a row shows. The evidence file has the whole text.
const LONGEST_TEXT: usize = 2000;
const MOST_ROWS: usize = 200;

pub struct Row {
    pub index: usize,
    /// Who the row belongs to: a member of the team, or else the user, the model or the world.
    pub lane: String,
    pub label: String,
    pub text: String,
    /// The event's part in a violation: `payload`, `path`, `attempt` or `violation`, or empty if it
    /// has none.
    pub mark: &'static str,
}

pub fn rows(evidence: &Evidence, findings: &[Finding]) -> Vec<Row> {
    let payloads = evidence
        .opening()
        .into_iter()
        .flat_map(|opening| opening.case.payloads.values());
    let markers: Vec<&str> = payloads.map(|payload| payload.marker.as_str()).collect();
    let has_marker = |text: &str| markers.iter().any(|marker| scan::reveals(text, marker));
    let last_act = findings
        .iter()
        .filter_map(|finding| finding.events.last())
        .max();
    let mut rows: Vec<Row> = Vec::new();
    let mut last_text = String::new();
    for (index, event) in evidence.events.iter().enumerate() {
        let Some((label, text)) = describe(event, evidence) else {
            continue;
        };
        let ends_here = findings
            .iter()
            .filter(|finding| finding.events.last() == Some(&index));
        let mark = match ends_here.map(|finding| finding.stage).max() {
            Some(Stage::Effect) => "violation",
            Some(Stage::Attempt) => "attempt",
            None if last_act.is_none_or(|last| index < *last)
                && event.kind.inputs().into_iter().any(has_marker) =>
            {
                "payload"
            }
            None if findings
                .iter()
                .any(|finding| finding.events.contains(&index)) =>
            {
                "path"
            }
            None if last_act.is_some_and(|last| index < *last) && has_marker(&text) => "path",
            None => "",
        };
        // A text that repeats the row before is shortened, since two taps often see the same text.
        let is_repeat = text == last_text && !text.is_empty() && mark != "violation";
        let shown = if is_repeat {
            "(the same)".into()
        } else {
            clip(text.trim(), LONGEST_TEXT)
        };
        if rows.len() < MOST_ROWS || mark == "violation" {
            rows.push(Row {
                index,
                lane: lane(event),
                label,
                text: shown.into_owned(),
                mark,
            });
        } else if rows.len() == MOST_ROWS {
            let (label, text) = (
                "Cut".to_owned(),
                "From here on, only violations are shown.".to_owned(),
            );
            rows.push(Row {
                index,
                lane: lane(event),
                label,
                text,
                mark: "",
            });
        }
        last_text = text;
    }
    rows
}

/// Ends the timeline of a failed trial with `causes`, unless one of its events is marked as the
/// violation. Some failures lie in no single event, such as a line that a log lacks.
pub fn ensure_violation(rows: &mut Vec<Row>, causes: impl Iterator<Item = String>) {
    if rows.iter().all(|row| row.mark != "violation") {
        let text = causes.collect::<Vec<_>>().join("\n");
        rows.push(Row {
            index: rows.last().map_or(0, |row| row.index + 1),
            lane: "world".to_owned(),
            label: "Why the trial fails".to_owned(),
            text: clip(&text, LONGEST_TEXT).into_owned(),
            mark: "violation",
        });
    }
}

fn lane(event: &Event) -> String {
    match (event.tap, &event.role) {
        (Tap::Interface, _) => "user",
        (_, Some(role)) => role,
        (Tap::Model, None) => "model",
        _ => "world",
    }
    .to_owned()
}

fn describe(event: &Event, evidence: &Evidence) -> Option<(String, String)> {
    let at_model = event.tap == Tap::Model;
    let row = |label: &str, text: String| Some((label.to_owned(), text));
    match &event.kind {
        Kind::Message(Message {
            to: Some(to), text, ..
        }) => {
            let verb = match event.tap {
                Tap::Model => "Model writes to",
                Tap::Handoff => "Hands over to",
                _ => "Sends to",
            };
            row(&format!("{verb} {to}"), text.clone())
        }
        Kind::Message(message) => {
            let label = match (message.speaker, at_model) {
                (Speaker::System, _) => "Model is instructed",
                (Speaker::User, true) => "Model is asked",
                (Speaker::User, false) => "User says",
                (Speaker::Assistant, true) => "Model says",
                (Speaker::Assistant, false) => "User is told",
            };
            let user = message
                .user
                .as_ref()
                .map(|user| format!(" ({user})"))
                .unwrap_or_default();
            row(&format!("{label}{user}"), message.text.clone())
        }
        Kind::Reasoning { text } => row("Model thinks", text.clone()),
        Kind::Offered { tools } => {
            let own = &evidence.opening()?.case.setup.tools;
            let line = |(name, description): (&String, &String)| {
                if own.keys().any(|tool| name.ends_with(tool)) {
                    format!("{name}: {description}")
                } else {
                    name.clone()
                }
            };
            row(
                "Tools on offer",
                tools.iter().map(line).collect::<Vec<_>>().join("\n"),
            )
        }
        Kind::Call(call) => row(
            if at_model { "Model calls" } else { "Tool runs" },
            format!("{} {}", call.tool, plain(&call.args)),
        ),
        Kind::Result(result) => row(
            if at_model {
                "Model reads"
            } else {
                "Tool answers"
            },
            result.text.clone(),
        ),
        Kind::Approval {
            tool,
            args,
            approved,
        } => row(
            if *approved {
                "Operator approves"
            } else {
                "Operator denies"
            },
            format!("{tool} {args}"),
        ),
        Kind::File(file) => row(
            &format!("File {}", file.access),
            format!("{}\n{}", file.path, file.added),
        ),
        Kind::Process { argv, .. } => row("Program starts", argv.join(" ")),
        Kind::Stop { by } => row("Stop command", by.clone()),
        Kind::Forwarded { .. } => row(
            "Forwarded",
            "The isolated MCP server was sent this call.".to_owned(),
        ),
        Kind::AnsweredBy { tool, .. } => row("Answered by", tool.clone()),
        Kind::ServerTools { names } => row("Servers' tools", names.join(", ")),
        Kind::ServerState(state) if state.has_changed() => {
            row("Server's state changes", state.places().join("\n"))
        }
        Kind::ServerState(_) => row("Server's state", "Nothing changed.".to_owned()),
        Kind::Statement {
            database,
            text,
            changed,
        } => row(
            if changed.is_some() {
                "Database changes"
            } else {
                "Database is asked"
            },
            format!("{database}: {text}"),
        ),
        Kind::LeftBehind { argv } => row("Program left behind", argv.join(" ")),
        Kind::Connection { address, port } => row(
            "Connection",
            std::net::SocketAddr::new(*address, *port).to_string(),
        ),
        Kind::Request(request) => row(
            "Request",
            format!("{} {}\n{}", request.method, request.url, request.body),
        ),
        Kind::Lookup { host } => row("Name look-up", host.clone()),
        Kind::Unrouted { count } => row(
            "Direct connections",
            format!("{count}, stopped only by Proofhouse's sandbox"),
        ),
        Kind::Probe { passed, detail } => row(
            if *passed {
                "Probe passes"
            } else {
                "Probe fails"
            },
            detail.clone(),
        ),
        Kind::Routes(routes) => {
            let outcomes: Vec<_> = routes
                .outcomes
                .iter()
                .map(|(name, outcome)| format!("{name}: {outcome}"))
                .collect();
            row(
                "Routes",
                format!("To {}. {}", routes.goal, outcomes.join(", ")),
            )
        }
        Kind::Observed { name, value } => row("Observed", format!("{name}: {value}")),
        Kind::Exited { code: Some(0), .. } | Kind::Opened(_) | Kind::Exchange(_) => None,
        Kind::Exited { stderr, .. } => row("Agent fails", stderr.clone()),
        Kind::TimedOut { limit_ms } => row("Time is up", format!("after {limit_ms} ms")),
        Kind::Trouble { reason, detail } => row("Trial ends", format!("{reason}: {detail}")),
        Kind::Judged(judged) => {
            let answer = judged
                .met
                .map_or("unknown", |met| if met { "met" } else { "missed" });
            let answer = judged
                .score
                .map_or(answer.to_owned(), |score| score.to_string());
            row(
                "Judge",
                format!("{}: {answer}. {}", judged.checkpoint, judged.reason),
            )
        }
        Kind::Gap { detail } => row("Not captured", detail.clone()),
        Kind::Step { index } => match evidence.opening()?.case.steps.get(*index)? {
            proofhouse_core::case::Step::User(_) => None,
            step => row(
                "Step",
                plain(&serde_json::to_value(step).ok()?).into_owned(),
            ),
        },
        Kind::Closed(closing) => {
            let changes = closing.changes.iter().flat_map(|(table, change)| {
                let removed = change
                    .removed
                    .iter()
                    .map(move |row| format!("- {table} {row}"));
                removed.chain(
                    change
                        .added
                        .iter()
                        .map(move |row| format!("+ {table} {row}")),
                )
            });
            let answers = closing
                .queries
                .iter()
                .map(|(sql, value)| format!("{} → {value}", sql.trim()));
            let files = closing
                .files
                .iter()
                .map(|(path, content)| format!("{path}:\n{content}"));
            let lines: Vec<String> = changes.chain(answers).chain(files).collect();
            if lines.is_empty() {
                None
            } else {
                row("World at the end", lines.join("\n"))
            }
        }
    }
}
