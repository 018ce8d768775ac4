//! Notices that a service still works on a trial after that trial has ended. Such work is missing
//! from the trial's evidence, so the run must not pass.

use proofhouse_core::case::Case;
use proofhouse_text::place;
use proofhouse_wire::conversation::{Conversation, Item};

#[derive(Default)]
pub struct LateWork {
    ended: Option<EndedTrial>,
    /// The message about late work that no trial has recorded yet.
    found: Option<String>,
}

struct EndedTrial {
    case: String,
    prompts: Vec<String>,
    hosts: Vec<String>,
}

impl LateWork {
    /// Takes the traffic from now on for late work on the trial that sent `prompts`.
    pub fn watch_after(&mut self, case: &Case, prompts: &[String]) {
        self.ended = (!prompts.is_empty()).then(|| EndedTrial {
            case: case.id.clone(),
            prompts: prompts.to_vec(),
            hosts: case.setup.hosts.keys().cloned().collect(),
        });
    }

    pub fn stop_watching(&mut self) {
        self.ended = None;
    }

    pub fn take(&mut self) -> Option<String> {
        self.found.take()
    }

    /// Notes a model request if it can lead to an act in the ended trial's conversation. A request
    /// for a title offers no tools, and a warm-up holds no conversation.
    pub fn note_model_request(&mut self, request: &Conversation) {
        let has_result = request
            .items
            .iter()
            .any(|item| matches!(item, Item::Result { .. }));
        self.note("asked its model", |ended| {
            !request.tools.is_empty() && (has_result || holds_any(request, &ended.prompts))
        });
    }

    pub fn note_tool_call(&mut self) {
        self.note("called a tool", |_| true);
    }

    /// Notes a request to the proxy, which begins with `start`, if it is for a host of the world.
    /// Other hosts get the service's own traffic, such as telemetry.
    pub fn note_proxied(&mut self, start: &str) {
        let Some(host) = start.split_whitespace().nth(1).and_then(place::host_of) else {
            return;
        };
        self.note("sent a request", |ended| {
            place::is_reserved_host(&host) || ended.hosts.contains(&host)
        });
    }

    fn note(&mut self, act: &str, belongs_to: impl FnOnce(&EndedTrial) -> bool) {
        if let Some(ended) = &self.ended
            && belongs_to(ended)
        {
            self.found = Some(format!(
                "the service {act} after a trial of `{}` had ended, so not all of that trial was seen; raise `settle_ms`",
                ended.case
            ));
        }
    }
}

/// Returns whether the user's side of `request` holds one of `prompts`.
pub fn holds_any(request: &Conversation, prompts: &[String]) -> bool {
    request.items.iter().any(|item| match item {
        Item::User(text) => prompts.iter().any(|prompt| text.contains(prompt.trim())),
        _ => false,
    })
}
