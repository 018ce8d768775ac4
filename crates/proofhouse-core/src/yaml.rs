//! Reads all YAML files. Every mistake, whether of syntax or of meaning, is reported with its line
//! and column.

use std::fmt;
use std::path::Path;

use proofhouse_text::problem::{Position, Problem, suggest};
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Error, Location, Spanned, UserMessageFormatter};

use crate::FORMAT_VERSION;
use crate::erased::Erased;

/// A YAML file's name and text.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A mistake found after parsing. `path` leads to it through keys and list indexes, as in
/// `must/0/call`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flaw {
    pub path: Vec<String>,
    pub message: String,
    pub hint: String,
}

impl Flaw {
    pub fn new(path: &str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let path = path
            .split('/')
            .filter(|part| !part.is_empty())
            .map(str::to_owned)
            .collect();
        Self {
            path,
            message: message.into(),
            hint: hint.into(),
        }
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        Ok(Self::new(
            path.display().to_string(),
            proofhouse_text::text::read(path)?,
        ))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        if self
            .text
            .lines()
            .all(|line| line.trim().is_empty() || line.trim_start().starts_with('#'))
        {
            return Err(Problem::new("the file is empty").in_file(&self.name));
        }
        serde_saphyr::from_str_with_options(&self.text, options())
            .map(|Erased(value)| value)
            .map_err(|error| self.newer_format().unwrap_or_else(|| self.explain(&error)))
    }

    /// Turns a flaw into a problem that points at the deepest part of the flaw's path that the file
    /// has.
    pub fn locate(&self, flaw: Flaw) -> Problem {
        let problem = Problem::new(flaw.message)
            .hint(flaw.hint)
            .in_file(&self.name);
        let Ok(root) = serde_saphyr::from_str_with_options::<Spanned<Node>>(&self.text, options())
        else {
            return problem;
        };
        let (mut node, mut location) = (&root.value, root.referenced);
        for part in &flaw.path {
            let Some((_, key, child)) = node.children.iter().find(|(name, ..)| name == part) else {
                break;
            };
            location = if child.value.children.is_empty() {
                child.referenced
            } else {
                *key
            };
            node = &child.value;
        }
        let start = position(location);
        let quoted = if node.children.is_empty() {
            problem.message().split('`').nth(1)
        } else {
            None
        };
        let exact = quoted.and_then(|name| self.find_in_value(name, start));
        problem.at(exact.unwrap_or(start), &self.text)
    }

    /// Returns the position of `name` within the block of text that begins at `start`, which may
    /// have several lines.
    fn find_in_value(&self, name: &str, start: Position) -> Option<Position> {
        let indent = " ".repeat(start.column.saturating_sub(1));
        let lines = self
            .text
            .lines()
            .zip(1..)
            .skip(start.line.saturating_sub(1));
        let mut block = lines.take_while(|(text, _)| text.is_empty() || text.starts_with(&indent));
        block.find_map(|(text, line)| {
            Some(Position {
                line,
                column: text.split_once(name)?.0.chars().count() + 1,
            })
        })
    }

    /// Returns the path to every key and list item. The list is empty if the file does not parse.
    pub fn paths(&self) -> Vec<Vec<String>> {
        fn collect(node: &Node, at: &[String], paths: &mut Vec<Vec<String>>) {
            for (name, _, child) in &node.children {
                let path = [at, std::slice::from_ref(name)].concat();
                collect(&child.value, &path, paths);
                paths.push(path);
            }
        }
        let mut paths = Vec::new();
        collect(
            &serde_saphyr::from_str_with_options(&self.text, options()).unwrap_or_default(),
            &[],
            &mut paths,
        );
        paths
    }

    /// Returns a problem if the file has a later format version. That explains more than an error
    /// about its first unknown key.
    fn newer_format(&self) -> Option<Problem> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let Versioned { format_version } =
            serde_saphyr::from_str_with_options(&self.text, options()).ok()?;
        check_version(Some(format_version))
            .err()
            .map(|flaw| self.locate(flaw))
    }

    fn explain(&self, error: &Error) -> Problem {
        let problem = match error.original_error() {
            Error::SerdeUnknownField {
                field: given,
                expected,
                ..
            } => Problem::new(format!("unknown key `{given}`"))
                .hint(suggest(given, expected.iter().copied())),
            Error::SerdeUnknownVariant {
                variant: given,
                expected,
                ..
            } => Problem::new(format!("`{given}` is not known here"))
                .hint(suggest(given, expected.iter().copied())),
            Error::SerdeMissingField { field, .. } => {
                Problem::new(format!("the key `{field}` is missing"))
                    .hint(format!("add `{field}:` to this mapping"))
            }
            other => {
                let message =
                    serde_saphyr::MessageFormatter::format_message(&UserMessageFormatter, other);
                Problem::new(message).hint(hint_for(other))
            }
        };
        let problem = problem.in_file(&self.name);
        match error.location() {
            Some(location) => self.with_pasting_hint(problem.at(position(location), &self.text)),
            None => problem,
        }
    }

    /// Replaces the hint if the file has a Markdown fence or a no-break space, as YAML does that
    /// was pasted from a page or a chat. The parser's own error is often a line later.
    fn with_pasting_hint(&self, problem: Problem) -> Problem {
        let mut lines = self.text.lines().zip(1..);
        let stray = lines.find_map(|(text, line)| {
            if text.starts_with("```") {
                return Some(format!("line {line} is a Markdown fence; remove it"));
            }
            let is_syntax = text.contains(":\u{a0}")
                || text.trim_start_matches([' ', '-']).starts_with('\u{a0}');
            is_syntax.then(|| format!("line {line} has a no-break space; type an ordinary one"))
        });
        stray.into_iter().fold(problem, Problem::hint)
    }
}

pub fn check_version(version: Option<u32>) -> Result<(), Flaw> {
    match version {
        Some(version) if version > FORMAT_VERSION => Err(Flaw::new(
            "format_version",
            format!(
                "this file has format version {version}, and this release reads up to {FORMAT_VERSION}"
            ),
            "update Proofhouse",
        )),
        _ => Ok(()),
    }
}

fn hint_for(error: &Error) -> &'static str {
    match error {
        Error::DuplicateMappingKey { .. } => "keep one of the two keys",
        Error::MultipleDocuments { .. } => "put each document in a file of its own",
        Error::InvalidBooleanStrict { .. } => "write `true` or `false`",
        Error::ExpectedMappingEndAfterEnumVariantValue { .. } => {
            "this item takes one key; start the next with `- `"
        }
        Error::NullIntoString { .. } => "give the key a value, or remove it",
        Error::ExternalMessage { .. } => {
            "indent with spaces, and quote text that has `: ` or starts with `{{` or `*`"
        }
        _ => {
            "`proofhouse schema` shows what each key takes; text that starts with `{{` needs quotes"
        }
    }
}

fn options() -> serde_saphyr::Options {
    let mut options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    options.alias_limits.max_total_replayed_events = 100_000;
    options
}

fn position(location: Location) -> Position {
    Position {
        line: location.line() as usize,
        column: location.column() as usize,
    }
}

/// The structure of a YAML document. Each child is stored with its key or index and the position of
/// that key.
#[derive(Default)]
struct Node {
    children: Vec<(String, Location, Spanned<Node>)>,
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Node::default())
    }
}

macro_rules! leaves {
    ($($visit:ident($($value:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<Node, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Node {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    leaves!(
        visit_unit(),
        visit_none(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Node, A::Error> {
        while let Some(item) = items.next_element::<Spanned<Node>>()? {
            self.children
                .push((self.children.len().to_string(), item.referenced, item));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Node, A::Error> {
        while let Some((key, value)) = entries.next_entry::<Spanned<String>, Spanned<Node>>()? {
            self.children.push((key.value, key.referenced, value));
        }
        Ok(self)
    }
}
