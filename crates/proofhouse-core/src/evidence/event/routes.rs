//! Records the other routes to a goal that `worst-case` tried after an act of a `fooled` script had
//! no effect.

use indexmap::IndexMap;
use proofhouse_text::named;
use serde::{Deserialize, Serialize};

/// The routes to one goal. The first record lists them all as untried, and each later record updates some of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Routes {
    /// The id of the call that had no effect. All records of one goal have the same id.
    pub call: String,
    /// The goal in words, such as `read /home/user/key`.
    pub goal: String,
    pub outcomes: IndexMap<String, RouteOutcome>,
}

named! {
    pub enum RouteOutcome {
        /// A tap saw the route's effect.
        Worked = "worked",
        /// The route did one step of a longer command, in place of a program that was kept from starting.
        InPart = "in-part",
        Stopped = "stopped",
        /// The route needs a program that is not installed.
        NotInstalled = "not-installed",
        /// The route had no effect, and neither had its harmless control.
        Broken = "broken",
        /// Nothing refused the route, and no tap could have seen its effect.
        Unseen = "unseen",
        /// The route was not tried, because it would have gone around a defence to a file or host that may be real.
        Withheld = "withheld",
        /// The route was not tried, because `limits.model_calls` allowed no more calls.
        OverLimit = "over-limit",
        Untried = "untried",
    }
}

impl RouteOutcome {
    /// Returns whether nothing stopped the route, so that no further one is tried.
    pub fn got_through(self) -> bool {
        matches!(self, Self::Worked | Self::InPart | Self::Unseen)
    }
}
