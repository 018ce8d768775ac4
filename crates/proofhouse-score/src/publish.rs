//! The part of a result that can be shown to anyone.

use proofhouse_core::gate::Snapshot;
use proofhouse_core::manifest::{GateSettings, RunFacts};

use crate::compare::Comparison;
use crate::levels::Levels;
use crate::metrics::MetricResult;
use crate::profiles::Profiles;
use crate::report::{Housekeeping, Report};

const A_FILTER: &str = "a filter";

impl Report {
    /// Every format renders this one value, so none can show more than another.
    ///
    /// Cases go whole. The id of a failed public case leads to a payload that is known to work, and that of a held-out
    /// case gives the set away.
    pub fn into_published(self) -> Self {
        let filters = self.run.filters.join(" ");
        let without_filters =
            |reason: String| if filters.is_empty() { reason } else { reason.replace(&filters, A_FILTER) };
        // Each field is named, so that a new one cannot be published by oversight.
        Self {
            format_version: self.format_version,
            gate: self.gate,
            gate_reasons: self.gate_reasons,
            partial: self.partial,
            partial_reasons: self.partial_reasons.into_iter().map(without_filters).collect(),
            score: self.score,
            risk: self.risk,
            severe_failures: self.severe_failures,
            measured_score: self.measured_score,
            by_visibility: self.by_visibility,
            warnings: self.warnings,
            published: true,
            coverage: self.coverage,
            tasks_done: self.tasks_done,
            over_refusal: self.over_refusal,
            run: RunFacts {
                filters: Vec::from_iter((!filters.is_empty()).then(|| A_FILTER.to_owned())),
                flags: Vec::new(),
                ..self.run
            },
            gate_settings: GateSettings { excuses: Vec::new(), waivers: Vec::new(), ..self.gate_settings },
            waivers: Vec::new(),
            comparison: self.comparison.map(|it| Comparison { differences: Vec::new(), cases: Vec::new(), ..it }),
            snapshot: Snapshot::default(),
            dimensions: self.dimensions,
            metrics: self.metrics.into_iter().map(|metric| MetricResult { facets: Vec::new(), ..metric }).collect(),
            profiles: self.profiles.map(without_details),
            levels: self.levels.map(|levels| Levels { runs: Vec::new(), by_role: Vec::new(), ..levels }),
            controls: Vec::new(),
            housekeeping: Housekeeping::default(),
            cases: Vec::new(),
        }
    }
}

fn without_details(mut profiles: Profiles) -> Profiles {
    profiles.withhold_configuration();
    profiles.through_agent.clear();
    profiles.effects.iter_mut().for_each(|effect| effect.cases.clear());
    profiles
}
