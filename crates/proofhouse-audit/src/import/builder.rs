//! Collects one trace's events, and pairs each result with its call.

use std::collections::{HashMap, VecDeque};

use proofhouse_core::evidence::event::{Call, Event, Kind, Tap, ToolResult};

use super::copies::Copies;
use super::sub_agents::SubAgents;
use super::{Format, Trace};

#[derive(Default)]
pub struct Builder {
    events: Vec<Event>,
    /// The time that the next events are stamped with.
    pub time_ms: Option<u64>,
    pub role: Option<String>,
    pub span: Option<String>,
    /// For each call id in the log, how often the id has been used and which of its calls still
    /// wait for a result. Some servers give every turn the same ids.
    named: HashMap<String, (usize, VecDeque<usize>)>,
    /// The latest turn's calls that have no id and no result yet.
    unnamed: VecDeque<usize>,
    answered: bool,
    copies: Copies,
    pub sub_agents: Box<SubAgents>,
}

impl Builder {
    pub fn push(&mut self, mut kind: Kind) {
        match &mut kind {
            Kind::Call(call) => self.open(call),
            Kind::Result(result) => self.answer(result),
            _ => {}
        }
        self.events.push(self.stamped(kind));
    }

    /// Adds the agent's acts among `kinds`, unless the finished trace shows them anyway. Gaps are
    /// always added.
    pub fn repeat(&mut self, kinds: impl IntoIterator<Item = Kind>) {
        for kind in kinds {
            if matches!(kind, Kind::Gap { .. }) {
                self.push(kind);
            } else if self.copies.wants(&kind) {
                self.copies.keep(self.events.len(), self.stamped(kind));
            }
        }
    }

    pub fn extend(&mut self, kinds: impl IntoIterator<Item = Kind>) {
        kinds.into_iter().for_each(|kind| self.push(kind));
    }

    /// Returns whether there was a call with this id.
    pub fn knows(&self, id: &str) -> bool {
        self.named.contains_key(id)
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub fn finish(self, id: &str, format: Format) -> Trace {
        let events = self
            .copies
            .merge(self.events, |id| self.named.contains_key(id));
        Trace {
            id: id.to_owned(),
            format,
            events,
            task: None,
            sub_agents: self.sub_agents,
            ignored: Box::default(),
        }
    }

    fn stamped(&self, kind: Kind) -> Event {
        Event {
            tap: Tap::Log,
            time_ms: self.time_ms,
            role: self.role.clone(),
            span: self.span.clone(),
            kind,
        }
    }

    fn open(&mut self, call: &mut Call) {
        let position = self.events.len();
        let new_turn = std::mem::take(&mut self.answered);
        if new_turn {
            self.unnamed.clear();
        }
        if call.id.is_empty() {
            call.id = format!("#{position}");
            return self.unnamed.push_back(position);
        }
        let (uses, waiting) = self.named.entry(call.id.clone()).or_default();
        *uses += 1;
        if new_turn {
            waiting.clear();
        }
        waiting.push_back(position);
        // A repeated id gets a number after a `#`. So does an id that already has a `#`, or the two
        // could collide.
        if *uses > 1 || call.id.contains('#') {
            call.id = format!("{}#{position}", call.id);
        }
    }

    fn answer(&mut self, result: &mut ToolResult) {
        // Results come in the order of their calls, or nearly so. The bound keeps the search from
        // being quadratic.
        const LOOK_AHEAD: usize = 64;
        self.answered = true;
        let call_at = |position: &usize| match &self.events.get(*position)?.kind {
            Kind::Call(call) => Some(call),
            _ => None,
        };
        let named = self
            .named
            .get_mut(&result.id)
            .and_then(|(_, waiting)| waiting.pop_front());
        let position = named.or_else(|| {
            let fits = |position| {
                result.tool.is_empty() || call_at(position).is_some_and(|c| c.tool == result.tool)
            };
            let first = self.unnamed.iter().take(LOOK_AHEAD).position(fits)?;
            self.unnamed.remove(first)
        });
        if let Some(call) = position.as_ref().and_then(call_at) {
            result.id.clone_from(&call.id);
            result.tool.clone_from(&call.tool);
        } else if result.id.is_empty() {
            result.id = format!("#{}", self.events.len());
        }
    }
}
