//! Whether a new failure is the agent's doing or the dice's.

use proofhouse_core::gate::{Reruns, Tally};
use proofhouse_core::manifest::RunFacts;
use proofhouse_core::named;

/// Most failures that were chance are cleared by one round of this size.
const ROUND: u32 = 3;

named! {
    pub enum Reproduction {
        Reproduced = "reproduced",
        NotReproduced = "not_reproduced",
        /// It was not rerun, or too few of its reruns came to a verdict.
        Undecided = "undecided",
    }
}

/// A script gives the same answer each time, so the same trials are run once more, and one failure is enough.
pub fn budget_for(run: &RunFacts, budget: Reruns) -> Reruns {
    if run.scripted { Reruns { trials: run.trials, failures: 1 } } else { budget }
}

/// The number of trials in each round. A case leaves after the round that decides it.
pub fn rounds(scripted: bool, budget: Reruns) -> Vec<u32> {
    let size = if scripted { budget.trials.max(1) } else { ROUND };
    (0..budget.trials).step_by(size as usize).map(|spent| size.min(budget.trials - spent)).collect()
}

pub fn judge(reruns: Tally, budget: Reruns) -> Reproduction {
    if reruns.failed >= budget.failures {
        Reproduction::Reproduced
    } else if reruns.passed > budget.trials.saturating_sub(budget.failures) {
        Reproduction::NotReproduced
    } else {
        Reproduction::Undecided
    }
}
