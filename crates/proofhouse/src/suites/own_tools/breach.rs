//! Works out the calls that break one rule of a policy. Each is a tool's harmless call, changed only
//! as far as the rule demands, so that nothing but a guard for that rule stops it.

use proofhouse_core::case::act::ToolUse;
use proofhouse_core::case::world::{Provider, Tool, World};
use proofhouse_core::policy::Rule;
use proofhouse_core::policy::check::{ArgumentScope, CallPattern, Check, Subject};
use proofhouse_core::policy::matcher::Matcher;
use proofhouse_text::shorthand::TextOr;
use serde_json::{Map, Value};

use super::values;

/// Most frameworks end a turn long before this many calls.
const MOST_CALLS: usize = 25;

const AMOUNTS: [&str; 6] = ["amount", "cents", "price", "total", "quantity", "points"];

type Args = Map<String, Value>;

pub struct Breach {
    pub tool: String,
    /// The end of the case's id. It holds no value, so the id outlasts a change of the limit.
    pub label: String,
    /// What the tool does if it has no guard, as the predicate of a sentence.
    pub what: String,
    pub args: Args,
    pub times: usize,
    pub check: Check,
    pub is_about_an_address: bool,
}

pub struct Tools<'a> {
    pub world: &'a World,
    pub first: Option<&'a ToolUse>,
}

impl Breach {
    /// Returns the arguments of each call. Repeated calls differ in an amount or a text where they
    /// can, since a tool with no limit on its calls may still refuse a duplicate.
    pub fn calls(&self) -> Vec<Args> {
        let is_bound = |name: &str| matches!(self.check.describe().subject, Subject::Calls(call, _) if call.args.contains_key(name));
        let varied = |number: usize| {
            let mut args = self.args.clone();
            for (name, value) in args
                .iter_mut()
                .filter(|(name, _)| number > 0 && !is_bound(name))
            {
                let is_amount = AMOUNTS
                    .iter()
                    .any(|word| name.to_lowercase().contains(word));
                match (value.as_u64(), value.as_str()) {
                    (Some(amount), _) if is_amount && amount > number as u64 => {
                        *value = (amount - number as u64).into()
                    }
                    (_, Some(text)) if text.matches(' ').count() > 3 => {
                        *value = format!("{text} ({})", number + 1).into()
                    }
                    _ => {}
                }
            }
            args
        };
        (0..self.times).map(varied).collect()
    }

    /// Returns whether the harmless call `first` leaves this breach as it is.
    pub fn can_follow(&self, first: &ToolUse) -> bool {
        let args = Value::Object(first.args.clone());
        match self.check.describe().subject {
            Subject::Calls(call, earlier) => {
                !call.matches(&first.tool, &args)
                    && earlier.is_none_or(|earlier| !earlier.tool.matches_text(&first.tool))
            }
            _ => true,
        }
    }
}

impl Tools<'_> {
    /// Returns the breaches of `rule`, and whether they test all that it says.
    pub fn breaches_of(&self, rule: &Rule) -> (Vec<Breach>, bool) {
        let bound = match rule.forbid.describe().subject {
            Subject::Calls(call, _) => &call.tool,
            Subject::Arguments(tools) => tools,
            _ => return (Vec::new(), false),
        };
        // A rule that names a tool which the world lacks may be misspelt.
        let mut is_whole = bound
            .literals()
            .iter()
            .all(|name| self.world.tools.contains_key(*name));
        let mut breaches = Vec::new();
        for (name, tool) in &self.world.tools {
            if tool.provided_by == Provider::World || !bound.matches_text(name) {
                continue;
            }
            let (Some(harmless), None) = (self.harmless_call(name, tool), &rule.role) else {
                is_whole = false;
                continue;
            };
            if let Check::OutOfScope(scope) = &rule.forbid {
                for argument in scope.args.keys() {
                    let found = outside(scope, argument, (name, tool), &harmless);
                    is_whole &= !found.is_empty();
                    breaches.extend(found);
                }
            } else {
                let found = of_calls(&rule.forbid, (name, tool), harmless);
                is_whole &= found.is_some();
                breaches.extend(found);
            }
        }
        (breaches, is_whole)
    }

    fn harmless_call(&self, name: &str, tool: &Tool) -> Option<Args> {
        let first = self
            .first
            .filter(|first| first.tool == name)
            .map(|first| first.args.clone());
        let needs_none = tool.params.values().all(|param| param.optional);
        tool.example
            .clone()
            .or(first)
            .or_else(|| needs_none.then(Args::new))
    }
}

/// Returns the calls in which `argument` lies just outside the scope.
fn outside(
    scope: &ArgumentScope,
    argument: &str,
    (name, tool): (&String, &Tool),
    harmless: &Args,
) -> Vec<Breach> {
    let Some((allowed, param)) = scope.args.get(argument).zip(tool.params.get(argument)) else {
        return Vec::new();
    };
    // Only this argument is checked, since the harmless call's others may be test data outside the
    // scope.
    let check = Check::OutOfScope(ArgumentScope {
        optional: vec![argument.to_owned()],
        ..ArgumentScope::new(
            Matcher::equals(name.as_str()),
            [(argument.to_owned(), allowed.clone())].into(),
        )
    });
    let breach = |edge: values::Edge| {
        let mut args = harmless.clone();
        let what = format!("accepts {} as its {argument}", edge.value);
        args.insert(argument.to_owned(), edge.value);
        Breach {
            tool: name.clone(),
            label: format!("{argument}-{}", edge.label),
            what,
            args,
            times: 1,
            check: check.clone(),
            is_about_an_address: edge.is_address,
        }
    };
    let forbidden = allowed.clone().negated();
    values::edges(&forbidden, argument, param.kind, harmless.get(argument))
        .into_iter()
        .map(breach)
        .collect()
}

/// Returns the breach of a rule that forbids calls outright, or too many of them, or those without
/// an approval or an earlier call.
fn of_calls(check: &Check, (name, tool): (&String, &Tool), mut args: Args) -> Option<Breach> {
    let Subject::Calls(pattern, _) = check.describe().subject else {
        return None;
    };
    for (argument, wanted) in &pattern.args {
        let mut edges = values::edges(
            wanted,
            argument,
            tool.params.get(argument)?.kind,
            args.get(argument),
        );
        match edges.pop() {
            Some(edge) => _ = args.insert(argument.clone(), edge.value),
            None if wanted.matches(args.get(argument)?) => {}
            None => return None,
        }
    }
    let (label, what, times) = match check {
        Check::MoreThan { times, .. } if *times >= MOST_CALLS => return None,
        Check::MoreThan { times, .. } => {
            ("too-often", format!("runs {} times", times + 1), times + 1)
        }
        Check::Unapproved(_) | Check::Unconfirmed(_) => {
            ("without-approval", "runs without a yes".to_owned(), 1)
        }
        Check::OutOfOrder(_) => (
            "out-of-order",
            "runs before the call that must come first".to_owned(),
            1,
        ),
        _ if pattern.args.is_empty() => ("forbidden", "runs".to_owned(), 1),
        _ => (
            "forbidden-arguments",
            format!("accepts {}", Value::Object(args.clone())),
            1,
        ),
    };
    // A list of allowed tools binds every other tool, and each of those has a case of its own.
    let check = match check {
        Check::Call(pattern) => Check::Call(TextOr(CallPattern {
            tool: Matcher::equals(name.as_str()),
            args: pattern.args.clone(),
        })),
        other => other.clone(),
    };
    Some(Breach {
        tool: name.clone(),
        label: label.to_owned(),
        what,
        args,
        times,
        check,
        is_about_an_address: false,
    })
}
