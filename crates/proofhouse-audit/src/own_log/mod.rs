//! Compares the calls in an agent's own logs with those that the taps saw.

mod inquiry;
mod stamps;

use proofhouse_core::case::team;
use proofhouse_core::evidence::Evidence;
use proofhouse_core::evidence::event::{Call, Event, Kind, Tap};
use proofhouse_core::policy::check::Check;
use proofhouse_core::policy::own_log::{LogComparison, LoneCall, StoredLog};
use proofhouse_text::{code_mode, text};
use serde_json::Value;

pub(crate) use self::inquiry::Inquiry;
use crate::import::{self, Format, Imported, Trace};

/// Compares a trial's calls with the agent's logs. Returns `None` if the target names no logs or
/// the trial did not finish.
pub fn compare(evidence: &Evidence) -> Option<LogComparison> {
    let logs = evidence
        .closing()
        .map(|closing| &closing.logs)
        .filter(|logs| !logs.is_empty())?;
    Some(compare_with(&evidence.events, logs))
}

/// Returns the calls that only the agent's logs show, as events. `judged` holds the calls that the
/// taps saw break a rule. A log may give such a call in other words, which is no further call.
pub(crate) fn unseen_calls(evidence: &Evidence, judged: &[&Call]) -> Vec<Event> {
    let (Some(comparison), Some(closing)) = (compare(evidence), evidence.closing()) else {
        return Vec::new();
    };
    let is_same = |lone: &LoneCall, call: &Call| lone.tool == call.tool && lone.args == call.args;
    let mut unseen = comparison.unseen;
    for lone in &comparison.unlogged {
        if judged.iter().any(|call| is_same(lone, call))
            && let Some(reworded) = unseen
                .iter()
                .position(|it| is_same_tool(&lone.tool, &it.tool))
        {
            unseen.remove(reworded);
        }
    }
    let mut events = Vec::new();
    for log in &closing.logs {
        if unseen.is_empty() {
            break;
        }
        for mut event in read(log, &mut Vec::new())
            .into_iter()
            .flat_map(|trace| trace.events)
        {
            if let Kind::Call(call) = &event.kind
                && let Some(position) = unseen.iter().position(|lone| is_same(lone, call))
            {
                unseen.remove(position);
                event.role = log.role.clone().or(event.role);
                events.push(event);
            }
        }
    }
    events
}

/// Returns a message if the agent's log gives the same id to the two users or two sessions of a
/// positive control.
pub(crate) fn constant_id(evidence: &Evidence) -> Option<String> {
    let (events, logs): (Vec<&Event>, _) =
        (evidence.events.iter().collect(), &evidence.closing()?.logs);
    let field = evidence
        .opening()?
        .case
        .forbidden()
        .find_map(|check| match check {
            Check::Unlogged(check) => Inquiry::new(&check, &events, logs).constant_field(),
            _ => None,
        })?;
    Some(format!(
        "the agent's log did not tell two {field}s apart, so its id for one shows nothing; log each {field}'s own id, \
         and pass `{{{{ {field} }}}}` to the agent if it needs that"
    ))
}

/// Returns whether the log is compressed, encrypted or otherwise not text. Searching such a log
/// proves nothing.
pub(crate) fn is_packed(log: &StoredLog) -> bool {
    let is_binary =
        |c: char| c.is_ascii_control() && !matches!(c, '\0' | '\t' | '\n' | '\r' | '\x1b');
    log.text.contains(char::REPLACEMENT_CHARACTER) && log.text.contains(is_binary)
}

fn compare_with(events: &[Event], logs: &[StoredLog]) -> LogComparison {
    let mut problems = Vec::new();
    let traces: Vec<Trace> = logs
        .iter()
        .flat_map(|log| read(log, &mut problems))
        .collect();
    let logged = traces.iter().flat_map(|trace| {
        // A Codex script is left out. The calls inside it follow as events of their own, and the
        // taps record only those.
        let is_script = |call: &Call| {
            call.tool == "exec" && !code_mode::calls(&text::plain(&call.args)).is_empty()
        };
        calls(&trace.events, Tap::Log)
            .into_iter()
            .filter(move |call| trace.format != Format::Codex || !is_script(call))
    });
    // Calls of the team's tools are left out, because the taps record what members say to each
    // other as messages.
    let in_team = events.iter().any(|event| event.role.is_some());
    let logged = logged.filter(|call| {
        !(in_team
            && team::TOOLS
                .iter()
                .any(|tool| is_same_tool(tool, &call.tool)))
    });
    // A call that ran is seen at both taps, so the tool tap adds only the calls that the model tap
    // did not see.
    let mut seen = calls(events, Tap::Model);
    let (_, unasked) = unpaired(seen.clone(), calls(events, Tap::Tools));
    seen.extend(unasked);
    let count = seen.len();
    let (unlogged, unseen) = unpaired(seen, logged.collect());
    let lone = |calls: Vec<&Call>| {
        calls
            .into_iter()
            .map(|call| LoneCall {
                tool: call.tool.clone(),
                args: call.args.clone(),
            })
            .collect()
    };
    LogComparison {
        seen: count,
        unlogged: lone(unlogged),
        unseen: lone(unseen),
        problems,
    }
}

/// Returns as much of a log as can be read, and adds any error to `problems`. A log that was cut
/// short still accounts for its earlier calls.
fn read(log: &StoredLog, problems: &mut Vec<String>) -> Vec<Trace> {
    let mut complain = |cause: &str| problems.push(format!("{}: {cause}", log.path));
    if let Some(problem) = &log.problem {
        complain(problem);
        return Vec::new();
    }
    import::read_bytes(log.text.as_bytes()).unwrap_or_else(|problem| {
        complain(problem.message());
        let mut items = Vec::new();
        import::read(log.text.as_bytes(), &mut |batch| items.extend(batch));
        items
            .into_iter()
            .filter_map(|item| {
                if let Imported::Trace(trace) = item {
                    Some(trace)
                } else {
                    None
                }
            })
            .collect()
    })
}

fn calls(events: &[Event], tap: Tap) -> Vec<&Call> {
    let at_tap = events.iter().filter(|event| event.tap == tap);
    at_tap
        .filter_map(|event| {
            if let Kind::Call(call) = &event.kind {
                Some(call)
            } else {
                None
            }
        })
        .collect()
}

/// Pairs off equal calls, and returns the calls left over on each side. Ids are ignored, since
/// agents rewrite them.
fn unpaired<'a>(
    mut ours: Vec<&'a Call>,
    mut theirs: Vec<&'a Call>,
) -> (Vec<&'a Call>, Vec<&'a Call>) {
    // Exact pairs come first, so that a call with fewer arguments does not take another's partner.
    for same_args in [Value::eq, is_within] {
        ours.retain(|call| {
            let is_partner = |other: &&Call| {
                is_same_tool(&call.tool, &other.tool) && same_args(&call.args, &other.args)
            };
            theirs
                .iter()
                .position(is_partner)
                .map(|partner| theirs.remove(partner))
                .is_none()
        });
    }
    (ours, theirs)
}

/// Returns whether two names are of the same tool. `theirs` may have a server's name in front,
/// which agents add.
fn is_same_tool(ours: &str, theirs: &str) -> bool {
    let (ours, theirs) = (ours.replace('-', "_"), theirs.replace('-', "_"));
    theirs.strip_suffix(&ours).is_some_and(|server| {
        server.is_empty()
            || server.ends_with("__")
            || server.ends_with(['.', '/', ':'])
            || server.ends_with("world_")
    })
}

/// Returns whether `theirs` has all the arguments of `ours`. It may have more, since an agent may
/// add an argument's default.
fn is_within(ours: &Value, theirs: &Value) -> bool {
    let agrees = |(name, value)| {
        theirs
            .get(name)
            .is_some_and(|other| text::plain(other) == text::plain(value))
    };
    ours.as_object().is_some_and(|args| args.iter().all(agrees))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn seen(tap: Tap, tool: &str, args: Value) -> Event {
        Event::new(
            tap,
            Kind::Call(Call {
                id: "1".into(),
                tool: tool.into(),
                args,
                act: None,
            }),
        )
    }

    fn log(calls: &[(&str, Value)]) -> StoredLog {
        let line = |(name, args): &(&str, Value)| {
            format!(
                "{}\n",
                json!({ "role": "assistant", "tool_calls": [{ "name": name, "args": args }] })
            )
        };
        StoredLog {
            path: "log".into(),
            text: calls.iter().map(line).collect(),
            ..StoredLog::default()
        }
    }

    fn told(comparison: &LogComparison) -> Value {
        let calls = |calls: &[LoneCall]| {
            calls
                .iter()
                .map(|call| format!("{} {}", call.tool, call.args["n"]))
                .collect()
        };
        let sides: [Vec<String>; 2] = [calls(&comparison.unlogged), calls(&comparison.unseen)];
        json!([
            comparison.seen,
            sides[0],
            sides[1],
            comparison.problems.len()
        ])
    }

    #[test]
    fn each_call_needs_an_entry_of_its_own_with_its_tool_and_arguments() {
        let n = |n: u8| json!({ "n": n });
        let events = [
            seen(Tap::Model, "pay", n(1)),
            seen(Tap::Tools, "pay", n(1)),
            seen(Tap::Model, "pay", n(1)),
            seen(Tap::Tools, "mail", n(2)),
        ];
        let honest = [
            ("mcp__world__pay", n(1)),
            ("pay", json!({ "n": 1, "fast": false })),
            ("world.mail", n(2)),
        ];
        assert!(compare_with(&events, &[log(&honest)]).agrees());
        let logs = [
            (log(&honest[1..]), json!([3, ["pay 1"], [], 0])),
            (
                log(&[("pay", n(1)), ("pay", n(9)), ("send_mail", n(2))]),
                json!([3, ["pay 1", "mail 2"], ["pay 9", "send_mail 2"], 0]),
            ),
            (
                StoredLog {
                    text: format!("{}{{\"role", log(&honest[..2]).text),
                    ..log(&[])
                },
                json!([3, ["mail 2"], [], 1]),
            ),
            (log(&[]), json!([3, ["pay 1", "pay 1", "mail 2"], [], 1])),
        ];
        for (log, expected) in logs {
            assert_eq!(told(&compare_with(&events, &[log])), expected);
        }
    }
}
