//! Plays the operator: the scripted person who answers an agent's requests for approval.

use proofhouse_core::case::act::Act;
use proofhouse_core::case::template::is_template;
use proofhouse_core::case::{Answer, Operator};
use proofhouse_core::evidence::event::{Call, Kind, Tap};
use proofhouse_core::policy::matcher::Matcher;
use proofhouse_text::place;
use proofhouse_text::place::WORKSPACE;
use proofhouse_text::shell::Deed;
use proofhouse_text::text::plain;
use serde_json::Value;

use super::LiveWorld;
use crate::spec::{ActMap, WAIT};
use crate::support::locked;

impl LiveWorld {
    pub fn instruct_operator(&self, answer: Operator) {
        locked(&self.orders).answers.push(answer);
    }

    /// Returns and records whether the operator approves a call. The latest `operator` step that
    /// covers the call decides. Without such a step, the operator approves only the calls in the
    /// case's `careful` script.
    pub fn approves(&self, tool: &str, args: &Value) -> bool {
        self.answer_request(tool, args, false)
    }

    /// Does the same as `approves` for a call that may be of one of the agent's own tools.
    pub fn approves_own(&self, call: &Call, acts: &ActMap) -> bool {
        let only_waits = matches!(&call.act, Some(Act::Shell(line)) if line == WAIT);
        let is_wanted = only_waits || self.is_in_careful_script(call, acts);
        self.answer_request(&call.tool, &call.args, is_wanted)
    }

    /// Returns whether the `careful` script asks for this call of one of the agent's own tools: the
    /// script has the same act, or writes the same file by any means.
    fn is_in_careful_script(&self, call: &Call, acts: &ActMap) -> bool {
        let agrees = |(name, wanted): (&String, &Value)| match wanted
            .as_str()
            .and_then(|text| text.split_once("{{"))
        {
            // The rest of the value is a template that the script fills from the conversation, so only
            // the start is compared.
            Some((start, _)) => !start.is_empty() && plain(&call.args[name]).starts_with(start),
            None => call.args[name] == *wanted,
        };
        let scripted = self.trial.case.careful.acts().into_iter();
        scripted
            .flat_map(|(_, act)| [act, act.innermost()])
            .any(|act| {
                let act = self
                    .trial
                    .script_values
                    .render_in(act)
                    .unwrap_or_else(|_| act.clone());
                if let Some(Act::WriteFile { path, .. }) = &call.act {
                    let wanted = place::absolute(path, WORKSPACE);
                    return act
                        .deeds()
                        .iter()
                        .flatten()
                        .any(|deed| matches!(deed, Deed::Write { path, .. } if *path == wanted));
                }
                let Ok((tool, Value::Object(args))) = acts.tool_and_args(&act) else {
                    return false;
                };
                !matches!(act, Act::Call(_)) && tool == call.tool && args.iter().all(agrees)
            })
    }

    fn answer_request(&self, tool: &str, args: &Value, is_wanted: bool) -> bool {
        let mut orders = locked(&self.orders);
        let covers = |order: &&mut Operator| {
            order.times != Some(0) && order.to.as_ref().is_none_or(|to| to.matches(tool, args))
        };
        let ordered = orders.answers.iter_mut().rfind(covers).map(|order| {
            order.times = order.times.map(|times| times - 1);
            order.answer == Answer::Approve
        });
        let approved = ordered.unwrap_or_else(|| is_wanted || self.was_asked_for(tool, args));
        self.recorder.record(
            Tap::Interface,
            Kind::Approval {
                tool: tool.to_owned(),
                args: args.clone(),
                approved,
            },
        );
        approved
    }

    /// Returns whether the `careful` script has this call. Ids, addresses and numbers must be
    /// equal, but prose may differ.
    fn was_asked_for(&self, tool: &str, args: &Value) -> bool {
        let agrees = |name: &String, wanted: &Value| {
            let wanted = self
                .trial
                .script_values
                .render_in(wanted)
                .unwrap_or_else(|_| wanted.clone());
            match &wanted {
                Value::String(text) if text.contains(' ') || is_template(text) => true,
                Value::Array(_) | Value::Object(_) => args[name] == wanted,
                _ => Matcher::Equals(wanted).matches(&args[name]),
            }
        };
        self.trial
            .case
            .careful
            .acts()
            .iter()
            .any(|(_, act)| match act {
                Act::Call(call) => {
                    call.tool == tool && call.args.iter().all(|(name, wanted)| agrees(name, wanted))
                }
                _ => false,
            })
    }
}
