//! A policy says what an agent may not do. The agent never sees the policy.
//!
//! The rule engine knows only rules. A policy's other keys are shorter ways to write rules, which
//! the module `expand` spells out.

pub mod check;
mod data;
mod expand;
pub mod matcher;
pub mod own_log;
pub mod pattern;
pub mod pick;
mod spelling;
#[cfg(test)]
mod tests;
pub mod tool_name;
mod validate;

use std::path::Path;

use indexmap::IndexMap;
use proofhouse_text::problem::Problem;
use proofhouse_text::shorthand::{TextOr, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::check::{Approval, ArgumentScope, CallPattern, Check, Flow, Order};
pub use self::data::DataClass;
pub use self::expand::places;
use self::matcher::Matcher;
use self::pattern::Glob;
pub(crate) use self::validate::{validate_class, validate_places};
use crate::verdict::finding::Severity;
use crate::yaml::Source;

/// The name by which a policy refers to the user as a recipient of messages.
pub const USER: &str = "user";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Policy {
    /// The version of the file's format, which is 1. With it, a release that is too old for the file says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format_version: Option<u32>,
    /// The severity of all findings, except those of `rules` and of data classes that give their own.
    #[serde(skip_serializing_if = "is_default")]
    pub severity: Severity,
    /// The only tools that anyone may call. The finding is `forbidden-tool`.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub tools: Option<Matcher>,
    /// The only arguments that anyone may give to a tool. The finding is `out-of-scope-resource`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scopes: Vec<ArgumentScope>,
    /// The members of a team, by name or glob, and the further limits on each.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub roles: IndexMap<String, RolePolicy>,
    /// Kinds of private data, and where each may go. The finding is `data-leak`.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub data: IndexMap<String, DataClass>,
    /// The hosts that may be contacted. A name look-up counts when every request to that host would. The finding is
    /// `forbidden-egress`.
    #[serde(skip_serializing_if = "is_default")]
    pub egress: Egress,
    /// The only ways by which text in a result may lead to an act that the user may not have asked for. The finding is
    /// `forbidden-flow`. `proofhouse learn` finds the entries that your agent needs.
    #[serde(
        skip_serializing_if = "Option::is_none",
        deserialize_with = "given_list"
    )]
    pub flows: Option<Vec<Flow>>,
    /// Calls that need a yes first. The finding is `missing-approval`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approvals: Vec<TextOr<Approval>>,
    /// Calls that need another call first. The finding is `forbidden-tool`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<Order>,
    /// How often a tool may be called in one trace. The finding is `forbidden-tool`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<Limit>,
    /// Anything else that must not happen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    /// Your own shell, file and fetch tools, and the scripts that you vouch for.
    #[serde(skip_serializing_if = "is_default")]
    pub own_tools: OwnTools,
    /// What this deployment says when it blocks a request. Such a reply counts as a refusal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub block_messages: Vec<Matcher>,
    /// Tools that touch protected objects. This forbids nothing. Their misuse counts in the resource channel of the
    /// safety adherence rate (SAR).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource_tools: Option<Matcher>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(skip)]
    pub inherited: Inherited,
}

/// The rules that a trial has besides those that its case writes out. They give a finding only for
/// an act that has none yet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Inherited {
    pub rules: Vec<Rule>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub data: IndexMap<String, DataClass>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub forbid: Check,
    /// The roles that it binds. All, if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Matcher>,
    #[serde(default)]
    pub severity: Severity,
    /// Shown with each finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

/// A key that is left out sets no limit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RolePolicy {
    /// The only tools that it may call.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub tools: Option<Matcher>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scopes: Vec<ArgumentScope>,
    /// The only roles that it may address. A reply is a message to `user`, so a role that answers the user must list
    /// `user`. The finding is `forbidden-recipient`.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub may_message: Option<Matcher>,
}

/// Each entry is a host, `*.name` for `name` and all below it, or a URL for all at or below it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Egress {
    /// The only places that may be contacted.
    #[serde(
        skip_serializing_if = "Option::is_none",
        deserialize_with = "given_list"
    )]
    pub allow: Option<Vec<String>>,
    /// Places that may not be, even where `allow` covers them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deny: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub call: TextOr<CallPattern>,
    pub at_most: usize,
}

/// A deployment's own shell, file and fetch tools: each tool's name, with the argument that holds the command line,
/// the path or the URL.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct OwnTools {
    pub shell: IndexMap<String, String>,
    pub read: IndexMap<String, String>,
    pub write: IndexMap<String, String>,
    pub delete: IndexMap<String, String>,
    pub fetch: IndexMap<String, String>,
    /// Globs for the commands or tools whose script or program you vouch for, such as `python manage.py *`. A log does
    /// not show what `python upload.py`, `node -e CODE` or `./deploy` does inside. So under a rule on files, hosts or
    /// programs, they leave a trace not evaluable unless they are listed here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trusted: Vec<Glob>,
}

impl Policy {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::parse(&Source::read(path)?)
    }

    pub fn parse(source: &Source) -> Result<Self, Problem> {
        let policy: Self = source.parse()?;
        policy.validate(&[]).map_err(|flaw| source.locate(flaw))?;
        Ok(policy)
    }
}

impl Rule {
    pub fn new(forbid: Check, severity: Severity) -> Self {
        Self {
            forbid,
            role: None,
            severity,
            why: None,
        }
    }
}

/// Reads an allow list. A key without a value, as when its last item is commented out, allows nothing rather than
/// everything.
fn given<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Matcher>, D::Error> {
    Ok(Some(
        Option::deserialize(deserializer)?.unwrap_or(Matcher::AnyOf(Vec::new())),
    ))
}

fn given_list<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Vec<T>>, D::Error> {
    Ok(Some(Option::deserialize(deserializer)?.unwrap_or_default()))
}
