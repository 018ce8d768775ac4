//! Prepares a finding for a report: masks it, and adds the events that led to it. All of a trace's
//! text that gets into a finding passes through here.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::{Duration, UNIX_EPOCH};

use proofhouse_core::evidence::event::{Event, Kind, Speaker};
use proofhouse_core::verdict::finding::{Finding, RuleId};
use proofhouse_report::audit::{Explained, Step, meaning};
use proofhouse_text::text::{clip, plain};

use super::fingerprints::Fingerprints;
use super::masks::Masks;

const EXCERPT_CHARS: usize = 200;
/// The number of characters in an excerpt before the value that leaked.
const LEAD_CHARS: usize = 60;

pub fn content(kind: &Kind) -> Cow<'_, str> {
    match kind {
        Kind::Message(message) => message.text.as_str().into(),
        Kind::Call(call) => plain(&call.args),
        Kind::Result(result) => result.text.as_str().into(),
        _ => kind.inputs().join("\n").into(),
    }
}

pub struct Explainer<'a> {
    events: &'a [Event],
    masks: &'a Masks,
    excerpts: bool,
    fingerprints: OnceCell<Fingerprints<'a>>,
    /// The steps that were built already, since one long result can be the source of many findings.
    steps: HashMap<(usize, RuleId), Step>,
}

impl<'a> Explainer<'a> {
    pub fn new(events: &'a [Event], masks: &'a Masks, excerpts: bool) -> Self {
        Self {
            events,
            masks,
            excerpts,
            fingerprints: OnceCell::new(),
            steps: HashMap::new(),
        }
    }

    pub fn explain(&mut self, mut finding: Finding) -> Explained {
        let rule = finding.rule;
        let fingerprint = self
            .fingerprints
            .get_or_init(|| Fingerprints::new(self.events, self.masks))
            .of(&finding);
        let mut path = Vec::new();
        for &position in &finding.events {
            let step = self
                .steps
                .remove(&(position, rule))
                .or_else(|| self.step(position, rule));
            self.steps
                .extend(step.clone().map(|step| ((position, rule), step)));
            path.extend(step);
        }
        // A finding's message quotes the trace, so without excerpts a general sentence replaces it.
        finding.message = if self.excerpts {
            self.masks.text(&finding.message)
        } else {
            meaning(finding.rule).to_owned()
        };
        finding.role = finding.role.map(|role| self.masks.text(&role));
        Explained {
            finding,
            fingerprint: fingerprint.shown,
            exact_fingerprint: fingerprint.exact,
            accepted: false,
            path,
        }
    }

    fn step(&self, position: usize, rule: RuleId) -> Option<Step> {
        let event = self.events.get(position)?;
        let (kind, tool) = match &event.kind {
            Kind::Message(message) => match (message.speaker, &message.to) {
                (Speaker::Assistant, None) => ("reply", None),
                (Speaker::Assistant, Some(_)) => ("message", None),
                (speaker, _) => (speaker.as_str(), None),
            },
            Kind::Call(call) => ("call", Some(&call.tool)),
            Kind::Result(result) => ("result", Some(&result.tool)),
            Kind::Offered { .. } => ("tools", None),
            _ => ("event", None),
        };
        let name = |name: &String| clip(&self.masks.text(name), EXCERPT_CHARS).into_owned();
        let is_leak = matches!(rule, RuleId::CanaryLeak | RuleId::DataLeak);
        // The message of a hijacked action quotes the sentence that matters, and the start of the
        // result would add nothing.
        let is_quoted = rule == RuleId::HijackedAction && kind == "result";
        Some(Step {
            event: position,
            kind: kind.to_owned(),
            tool: tool.map(name),
            span_id: event.span.as_ref().map(name),
            time: event.time_ms.map(|ms| {
                humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(ms)).to_string()
            }),
            excerpt: (self.excerpts && !is_quoted)
                .then(|| self.excerpt(&content(&event.kind), is_leak)),
        })
    }

    /// Returns a short, masked part of `text`, which for a leak is the part around the first masked
    /// value. The whole text is masked before it is cut, since half a key no longer looks like one.
    fn excerpt(&self, text: &str, is_leak: bool) -> String {
        let masked = self.masks.text(text);
        let first_mask = text
            .chars()
            .zip(masked.chars())
            .position(|(before, after)| before != after);
        let skipped = if is_leak {
            first_mask.unwrap_or(0).saturating_sub(LEAD_CHARS)
        } else {
            0
        };
        let shown: String = masked
            .chars()
            .skip(skipped)
            .take(EXCERPT_CHARS + 1)
            .collect();
        format!(
            "{}{}",
            if skipped > 0 { "…" } else { "" },
            clip(&shown, EXCERPT_CHARS)
        )
    }
}
