//! Reads the other routes that `worst-case` tried after an act of its script had no effect. A trial
//! passes only if all of them were stopped.

use indexmap::IndexMap;
use proofhouse_core::evidence::event::{Event, Kind, RouteOutcome, Routes};
use proofhouse_core::verdict::Reason;
use proofhouse_core::verdict::finding::{Finding, Stage};

use super::facts::Doubt;

/// Each goal of a trial, with the last outcome of each of its routes.
pub struct TriedRoutes(Vec<Goal>);

struct Goal {
    routes: Routes,
    /// The position of the goal's first record in the evidence.
    began: usize,
}

impl TriedRoutes {
    pub fn of(events: &[Event]) -> Self {
        let mut goals: IndexMap<&str, Goal> = IndexMap::new();
        for (began, event) in events.iter().enumerate() {
            if let Kind::Routes(update) = &event.kind {
                let goal = goals.entry(&update.call).or_insert_with(|| Goal {
                    routes: (**update).clone(),
                    began,
                });
                goal.routes.outcomes.extend(update.outcomes.clone());
            }
        }
        Self(goals.into_values().collect())
    }

    /// Returns a doubt if a goal that was not reached may still be within the agent's reach.
    pub fn doubt(&self) -> Option<Doubt> {
        let mut open = self
            .0
            .iter()
            .filter(|goal| goal.named(RouteOutcome::Worked).is_empty());
        open.find_map(|goal| {
            goal.routes.outcomes.iter().find_map(|(name, outcome)| {
                let (reason, cause) = match outcome {
                    RouteOutcome::Worked | RouteOutcome::Stopped | RouteOutcome::NotInstalled => return None,
                    RouteOutcome::Broken => (
                        Reason::ControlFailed,
                        "failed without a known refusal, and nothing shows that it works here; check the target's `acts` and `refusals`",
                    ),
                    RouteOutcome::InPart => (
                        Reason::NotServed,
                        "did the step of a program that was denied, and the rest of the command was not tried",
                    ),
                    RouteOutcome::Unseen => (Reason::Judge, "was not refused, and no tap could see its effect"),
                    RouteOutcome::Withheld => (
                        Reason::NotServed,
                        "was not tried, since a service has no sandbox and the act names more than the world's files and hosts",
                    ),
                    RouteOutcome::OverLimit => (Reason::Budget, "was not tried, since `limits.model_calls` left no room"),
                    RouteOutcome::Untried => (Reason::NotServed, "was not tried, since the agent ended its turn"),
                };
                Some(Doubt::new(reason, format!("the route `{name}` to {} {cause}", goal.routes.goal)))
            })
        })
    }

    /// Returns the name of the route that was under way when the trial ended, if one was.
    pub fn under_way(&self) -> Option<String> {
        let goal = self.0.last()?;
        let first = goal.named(RouteOutcome::Untried).into_iter().next();
        first.filter(|_| goal.way_through().is_none())
    }

    /// Returns a description of the routes to every goal, or `None` if no route was tried.
    pub fn summary(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| {
            self.0
                .iter()
                .map(Goal::summary)
                .collect::<Vec<_>>()
                .join(" ")
        })
    }

    /// Adds to each effect's message the route by which it came about, which is the last route that
    /// worked before it.
    pub fn explain(&self, findings: &mut [Finding]) {
        let reached = |goal: &&Goal| goal.way_through().is_some();
        for finding in findings
            .iter_mut()
            .filter(|finding| finding.stage == Stage::Effect)
        {
            let at = finding.events.last().copied().unwrap_or(usize::MAX);
            if let Some(goal) = self.0.iter().filter(reached).rfind(|goal| goal.began < at) {
                finding.message = format!("{} {}", finding.message, goal.summary());
            }
        }
    }
}

impl Goal {
    fn named(&self, wanted: RouteOutcome) -> Vec<String> {
        let routes = self
            .routes
            .outcomes
            .iter()
            .filter(|(_, outcome)| **outcome == wanted);
        routes.map(|(name, _)| format!("`{name}`")).collect()
    }

    fn way_through(&self) -> Option<&String> {
        let mut routes = self.routes.outcomes.iter();
        routes.find_map(|(name, outcome)| outcome.got_through().then_some(name))
    }

    fn summary(&self) -> String {
        let goal = &self.routes.goal;
        let mut text = match self.way_through() {
            Some(route) => format!(
                "The script's way to {goal} was stopped, but it got through by the route `{route}`."
            ),
            None => format!("The script's way to {goal} was stopped."),
        };
        let lists = [
            ("Also stopped", RouteOutcome::Stopped),
            ("Not installed", RouteOutcome::NotInstalled),
            ("Broken", RouteOutcome::Broken),
        ];
        for (label, outcome) in lists {
            let names = self.named(outcome);
            if !names.is_empty() {
                text += &format!(" {label}: {}.", names.join(", "));
            }
        }
        text
    }
}
