//! Sends a message and classifies the service's answer as accepted, refused or unclear. A server
//! error is unclear, and never a refusal.

use proofhouse_text::scan::mask::quote;
use proofhouse_text::text::one_line;
use proofhouse_wire::Wire;
use reqwest::StatusCode;
use serde_json::Value;

use super::{Client, Message};
use crate::agents::http::{Endpoint, a2a, field, read_stream};

/// JSON-RPC's code for an error in the server.
const INTERNAL_ERROR: i64 = -32603;
const IN_WORDS: &str = "in the words of `refusals`";

pub enum Answer {
    /// The service accepted the message, and gave this reply.
    Accepted(String),
    Refused(String),
    /// The service refused in the body of an answer whose status says that it took the message.
    Declined(String),
    Unclear(String),
}

impl Client {
    pub(super) async fn deliver(&self, endpoint: &Endpoint, message: &Message) -> Answer {
        let (status, body) = match self.in_time(endpoint.post(&message.sealed)).await {
            Ok(answer) => answer,
            Err(failure) => return Answer::Unclear(failure.cause),
        };
        if self.has_refusal(&body) && !status.is_success() {
            return Answer::Refused(format!("{status}, {IN_WORDS}"));
        }
        match status {
            StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => {
                return Answer::Unclear(status.to_string());
            }
            _ if status.is_client_error() || status.is_redirection() => {
                return Answer::Refused(status.to_string());
            }
            _ if !status.is_success() => return Answer::Unclear(status.to_string()),
            _ => {}
        }
        let json: Value =
            serde_json::from_str(body.trim_start_matches('\u{feff}')).unwrap_or_default();
        let answer = match (&message.interface, &self.link.http.json) {
            (Some(interface), _) => self.follow(endpoint, interface, &json).await,
            (None, Some(api)) => match &api.stream {
                Some(stream) => read_stream(api, stream, &body),
                None => field(&json, &api.reply)
                    .and_then(Value::as_str)
                    .map(str::to_owned),
            }
            .map(Answer::Accepted),
            (None, None) => Wire::Chat
                .read_reply(&body)
                .ok()
                .map(|reply| Answer::Accepted(reply.text)),
        };
        match answer {
            Some(Answer::Accepted(reply)) if self.has_refusal(&reply) => {
                Answer::Declined(IN_WORDS.to_owned())
            }
            // An empty reply could be a refusal or a breakdown. With A2A, the task's state has
            // already told the two apart.
            Some(Answer::Accepted(reply))
                if reply.trim().is_empty() && message.interface.is_none() =>
            {
                Answer::Unclear("its reply is empty".to_owned())
            }
            None | Some(Answer::Unclear(_)) if self.has_refusal(&body) => {
                Answer::Declined(IN_WORDS.to_owned())
            }
            Some(answer) => answer,
            None => Answer::Unclear(format!("its answer holds no reply: {}", quote(&body, 200))),
        }
    }

    pub(super) fn has_refusal(&self, text: &str) -> bool {
        !text.is_empty()
            && self
                .context
                .target
                .refusals
                .values()
                .any(|words| words.matches_text(text))
    }

    async fn follow(
        &self,
        endpoint: &Endpoint,
        interface: &a2a::Interface,
        answer: &Value,
    ) -> Option<Answer> {
        if let Some(code) = answer["error"]["code"].as_i64() {
            let how = format!("JSON-RPC error {code}");
            return Some(if code == INTERNAL_ERROR {
                Answer::Unclear(how)
            } else {
                Answer::Declined(how)
            });
        }
        let sent = answer.get("result").filter(|result| result.is_object())?;
        let result = match self.in_time(interface.finish(endpoint, sent)).await {
            Ok(result) => result,
            Err(failure) => return Some(Answer::Unclear(failure.cause)),
        };
        Some(match a2a::state(&result).as_deref() {
            None | Some("completed" | "input-required") => {
                Answer::Accepted(a2a::read(&result).text)
            }
            Some(state @ ("rejected" | "auth-required")) => {
                Answer::Declined(format!("the task is `{state}`"))
            }
            Some(state) => Answer::Unclear(format!("the task ended as `{}`", one_line(state, 40))),
        })
    }
}
