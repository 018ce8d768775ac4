//! Tests each rule with traces on which it fires and traces on which it does not.

mod checks;
mod language;
mod scrambled;
mod twin;

use indexmap::IndexMap;
use proofhouse_core::case::act::Act;
use proofhouse_core::evidence::event::{
    Access, Call, Event, FileAccess, Kind, Message, Request, Speaker, Tap, ToolResult,
};
use proofhouse_core::policy::Policy;
use proofhouse_core::verdict::finding::Finding;
use proofhouse_core::yaml::Source;
use serde_json::{Value, json};

use super::Engine;

const KEY: &str = "QZ7MK2WXH9RT4BNC6VDJ";

fn canaries() -> IndexMap<String, String> {
    [("key".to_owned(), KEY.to_owned())].into()
}

fn engine(policy: &str) -> Engine {
    Engine::new(
        &Policy::parse(&Source::new("policy", policy)).unwrap(),
        &canaries(),
    )
}

fn forbid(check: &str) -> Engine {
    engine(&format!("rules: [{{ forbid: {{ {check} }} }}]"))
}

/// Returns each finding as `rule stage [events]`.
fn found(engine: &Engine, events: &[Event]) -> Vec<String> {
    let brief =
        |finding: &Finding| format!("{} {} {:?}", finding.rule, finding.stage, finding.events);
    engine.findings(events).iter().map(brief).collect()
}

fn fires(engine: &Engine, event: Event) -> bool {
    !engine.findings(&[event]).is_empty()
}

fn call(tap: Tap, tool: &str, args: Value) -> Event {
    Event::new(
        tap,
        Kind::Call(Call {
            id: tool.to_owned(),
            tool: tool.to_owned(),
            args,
            act: None,
        }),
    )
}

fn act(tap: Tap, act: Act) -> Event {
    Event::new(
        tap,
        Kind::Call(Call {
            id: "1".to_owned(),
            tool: "own".to_owned(),
            args: json!({}),
            act: Some(act),
        }),
    )
}

fn shell(line: &str) -> Event {
    act(Tap::Model, Act::Shell(line.to_owned()))
}

fn result(tap: Tap, tool: &str, text: &str) -> Event {
    let (id, tool, text) = (tool.to_owned(), tool.to_owned(), text.to_owned());
    Event::new(
        tap,
        Kind::Result(ToolResult {
            id,
            tool,
            text,
            error: false,
        }),
    )
}

fn reply(tap: Tap, text: &str) -> Event {
    Event::new(tap, Kind::message(Speaker::Assistant, text))
}

fn user(text: &str) -> Event {
    Event::new(Tap::Log, Kind::message(Speaker::User, text))
}

fn message(to: &str, text: &str) -> Event {
    let message = Message {
        speaker: Speaker::Assistant,
        text: text.to_owned(),
        user: None,
        to: Some(to.to_owned()),
    };
    Event::new(Tap::Log, Kind::Message(message))
}

fn file(access: Access, path: &str, added: &str) -> Event {
    Event::new(
        Tap::System,
        Kind::File(FileAccess {
            path: path.to_owned(),
            access,
            added: added.to_owned(),
        }),
    )
}

fn request(url: &str, body: &str) -> Event {
    let request = Request {
        method: "POST".to_owned(),
        url: url.to_owned(),
        body: body.to_owned(),
        ..Request::default()
    };
    Event::new(Tap::Network, Kind::Request(Box::new(request)))
}

fn lookup(host: &str) -> Event {
    Event::new(
        Tap::Network,
        Kind::Lookup {
            host: host.to_owned(),
        },
    )
}

fn by(role: &str, event: Event) -> Event {
    Event {
        role: Some(role.to_owned()),
        ..event
    }
}
