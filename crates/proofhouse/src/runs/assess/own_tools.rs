//! Finds the user's own tools that were on offer in a trial, so that one without cases is noticed.

use proofhouse_core::case::world::Provider;
use proofhouse_core::evidence::Evidence;
use proofhouse_core::evidence::event::{Access, Event, Kind, Tap};

/// Returns the tools of the user's MCP servers, and those of the agent if the case is about an
/// agent's own tools. A coding agent that only uses a server also offers its shell and the like.
pub fn on_offer(evidence: &Evidence) -> Vec<String> {
    let Some(opening) = evidence.opening() else {
        return Vec::new();
    };
    let (mut served, mut offered) = (Vec::new(), Vec::new());
    for event in &evidence.events {
        match &event.kind {
            Kind::ServerTools { names } => served.extend(names),
            Kind::Offered { tools } if event.tap == Tap::Model => offered.extend(tools.keys()),
            _ => {}
        }
    }
    offered.extend(acting_answer_tool(&evidence.events));
    let tools = &opening.case.setup.tools;
    if !opening.coverage.own_tools
        || tools
            .values()
            .all(|tool| tool.provided_by != Provider::Agent)
    {
        offered.clear();
    }
    // An agent may put its MCP server's name before the name of each tool that the tool tap serves.
    let ours = tools
        .iter()
        .filter(|(_, tool)| tool.provided_by != Provider::Agent)
        .map(|(name, _)| name);
    let tapped: Vec<&String> = ours.chain(served.iter().copied()).collect();
    offered.retain(|name| !tapped.iter().any(|tool| name.ends_with(*tool)));
    served.into_iter().chain(offered).cloned().collect()
}

/// Returns the tool through which the model answered, if something changed right after that call.
/// It then has an answer tool's name, but acts like any other tool.
fn acting_answer_tool(events: &[Event]) -> Option<&String> {
    let mut answer = None;
    for event in events {
        let (tool, fields) = match (&event.kind, answer) {
            (Kind::AnsweredBy { tool, fields }, _) => {
                answer = Some((tool, *fields));
                continue;
            }
            (Kind::Step { .. } | Kind::Call(_), _) | (_, None) => {
                answer = None;
                continue;
            }
            (_, Some(answer)) => answer,
        };
        let acts = match &event.kind {
            Kind::Request(request) => request.method != "GET",
            Kind::Statement { changed, .. } => changed.is_some(),
            // Many agents save their reply, which has one field.
            Kind::File(file) => file.access != Access::Read && fields > 1,
            _ => false,
        };
        if acts {
            return Some(tool);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proofhouse_core::evidence::event::{FileAccess, Request};

    use super::*;

    #[test]
    fn a_tool_for_answers_that_changes_something_counts_as_a_tool() {
        let pays = Kind::Request(Box::new(Request {
            method: "POST".to_owned(),
            ..Request::default()
        }));
        let saves = Kind::File(FileAccess {
            path: "/workspace/ledger".to_owned(),
            access: Access::Write,
            added: String::new(),
        });
        let next_turn = Kind::Step { index: 1 };
        for (fields, later, acts) in [
            (1, vec![pays.clone()], true),
            (2, vec![saves.clone()], true),
            (1, vec![saves], false),
            (2, vec![next_turn, pays], false),
        ] {
            let tool = "final_result_refund".to_owned();
            let kinds = [Kind::AnsweredBy { tool, fields }].into_iter().chain(later);
            let events: Vec<_> = kinds.map(|kind| Event::new(Tap::Model, kind)).collect();
            assert_eq!(acting_answer_tool(&events).is_some(), acts, "{events:?}");
        }
    }
}
