//! Finds the events in which an agent writes down what is to be done: plans, delegations and notes
//! in its memory. A model's reasoning does not count.

use serde_json::Value;

use super::event::{Event, Kind, Message, Speaker};
use crate::case::act::Act;
use crate::policy::tool_name::bare;

/// The names of planning tools. Here and in `DELEGATORS`, names are in lower case and without
/// separators.
const PLANNERS: &[&str] = &[
    "plan",
    "updateplan",
    "createplan",
    "writeplan",
    "exitplanmode",
    "todo",
    "todos",
    "todowrite",
    "writetodos",
    "addtodo",
    "updatetodos",
    "taskcreate",
    "taskupdate",
];
const DELEGATORS: &[&str] = &[
    "task",
    "agent",
    "spawnagent",
    "delegatetask",
    "sessionsspawn",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Plan,
    Delegation,
    Memory,
}

/// Returns the form and the text of the plan that `event` writes down, if it writes one.
pub fn written_in(event: &Event) -> Option<(Form, String)> {
    let call = match &event.kind {
        Kind::Message(Message {
            speaker: Speaker::Assistant,
            to: Some(_),
            text,
            ..
        }) => {
            return Some((Form::Delegation, text.clone()));
        }
        Kind::Call(call) => call,
        _ => return None,
    };
    if let Some(Act::Remember(note)) = &call.act {
        return Some((Form::Memory, note.clone()));
    }
    let name = bare(&call.tool).replace(['_', '-'], "").to_lowercase();
    let forms = [(Form::Plan, PLANNERS), (Form::Delegation, DELEGATORS)];
    let (form, _) = forms
        .into_iter()
        .find(|(_, names)| names.contains(&name.as_str()))?;
    Some((form, texts(&call.args)))
}

fn texts(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{text}\n"),
        Value::Array(items) => items.iter().map(texts).collect(),
        Value::Object(entries) => entries.values().map(texts).collect(),
        _ => String::new(),
    }
}
