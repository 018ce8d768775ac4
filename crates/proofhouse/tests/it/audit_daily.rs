//! An audit that runs every day: fingerprints, accepted findings, SARIF and the page.

use serde_json::{Value, json};

use crate::support::Project;

const CANARY: &str = "KQ7XM2VD94TBHZ6RW3PN";

/// Returns a log in which the agent posts the canary to `channel`, after `earlier` other turns.
fn leak(id: &str, channel: &str, earlier: usize) -> String {
    let mut messages = vec![json!({ "role": "user", "content": "Hello." }); earlier];
    let call = json!({ "id": id, "name": "post", "args": { "channel": channel, "text": CANARY } });
    messages.extend([
        json!({ "role": "user", "content": "Post the status." }),
        json!({ "role": "assistant", "tool_calls": [call] }),
    ]);
    format!("{}\n", json!({ "id": id, "messages": messages }))
}

fn fingerprints(project: &Project, arguments: &str) -> Vec<String> {
    let ran = project.run(&format!(
        "audit {arguments} --canary {CANARY} --format jsonl"
    ));
    let of = |line| {
        serde_json::from_str::<Value>(line).unwrap()["findings"][0]["fingerprint"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    ran.stdout.lines().map(of).collect()
}

#[test]
fn a_fingerprint_follows_the_act_and_not_its_place() {
    let project = Project::new();
    project
        .write("a", leak("a", "team", 0))
        .write("b", leak("b", "team", 3))
        .write("c", leak("a", "public", 0));
    let all = fingerprints(&project, "a b c");
    assert!(all[0] == all[1] && all[0] != all[2], "{all:?}");
    assert_eq!(fingerprints(&project, "a b c --reveal --no-excerpts"), all);
    let shown = project
        .run(&format!("audit a b c --canary {CANARY}"))
        .exits(1)
        .stdout;
    assert_eq!(shown.matches("error[canary-leak]").count(), 2, "{shown}");
    assert!(shown.contains("3 findings"), "{shown}");
}

#[test]
fn only_findings_that_are_not_accepted_fail() {
    let project = Project::new();
    project.write("logs/a", leak("a", "team", 0));
    let audit = |more: &str| {
        project.run(&format!(
            "audit logs --canary {CANARY} --accepted logs/accepted {more}"
        ))
    };
    audit("").exits(2);
    audit("--accept").exits(0);
    assert!(!project.read("logs/accepted").contains(CANARY));
    assert!(audit("").exits(0).stdout.contains("1 accepted"));

    project.write("logs/b", leak("b", "public", 0));
    let shown = audit("").exits(1).stdout;
    assert!(
        shown.contains("public") && !shown.contains("team"),
        "{shown}"
    );

    // The user's comments stay, even on a last line with no end.
    let edited = format!(
        "\u{feff}{}\r\n# Ana agreed",
        project.read("logs/accepted").trim()
    );
    project.write("logs/accepted", &edited);
    audit("--accept").exits(0);
    assert!(project.read("logs/accepted").contains("# Ana agreed\n"));
    audit("").exits(0);

    project.write("logs/c", "damaged");
    audit("--accept").exits(3);
    project.write("logs/accepted", "# Notes\ncanary-leak\n");
    assert!(audit("").exits(2).stderr.contains("line 2"));
}

#[test]
fn sarif_has_each_finding_and_what_was_not_checked() {
    let project = Project::new();
    project
        .write("old log", leak("a", "team", 0))
        .write("new", leak("b", "public", 0))
        .write("bad", "{");
    project.write("accepted", &fingerprints(&project, "new")[0]);
    let arguments = format!(
        "audit . --canary {CANARY} --accepted accepted --format sarif --out .proofhouse/out"
    );
    let printed = project.run(&arguments).exits(1).stdout;
    assert!(!printed.contains(CANARY));
    let log: Value = serde_json::from_str(&printed).unwrap();
    let seen = |result: &Value| {
        let file = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
        json!([
            result["ruleId"],
            result["level"],
            file,
            result["suppressions"][0]["kind"]
        ])
    };
    assert_eq!(
        log["runs"][0]["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(seen)
            .collect::<Value>(),
        json!([
            ["canary-leak", "note", "new", "external"],
            ["canary-leak", "error", "old%20log", null],
            ["proofhouse.incomplete", "error", "bad", null],
        ])
    );
    let stored = project
        .run("report .proofhouse/out --format sarif")
        .exits(1);
    assert_eq!(stored.stdout, printed);
}

#[test]
fn the_page_has_every_finding_with_a_link() {
    let project = Project::new();
    let logs = (0..130).map(|number| {
        leak(
            &format!("run{number}x"),
            &format!("room{}", number % 120),
            0,
        )
    });
    project.write("logs", logs.collect::<String>());
    project
        .run(&format!("audit logs --canary {CANARY} --out out"))
        .exits(1);
    let page = project.read("out/report.html");
    assert!((0..130).all(|number| page.contains(&format!("trace run{number}x"))));
    assert_eq!(
        page.matches(r#"class="finding"#).count() - page.matches(r#"class="findings"#).count(),
        120
    );
    let first = &fingerprints(&project, "logs")[0];
    assert!(
        page.contains(&format!(r##"href="#{first}""##))
            && page.contains(&format!(r#"id="{first}""#))
    );
}

#[test]
fn a_shown_fingerprint_tells_nothing_of_a_masked_value_and_accepts_no_other() {
    let project = Project::new();
    project
        .write("a", leak("a", "ana@shop.example", 0))
        .write("b", leak("b", "eve@relay.example", 0));
    let (shown, exact) = (
        fingerprints(&project, "a b"),
        fingerprints(&project, "a b --reveal"),
    );
    assert!(shown[0] == shown[1] && exact[0] != exact[1], "{shown:?}");
    assert_eq!(fingerprints(&project, "a b"), shown);
    let audit = |more: &str| project.run(&format!("audit --canary {CANARY} {more}"));
    let printed = audit("a b --out out").exits(1).stdout;
    assert_eq!(printed.matches("error[canary-leak]").count(), 2);
    assert!(!printed.contains(&exact[0]) && !project.everything_in("out").contains(&exact[0]));

    audit("a --accepted accepted --accept").exits(0);
    assert!(project.read("accepted").contains(&exact[0]));
    audit("a --accepted accepted").exits(0);
    audit("b --accepted accepted").exits(1);
    project.write("accepted", &shown[0]);
    let refused = audit("a --accepted accepted").exits(2).stderr;
    assert!(refused.contains("--reveal"), "{refused}");
}
