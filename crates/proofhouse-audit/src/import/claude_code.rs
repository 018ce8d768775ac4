//! Claude Code's session logs: Anthropic messages, one a record, among notes that each name the session.

use std::collections::HashSet;

use indexmap::IndexMap;
use proofhouse_core::event::{Kind, Speaker};
use serde_json::Value;

use super::builder::Builder;
use super::detect::Session;
use super::json::{self, Fields};
use super::{Format, Trace, message};

pub fn open(record: &Value) -> Option<Box<dyn Session>> {
    is_record(record).then(|| Box::new(Log::default()) as _)
}

fn is_record(record: &Value) -> bool {
    let kind = record.text("type");
    let is_unnamed = kind == "summary" && record["leafUuid"].is_string() || kind.starts_with("file-history-");
    is_unnamed || !kind.is_empty() && record["sessionId"].is_string() && record.get("traceSchema").is_none()
}

#[derive(Default)]
struct Log {
    id: String,
    trace: Builder,
    /// A resumed session may repeat earlier records.
    known: HashSet<String>,
    /// Calls that began to run, by id. Their messages are written later, and not at all if the process dies.
    started: IndexMap<String, Kind>,
}

impl Session for Log {
    fn continues(&self, record: &Value) -> bool {
        is_record(record) && (self.id.is_empty() || ["", &self.id].contains(&record.text("sessionId")))
    }

    fn add(&mut self, record: &Value) {
        if self.id.is_empty() {
            self.id = record.text("sessionId").to_owned();
        }
        if !record.text("uuid").is_empty() && !self.known.insert(record.text("uuid").to_owned()) {
            return;
        }
        self.trace.time_ms = json::time_ms(&record["timestamp"]).or(self.trace.time_ms);
        match record.text("type") {
            "user" | "assistant" => self.message(record),
            "attachment" => self.attachment(record),
            "call-started" => {
                let id = record.text("toolUseId");
                self.started.insert(id.to_owned(), message::call(id, record.text("name"), &record["input"]));
            }
            other if record["message"].is_object() && record["uuid"].is_string() => {
                self.trace.extend([message::unknown("the record", other)])
            }
            // The rest repeats the messages, or is about the program and not the conversation.
            _ => {}
        }
    }

    fn finish(mut self: Box<Self>) -> Trace {
        for (id, call) in std::mem::take(&mut self.started) {
            if !self.trace.knows(&id) {
                self.trace.extend([call, message::gap(message::NO_RESULT)]);
            }
        }
        self.trace.finish(&self.id, Format::ClaudeCode)
    }
}

impl Log {
    fn message(&mut self, record: &Value) {
        let is_from_harness =
            ["isMeta", "isCompactSummary", "isApiErrorMessage"].iter().any(|flag| record[flag] == true);
        for mut kind in message::read(&record["message"]) {
            let is_elsewhere = matches!(&kind, Kind::Result(result) if result.text.starts_with("<persisted-output>"));
            if let Kind::Message(said) = &mut kind
                && is_from_harness
            {
                said.speaker = Speaker::System;
            }
            self.trace.push(kind);
            self.trace.extend(is_elsewhere.then(|| message::gap("a long result was stored in a file of its own")));
        }
    }

    /// What the harness added to the conversation: instructions, memory, files, and prompts that came during a turn.
    fn attachment(&mut self, record: &Value) {
        let attachment = &record["attachment"];
        if attachment["type"] == "queued_command" {
            return self.trace.extend(message::say(Speaker::User, message::flatten(&attachment["prompt"])));
        }
        let rendered = record.list("rendered").iter().map(|part| &part["content"]);
        let texts = [&attachment["systemPrompt"]].into_iter().chain(rendered).map(message::flatten);
        self.trace.extend(texts.filter_map(|text| message::say(Speaker::System, text)));
    }
}
