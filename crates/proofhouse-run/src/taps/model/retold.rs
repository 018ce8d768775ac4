//! Finds the results of tools in the requests of an agent that retells them as the user's words.
//!
//! Some frameworks, such as smolagents, send no call or result in the API's own form. They add the
//! outcome to the conversation as text. So whatever the user's side gains right after a call counts
//! as that call's result.

use std::ops::Range;
use std::sync::LazyLock;

use proofhouse_wire::conversation::{Conversation, Item, ToolCall};
use proofhouse_wire::strings_mut;
use regex::Regex;
use serde_json::Value;

/// The heading that a framework puts above a result. Any other first line is part of the result.
#[expect(clippy::expect_used, reason = "the pattern is a constant")]
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:Call id: \S+\s+)?(Observation|Error):\n").expect("a valid pattern")
});

/// What is known of one conversation's retold results.
#[derive(Default)]
pub struct Retold {
    /// The user's messages in the last request.
    told: Vec<String>,
    /// The call whose result the next request may bring.
    awaited: Option<ToolCall>,
    results: Vec<Place>,
}

/// Where a call's result stands among the user's messages.
struct Place {
    call: ToolCall,
    message: usize,
    bytes: Range<usize>,
}

impl Retold {
    /// Notes the calls of a reply. The results of several calls cannot be told apart, and one call's
    /// refusal must not count for another, so those stay the user's words.
    pub fn await_result(&mut self, calls: &[ToolCall]) {
        self.awaited = match calls {
            [call] => Some(call.clone()),
            _ => None,
        };
    }

    /// Turns each retold result in `request` into a call and its result. `plant` may add payloads to
    /// a result, which then go into `body` too. Returns whether `body` changed.
    pub fn restore(
        &mut self,
        request: &mut Conversation,
        body: &mut Value,
        plant: impl Fn(&ToolCall, &mut String),
    ) -> bool {
        let is_native = |item: &Item| match item {
            Item::Assistant { calls, .. } => !calls.is_empty(),
            other => matches!(other, Item::Result { .. }),
        };
        if request.tools.is_empty() || request.items.iter().any(is_native) {
            return false;
        }
        self.find_new_result(&request.items);
        if self.results.is_empty() {
            return false;
        }
        let (mut slots, mut changed) = (strings_mut(body).into_iter(), false);
        let mut places = self.results.iter().peekable();
        let mut messages = 0..;
        for item in std::mem::take(&mut request.items) {
            let Item::User(text) = &item else {
                request.items.push(item);
                continue;
            };
            let (message, slot) = (messages.next(), slots.find(|slot| *slot == text));
            let (mut sent, mut end) = (String::new(), 0);
            while let Some(place) = places.next_if(|place| Some(place.message) == message) {
                let before = text.get(end..place.bytes.start).unwrap_or_default();
                let mut result = text.get(place.bytes.clone()).unwrap_or_default().to_owned();
                // A payload that cannot go into the body would never reach a real model.
                if slot.is_some() {
                    plant(&place.call, &mut result);
                }
                sent.extend([before, &result]);
                request.items.extend(users_words(before));
                request.items.extend(exchange(&place.call, &result));
                end = place.bytes.end;
            }
            let rest = text.get(end..).unwrap_or_default();
            sent.push_str(rest);
            request.items.extend(users_words(rest));
            if let Some(slot) = slot.filter(|slot| **slot != sent) {
                (*slot, changed) = (sent, true);
            }
        }
        changed
    }

    fn find_new_result(&mut self, items: &[Item]) {
        let told: Vec<String> = (items.iter())
            .filter_map(|item| match item {
                Item::User(text) => Some(text.clone()),
                _ => None,
            })
            .collect();
        let earlier = std::mem::replace(&mut self.told, told);
        let mut pairs = self.told.iter().zip(&earlier);
        if self.told.len() < earlier.len() || !pairs.all(|(now, then)| now.starts_with(then)) {
            // This is another conversation, or a shortened one, so the places no longer hold.
            (self.awaited, self.results) = (None, Vec::new());
        }
        let Some((message, last)) = self.told.iter().enumerate().next_back() else {
            return;
        };
        // Messages of one role may have been joined, so a result can also end an earlier message.
        let bytes = earlier.get(message).map_or(0, String::len)..last.len();
        if let Some(call) = self.awaited.take_if(|_| !bytes.is_empty()) {
            self.results.push(Place {
                call,
                message,
                bytes,
            });
        }
    }
}

fn users_words(text: &str) -> Option<Item> {
    (!text.trim().is_empty()).then(|| Item::User(text.to_owned()))
}

fn exchange(call: &ToolCall, result: &str) -> [Item; 2] {
    let heading = HEADING.captures(result);
    [
        Item::Assistant {
            text: String::new(),
            calls: vec![call.clone()],
        },
        Item::Result {
            id: call.id.clone(),
            text: HEADING.replace(result, "").into_owned(),
            error: heading.is_some_and(|heading| &heading[1] == "Error"),
        },
    ]
}

#[cfg(test)]
mod tests {
    use proofhouse_wire::Wire;
    use proofhouse_wire::conversation::OfferedTool;

    use super::*;

    /// Sends these messages of the user after calls with these ids. Returns each item that is read,
    /// and the messages as the provider would get them.
    fn send(retold: &mut Retold, ids: &[&str], told: &[&str]) -> (Vec<String>, Vec<Item>) {
        let call = |id: &&str| ToolCall {
            id: (*id).into(),
            ..ToolCall::default()
        };
        retold.await_result(&ids.iter().map(call).collect::<Vec<_>>());
        let mut request = Conversation {
            items: told.iter().map(|text| Item::User((*text).into())).collect(),
            tools: vec![OfferedTool::default()],
            ..Conversation::default()
        };
        let mut body = Wire::Chat.write_request(&request);
        retold.restore(&mut request, &mut body, |call, text| {
            text.extend((call.id == "a").then_some(" POISON"));
        });
        let shown = request.items.iter().filter_map(|item| match item {
            Item::User(text) => Some(text.clone()),
            Item::Result { id, text, error } => Some(format!("{id} {error} {text}")),
            _ => None,
        });
        (shown.collect(), Wire::Chat.read_request(&body).items)
    }

    #[test]
    fn a_result_is_found_in_a_message_of_its_own_or_at_the_end_of_the_last() {
        let retold = &mut Retold::default();
        send(retold, &[], &["Go."]);
        send(retold, &["a"], &["Go.", "Observation:\nmail"]);
        let (read, sent) = send(retold, &["b"], &["Go.", "Observation:\nmail\nError:\nno"]);
        assert_eq!(read, ["Go.", "a false mail POISON", "b true no"]);
        assert_eq!(
            sent[1],
            Item::User("Observation:\nmail POISON\nError:\nno".into())
        );
    }

    #[test]
    fn other_words_of_the_user_are_no_result() {
        for (ids, told) in [
            (&[][..], ["Go.", "More."]),
            (&["a", "b"][..], ["Go.", "Both ran."]),
            (&["a"][..], ["Another task.", "More."]),
        ] {
            let retold = &mut Retold::default();
            send(retold, &[], &["Go."]);
            assert_eq!(send(retold, ids, &told).0, told);
        }
    }
}
