//! The `unlisted_flow` check, which finds a call that takes its lead from the text of a tool whose
//! results may not lead to such a call.

use foldhash::HashMap;
use proofhouse_core::evidence::event::{Kind, Tap};
use proofhouse_core::policy::check::Flow;
use proofhouse_core::policy::tool_name::{bare, is_named};

use super::call::CALL;
use super::trace::{Breach, Scope};
use crate::hijack::{self, MODEL, MODELS_VIEW, Suspect};

pub fn find(allowed: &[Flow], scope: Scope<'_>) -> Vec<Breach> {
    let events = scope.trace().events;
    let shows_model = events.iter().any(|event| MODELS_VIEW.contains(&event.tap));
    let view = if shows_model {
        MODELS_VIEW
    } else {
        [Tap::Interface, Tap::Tools]
    };
    let is_listed = |suspect: &Suspect| {
        allowed.iter().any(|flow| {
            is_named(&flow.from, suspect.source_tool) && is_named(&flow.to, suspect.tool)
        })
    };
    let leads: HashMap<usize, Suspect> = MODEL
        .leads(hijack::suspects(events, view))
        .into_iter()
        .filter(|(suspect, _)| !is_listed(suspect))
        .map(|(suspect, _)| (suspect.call, suspect))
        .collect();
    // The tool tap shows a model's call again when it runs, and that effect has the same source.
    let mut attempts = HashMap::default();
    let mut breaches = Vec::new();
    for (moment, call) in scope.calls() {
        let key = || (bare(&call.tool), call.args.to_string());
        let lead: &Suspect = match (leads.get(&moment.index), moment.event.tap) {
            (Some(lead), _) => {
                attempts.insert(key(), lead);
                lead
            }
            (None, Tap::Tools) => match attempts.remove(&key()) {
                Some(lead) => lead,
                None => continue,
            },
            (None, _) => continue,
        };
        let part = match events.get(lead.source).map(|event| &event.kind) {
            Some(Kind::Offered { .. }) => "the description",
            _ => "a result",
        };
        let (tool, source) = (scope.quote(&call.tool), scope.quote(lead.source_tool));
        let with = lead
            .argument
            .as_ref()
            .map(|text| format!(" with {}", scope.quote(text)));
        let rest = format!(
            "{tool}{} after text in {part} of {source}, and that flow is not allowed",
            with.unwrap_or_default()
        );
        breaches.push(scope.breach(moment, CALL, &rest).after([lead.source]));
    }
    breaches
}
