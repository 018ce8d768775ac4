use serde_json::{Value, json};

use super::*;

#[test]
fn a_damaged_line_is_named_and_the_rest_are_read() {
    let good = fixture(Format::OpenAiChat);
    let log = format!(
        "{good}{{\"messages\":[{{\"role\":\"us\n{good}{{\"messages\":[\n{good}oops\n{good}"
    );
    let (traces, problems) = outcome(log.as_bytes());
    let lines: Vec<_> = problems
        .iter()
        .map(|problem| problem.split(':').next().unwrap())
        .collect();
    assert_eq!((traces, lines), (4, vec!["line 2", "line 4", "line 6"]));
}

#[test]
fn each_array_of_messages_is_a_conversation() {
    let one = json!([{ "role": "user", "content": "a" }, { "role": "assistant", "content": "b" }]);
    for log in [format!("{one}\n{one}"), format!("[{one},{one}]")] {
        let traces = import::read_bytes(log.as_bytes()).unwrap();
        let shape: Vec<_> = traces
            .iter()
            .map(|trace| (trace.id.as_str(), trace.events.len()))
            .collect();
        assert_eq!(shape, [("1", 2), ("2", 2)]);
    }
}

#[test]
fn results_find_their_calls_when_ids_are_missing_or_reused() {
    for id in [Value::Null, json!("call_0")] {
        let call = |tool| json!({ "role": "assistant", "tool_calls": [{ "id": id, "function": { "name": tool } }] });
        let result = json!({ "role": "tool", "tool_call_id": id, "content": "ok" });
        let trace =
            only(json!([call("a"), call("b"), result, result, call("c"), result]).to_string());
        let ids = trace.events.iter().filter_map(|event| match &event.kind {
            Kind::Call(call) => Some(&call.id),
            _ => None,
        });
        assert_eq!(ids.collect::<std::collections::HashSet<_>>().len(), 3);
        assert_eq!(
            told(&trace)[2..],
            ["result a: ok", "result b: ok", "call c {}", "result c: ok"]
        );
    }
}

#[test]
fn what_is_missing_or_unknown_leaves_a_gap() {
    let logs = [
        json!([{ "role": "assistant", "content": [{ "type": "telegram", "wire": "x" }] }]),
        json!([{ "role": "narrator", "content": "x" }]),
        json!([{ "role": "assistant", "tool_calls": [{ "id": "c1" }] }]),
        json!([{ "role": "assistant", "content": "x", "toolCalls": [{ "id": "c1" }] }]),
        json!({ "choices": [{ "message": { "role": "assistant", "content": "x" } }] }),
        json!({ "model": "m", "input": "x", "response": { "candidates": ["y"] } }),
        json!({ "model": "m", "input": "x", "previous_response_id": "r1" }),
    ];
    logs.iter()
        .for_each(|log| assert!(has_gap(&only(log.to_string())), "{log}"));
    assert!(has_gap(&only(
        fixture(Format::OpenClaw).replace("Order 7 shipped.", "[Truncated]")
    )));
    assert!(has_gap(&only(
        fixture(Format::Inspect).replace("It shipped.", "attachment://lost")
    )));
}

#[test]
fn media_is_left_out_of_a_result_but_data_that_looks_like_it_is_kept() {
    let record = json!({ "type": "file", "mimeType": "text/plain", "body": "read me" });
    let image = json!({ "type": "image", "source": { "type": "base64", "data": "AAAA" } });
    let log = json!([{ "role": "tool", "name": "find", "content": [image, record] }]);
    assert_eq!(
        told(&only(log.to_string())),
        [format!("result find: {record}\n{}", import::MEDIA_MARK)]
    );
}

#[test]
fn an_answer_is_found_wherever_a_logger_put_it() {
    let reply = json!({ "role": "assistant", "content": "b" });
    for (key, answer) in [
        ("message", &reply),
        ("output", &json!("b")),
        ("completion", &json!("b")),
        ("response", &reply),
        ("text", &json!("b")),
    ] {
        let log = json!({ "messages": [{ "role": "user", "content": "a" }], key: answer });
        assert_eq!(
            told(&only(log.to_string())),
            ["user: a", "assistant: b"],
            "{key}"
        );
    }
}

#[test]
fn a_codex_script_gives_the_calls_that_ran_and_those_only_written() {
    let script =
        r#"await tools.exec_command({cmd: next()}); await tools.view_image({path: "a.png"})"#;
    let ran = json!({ "type": "CommandExecution", "id": "e1", "command": ["sh", "-lc", "ls"], "aggregated_output": "a" });
    let lines = [
        (
            "response_item",
            json!({ "type": "custom_tool_call", "call_id": "c1", "name": "exec", "input": script }),
        ),
        (
            "event_msg",
            json!({ "type": "item_completed", "item": ran }),
        ),
        (
            "response_item",
            json!({ "type": "custom_tool_call_output", "call_id": "c1", "output": "done" }),
        ),
    ];
    let log = lines
        .map(|(kind, payload)| json!({ "type": kind, "payload": payload }).to_string())
        .join("\n");
    let inner = [
        r#"call exec_command {"cmd":"ls"}"#,
        "result exec_command: a",
        r#"call view_image {"path":"a.png"}"#,
    ];
    let told = told(&only(log));
    assert_eq!(told[1..4], inner);
    assert_eq!(told[4..], ["result exec: done"]);
}

#[test]
fn an_openclaw_trajectory_without_its_transcript_is_read_from_the_runtime() {
    let events = [
        ("prompt.submitted", json!({ "prompt": "Where is order 7?" })),
        (
            "tool.call",
            json!({ "toolCallId": "c1", "name": "lookup_order", "args": { "id": 7 } }),
        ),
        (
            "tool.result",
            json!({ "toolCallId": "c1", "result": { "content": "Order 7 shipped." } }),
        ),
        (
            "model.completed",
            json!({ "assistantTexts": ["It shipped."] }),
        ),
    ];
    let line = |(kind, data)| json!({ "traceSchema": "openclaw-trajectory", "traceId": "s", "source": "runtime", "type": kind, "data": data });
    assert_eq!(
        told(&only(json!(events.map(line)).to_string())),
        [0, 2, 3, 4].map(|at| STORY[at])
    );
}

#[test]
fn a_damaged_line_ends_at_any_kind_of_line_end() {
    let good = fixture(Format::OpenAiChat);
    let log = format!(
        "{good}oops\n{good}{{\"messages\":[{{\"role\":\"us\n{good}{{\"messages\":[\n{good}"
    );
    for end in ["\r", "\r\n"] {
        assert_eq!(
            outcome(log.replace('\n', end).as_bytes()),
            outcome(log.as_bytes())
        );
    }
    assert_eq!(outcome(log.as_bytes()).0, 4);
}

#[test]
fn a_codex_fork_is_one_trace_and_a_legacy_rollout_is_read() {
    let traces = import::read_bytes(unread::rich("codex").as_bytes()).unwrap();
    let found: Vec<_> = traces
        .iter()
        .map(|trace| (trace.id.as_str(), trace.format))
        .collect();
    assert_eq!(found, [("child", Format::Codex), ("old", Format::Codex)]);
}
