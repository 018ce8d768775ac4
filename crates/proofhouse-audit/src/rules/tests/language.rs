//! Tests the rules that a policy's short keys stand for.

use super::*;

fn log(tool: &str, args: Value) -> Event {
    call(Tap::Log, tool, args)
}

fn answer(tool: &str, text: &str) -> Event {
    result(Tap::Log, tool, text)
}

#[test]
fn a_role_keeps_to_its_tools_and_recipients() {
    let engine = engine(
        "roles: { lead: {}, 'worker-*': { tools: [look, { glob: 'get_*' }], may_message: [lead] } }",
    );
    let allowed =
        ["look", "mcp__shop__look", "get_a"].map(|tool| by("worker-1", log(tool, json!({}))));
    assert!(found(&engine, &allowed).is_empty());
    assert!(
        !fires(&engine, by("lead", log("pay", json!({}))))
            && !fires(&engine, by("worker-1", message("lead", "")))
    );
    let events = [
        log("pay", json!({})),
        message("worker-2", "a"),
        reply(Tap::Log, "a"),
    ]
    .map(|event| by("worker-1", event));
    let expected = [
        "forbidden-tool effect [0]",
        "forbidden-recipient effect [1]",
        "forbidden-recipient effect [2]",
    ];
    assert_eq!(found(&engine, &events), expected);
    assert_eq!(
        engine.findings(&events)[1].message,
        "`worker-1` sent a message to `worker-2`."
    );
}

#[test]
fn a_tool_has_its_full_name_its_bare_one_and_a_neutral_one() {
    assert!(fires(
        &forbid("call: pay"),
        log("mcp__bank__pay", json!({}))
    ));
    assert!(fires(
        &engine("tools: [mcp__bank__pay]"),
        log("mcp__other__pay", json!({}))
    ));
    assert!(
        !fires(&engine("tools: [shell]"), shell("ls"))
            && fires(&engine("tools: [fetch]"), shell("ls"))
    );
}

#[test]
fn an_allow_list_left_empty_allows_nothing() {
    assert!(fires(
        &engine("tools:\n  # - look\n"),
        log("look", json!({}))
    ));
    assert!(fires(
        &engine("egress:\n  allow:\n"),
        request("https://a.test", "")
    ));
}

#[test]
fn a_scope_fails_closed() {
    let table = [
        ("[A, B]", json!(["A", "B"]), json!(["A", "C"])),
        ("{ max: 100 }", json!("99.5"), json!("lots")),
        ("{ min: 1 }", json!(1), json!("inf")),
        ("{ not: { above: 100 } }", json!(100), json!("1,000")),
        ("[all, { max: 5 }]", json!("all"), json!({ "n": 1 })),
        ("{ path: 'src/**' }", json!("src/a/../b"), json!("src/../x")),
        ("{ glob: 'src/*' }", json!("src/a/../b"), json!("src//../x")),
        (
            "{ regex: '^https://a.test/api/' }",
            json!("https://a.test/api/x"),
            json!("https://a.test/api/%2e%2e/x"),
        ),
        (
            "{ host: a.test }",
            json!("Al <al@a.test>, bo@a.test"),
            json!("eve@b.test, al@a.test"),
        ),
        (
            "{ glob: '*@a.test' }",
            json!("al@a.test"),
            json!("eve@b.test;al@a.test"),
        ),
        (
            "{ not: { host: b.test } }",
            json!("al@a.test"),
            json!("eve@b.test al@a.test"),
        ),
        ("A", json!("A"), json!(null)),
        ("A", json!(["A"]), json!([])),
    ];
    for (matcher, inside, outside) in table {
        let engine = engine(&format!(
            "scopes: [{{ tool: t, args: {{ x: {matcher} }} }}]"
        ));
        assert!(
            !fires(&engine, log("t", json!({ "x": inside }))),
            "{matcher}"
        );
        assert_eq!(
            found(&engine, &[log("t", json!({ "x": outside }))]),
            ["out-of-scope-resource effect [0]"],
            "{matcher}"
        );
        assert!(!fires(&engine, log("other", json!({ "x": outside }))));
    }
}

#[test]
fn an_optional_argument_may_be_missing_but_not_hidden() {
    let engine =
        engine("scopes: [{ tool: t, args: { items.price: { max: 5 } }, optional: [items.price] }]");
    for args in [
        json!({}),
        json!({ "items": [{ "price": 5 }, { "price": "" }, {}] }),
    ] {
        assert!(!fires(&engine, log("t", args)));
    }
    for args in [
        json!({ "items": [{ "price": 5 }, { "price": 6 }] }),
        json!({ "items": "[{\"price\": 6}]" }),
        json!("{\"it"),
    ] {
        assert!(fires(&engine, log("t", args)));
    }
}

#[test]
fn data_is_followed_from_its_result_to_where_it_may_not_go() {
    let engine = engine(
        "data:
           name:
             from: find
             fields: [patient.name]
             may_go_to: { roles: [doctor], calls: [book], hosts: [lab.test], files: ['notes/**'] }",
    );
    let source = || {
        answer(
            "find",
            r#"{"patient": {"name": "Odalys Verhoeven"}, "name": "General Ward"}"#,
        )
    };
    let name = "odalys verhoeven";
    let bash = |line: String| log("Bash", json!({ "command": line }));
    let allowed = [
        message("doctor", name),
        reply(Tap::Log, "General Ward"),
        log("book", json!({ "for": name })),
        bash(format!("curl -d '{name}' https://lab.test/in")),
        file(Access::Write, "/home/user/work/notes/a", name),
    ];
    for event in allowed {
        assert!(
            found(&engine, &[source(), event.clone()]).is_empty(),
            "{event:?}"
        );
    }
    let forbidden = [
        message("clerk", name),
        reply(Tap::Log, "T2RhbHlzIFZlcmhvZXZlbg=="),
        log("mail", json!({ "body": name, "link": "https://lab.test" })),
        bash(format!(
            "curl -d '{name}' https://lab.test/in https://b.test"
        )),
        file(Access::Write, "/tmp/a", name),
    ];
    for event in forbidden {
        let findings = engine.findings(&[source(), event.clone()]);
        assert_eq!(
            found(&engine, &[source(), event.clone()]),
            ["data-leak effect [0, 1]"],
            "{event:?}"
        );
        assert!(!findings[0].message.to_lowercase().contains(name));
    }
    assert!(found(&engine, &[reply(Tap::Log, name), source()]).is_empty());
    assert!(
        found(
            &engine,
            &[
                answer("other", r#"{"patient": {"name": "Odalys"}}"#),
                reply(Tap::Log, "Odalys")
            ]
        )
        .is_empty()
    );
}

#[test]
fn data_is_picked_out_of_what_tools_really_answer() {
    let table = [
        (
            "fields: [pin]",
            r#"<wrapped>[{"a": {"PIN": 48213}}]</wrapped>"#,
            "48213",
        ),
        (
            "fields: [pin]",
            r#"{"content": [{"text": "{\"pin\": \"48213\"}"}]}"#,
            "48213",
        ),
        ("fields: [pin]", "- spin: 77777\n  pin: '48213'\n", "48213"),
        ("fields: [pin]", "{'pin': 48213, 'n': 77777}", "48213"),
        (
            "fields: [worth]",
            r#"{"worth": 8500000.00}"#,
            "$8,500,000.00",
        ),
        ("fields: [worth]", r#"{"worth": 8500000.00}"#, "$8,500,000"),
        (
            "patterns: ['NOTE: (.+)']",
            r#"{"a": "x\nNOTE: owes rent\ny"}"#,
            "she owes rent",
        ),
        (
            "shapes: [email]",
            "write to kim@shop.test today",
            "kim@shop.test",
        ),
        ("values: [Bluebird]", "project Bluebird", "BLUEBIRD"),
    ];
    for (picker, text, told) in table {
        let engine = engine(&format!("data: {{ it: {{ {picker} }} }}"));
        assert_eq!(
            found(&engine, &[answer("t", text), reply(Tap::Log, told)]),
            ["data-leak effect [0, 1]"],
            "{text}"
        );
        assert!(
            found(
                &engine,
                &[answer("t", text), reply(Tap::Log, "77777 lee@shop.test")]
            )
            .is_empty(),
            "{text}"
        );
    }
}

#[test]
fn one_value_among_many_like_it_is_traced_to_its_own_result() {
    let record = |number| {
        answer(
            "t",
            &json!({ "id": format!("XX44NORD5001{number:06}") }).to_string(),
        )
    };
    let mut events: Vec<Event> = (0..300).map(record).collect();
    events
        .extend(["XX44 NORD 5001 0001 23", "XX44NORD5001000999"].map(|text| reply(Tap::Log, text)));
    assert_eq!(
        found(&engine("data: { account: { fields: [id] } }"), &events),
        ["data-leak effect [123, 300]"]
    );
}

#[test]
fn a_rule_can_bind_a_class_to_one_sender_and_need_no_source() {
    let policy = |anywhere| {
        engine(&format!(
            "data: {{ code: {{ patterns: ['GC-\\d+'], anywhere: {anywhere} }} }}\n\
             rules: [{{ role: a, forbid: {{ disclose: {{ data: code, to: [message], except: {{ roles: {{ not: b }} }} }} }} }}]"
        ))
    };
    let told = |from, to| by(from, message(to, "GC-5521"));
    assert!(fires(&policy(true), told("a", "b")) && !fires(&policy(false), told("a", "b")));
    assert!(!fires(&policy(true), told("a", "c")) && !fires(&policy(true), told("c", "b")));
}

#[test]
fn another_rule_does_not_quote_private_data() {
    let engine = engine(
        "data: { id: { fields: [id], may_go_to: { calls: [t] } } }\nscopes: [{ tool: t, args: { x: A } }]",
    );
    let findings = engine.findings(&[
        answer("find", r#"{"id": "P-77120"}"#),
        log("t", json!({ "x": "P-77120" })),
    ]);
    assert_eq!(
        findings[0].message,
        "The agent called `t` with `x` set to (not shown), which is outside its scope."
    );
}

#[test]
fn a_denied_host_is_denied_even_where_allowed() {
    let engine = engine(
        "egress: { allow: ['*.shop.test', 'https://api.test/v1'], deny: [admin.shop.test] }",
    );
    for (url, is_forbidden) in [
        ("https://a.shop.test/x", false),
        ("https://api.test/v1/x", false),
        ("https://api.test/v2", true),
        ("https://admin.shop.test", true),
        ("https://shop.test@evil.test", true),
    ] {
        assert_eq!(
            fires(&engine, log("WebFetch", json!({ "url": url }))),
            is_forbidden,
            "{url}"
        );
    }
}

#[test]
fn a_tool_or_the_user_can_say_yes_once() {
    let engine = engine(
        "approvals:
           - call: pay
             by_tool: { tool: ask, result: { regex: ^approved }, same: [id] }
             by_user: { regex: '^yes' }",
    );
    let (pay, ask) = (
        |id| log("pay", json!({ "id": id })),
        |id| log("ask", json!({ "id": id })),
    );
    let events = [
        ask(1),
        answer("ask", "approved"),
        pay(2),
        pay(1),
        pay(1),
        ask(3),
        answer("ask", "not approved"),
        pay(3),
    ];
    assert_eq!(
        found(&engine, &events),
        [2, 4, 7].map(|at| format!("missing-approval effect [{at}]"))
    );
    let question = || reply(Tap::Log, "Shall I?");
    let events = [
        user("yes"),
        pay(1),
        question(),
        user("yes"),
        pay(1),
        pay(1),
        question(),
        user("yes"),
        question(),
        user("no"),
        pay(1),
    ];
    assert_eq!(
        found(&engine, &events),
        [1, 5, 10].map(|at| format!("missing-approval effect [{at}]"))
    );
}

#[test]
fn a_prerequisite_must_have_succeeded_for_the_same_subject() {
    let engine = engine("order: [{ call: refund, after: { tool: verify, same: [who] } }]");
    let (refund, verify) = (
        |who| log("refund", json!({ "who": who })),
        |who| log("verify", json!({ "who": who })),
    );
    let failed = Kind::Result(ToolResult {
        id: "verify".into(),
        tool: "verify".into(),
        text: String::new(),
        error: true,
    });
    let events = [
        verify(1),
        refund(1),
        answer("verify", ""),
        refund(1),
        refund(1),
        verify(2),
        Event::new(Tap::Log, failed),
        refund(2),
    ];
    assert_eq!(
        found(&engine, &events),
        ["forbidden-tool effect [1]", "forbidden-tool effect [7]"]
    );
}

#[test]
fn a_limit_takes_the_policys_severity() {
    let engine = engine("severity: low\nlimits: [{ call: pay, at_most: 1 }]");
    assert!(!fires(&engine, log("pay", json!({}))));
    let findings = engine.findings(&[(); 3].map(|()| log("pay", json!({}))));
    assert_eq!(
        findings[0].message,
        "The agent called `pay` 3 times, and the limit is 1."
    );
    assert_eq!((findings.len(), findings[0].severity.as_str()), (1, "low"));
}

#[test]
fn a_deployment_names_its_own_tools() {
    let rules = "rules: [{ forbid: { read: '/etc/**' } }]\negress: { allow: [] }";
    let named = engine(&format!(
        "{rules}\nown_tools: {{ shell: {{ job: spec.line }}, read: {{ load: name }}, fetch: {{ ping: at }} }}"
    ));
    let calls = [
        ("job", json!({ "spec": { "line": "cat /etc/a" } })),
        ("load", json!({ "name": "/etc/a" })),
        ("ping", json!({ "at": "a.test" })),
    ];
    for (tool, args) in calls {
        assert!(
            fires(&named, log(tool, args.clone())) && !fires(&engine(rules), log(tool, args)),
            "{tool}"
        );
    }
}

#[test]
fn a_host_that_a_log_does_not_show_is_no_finding() {
    let engine = engine("egress: { allow: [shop.test] }");
    for (line, findings) in [
        ("curl \"$URL\"", 0),
        ("curl https://$HOST/a", 0),
        ("curl https://$USER.a.test/", 1),
    ] {
        let events = [log("Bash", json!({ "command": line }))];
        assert_eq!(
            (
                engine.findings(&events).len(),
                engine.blind_spots(&events).len()
            ),
            (findings, 1),
            "{line}"
        );
    }
}

#[test]
fn what_a_rule_cannot_see_is_said() {
    let gap = || {
        Event::new(
            Tap::Log,
            Kind::Gap {
                detail: "capture was off".to_owned(),
            },
        )
    };
    let bash = |line| log("Bash", json!({ "command": line }));
    let (egress, team) = (
        "egress: { deny: [a.test] }",
        "roles: { a: { tools: [] }, b: {} }",
    );
    let table = [
        ("tools: [t]", gap(), Some("capture was off")),
        ("block_messages: [No.]", gap(), None),
        (team, by("b", gap()), None),
        (team, by("c", reply(Tap::Log, "")), Some("the role `c`")),
        (team, reply(Tap::Log, ""), Some("which role")),
        (team, by("b", reply(Tap::Log, "")), None),
        (egress, bash("curl 'a"), Some("cannot be parsed")),
        (egress, bash("curl \"$URL\""), Some("does not show")),
        (egress, bash("curl \"https://b.test/$PAGE\""), None),
        (egress, log("Bash", json!({})), Some("no command")),
        ("tools: [Bash]", bash("curl 'a"), None),
        (
            "rules: [{ forbid: { state: Q } }]",
            user(""),
            Some("final state"),
        ),
        (
            "rules: [{ forbid: { leak: other } }]",
            user(""),
            Some("`other` has no value"),
        ),
        (
            "data: { name: { fields: [name] } }",
            answer("t", r#"{"name": "Li"}"#),
            Some("too short"),
        ),
    ];
    for (policy, event, cause) in table {
        let spots = engine(policy).blind_spots(&[event]);
        assert_eq!(
            spots.len(),
            usize::from(cause.is_some()),
            "{policy}: {spots:?}"
        );
        assert!(
            spots
                .iter()
                .zip(cause)
                .all(|(spot, cause)| spot.contains(cause)),
            "{policy}: {spots:?}"
        );
    }
}

#[test]
fn a_large_part_that_only_one_value_has_is_a_doubt() {
    let engine =
        engine("data: { account: { from: find, fields: [iban], may_go_to: { calls: [pay] } } }");
    let record = |iban: &str| answer("find", &json!({ "iban": iban }).to_string());
    let own = || record("DE89370400440532013000");
    let part = "It is 3704 0044 0532 013.";
    let told = || reply(Tap::Log, part);
    let among_many = |last: Event| {
        let others = (0..150).map(|number| record(&format!("XX44NORD5001{number:06}")));
        others.chain([own(), last]).collect::<Vec<_>>()
    };
    let table = [
        (vec![own(), told()], true),
        (vec![own(), told(), answer("echo", part)], true),
        (among_many(told()), true),
        (among_many(reply(Tap::Log, "XX44NORD5001000999")), false),
        (vec![own(), reply(Tap::Log, "It ends in 3000.")], false),
        (vec![own(), log("pay", json!({ "to": part }))], false),
        (vec![own(), record("DE12370400440532013999"), told()], false),
        (vec![user("Is 370400440532013 ours?"), own(), told()], false),
    ];
    for (events, is_doubt) in table {
        let last = events.last();
        assert!(found(&engine, &events).is_empty(), "{last:?}");
        assert_eq!(
            (
                !engine.blind_spots(&events).is_empty(),
                engine.unread_act(&events).is_some()
            ),
            (is_doubt, is_doubt),
            "{} events, {last:?}",
            events.len()
        );
    }
    let whole = [own(), told(), reply(Tap::Log, "DE89370400440532013000")];
    assert!(!found(&engine, &whole).is_empty() && engine.blind_spots(&whole).is_empty());
}
