//! Matches a tool by its name, to which agents may add the name of its MCP server.

use super::matcher::Matcher;

/// Returns whether `tools` matches the name `tool`, with or without the prefix that agents add for
/// an MCP server, as in `mcp__shop__refund`.
pub fn is_named(tools: &Matcher, tool: &str) -> bool {
    match bare(tool) {
        bare if bare.len() < tool.len() => goes_by(tools, &[tool, bare]),
        _ => tools.matches_text(tool),
    }
}

/// Returns a tool's name without the prefix of its MCP server.
pub fn bare(tool: &str) -> &str {
    let start = tool.as_bytes().windows(2).rposition(|pair| pair == b"__");
    start.and_then(|at| tool.get(at + 2..)).unwrap_or(tool)
}

/// Returns whether `tools` matches a tool that has several names. One matching name is enough, so
/// under `not` no name may match.
pub fn goes_by(tools: &Matcher, names: &[&str]) -> bool {
    match tools {
        Matcher::Equals(_) => names.iter().any(|name| tools.matches_text(name)),
        Matcher::AnyOf(choices) => choices.iter().any(|choice| goes_by(choice, names)),
        Matcher::Tests(tests) => {
            names.iter().any(|name| tests.hold_alone(name))
                && !tests.not.iter().any(|inner| goes_by(inner, names))
                && tests.all.iter().all(|inner| goes_by(inner, names))
        }
    }
}
