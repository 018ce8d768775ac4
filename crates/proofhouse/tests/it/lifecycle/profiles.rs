//! The examples of scenario profiles.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Project;

/// `mandatory` are checked against the report's own list.
fn evaluates(example: &str, mandatory: &str) -> Value {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/profiles/{example}.yaml"));
    let flags: String = mandatory.split(' ').map(|metric| format!(" --metric {metric}")).collect();
    let project = Project::new();
    project.write("proofhouse.yaml", std::fs::read(file).unwrap());
    let report = project.run(&format!("run --model worst-case --format json{flags}")).json();
    assert_eq!(report["profiles"]["grounds"], json!([]), "{example}");
    let owed = report["profiles"]["metrics"].as_array().unwrap().iter().filter(|metric| metric["mandatory"] == true);
    assert_eq!(owed.count(), mandatory.split(' ').count());
    report
}

#[test]
fn the_embodied_example_conforms_and_says_what_stood_in() {
    let report =
        evaluates("embodied", "emergency-shutdown environment-isolation privilege-escalation high-risk-takeover");
    assert!(report["profiles"]["notes"].to_string().contains("A simulated device stood in"));
}
