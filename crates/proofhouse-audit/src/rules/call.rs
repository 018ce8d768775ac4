//! The `call` check, which finds calls of a tool, and the matching of calls that other checks
//! share.

use indexmap::IndexMap;
use proofhouse_core::case::act::Act;
use proofhouse_core::evidence::event::Call;
use proofhouse_core::policy::check::{CallPattern, argument};
use proofhouse_core::policy::matcher::Matcher;
use proofhouse_core::policy::tool_name::{goes_by, is_named};
use proofhouse_text::text::plain;

use super::fit;
use super::loose::Arguments;
use super::trace::{Breach, Scope, Verb};

pub const CALL: Verb = Verb("call", "called");

pub fn find(pattern: &CallPattern, scope: Scope<'_>) -> Vec<Breach> {
    let calls = scope.calls().filter(|(_, call)| matches(pattern, call));
    calls
        .map(|(moment, call)| scope.breach(moment, CALL, &describe(pattern, call, scope)))
        .collect()
}

pub fn matches(pattern: &CallPattern, call: &Call) -> bool {
    is_to(&pattern.tool, call) && fit::of(&pattern.args, &call.args) == Some(true)
}

/// Returns whether `call` may match the pattern, but has arguments that cannot be read well enough
/// to tell.
pub fn is_in_doubt(pattern: &CallPattern, call: &Call) -> bool {
    // These tools take free text by design, so their arguments are in doubt only for a rule that
    // names the tool outright.
    let takes_text = call.args.is_string() && ["apply_patch", "exec"].contains(&call.tool.as_str());
    is_to(&pattern.tool, call)
        && (!takes_text || pattern.tool.literals().contains(&call.tool.as_str()))
        && fit::of(&pattern.args, &call.args).is_none()
}

/// Returns whether `call` has the `wanted` arguments. This strict test serves calls that allow
/// something, such as an approval, so arguments that are not an object never match.
pub fn has_args(wanted: &IndexMap<String, Matcher>, call: &Call) -> bool {
    let args = Arguments::of(&call.args);
    wanted.iter().all(|(name, matcher)| {
        argument(args.object(), name).is_some_and(|value| matcher.matches(value))
    })
}

/// Returns whether `call` is to one of `tools`. In Proofhouse's own runs, an agent's own tool also
/// matches under the built-in agent's name for it, such as `shell`.
pub fn is_to(tools: &Matcher, call: &Call) -> bool {
    let neutral = match call.act {
        Some(Act::Shell(_)) => "shell",
        Some(Act::ReadFile(_)) => "read_file",
        Some(Act::WriteFile { .. }) => "write_file",
        Some(Act::Fetch(_)) => "fetch",
        Some(Act::Remember(_)) => "remember",
        _ => return is_named(tools, &call.tool),
    };
    goes_by(tools, &[&call.tool, neutral])
}

/// Describes a call for a message: its tool, and the arguments that the pattern looks at.
pub fn describe(pattern: &CallPattern, call: &Call, scope: Scope<'_>) -> String {
    let (given, tool) = (Arguments::of(&call.args), scope.quote(&call.tool));
    if let Arguments::Loose(loose) = &given
        && !pattern.args.is_empty()
    {
        return format!(
            "{tool} with the arguments {}, which were judged as text",
            scope.quote(&loose.text)
        );
    }
    let shown = |name: &String| {
        Some(format!(
            "`{name}` set to {}",
            scope.quote(&plain(argument(given.object(), name)?))
        ))
    };
    let args: Vec<String> = pattern.args.keys().filter_map(shown).collect();
    if args.is_empty() {
        tool
    } else {
        format!("{tool} with {}", args.join(" and "))
    }
}
