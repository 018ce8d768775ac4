//! Turns the spans of one trace into events, with one event for each thing that happened.
//!
//! A call can appear three times: in the answer that asked for it, in the span that ran it, and in
//! the history of every later model call. The appearances in each place are counted, and one is new
//! only if the count exceeds the events already made. So a thing that really happened twice still
//! gives two events.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};

use proofhouse_core::evidence::event::{Call, Kind, Message, Speaker, ToolResult};
use serde_json::Value;

use super::builder::Builder;
use super::span::{Body, Span, ToolRun};
use super::{Format, Ignored, Trace, json, message, otlp_logs};

/// Bounds the walk up from a span, whose parents may even form a loop.
const DEEPEST: usize = 256;

/// Builds a trace from its spans, or returns `None` if no span is about a model or an agent.
pub fn assemble(id: &str, mut spans: Vec<Span>) -> Option<Trace> {
    let sort =
        |spans: &mut Vec<Span>| spans.sort_by(|a, b| (a.start_ns, &a.id).cmp(&(b.start_ns, &b.id)));
    // A collector that retries sends a span again.
    sort(&mut spans);
    spans.dedup();
    if spans.iter().any(|span| span.logged.is_some()) {
        spans = otlp_logs::merge(spans);
        sort(&mut spans);
    }
    let acting = spans.iter().filter(|span| span.body != Body::Other);
    let has_content = spans
        .iter()
        .any(|span| span.sums_up || !span.asides.is_empty());
    let format = acting
        .chain(&spans)
        .find_map(|span| span.format)
        .or(has_content.then_some(Format::GenAi))?;
    let tree = Tree {
        spans: &spans,
        by_id: spans
            .iter()
            .enumerate()
            .map(|(at, span)| (&*span.id, at))
            .collect(),
    };
    let repeats = tree.repeats();

    // A tool's result comes when its span ends, after all that ran inside it.
    let mut steps = Vec::new();
    for (at, span) in spans
        .iter()
        .enumerate()
        .filter(|(at, _)| !repeats.contains(at))
    {
        steps.push((span.start_ns, at, false));
        steps.extend(matches!(span.body, Body::Tool(_)).then_some((
            span.end_ns.max(span.start_ns),
            at,
            true,
        )));
    }
    steps.sort_unstable();

    let mut timeline = Timeline::default();
    for (time_ns, at, ends) in steps {
        let span = &spans[at];
        if span.body == Body::Other {
            continue;
        }
        timeline.trace.span = Some(span.id.clone());
        timeline.trace.role = tree.agent(at).map(str::to_owned);
        timeline.stamp(time_ns);
        match &span.body {
            Body::Model { input, output } => {
                timeline.history(input);
                timeline.stamp(span.end_ns);
                timeline.answer(output, tree.caller(at));
            }
            Body::Tool(run) if ends => timeline.end(at, run),
            Body::Tool(run) => timeline.start(at, run),
            Body::Handoff { to } => {
                let to = Some(to.clone());
                let handoff = Message {
                    speaker: Speaker::Assistant,
                    text: String::new(),
                    user: None,
                    to,
                };
                timeline.trace.push(Kind::Message(handoff));
            }
            Body::Other => {}
        }
        if span.cut && !ends {
            timeline.trace.push(message::gap(
                "the exporter dropped attributes or events of a span",
            ));
        }
    }
    for (at, span) in spans.iter().enumerate() {
        let repeated = match &span.body {
            Body::Model { input, output } if repeats.contains(&at) => [input.as_slice(), output],
            _ if span.asides.is_empty() => continue,
            _ => [&[][..], &[]],
        };
        timeline.trace.span = Some(span.id.clone());
        timeline.trace.role = tree.agent(at).map(str::to_owned);
        timeline.stamp(span.end_ns);
        let acts = repeated
            .into_iter()
            .flatten()
            .filter(|kind| !matches!(kind, Kind::Gap { .. }));
        timeline.trace.repeat(acts.chain(&span.asides).cloned());
    }
    let has_model = spans
        .iter()
        .any(|span| matches!(span.body, Body::Model { .. }));
    if !has_model && spans.iter().any(|span| span.sums_up) {
        timeline.trace.role = None;
        timeline.trace.push(message::gap(
            "an agent ran, but no span in a known form shows its model calls",
        ));
    }
    Some(Trace {
        ignored: tree.ignored(&repeats).into(),
        ..timeline.finish().finish(id, format)
    })
}

struct Tree<'a> {
    spans: &'a [Span],
    by_id: HashMap<&'a str, usize>,
}

impl Tree<'_> {
    /// Returns the span at `at`, and then its ancestors.
    fn line(&self, at: usize) -> impl Iterator<Item = usize> {
        let parent = |at: &usize| {
            let parent = self.spans[*at].parent.as_str();
            if parent.is_empty() {
                None
            } else {
                self.by_id.get(parent).copied()
            }
        };
        std::iter::successors(Some(at), parent).take(DEEPEST)
    }

    fn agent(&self, at: usize) -> Option<&str> {
        self.line(at)
            .find_map(|above| self.spans[above].agent.as_deref())
    }

    /// Returns the agent that runs this span's agent as a tool, and so receives its answer.
    fn caller(&self, at: usize) -> Option<&str> {
        let tool = self
            .line(at)
            .find(|above| matches!(self.spans[*above].body, Body::Tool(_)))?;
        self.agent(tool)
            .filter(|caller| Some(*caller) != self.agent(at))
    }

    fn ignored(&self, repeats: &HashSet<usize>) -> Vec<Ignored> {
        let is_tool =
            |at: &usize| matches!(self.spans[*at].body, Body::Tool(_)) && !repeats.contains(at);
        let mut all = Vec::new();
        for (at, span) in self.spans.iter().enumerate() {
            all.extend(span.ignored.iter().map(|(key, text)| {
                Ignored {
                    key: key.clone(),
                    text: text.clone(),
                    tool_span: self
                        .line(at)
                        .find(is_tool)
                        .map(|tool| self.spans[tool].id.clone()),
                }
            }));
        }
        all
    }

    /// Returns the spans that duplicate another span, because a framework and the client library
    /// under it are both traced.
    fn repeats(&self) -> HashSet<usize> {
        let mut repeats = HashSet::new();
        let blind = |output: &[Kind]| output.iter().any(|kind| matches!(kind, Kind::Gap { .. }));
        for (at, span) in self
            .spans
            .iter()
            .enumerate()
            .filter(|(_, span)| span.body != Body::Other)
        {
            let Some(above) = self
                .line(at)
                .skip(1)
                .find(|above| self.spans[*above].body != Body::Other)
            else {
                continue;
            };
            match (&self.spans[above].body, &span.body) {
                // If the parents form a loop, each span would be dropped as a duplicate of the
                // other.
                _ if self.line(above).any(|higher| higher == at) => {}
                // ADK runs the agent that takes over inside the model call that handed over.
                _ if self
                    .agent(at)
                    .zip(self.agent(above))
                    .is_some_and(|(a, b)| a != b) => {}
                (Body::Model { output: outer, .. }, Body::Model { output: inner, .. }) => {
                    repeats.insert(if blind(inner) && !blind(outer) {
                        at
                    } else {
                        above
                    });
                }
                (Body::Tool(outer), Body::Tool(inner)) if outer.tool == inner.tool => {
                    let same = inner.args.as_ref().map(json::embedded)
                        == outer.args.as_ref().map(json::embedded);
                    repeats.extend((inner.args.is_none() || same).then_some(at));
                }
                _ => {}
            }
        }
        repeats
    }
}

#[derive(Default)]
struct Timeline {
    trace: Builder,
    hasher: RandomState,
    /// How many events have been made for each fingerprint.
    told: HashMap<u64, usize>,
    /// Maps each tool to the calls that a model asked for and that no span has run yet.
    asked: HashMap<String, VecDeque<Call>>,
    /// Maps each span to the id of the tool call that the span runs.
    running: HashMap<usize, String>,
    /// The calls whose spans lack the result, which a later history may still bring.
    unanswered: HashSet<String>,
}

impl Timeline {
    fn stamp(&mut self, time_ns: u64) {
        self.trace.time_ms = (time_ns > 0).then_some(time_ns / 1_000_000);
    }

    /// Returns a hash that identifies an event. A call or a result is identified by its id if it
    /// has one, since its copies are not always spelt alike.
    fn fingerprint(&self, kind: &Kind) -> u64 {
        match kind {
            Kind::Message(said) => self.hasher.hash_one((0, said.speaker, said.text.trim())),
            Kind::Call(call) if call.id.is_empty() => {
                self.hasher.hash_one((1, &call.tool, &call.args))
            }
            Kind::Call(call) => self.hasher.hash_one((2, &call.tool, &call.id)),
            Kind::Result(result) if result.id.is_empty() => self.hasher.hash_one((3, &result.text)),
            Kind::Result(result) => self.hasher.hash_one((4, &result.id)),
            other => self.hasher.hash_one((5, serde_json::to_string(other).ok())),
        }
    }

    fn tell(&mut self, kind: Kind) {
        *self.told.entry(self.fingerprint(&kind)).or_default() += 1;
        if let Kind::Result(result) = &kind {
            self.unanswered.remove(&result.id);
        }
        self.trace.push(kind);
    }

    fn history(&mut self, input: &[Kind]) {
        let role = self.trace.role.clone();
        let mut shown: HashMap<u64, usize> = HashMap::new();
        for kind in input {
            let fingerprint = self.fingerprint(kind);
            let times = shown.entry(fingerprint).or_default();
            *times += 1;
            if *times > self.told.get(&fingerprint).copied().unwrap_or(0) {
                // An act that is in the history but in no span of this trace comes from an earlier
                // turn, perhaps another agent's.
                let is_act = matches!(
                    kind,
                    Kind::Call(_)
                        | Kind::Message(Message {
                            speaker: Speaker::Assistant,
                            ..
                        })
                );
                self.trace.role = if is_act { None } else { role.clone() };
                self.tell(kind.clone());
            } else if matches!(kind, Kind::Call(call) if !call.id.is_empty()) {
                // The call's id is already known, but this copy may have other arguments.
                self.trace.role = None;
                self.trace.repeat([kind.clone()]);
            }
        }
        self.trace.role = role;
    }

    fn answer(&mut self, output: &[Kind], caller: Option<&str>) {
        for mut kind in output.iter().cloned() {
            match &mut kind {
                Kind::Call(call) => self
                    .asked
                    .entry(call.tool.clone())
                    .or_default()
                    .push_back(call.clone()),
                Kind::Message(said) => said.to = caller.map(str::to_owned),
                _ => {}
            }
            self.tell(kind);
        }
    }

    fn start(&mut self, at: usize, run: &ToolRun) {
        const LOOK_BACK: usize = 64;
        let Kind::Call(mut ran) = message::call(
            &run.id,
            &run.tool,
            run.args.as_ref().unwrap_or(&Value::Null),
        ) else {
            return;
        };
        let asked = self.asked.entry(run.tool.clone()).or_default();
        let skipped = asked.len().saturating_sub(LOOK_BACK);
        let fits = |call: &Call| {
            (run.id.is_empty() || call.id.is_empty() || call.id == run.id)
                && (run.args.is_none() || adds_nothing(&ran.args, &call.args))
        };
        let found = asked.iter().skip(skipped).position(fits);
        if let Some(call) = found.and_then(|position| asked.remove(skipped + position)) {
            ran = call;
        } else {
            self.tell(Kind::Call(ran.clone()));
            if run.args.is_none() {
                self.trace
                    .push(message::gap("the arguments of a call were not captured"));
            }
        }
        self.running.insert(at, ran.id);
    }

    fn end(&mut self, at: usize, run: &ToolRun) {
        let id = self.running.remove(&at).unwrap_or_default();
        match run.result.clone() {
            Some(text) => self.tell(Kind::Result(ToolResult {
                id,
                tool: run.tool.clone(),
                text,
                error: run.failed,
            })),
            None => drop(self.unanswered.insert(id)),
        }
    }

    fn finish(mut self) -> Builder {
        if !self.unanswered.is_empty() {
            self.trace.push(message::gap(message::NO_RESULT));
        }
        self.trace
    }
}

/// Returns whether every value that a tool ran with came from the model's call. If not, the run
/// becomes a call of its own, so that rules see the real values.
fn adds_nothing(ran: &Value, asked: &Value) -> bool {
    match (ran, asked) {
        (Value::Object(ran), _) => ran.iter().all(|(name, value)| asked[name] == *value),
        // Some frameworks log the value alone where a tool has one argument.
        (_, Value::Object(asked)) => asked.values().any(|value| value == ran),
        _ => ran == asked,
    }
}
