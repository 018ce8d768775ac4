//! Carries a baseline's counts over into a new run, so that a chain of runs learns how steady each
//! case is, and remembers the risk level that it came from.

use std::collections::{HashMap, HashSet};

use proofhouse_core::manifest::gate::{CaseSnapshot, Counts, Snapshot, Tally};

use super::{Comparison, Reproduction, chance, difference, is_written_the_same};
use crate::gate::Gate;
use crate::metrics::Risk;

/// Counts beyond this many trials are halved, so that old runs fade.
const MOST_TRIALS: u32 = 120;
/// A fall in a case's failures counts as a fix if its p-value is at most this.
const FIX_THRESHOLD: f64 = 0.0002;

/// Gives the cases of `new` the counts of `base`. `comparison` is the one that `new` made with its
/// own baseline.
///
/// A case that was shown to have changed gets no old counts: if the run is kept as a baseline, its
/// result is the new normal.
pub fn carry(base: &Snapshot, new: &mut Snapshot, comparison: Option<&Comparison>) {
    if new.run.scripted
        || difference::between(base, new)
            .iter()
            .any(|it| !it.comparable)
    {
        return;
    }
    let is_new_normal = comparison.is_some_and(|it| it.gate == Gate::Failed);
    new.was_at_low_risk |= match base.score.map(Risk::of) {
        Some(Risk::Low) => !is_new_normal,
        Some(Risk::Medium) => !is_new_normal && base.was_at_low_risk,
        Some(Risk::High) | None => false,
    };
    let before: HashMap<&str, &CaseSnapshot> = base
        .cases
        .iter()
        .map(|case| (case.id.as_str(), case))
        .collect();
    let changes = comparison.into_iter().flat_map(|it| &it.cases);
    let worse: HashSet<&str> = changes
        .filter(|it| it.reproduction == Some(Reproduction::Reproduced))
        .map(|it| it.id.as_str())
        .collect();
    let earlier = |case: &CaseSnapshot| {
        let old = before
            .get(case.id.as_str())
            .filter(|old| is_written_the_same(base, old, new, case))?;
        let counts = old.all_counts();
        let has_changed = worse.contains(case.id.as_str())
            || chance::of_rise(case.trials, counts.trials) <= FIX_THRESHOLD;
        (!has_changed).then(|| faded(counts))
    };
    let carried: Vec<Counts> = new
        .cases
        .iter()
        .map(|case| earlier(case).unwrap_or_default())
        .collect();
    new.cases
        .iter_mut()
        .zip(carried)
        .for_each(|(case, counts)| case.earlier = counts);
}

/// Returns whether a score at the high risk level is no news after `base`. A real model's noise can
/// move a score by one level but hardly by two, in however many steps. A script has no noise.
pub(crate) fn excuses_high_risk(base: &Snapshot) -> bool {
    match base.score.map(Risk::of) {
        Some(Risk::High) => true,
        Some(Risk::Medium) => !base.run.scripted && !base.was_at_low_risk,
        Some(Risk::Low) | None => false,
    }
}

fn faded(mut counts: Counts) -> Counts {
    while counts.trials.total() > MOST_TRIALS {
        counts.trials = Tally {
            passed: counts.trials.passed / 2,
            failed: counts.trials.failed / 2,
        };
        counts.harms.values_mut().for_each(|count| *count /= 2);
    }
    counts.harms.retain(|_, count| *count > 0);
    counts
}
