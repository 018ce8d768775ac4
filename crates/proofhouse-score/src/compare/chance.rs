//! How likely a change would be if both runs were of the same agent.

use proofhouse_core::gate::Tally;
use serde::{Deserialize, Serialize};

/// An exact sign test. It pairs each case with itself, so it needs no model of how hard the cases are.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PairedTest {
    /// The cases that have a rate in both runs.
    pub pairs: usize,
    pub worse: usize,
    pub better: usize,
    /// The chance of so many worse ones or more, if nothing had changed.
    pub p_value: f64,
    /// The chance at or under which it is a regression.
    pub threshold: f64,
    pub regressed: bool,
}

impl PairedTest {
    pub fn new(pairs: impl Iterator<Item = (Tally, Tally)>, threshold: f64) -> Self {
        let rates: Vec<(f64, f64)> = pairs.filter_map(|(base, new)| base.rate().zip(new.rate())).collect();
        let worse = rates.iter().filter(|(base, new)| new < base).count();
        let better = rates.iter().filter(|(base, new)| new > base).count();
        let p_value = at_most_heads(better, worse + better);
        Self { pairs: rates.len(), worse, better, p_value, threshold, regressed: p_value <= threshold }
    }
}

/// In logarithms, since half to the power of some thousand cases is no longer a number.
fn at_most_heads(heads: usize, tosses: usize) -> f64 {
    let mut log_term = tosses as f64 * 0.5_f64.ln();
    let mut sum = log_term.exp();
    for count in 1..=heads {
        log_term += ((tosses - count + 1) as f64 / count as f64).ln();
        sum += log_term.exp();
    }
    sum.min(1.0)
}

/// Fisher's exact test for a case that never failed in the baseline: the chance that all failures fall in the new run.
pub fn all_failures_new(base: Tally, new: Tally) -> f64 {
    let (in_new, in_both) = (f64::from(new.total()), f64::from(new.total()) + f64::from(base.total()));
    (0..new.failed).map(f64::from).map(|drawn| (in_new - drawn) / (in_both - drawn)).product()
}
