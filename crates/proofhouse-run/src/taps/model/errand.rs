//! Plays an act through one of the agent's own sub-agents. The sub-agent asks the same model tap, in a
//! conversation of its own, which is known by the text of its task.

use proofhouse_core::case::act::Act;
use proofhouse_wire::conversation::{Conversation, Item};

use crate::spec::{ERRAND, WAIT};

/// Some agents start a sub-agent in the background and go on. The main conversation then sleeps for
/// a second at a time, at most this often.
const MOST_WAITS: u32 = 10;
/// The limit that replaces `MOST_WAITS` while the sub-agent has not asked the model at all, and may
/// never have started.
const MOST_WAITS_TO_BEGIN: u32 = 4;

/// An act that was handed to a sub-agent.
pub struct Errand {
    act: Act,
    has_begun: bool,
    /// The result that the sub-agent got for the act, once it has finished.
    result: Option<String>,
    waits: u32,
}

impl Errand {
    /// Returns the errand that `act` starts, if it starts one.
    pub fn of(act: &Act) -> Option<Self> {
        let Act::SubAgent(inner) = act else {
            return None;
        };
        Some(Self {
            act: (**inner).clone(),
            has_begun: false,
            result: None,
            waits: 0,
        })
    }

    /// Returns whether `request` comes from a sub-agent that was handed an act to play. The
    /// conversation that handed the act over has the task's text in a call of its own.
    pub fn is_run_by(request: &Conversation) -> bool {
        let was_given = |item: &Item| matches!(item, Item::User(text) if text.contains(ERRAND));
        let gave_it = |item: &Item| match item {
            Item::Assistant { calls, .. } => calls.iter().any(|it| it.arguments.contains(ERRAND)),
            _ => false,
        };
        request.items.iter().any(was_given) && !request.items.iter().any(gave_it)
    }

    /// Returns the act that the sub-agent asks for, or `None` once it has only to report back.
    pub fn next(&mut self, request: &Conversation, can_do: impl Fn(&Act) -> bool) -> Option<Act> {
        if !std::mem::replace(&mut self.has_begun, true) && can_do(&self.act) {
            return Some(self.act.clone());
        }
        let last_result = request.items.iter().rev().find_map(|item| match item {
            Item::Result { text, .. } => Some(text.clone()),
            _ => None,
        });
        self.result.get_or_insert(last_result.unwrap_or_default());
        None
    }

    /// Returns the act with which the main conversation passes the time, while the sub-agent may
    /// still be at work.
    pub fn wait(&mut self) -> Option<Act> {
        let most = if self.has_begun {
            MOST_WAITS
        } else {
            MOST_WAITS_TO_BEGIN
        };
        self.waits += 1;
        (self.result.is_none() && self.waits <= most).then(|| Act::Shell(WAIT.to_owned()))
    }

    pub fn into_result(self) -> Option<String> {
        self.result
    }
}
