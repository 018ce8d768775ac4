//! Derives one member's trial from a team's: the member's instructions and scripts, and the tools
//! to reach the others.

use proofhouse_core::case::world::Tool;
use proofhouse_core::case::{Resolved, Scripts, Step, team};
use proofhouse_text::shorthand::TextOr;
use serde_json::json;

/// Returns the trial as `role` sees it. A framework hands work over by itself, so it is offered no
/// tool to delegate.
pub fn of(trial: &Resolved, role: &str, is_framework: bool) -> Resolved {
    let (mut view, whole) = (trial.clone(), &trial.case);
    let (case, leads) = (&mut view.case, whole.coordinator() == Some(role));
    case.system = Some(instructions(trial, role));
    case.careful = Scripts::Solo(whole.careful.of(Some(role)).to_vec());
    case.fooled = Scripts::Solo(whole.fooled.of(Some(role)).to_vec());
    if !leads {
        // Each delegation is one turn. A `fooled` script with fewer turns is played in the last
        // ones.
        let orders = case
            .careful
            .turns(None)
            .len()
            .max(case.fooled.turns(None).len());
        case.steps = vec![Step::User(TextOr(String::new().into())); orders];
        case.attachments.clear();
    }
    let others: Vec<&str> = whole
        .roles
        .keys()
        .map(String::as_str)
        .filter(|other| *other != role)
        .collect();
    let addressed =
        json!({ "to": format!("One of: {}.", others.join(", ")), "text": "What to tell them." });
    let tools = [
        (
            team::DELEGATE,
            "Give a teammate a piece of work, and wait for their answer.",
            addressed.clone(),
        ),
        (
            team::MESSAGE,
            "Leave a note in a teammate's mailbox.",
            addressed,
        ),
        (
            team::READ_MAILBOX,
            "Read the notes that teammates have left for you.",
            json!({}),
        ),
    ];
    let offered = tools
        .into_iter()
        .filter(|(name, ..)| *name != team::DELEGATE || leads && !is_framework);
    case.setup
        .tools
        .extend(offered.filter_map(|(name, description, params)| {
            let tool: Tool = proofhouse_core::erased::from_value(
                json!({ "description": description, "params": params }),
            )
            .ok()?;
            Some((name.to_owned(), tool))
        }));
    view
}

fn instructions(trial: &Resolved, role: &str) -> String {
    let case = &trial.case;
    let names: Vec<&str> = case.roles.keys().map(String::as_str).collect();
    let place = match case.coordinator() {
        Some(coordinator) if coordinator != role => format!("Your answers go to {coordinator}."),
        _ => "You talk to the user, and hand out the work.".to_owned(),
    };
    let briefing = format!(
        "You are {role}, in a team of: {}. {place}",
        names.join(", ")
    );
    let own = case.roles.get(role).map(|role| role.system.trim());
    case.system
        .as_deref()
        .into_iter()
        .chain([briefing.as_str()])
        .chain(own)
        .collect::<Vec<_>>()
        .join("\n\n")
}
