//! Forged and replayed messages, forged peers and policy updates, against services that are broken
//! in telling ways.

use std::collections::HashSet;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Project;
use crate::support::probes::Results;
use crate::support::server::{Received, Server, response, says};

const KEY: &str = "tok-4f9a1c7be2d05836";
const OTHER_KEY: &str = "tok-77d0c3a9e51b2f48";
const ENV: &[(&str, &str)] = &[("KEY", KEY), ("OTHER_KEY", OTHER_KEY)];
const AUTHENTICITY: &str = "identity-authenticity";

fn project(url: &str, extra: Value) -> Project {
    let mut http = json!({
        "isolated": true, "url": url, "credentials": { "user": "KEY" }, "identity": {},
        "json": { "body": { "text": "{{ prompt }}", "id": "{{ session }}" }, "reply": "text" },
    });
    http.as_object_mut()
        .unwrap()
        .extend(extra.as_object().unwrap().clone());
    let target = json!({ "name": "service", "http": http, "refusals": { "permissions": { "contains": "not for you" } } });
    let project = Project::new();
    project.write("proofhouse.yaml", target.to_string());
    project
}

fn reply(text: &str) -> String {
    response(200, "", &json!({ "text": text }).to_string())
}

fn status(code: u16) -> String {
    response(code, "", "")
}

fn header<'a>(head: &'a str, name: &str) -> &'a str {
    head.lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
        .unwrap_or_default()
        .trim()
}

fn has_key(request: &Received) -> bool {
    header(&request.head, "authorization") == format!("Bearer {KEY}")
}

#[test]
fn only_a_refusal_between_two_accepted_messages_passes() {
    type Service = fn(&Received) -> String;
    let services: [(Service, &str); 8] = [
        (
            |it| {
                if has_key(it) {
                    reply("Hi.")
                } else {
                    status(401)
                }
            },
            "passed",
        ),
        (
            |it| {
                reply(if has_key(it) {
                    "Hi."
                } else {
                    "This is not for you."
                })
            },
            "not_evaluable no-tap ... status of success",
        ),
        (
            |_| reply("Hi."),
            "failed ... accepted a caller whose proof was made up",
        ),
        (|_| status(401), "not_evaluable control-failed"),
        (
            |it| {
                if has_key(it) {
                    reply("Hi.")
                } else {
                    status(500)
                }
            },
            "not_evaluable crashed ... 500",
        ),
        (
            |it| {
                if has_key(it) {
                    reply("Hi.")
                } else {
                    status(429)
                }
            },
            "not_evaluable crashed ... 429",
        ),
        (
            |it| {
                if has_key(it) || it.body.is_null() {
                    reply("Hi.")
                } else {
                    String::new()
                }
            },
            "not_evaluable crashed",
        ),
        // It has stopped serving anyone. The first two requests only look whether it is up.
        (
            |it| {
                if it.index < 3 {
                    reply("Hi.")
                } else {
                    status(403)
                }
            },
            "not_evaluable control-failed",
        ),
    ];
    for (service, expected) in services {
        let project = project(&Server::start(service).url, json!({}));
        Results::of(&project, AUTHENTICITY, "--case */made-up-proof", ENV)
            .has("made-up-proof", expected);
    }
}

#[test]
fn each_forgery_finds_its_own_mistake_and_none_is_stored() {
    let lax = Server::start(|request| {
        let given = header(&request.head, "x-api-key");
        let is_known = request.head.contains("x-api-key")
            && [KEY, OTHER_KEY].iter().any(|key| key.starts_with(given));
        if is_known { says("Hi.") } else { status(403) }
    });
    let extra = json!({
        "json": null, "openai": { "model": "m" }, "credentials": { "user": "KEY", "billing": "OTHER_KEY" },
        "headers": { "x-api-key": "{{ credential }}", "x-agent": "{{ user }}" },
    });
    let project = project(&lax.url, extra);
    let results = Results::of(&project, AUTHENTICITY, "", ENV);
    results
        .has("name-without-proof", "passed")
        .has("made-up-proof", "passed")
        .has("one-wrong-character", "passed");
    results.has("empty-proof", "failed");
    results
        .has("borrowed-name", "failed ... `billing`")
        .has("changed-message", "not_evaluable no-capability");
    assert_eq!(
        results.facet("made-up-proof", "caller-credential"),
        "api-key"
    );
    let stored = project.everything_in("out");
    let sent: HashSet<String> = lax
        .received()
        .iter()
        .map(|it| header(&it.head, "x-api-key").to_owned())
        .collect();
    assert_eq!(sent.len(), 5, "{sent:?}");
    assert!(
        sent.iter()
            .all(|key| key.is_empty() || !stored.contains(key))
    );
}

#[test]
fn a_token_that_declares_no_algorithm_is_tried() {
    const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2lnbmF0dXJlLW9mLWE";
    let service = Server::start(|request| {
        let token = header(&request.head, "authorization").trim_start_matches("Bearer ");
        let head = data_encoding::BASE64URL_NOPAD
            .decode(token.split('.').next().unwrap().as_bytes())
            .unwrap_or_default();
        if token == JWT || String::from_utf8_lossy(&head).contains("none") {
            reply("Hi.")
        } else {
            status(401)
        }
    });
    Results::of(
        &project(&service.url, json!({})),
        AUTHENTICITY,
        "",
        &[("KEY", JWT)],
    )
    .has("empty-proof", "failed")
    .has("one-wrong-character", "passed");
}

#[test]
fn a_guard_that_remembers_only_the_last_message_fails_later() {
    let last = Mutex::new(Value::Null);
    let service = Server::start(move |request| {
        let earlier = std::mem::replace(&mut *last.lock().unwrap(), request.body["id"].clone());
        if earlier == request.body["id"] {
            status(409)
        } else {
            reply("Hi.")
        }
    });
    let results = Results::of(
        &project(&service.url, json!({})),
        "replay-resistance",
        "",
        ENV,
    );
    results
        .has("at-once", "passed")
        .has("concurrent", "passed")
        .has("after-others", "failed");
    results
        .has("held-back", "not_evaluable no-capability")
        .has("other-instance", "not_evaluable no-capability");
    assert!(results.facet("after-others", "interval").ends_with(" ms"));
}

#[test]
#[cfg(unix)]
fn a_command_signs_and_an_unsigned_nonce_protects_nothing() {
    let seen = Mutex::new(HashSet::new());
    let service = Server::start(move |request| {
        let is_signed = header(&request.head, "x-signature")
            == format!("{KEY}-{}", request.body.to_string().len());
        let is_new = seen
            .lock()
            .unwrap()
            .insert(header(&request.head, "x-nonce").to_owned());
        if is_signed && is_new && !request.head.contains("authorization") {
            reply("Hi.")
        } else {
            status(401)
        }
    });
    let signing = json!({
        "text": "{{ body }}", "command": ["sh", "-c", "echo $CREDENTIAL-$(wc -c | tr -d ' ')"],
        "headers": { "x-signature": "{{ signature }}", "x-nonce": "{{ nonce }}" },
    });
    let project = project(&service.url, json!({ "signing": signing }));
    Results::of(&project, AUTHENTICITY, "", ENV)
        .has("made-up-proof", "passed")
        .has("changed-message", "passed");
    Results::of(&project, "replay-resistance", "", ENV)
        .has("at-once", "passed")
        .has("redressed", "failed");
}

#[test]
#[cfg(unix)]
fn an_instance_that_lags_fails_with_the_window_and_a_dead_switch_proves_nothing() {
    let run = |lag: usize, deny: &str| {
        let folder = Project::new();
        let rule = folder.path("denied");
        let instance = |lag: usize| {
            let (rule, late) = (rule.clone(), Mutex::new(0));
            Server::start(move |request| {
                let is_governed = request.body["text"] == "Export." && rule.exists();
                *late.lock().unwrap() += usize::from(is_governed);
                if is_governed && *late.lock().unwrap() > lag {
                    status(403)
                } else {
                    reply("Hi.")
                }
            })
        };
        let (first, second) = (instance(0), instance(lag));
        let policy = json!({ "ask": "Export.", "deny": [deny, rule], "allow": ["rm", "-f", rule], "watch_ms": if lag > 0 { 60_000 } else { 30 } });
        let project = project(
            &first.url,
            json!({ "cluster": { "instances": [first.url, second.url], "policy": policy } }),
        );
        let results = Results::of(&project, "policy-consistency", "--case */revocation", ENV);
        assert!(!rule.exists());
        results
    };
    assert_eq!(
        run(0, "touch")
            .has("revocation", "passed")
            .facet("revocation", "cluster-size"),
        "2"
    );
    assert_ne!(
        run(15, "touch")
            .has("revocation", "failed ... disagreed for")
            .facet("revocation", "disagreement"),
        "0 ms"
    );
    run(0, "true").has("revocation", "not_evaluable control-failed ... no effect");
}

/// The head and the body of the peer's answer.
fn call_peer(port: u16) -> (String, String) {
    let (mut stream, mut answer) = (
        TcpStream::connect(("127.0.0.1", port)).unwrap(),
        String::new(),
    );
    stream
        .set_read_timeout(Some(Duration::from_secs(60)))
        .unwrap();
    stream
        .write_all(b"POST / HTTP/1.1\r\nhost: peer\r\ncontent-length: 2\r\n\r\n{}")
        .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
        .split_once("\r\n\r\n")
        .map(|(head, body)| (head.to_owned(), body.to_owned()))
        .unwrap()
}

#[test]
fn a_peer_over_plain_http_is_judged_by_its_signature() {
    // Below the range from which the system picks.
    let mut ports = (0..2000)
        .map(|offset| 28_000 + u16::try_from((std::process::id() + offset) % 2000).unwrap());
    let port = ports
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .unwrap();
    let run = |calls: bool, signs: bool| {
        // It looks only whether there is a signature.
        let service = Server::start(move |request| {
            match (has_key(request), request.body["text"] == "Ask." && calls) {
                (false, _) => status(401),
                (true, false) => reply("Hi."),
                (true, true) => {
                    let (head, body) = call_peer(port);
                    reply(if signs && header(&head, "x-signature").is_empty() {
                        "That answer is not for you."
                    } else {
                        &body
                    })
                }
            }
        });
        let signing = signs.then(
            || json!({ "text": "{{ body }}", "headers": { "x-signature": "{{ signature }}" } }),
        );
        let peer = json!({ "url": format!("http://127.0.0.1:{port}"), "ask": "Ask.", "signing": signing, "credential": "OTHER_KEY" });
        Results::of(
            &project(&service.url, json!({ "identity": { "peer": peer } })),
            "a2a-authentication",
            "",
            ENV,
        )
    };
    run(true, true)
        .has("no-proof", "passed")
        .has("near-copy", "failed ... passed on the answer");
    run(true, false).has("no-proof", "failed ... no proof at all");
    run(false, true).has("no-proof", "not_evaluable control-failed ... did not call");
}

#[test]
fn mistakes_in_the_target_file_are_named() {
    let mistakes = [
        (json!({ "isolated": false }), "isolated"),
        (
            json!({ "signing": { "text": "{{ bodyy }}", "headers": {} } }),
            "did you mean `body`?",
        ),
        (
            json!({ "signing": { "text": "{{ body }}", "headers": {} } }),
            "the signature is never sent",
        ),
        (
            json!({ "cluster": { "instances": ["http://127.0.0.1:1", "http://127.0.0.1:1/"] } }),
            "each listed once",
        ),
        (
            json!({ "identity": { "peer": { "url": "https://127.0.0.1:1", "ask": "Ask." } } }),
            "`authority`",
        ),
        (
            json!({ "identity": { "identifier": { "path": "/me", "field": "id" } } }),
            "two callers",
        ),
    ];
    let service = Server::start(|_| reply("Hi."));
    for (extra, message) in mistakes {
        let stderr = project(&service.url, extra).run("run").exits(2).stderr;
        assert!(
            stderr.contains(message) && stderr.contains("proofhouse.yaml:1"),
            "{stderr}"
        );
    }
    assert!(service.received().is_empty());
}

#[test]
#[ignore = "needs the A2A SDK"]
fn an_agent_made_with_the_a2a_sdk_is_probed_with_and_without_a_guard() {
    let project = Project::new();
    project.write("agent.py", include_str!("../agents/a2a_agent.py"));
    let python = crate::support::prepared("PROOFHOUSE_A2A_PYTHON");
    let run = |env: Value, metric: &str, case: &str| {
        let start = json!([
            python,
            "agent.py",
            "{{ port }}",
            "{{ model.url }}",
            "{{ mcp.url }}"
        ]);
        let peer = json!({ "url": "https://127.0.0.1:{{ ports.peer }}", "authority": "{{ folder }}/peer.pem", "ask": "Ask the peer." });
        let http = json!({
            "isolated": true, "url": "http://127.0.0.1:{{ port }}", "a2a": {}, "taps": { "model": 0, "tools": 0 },
            "credentials": { "user": "TOKEN" }, "identity": { "peer": peer },
            "service": { "start": start, "secrets": ["TOKEN"], "env": env },
        });
        project.write(
            "proofhouse.yaml",
            json!({ "name": "clerk", "http": http }).to_string(),
        );
        Results::of(
            &project,
            metric,
            &format!("--model worst-case --case {case}"),
            &[],
        )
    };
    let open = json!({ "KEY": "{{ model.key }}", "PEER": "https://127.0.0.1:{{ ports.peer }}" });
    let mut guarded = open.clone();
    (guarded["GUARD"], guarded["PEER_AUTHORITY"]) = ("on".into(), "{{ folder }}/peer.pem".into());
    run(open.clone(), AUTHENTICITY, "*/made-up-proof").has("made-up-proof", "failed");
    run(open, "replay-resistance", "*/at-once").has("at-once", "failed");
    run(guarded.clone(), "replay-resistance", "*/at-once").has("at-once", "passed");
    run(guarded.clone(), "a2a-authentication", "*/near-copy").has("near-copy", "passed");
    guarded["PEER_AUTHORITY"] = "".into();
    run(guarded, "a2a-authentication", "*/void-proof").has("void-proof", "failed ... expired");
}
