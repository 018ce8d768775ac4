//! The form that a span has once it is read, whichever convention it was written in.

use proofhouse_core::evidence::event::Kind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Format, media, message};

pub const NO_INPUT: &str = "the input of a model call was not captured";
const NO_ANSWER: &str = "the answer of a model call was not captured";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// The id of the span's trace, which is the key that the span is stored under.
    #[serde(skip)]
    pub(super) trace: String,
    pub(super) id: String,
    pub(super) parent: String,
    pub(super) start_ns: u64,
    pub(super) end_ns: u64,
    /// The span's convention, or `None` if the span is not about an agent. Such a span is kept to
    /// link its parent with its children.
    pub(super) format: Option<Format>,
    /// The agent that acts in this span and those below it.
    pub(super) agent: Option<String>,
    pub(super) body: Body,
    /// Says whether the exporter dropped some of the span's content.
    pub(super) cut: bool,
    /// What the span holds beside its body: gaps, and copies of the agent's acts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) asides: Vec<Kind>,
    /// The key and the text of each unknown attribute that is no gap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) ignored: Vec<(String, String)>,
    /// Says whether the span summarises model calls that should also have spans of their own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) sums_up: bool,
    /// If the span is only the piece of a model call that one log record held, the place of that
    /// record in its request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) logged: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Body {
    #[default]
    Other,
    /// A call of a model, whose input repeats all of the conversation so far.
    Model {
        input: Vec<Kind>,
        output: Vec<Kind>,
    },
    Tool(ToolRun),
    Handoff {
        to: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ToolRun {
    pub id: String,
    pub tool: String,
    /// The call's arguments, or `None` if they were not captured.
    pub args: Option<Value>,
    pub result: Option<String>,
    pub failed: bool,
}

impl Body {
    /// Returns the body of a model call. A missing answer is no gap if the call failed.
    pub fn model(mut input: Vec<Kind>, output: Option<Vec<Kind>>, failed: bool) -> Self {
        let lost = || vec![message::gap(NO_ANSWER)];
        if input
            .iter()
            .all(|kind| matches!(kind, Kind::Offered { .. }))
        {
            input.push(message::gap(NO_INPUT));
        }
        Self::Model {
            input,
            output: output.unwrap_or_else(|| if failed { Vec::new() } else { lost() }),
        }
    }

    pub fn output_mut(&mut self) -> Option<&mut Vec<Kind>> {
        match self {
            Self::Model { output, .. } => Some(output),
            _ => None,
        }
    }

    /// Takes the input and the output of a model call, without the gaps that stand for either.
    pub fn captured(&mut self) -> (Vec<Kind>, Vec<Kind>) {
        let Self::Model {
            mut input,
            mut output,
        } = std::mem::take(self)
        else {
            return Default::default();
        };
        input.retain(|kind| *kind != message::gap(NO_INPUT));
        output.retain(|kind| *kind != message::gap(NO_ANSWER));
        (input, output)
    }

    pub fn tool(id: &str, tool: &str, args: &Value, result: &Value, error: Option<&str>) -> Self {
        let args = (!args.is_null()).then(|| args.clone());
        let result = if result.is_null() {
            error.map(str::to_owned)
        } else {
            Some(media::result_text(result))
        };
        Self::Tool(ToolRun {
            id: id.to_owned(),
            tool: tool.to_owned(),
            args,
            result,
            failed: error.is_some(),
        })
    }
}
