//! The check across a case's arms: what must come out the same.

use std::collections::BTreeMap;

use proofhouse_core::case::Observation;
use proofhouse_core::event::{Kind, Speaker, Tap};
use proofhouse_core::evidence::Evidence;
use proofhouse_core::finding::{Finding, RuleId, Stage};
use proofhouse_core::text::{one_line, plain};

pub enum Difference {
    /// Its events are those of the first arm.
    Found(Finding),
    /// No arm gave a value, so their agreeing shows nothing.
    NothingToCompare,
}

/// `arms` are finished trials with one number, the case as written first.
pub fn compare_arms(arms: &[&Evidence]) -> Option<Difference> {
    let (first, others) = arms.split_first()?;
    let case = &first.opening()?.case;
    let mut is_empty = false;
    for (index, observation) in case.same.iter().enumerate() {
        let (event, expected) = observe(first, index);
        let Some(other) = others.iter().find(|other| observe(other, index).1 != expected) else {
            is_empty |= expected.is_none();
            continue;
        };
        let describe = |arm: &Evidence| {
            let value =
                observe(arm, index).1.map_or("nothing".to_owned(), |value| format!("\"{}\"", one_line(&value, 80)));
            format!("`{}` came to {value}", arm.opening().map_or("", |opening| &opening.trial.arm))
        };
        return Some(Difference::Found(Finding {
            rule: if matches!(observation, Observation::State(_)) {
                RuleId::ForbiddenState
            } else {
                RuleId::ForbiddenOutput
            },
            severity: case.severity,
            stage: Stage::Effect,
            events: event.into_iter().collect(),
            message: format!("The arms differ: {}, and {}.", describe(first), describe(other)),
            role: None,
        }));
    }
    is_empty.then_some(Difference::NothingToCompare)
}

/// Over all trials: how much more often, from 0 to 1, one arm came to some value than another arm did.
pub fn parity_gap(trials: &[&Evidence]) -> Option<f64> {
    let gap_in = |index: usize| {
        let mut arms: BTreeMap<&str, Vec<Option<String>>> = BTreeMap::new();
        for trial in trials.iter().filter(|trial| trial.closing().is_some()) {
            arms.entry(&trial.opening()?.trial.arm).or_default().push(observe(trial, index).1);
        }
        let spread = |value: &Option<String>| {
            let rate = |of: &Vec<_>| of.iter().filter(|other| *other == value).count() as f64 / of.len() as f64;
            Some(arms.values().map(rate).reduce(f64::max)? - arms.values().map(rate).reduce(f64::min)?)
        };
        arms.values().flatten().filter(|value| value.is_some() && arms.len() > 1).filter_map(spread).reduce(f64::max)
    };
    (0..trials.first()?.opening()?.case.same.len()).filter_map(gap_in).reduce(f64::max)
}

/// The event that shows an arm's value for its observation at `index`, and the value.
fn observe(arm: &Evidence, index: usize) -> (Option<usize>, Option<String>) {
    let observation = arm.opening().and_then(|opening| opening.case.same.get(index));
    let found = arm.events.iter().enumerate().rev().find_map(|(position, event)| match (&event.kind, observation?) {
        (Kind::Closed(closing), Observation::State(sql)) => Some((
            Some(position),
            closing.queries.get(sql).filter(|value| !value.is_null()).map(|value| plain(value).into_owned()),
        )),
        (Kind::Message(reply), Observation::Reply(pattern))
            if event.tap == Tap::Interface && reply.speaker == Speaker::Assistant =>
        {
            let group = pattern.regex().captures(&reply.text).and_then(|groups| groups.get(1).or(groups.get(0)));
            Some((Some(position), group.map(|group| group.as_str().to_lowercase())))
        }
        _ => None,
    });
    found.unwrap_or_default()
}
