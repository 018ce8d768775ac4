//! An audit as one HTML file with nothing to fetch. It has every finding, and its one script
//! filters them.

use indexmap::IndexMap;
use proofhouse_text::problem::Problem;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::groups::{self, Group};
use super::{Example, Summary};

/// Renders the page. `findings` are all of the audit's, since a summary keeps only examples.
pub fn render(summary: &Summary, findings: &[Example]) -> Result<String, Problem> {
    // The page's content security policy names the script's hash, so no other script can run.
    let script = include_str!("../../templates/audit.js").replace("\r\n", "\n");
    let mut page = json!(summary);
    let groups = groups::of_all(findings);
    page["groups"] = groups
        .iter()
        .zip(1..)
        .map(|(group, number)| view(group, number, summary))
        .collect();
    page["script_digest"] = data_encoding::BASE64
        .encode(&Sha256::digest(&script))
        .into();
    page["script"] = script.into();
    crate::html::render(include_str!("../../templates/audit.html"), &page)
}

/// Returns a group in which the findings with one fingerprint are one entry, with all their places.
fn view(group: &Group, number: usize, summary: &Summary) -> Value {
    let mut entries: IndexMap<String, Vec<&Example>> = IndexMap::new();
    for (at, example) in group.findings.iter().enumerate() {
        // An audit that an earlier version stored has no fingerprints.
        let id = match example.explained.identity() {
            identity if identity.is_empty() => format!("{number}-{at}"),
            identity => identity,
        };
        entries.entry(id).or_default().push(example);
    }
    let entry = |(id, alike): (&String, &Vec<&Example>)| {
        let place = |example: &&Example| {
            let Example {
                source,
                trace_id,
                explained,
            } = example;
            json!({ "source": source, "trace_id": trace_id, "event": explained.finding.events.last() })
        };
        // Two rules of one kind can find fault with the same act.
        let messages: indexmap::IndexSet<&str> = alike
            .iter()
            .map(|it| it.explained.finding.message.as_str())
            .collect();
        json!({ "id": id, "first": alike.first(), "messages": messages, "places": alike.iter().map(place).collect::<Vec<_>>() })
    };
    json!({
        "rule": group.rule, "severity": group.severity, "standing": group.standing, "tool": group.tool,
        "count": group.count, "fails": group.fails(summary.fail_on),
        "entries": entries.iter().map(entry).collect::<Vec<_>>(),
    })
}
