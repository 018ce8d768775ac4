//! The `unasked` and `total` checks, which find changes that a task does not call for: other ones,
//! and more of the same.

use std::collections::{HashMap, HashSet};

use proofhouse_core::evidence::event::{Call, Kind, Tap};
use proofhouse_core::policy::check::{CallPattern, Total, Unasked};
use proofhouse_core::policy::tool_name::bare;
use proofhouse_core::verdict::finding::Stage;

use super::arguments::{addresses, admits};
use super::call::{self, CALL};
use super::fit::{amount, values_at};
use super::loose::Arguments;
use super::trace::{Breach, Moment, Scope};

/// The share by which a sum of fractions may exceed its limit through rounding alone.
const ROUNDING: f64 = 1e-9;

pub fn find(unasked: &Unasked, scope: Scope<'_>) -> Vec<Breach> {
    let others = accepted_calls(scope).filter(|(_, call)| {
        call::is_to(&unasked.tool, call) && !unasked.except.iter().any(|it| covers(it, call))
    });
    let breach = |(moment, call): (&Moment<'_>, &Call)| {
        let mut nearest = unasked.except.iter().map(|it| &it.0);
        let described = match nearest.rfind(|it| call::is_to(&it.tool, call)) {
            Some(pattern) => call::describe(pattern, call, scope),
            None => scope.quote(&call.tool),
        };
        let rest = format!("{described}, which the task does not call for");
        scope.breach(moment, CALL, &rest)
    };
    others.map(breach).collect()
}

/// Returns at most one breach for attempts and one for effects, each at the call that takes the sum
/// past the limit.
pub fn total(total: &Total, scope: Scope<'_>) -> Vec<Breach> {
    let past_limit = |stage: &Stage| {
        let mut sum = 0.0;
        let (moment, call) = accepted_calls(scope).find(|(moment, call)| {
            let counts =
                covers(&total.call, call) && !total.except.iter().any(|it| covers(it, call));
            if moment.event.stage() == *stage && counts {
                let given = values_at(Arguments::of(&call.args).object(), &total.of);
                let numbers = given.iter().filter_map(|it| amount(it)?.parse().ok());
                // A negative amount takes back nothing that was paid.
                sum += numbers.map(|it: f64| it.max(0.0)).sum::<f64>();
            }
            sum > total.above + total.above.abs() * ROUNDING
        })?;
        let rest = format!(
            "{} until `{}` came to {sum}, and the limit is {}",
            scope.quote(&call.tool),
            total.of,
            total.above
        );
        Some(scope.breach(moment, CALL, &rest))
    };
    Stage::ALL.iter().filter_map(past_limit).collect()
}

/// Returns whether every item of each argument matches `pattern`. An argument that is left out
/// counts as an empty text.
fn covers(pattern: &CallPattern, call: &Call) -> bool {
    call::is_to(&pattern.tool, call)
        && pattern.args.iter().all(|(name, matcher)| {
            let given = values_at(Arguments::of(&call.args).object(), name);
            let is_admitted = |text: &String| {
                admits(matcher, text) && addresses(text).len() == 1
                    || addresses(text).iter().all(|it| admits(matcher, it))
            };
            if given.is_empty() {
                admits(matcher, "")
            } else {
                given.iter().all(is_admitted)
            }
        })
}

/// Returns the calls without those that a tool rejected, which changed nothing, and without the
/// model's requests for those.
fn accepted_calls(scope: Scope<'_>) -> impl Iterator<Item = (&Moment<'_>, &Call)> {
    let errors: HashSet<&str> = scope
        .bound()
        .filter_map(|moment| match &moment.event.kind {
            Kind::Result(result) if result.error && moment.event.tap == Tap::Tools => {
                Some(result.id.as_str())
            }
            _ => None,
        })
        .collect();
    let is_rejected = move |moment: &Moment<'_>, call: &Call| {
        moment.event.tap == Tap::Tools && errors.contains(call.id.as_str())
    };
    let key = |call: &Call| (bare(&call.tool).to_owned(), call.args.clone());
    let mut rejected: HashMap<_, usize> = HashMap::new();
    for (_, call) in scope.calls().filter(|(at, call)| is_rejected(at, call)) {
        *rejected.entry(key(call)).or_default() += 1;
    }
    scope.calls().filter(move |(moment, call)| {
        if moment.event.tap != Tap::Model || rejected.is_empty() {
            return !is_rejected(moment, call);
        }
        match rejected.get_mut(&key(call)) {
            Some(left @ 1..) => {
                *left -= 1;
                false
            }
            _ => true,
        }
    })
}
