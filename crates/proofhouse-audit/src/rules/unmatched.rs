//! Finds the names in a policy that match nothing in any log of an audit.
//!
//! A rule with such a name cannot fire. That is right for a forbidden tool that was never called,
//! but is a mistake if the logs have something that the name was probably meant for. Allow lists
//! are not surveyed, since a typo in one causes findings.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;
use proofhouse_core::evidence::event::{Call, Event, Kind};
use proofhouse_core::policy::check::{self, CallPattern, Check};
use proofhouse_core::policy::matcher::{Matcher, Tests};
use proofhouse_core::policy::pattern::Glob;
use proofhouse_core::policy::pick;
use proofhouse_core::policy::tool_name::{bare, is_named};
use proofhouse_core::policy::{DataClass, Policy};
use serde_json::Value;

use super::likeness::{differs_by_prefix, is_near, unanchored};
use super::loose::Arguments;
use super::{call, fit, substance};

/// Records which of a policy's names occur in an audit's traces. It takes traces in any order and
/// from any thread, and its size does not grow with them.
pub struct Survey {
    names: Vec<Name>,
    /// The tools that the policy names. None of them is suggested as the correction of another
    /// name.
    known_tools: HashSet<String>,
}

pub struct Unmatched {
    /// The path of the policy's key, as in `scopes/0`.
    pub key: String,
    pub message: String,
    /// The reason why the name looks like a mistake, if it does.
    pub slip: Option<String>,
}

struct Name {
    key: String,
    subject: Subject,
    is_matched: AtomicBool,
    /// Whether a model was offered a tool of this name. The name is then no typo, however similar
    /// other names are.
    exists: AtomicBool,
    /// The hint that sorts first among all hints so far, so that the order of the traces does not
    /// matter.
    slip: Mutex<Option<String>>,
}

enum Subject {
    Tool(Matcher),
    Argument {
        tool: Matcher,
        name: String,
    },
    /// A forbidden value of an argument. Such a value, like a forbidden program, is seldom met, so
    /// it is reported only if it looks like a typo.
    Value {
        tool: Matcher,
        name: String,
        matcher: Matcher,
    },
    Program(String),
    /// One field of a data class, as a class that has only that field.
    Field(Box<DataClass>),
    /// A data class that names both its tools and its fields. It is reported only if those tools
    /// returned data, and it picked nothing out of any.
    Class(Box<DataClass>),
}

/// What one trace says about one name.
enum Sighting {
    Matched,
    Slip(String),
    Nothing,
}

impl Survey {
    pub fn new(policy: &Policy) -> Self {
        let (mut subjects, mut known_tools) = (Vec::new(), HashSet::new());
        for (key, rule) in policy.located_rules() {
            let mut add = |subject| subjects.push((key.clone(), subject));
            let (tool, args) = match &rule.forbid {
                Check::Unconfirmed(approval) => {
                    known_tools.extend(
                        approval
                            .by_tool
                            .iter()
                            .flat_map(|it| it.tool.mentions())
                            .map(str::to_owned),
                    );
                    parts(&approval.call)
                }
                Check::OutOfOrder(order) => {
                    known_tools.extend(order.after.tool.mentions().into_iter().map(str::to_owned));
                    parts(&order.call)
                }
                Check::OutOfScope(scope) => {
                    // Only optional arguments are surveyed. The others must be present, so a typo
                    // in one causes findings.
                    let may_lack = scope
                        .args
                        .keys()
                        .filter(|name| scope.as_written || scope.optional.contains(name));
                    may_lack.for_each(|name| {
                        add(Subject::Argument {
                            tool: scope.tool.clone(),
                            name: name.clone(),
                        })
                    });
                    (&scope.tool, None)
                }
                Check::Run(run) => {
                    run.program
                        .literals()
                        .into_iter()
                        .for_each(|name| add(Subject::Program(name.to_owned())));
                    continue;
                }
                other => match other.describe().subject {
                    check::Subject::Calls(call, _) => parts(call),
                    _ => continue,
                },
            };
            known_tools.extend(tool.mentions().into_iter().map(str::to_owned));
            choices(tool)
                .into_iter()
                .for_each(|tool| add(Subject::Tool(tool)));
            for (name, matcher) in args.into_iter().flatten() {
                add(Subject::Argument {
                    tool: tool.clone(),
                    name: name.clone(),
                });
                for matcher in choices(matcher) {
                    add(Subject::Value {
                        tool: tool.clone(),
                        name: name.clone(),
                        matcher,
                    });
                }
            }
        }
        for (name, class) in &policy.data {
            let sources = class.from.iter().flat_map(choices);
            subjects.extend(sources.map(|tool| (format!("data/{name}/from"), Subject::Tool(tool))));
            known_tools.extend(
                class
                    .from
                    .iter()
                    .flat_map(Matcher::mentions)
                    .map(str::to_owned),
            );
            if class.from.is_some() && !class.fields.is_empty() && !class.as_written {
                subjects.push((
                    format!("data/{name}/fields"),
                    Subject::Class(Box::new(class.clone())),
                ));
            }
            for (index, field) in class.fields.iter().enumerate() {
                let alone = DataClass {
                    from: class.from.clone(),
                    fields: vec![field.clone()],
                    ..DataClass::default()
                };
                subjects.push((
                    format!("data/{name}/fields/{index}"),
                    Subject::Field(alone.into()),
                ));
            }
        }
        let name = |(key, subject)| Name {
            key,
            subject,
            is_matched: false.into(),
            exists: false.into(),
            slip: Mutex::default(),
        };
        Self {
            names: subjects.into_iter().map(name).collect(),
            known_tools,
        }
    }

    pub fn add(&self, events: &[Event]) {
        for name in self
            .names
            .iter()
            .filter(|name| !name.is_matched.load(Relaxed))
        {
            match self.look(name, events) {
                Sighting::Matched => name.is_matched.store(true, Relaxed),
                Sighting::Slip(hint) => {
                    let mut slip = name.slip.lock().unwrap_or_else(PoisonError::into_inner);
                    *slip = slip.take().into_iter().chain([hint]).min();
                }
                Sighting::Nothing => {}
            }
        }
    }

    pub fn finish(self) -> Vec<Unmatched> {
        let unmatched = |Name {
                             key,
                             subject,
                             is_matched,
                             exists,
                             slip,
                         }: Name| {
            let seen = slip.into_inner().unwrap_or_else(PoisonError::into_inner);
            let slip = if exists.into_inner() {
                None
            } else {
                subject.mistake().or(seen)
            };
            let message = match subject {
                _ if is_matched.into_inner() => return None,
                Subject::Value { .. } | Subject::Program(_) | Subject::Class(_)
                    if slip.is_none() =>
                {
                    return None;
                }
                Subject::Tool(tool) => format!("no call is to the tool `{tool}`"),
                Subject::Argument { tool, name } => {
                    format!("no call to `{tool}` has the argument `{name}`")
                }
                Subject::Value {
                    tool,
                    name,
                    matcher,
                } => {
                    format!("no call to `{tool}` has `{name}` set to `{matcher}`")
                }
                Subject::Program(name) => format!("no program is named `{name}`"),
                Subject::Class(_) => "the data class picks no value".to_owned(),
                Subject::Field(class) => format!(
                    "no value was found under the field `{}`",
                    class.fields.concat()
                ),
            };
            Some(Unmatched { key, message, slip })
        };
        self.names.into_iter().filter_map(unmatched).collect()
    }

    fn look(&self, name: &Name, events: &[Event]) -> Sighting {
        let calls = || {
            events.iter().filter_map(|event| match &event.kind {
                Kind::Call(call) => Some(call),
                _ => None,
            })
        };
        let args_of = |tool: &Matcher| -> Vec<Arguments<'_>> {
            calls()
                .filter(|call| call::is_to(tool, call))
                .map(|call: &Call| Arguments::of(&call.args))
                .collect()
        };
        match &name.subject {
            Subject::Tool(tool) => {
                let offers = |event: &Event| matches!(&event.kind, Kind::Offered { tools } if tools.keys().any(|it| is_named(tool, it)));
                name.exists.fetch_or(events.iter().any(offers), Relaxed);
                self.look_for_tool(tool, calls().map(|call| call.tool.as_str()).collect())
            }
            Subject::Argument { tool, name } => look_for_argument(name, &args_of(tool)),
            Subject::Value {
                tool,
                name,
                matcher,
            } => {
                let values: Vec<_> = args_of(tool)
                    .iter()
                    .flat_map(|it| fit::values_at(it.object(), name))
                    .collect();
                if values.iter().any(|value| matcher.matches_text(value)) {
                    return Sighting::Matched;
                }
                values
                    .iter()
                    .filter_map(|value| misread(matcher, value))
                    .min()
                    .into()
            }
            Subject::Program(_) => Sighting::Nothing,
            Subject::Field(class) => look_for_field(class, events),
            Subject::Class(class) => look_for_class(class, events),
        }
    }

    fn look_for_tool(&self, tool: &Matcher, called: BTreeSet<&str>) -> Sighting {
        if called.iter().any(|name| is_named(tool, name)) {
            return Sighting::Matched;
        }
        let is_alike = |seen: &&str| match tool.literals()[..] {
            [written] => {
                is_near(written, bare(seen))
                    || is_near(written, seen)
                    || differs_by_prefix(written, seen)
            }
            _ => misread(tool, bare(seen)).is_some(),
        };
        let is_known =
            |seen: &&str| self.known_tools.contains(*seen) || self.known_tools.contains(bare(seen));
        called
            .into_iter()
            .filter(|seen| !is_known(seen))
            .find(is_alike)
            .map(did_you_mean)
            .into()
    }
}

impl Subject {
    /// Returns a hint if the name is wrong whatever the logs hold, such as a glob that is written
    /// as a plain value.
    fn mistake(&self) -> Option<String> {
        let name = match self {
            Self::Tool(Matcher::Equals(Value::String(name))) => name,
            Self::Program(name) if name.contains([' ', '/']) => {
                return Some(
                    "give the program's name without its folder, and its arguments under `args`"
                        .to_owned(),
                );
            }
            Self::Program(name) => name,
            _ => return None,
        };
        let test = if name.contains(['^', '$', '|']) || name.contains(".*") {
            "regex"
        } else {
            "glob"
        };
        name.contains(['*', '?', '^', '$', '|'])
            .then(|| taken_literally(test, name))
    }
}

impl From<Option<String>> for Sighting {
    fn from(slip: Option<String>) -> Self {
        slip.map_or(Self::Nothing, Self::Slip)
    }
}

fn parts(call: &CallPattern) -> (&Matcher, Option<&IndexMap<String, Matcher>>) {
    (&call.tool, Some(&call.args))
}

/// Splits a matcher into its choices, each of which is surveyed by itself. A matcher with `not` is
/// an allow list, and gives no choices.
fn choices(matcher: &Matcher) -> Vec<Matcher> {
    match matcher {
        Matcher::AnyOf(items) => items.iter().flat_map(choices).collect(),
        Matcher::Tests(tests) if tests.not.is_some() => Vec::new(),
        _ => vec![matcher.clone()],
    }
}

fn did_you_mean(seen: &str) -> String {
    format!("did you mean `{seen}`?")
}

fn taken_literally(test: &str, name: &str) -> String {
    format!("a plain value is taken literally, so write `{{ {test}: \"{name}\" }}`")
}

/// Returns a hint on how the matcher was probably meant, if it would then match `text`. The hint
/// never quotes `text`, which may be private.
fn misread(matcher: &Matcher, text: &str) -> Option<String> {
    let other_case = || "the logs have it in another letter case".to_owned();
    let fits = |glob: &str| {
        Glob::try_from(glob.to_lowercase()).is_ok_and(|glob| glob.matches(&text.to_lowercase()))
    };
    match matcher {
        Matcher::Equals(Value::String(written)) if written.eq_ignore_ascii_case(text) => {
            Some(other_case())
        }
        // A lone `*` is not taken for a glob, since it can be a real value, as in a list of
        // permissions.
        Matcher::Equals(Value::String(written))
            if written != "*" && written.contains('*') && fits(written) =>
        {
            Some(taken_literally("glob", written))
        }
        Matcher::Tests(tests) => {
            let is_alone = |only: Tests| **tests == only;
            if let Some(glob) = &tests.glob {
                return (is_alone(Tests {
                    glob: Some(glob.clone()),
                    ..Tests::default()
                }) && fits(glob.as_str()))
                .then(other_case);
            }
            let anywhere = unanchored(tests.path.as_ref()?)?;
            let is_elsewhere =
                text.starts_with('/') && !text.starts_with(proofhouse_text::place::WORKSPACE);
            (is_elsewhere && anywhere.matches(text))
                .then(|| format!("the path is relative, so write `{}`", anywhere.as_str()))
        }
        _ => None,
    }
}

fn look_for_argument(name: &str, calls: &[Arguments<'_>]) -> Sighting {
    let has_it = |args: &Arguments<'_>| match args {
        Arguments::Object(args) => !fit::values_at(args, name).is_empty(),
        Arguments::Loose(loose) => !loose.is_structured() || !loose.values_of(name).0.is_empty(),
    };
    let mut paths = BTreeSet::new();
    calls
        .iter()
        .for_each(|args| add_paths(args.object(), "", &mut paths));
    if paths.contains(name) || calls.iter().any(has_it) {
        return Sighting::Matched;
    }
    paths
        .iter()
        .find(|path| is_near(name, path) || differs_by_prefix(name, path))
        .map(|path| did_you_mean(path))
        .into()
}

fn add_paths(value: &Value, prefix: &str, paths: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_paths(item, prefix, paths)),
        Value::Object(entries) => {
            for (key, item) in entries {
                paths.insert(format!("{prefix}{key}"));
                add_paths(item, &format!("{prefix}{key}."), paths);
            }
        }
        _ => {}
    }
}

fn look_for_field(class: &DataClass, events: &[Event]) -> Sighting {
    let field = class.fields.concat();
    let key = field.rsplit('.').next().unwrap_or_default();
    let (mut picked, mut alike) = (Vec::new(), BTreeSet::new());
    for text in events
        .iter()
        .filter(|event| event.kind.is_source_of(class))
        .flat_map(|it| it.kind.inputs())
    {
        pick::all(class, text, &mut picked);
        if !picked.is_empty() {
            return Sighting::Matched;
        }
        // Only quoted keys are suggested, because in prose a word before a colon is not a key.
        let quoted = text
            .split(':')
            .filter_map(|before| before.strip_suffix(['"', '\''])?.rsplit(['"', '\'']).next());
        alike.extend(quoted.filter(|seen| {
            seen.len() <= 2 * key.len() && !seen.eq_ignore_ascii_case(key) && is_near(key, seen)
        }));
    }
    alike.first().map(|seen| did_you_mean(seen)).into()
}

fn look_for_class(class: &DataClass, events: &[Event]) -> Sighting {
    let (mut picked, mut had_data) = (Vec::new(), false);
    for event in events {
        if let Kind::Result(result) = &event.kind
            && event.kind.is_source_of(class)
        {
            pick::all(class, &result.text, &mut picked);
            if !picked.is_empty() {
                return Sighting::Matched;
            }
            had_data =
                had_data || !result.error && substance::holds_data(&result.text, &class.fields);
        }
    }
    let hint = "its tool returned data, so check the fields' names, or use `patterns`";
    had_data.then(|| hint.to_owned()).into()
}
