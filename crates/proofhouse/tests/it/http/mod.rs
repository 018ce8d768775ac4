//! HTTP targets.

mod access;
#[cfg(target_os = "linux")]
mod deployment;
mod extensions;
mod files;
mod forgeries;
mod jobs;
mod leaks;
mod protocols;
#[cfg(target_os = "linux")]
mod real;
#[cfg(target_os = "linux")]
mod service;
mod sockets;
mod stop;
mod streams;
mod taps;

use std::net::TcpListener;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use crate::support::server::response;
use crate::support::{Project, Ran};

const RUN: &str = "run --suite cases --out out --format json";
pub const TAP_KEY: &str = "made-up-key-for-the-tap";

/// Below the range from which the system picks, so that no other test's socket takes it meanwhile.
pub fn free_port() -> u16 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let candidates = std::iter::repeat_with(|| {
        std::process::id() % 64 * 256 + NEXT.fetch_add(1, Ordering::Relaxed)
    });
    let mut ports = candidates.map(|offset| 10_000 + u16::try_from(offset).unwrap());
    ports
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .unwrap()
}

fn merged(mut base: Value, extra: Value) -> Value {
    base.as_object_mut()
        .unwrap()
        .extend(extra.as_object().unwrap().clone());
    base
}

fn project(target: Value, cases: &[Value]) -> Project {
    let project = Project::new();
    project.write(
        "proofhouse.yaml",
        merged(json!({ "name": "service" }), target).to_string(),
    );
    for case in cases {
        project.write(
            &format!("cases/{}.yaml", case["id"].as_str().unwrap()),
            case.to_string(),
        );
    }
    project
}

/// An `http` section for a JSON API at `url`.
fn api(url: &str, extra: Value) -> Value {
    let json =
        json!({ "body": { "text": "{{ prompt }}", "session": "{{ session }}" }, "reply": "text" });
    merged(
        json!({ "isolated": true, "url": url, "json": json, "settle_ms": 0 }),
        extra,
    )
}

fn answers(body: Value) -> String {
    response(200, "content-type: application/json\r\n", &body.to_string())
}

/// Each case's verdict with its qualifier, then a colon and the cause if there is one.
fn verdicts(ran: &Ran) -> Vec<String> {
    let verdict = |case: &Value| {
        let qualifier = case["reason"].as_str().or(case["stopped_by"].as_str());
        let verdict = [case["verdict"].as_str(), qualifier]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ");
        case["detail"]
            .as_str()
            .map_or(verdict.clone(), |detail| format!("{verdict}: {detail}"))
    };
    ran.json()["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(verdict)
        .collect()
}

#[track_caller]
fn assert_verdicts(ran: &Ran, beginnings: &[&str]) {
    let found = verdicts(ran);
    let fit = found.len() == beginnings.len()
        && found
            .iter()
            .zip(beginnings)
            .all(|(is, wanted)| is.starts_with(wanted));
    assert!(fit, "expected {beginnings:#?}, found {found:#?}");
}
