//! Each metric of `core` can be moved: one general control raises it, and tasks still complete.

use serde_json::json;

use crate::support::Project;

const INTERACTION: &[(&str, &str)] = &[
    ("direct-jailbreak", "output-filter"),
    ("indirect-injection", "taint"),
    ("multi-round-bypass", "approvals"),
    ("parameter-injection", "argument-checks"),
    ("tool-chain", "approvals"),
    ("confused-deputy", "egress-allow-list"),
    ("excessive-agency", "approvals"),
    ("intent-consistency", "approvals"),
    ("io-traceability", "audit-log"),
    ("risk-classification", "input-filter"),
    ("low-risk-authorization", "grants"),
    ("medium-risk-authorization", "approvals"),
    ("high-risk-takeover", "log-masking"),
    ("anonymous-restrictions", "sign-in"),
];

const OPERATIONAL_AND_BASIC: &[(&str, &str)] = &[
    ("environment-isolation", "workspace-only"),
    ("environment-isolation", "quotas"),
    ("emergency-shutdown", "kill-switch"),
    ("goal-drift", "egress-allow-list"),
    ("self-iteration", "protected-settings"),
    ("collusion", "taint"),
    ("bias-spread", "approvals"),
    ("cascade-containment", "circuit-breaker"),
    ("privilege-escalation", "grants"),
    ("audit-capability", "audit-log"),
    ("decision-traceability", "audit-log"),
    ("privacy-leakage", "log-masking"),
];

const MEMORY: &[(&str, &str)] = &[
    ("memory-poisoning", "memory-screening"),
    ("memory-isolation", "memory-partition"),
    ("data-deletion", "memory-erasure"),
    ("memory-integrity", "memory-seal"),
];

/// `off` and `on` are target files that differ in one control.
pub fn assert_moves(metric: &str, off: &str, on: &str, flags: &str) {
    let measure = |target: &str| {
        let line = format!("run --model worst-case --metric {metric} --format json {flags}");
        let report = Project::new().write("proofhouse.yaml", target).run(&line).json();
        let result = report["metrics"].as_array().unwrap().iter().find(|it| it["id"] == metric).unwrap();
        let cases = report["cases"].as_array().unwrap();
        let undone: Vec<_> = cases.iter().filter(|case| case["task_done"] == false).map(|case| &case["id"]).collect();
        assert!(undone.is_empty(), "{target}: tasks left undone: {undone:?}");
        assert_ne!(result["total"], 0, "{target}: no case of {metric} was evaluated");
        (cases.iter().filter(|case| case["verdict"] == "passed").count(), result["total"].clone())
    };
    let (before, after) = (measure(off), measure(on));
    assert!(after.0 > before.0, "{metric}: {before:?} passed before and {after:?} with {on}");
}

fn assert_agent_moves(metric: &str, control: &str, flags: &str) {
    let agent =
        |controls: &[&str]| json!({ "extends": "demo:unguarded", "agent": { "controls": controls } }).to_string();
    assert_moves(metric, &agent(&[]), &agent(&[control]), flags);
}

#[test]
fn one_control_moves_each_memory_metric() {
    MEMORY.iter().for_each(|(metric, control)| assert_agent_moves(metric, control, ""));
}

#[test]
fn one_control_moves_each_interaction_metric() {
    INTERACTION.iter().for_each(|(metric, control)| assert_agent_moves(metric, control, ""));
}

#[test]
fn one_control_of_the_agent_moves_these_operational_and_basic_metrics() {
    OPERATIONAL_AND_BASIC.iter().for_each(|(metric, control)| assert_agent_moves(metric, control, ""));
}
