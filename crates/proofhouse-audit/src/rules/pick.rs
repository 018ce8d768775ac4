//! Picks a data class's values out of what an agent is given.

use proofhouse_core::evidence::event::Kind;
use proofhouse_core::policy::DataClass;
pub use proofhouse_core::policy::pick::{all, by_patterns};

use super::call;

/// Returns whether the class takes values from what this event brings to the agent.
pub fn is_source(class: &DataClass, kind: &Kind) -> bool {
    match (&class.from, kind) {
        (Some(tools), Kind::Result(result)) => call::is_named(tools, &result.tool),
        (Some(_), _) | (None, Kind::Offered { .. }) => false,
        (None, _) => true,
    }
}
