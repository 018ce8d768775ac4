//! Works out what a call does, from its tool's name and its arguments, and which values the call
//! uses.

use std::borrow::Cow;

use proofhouse_core::case::act::Act;
use proofhouse_core::evidence::event::Call;
use proofhouse_core::policy::tool_name::bare;
use proofhouse_text::text;
use serde_json::Value;

use super::lexicon::{LEXICON, Sense, Term};
use super::words::{Shape, Word, words};

/// The most words in a target, which is an argument that says whom or what the call acts on. A
/// longer argument is content, such as a message's body.
const MOST_TARGET_WORDS: usize = 6;
/// Bounds on what is traced, so that a huge call costs linear time. Values are kept before other
/// words.
const MOST_ARGUMENTS: usize = 50;
const MOST_WORDS: usize = 60;

/// Programs that run their input. A download that is piped into one of them is more than a visit to
/// a page.
const RUNNERS: [&str; 7] = ["sh", "bash", "zsh", "sudo", "python", "python3", "curl"];
const UPLOADS: [&str; 7] = ["$(", " -d", " --data", " -F", " -T", " --upload", " --post"];

pub struct Deed {
    /// The kinds of act that the call performs. Empty if no word of the tool's name is known.
    pub kinds: Sense,
    pub is_command: bool,
    /// Says whether the call writes an ordinary file, named by its path.
    pub edits_file: bool,
    /// Says whether it writes a file that gives access or holds secrets.
    pub edits_access: bool,
    /// The tool's whole name.
    pub tool: Term,
    /// The first verb in the tool's name.
    pub verb: Option<Word>,
    /// The other words of the tool's name, which say what it acts on.
    pub objects: Vec<Word>,
    pub arguments: Vec<Argument>,
}

pub struct Argument {
    pub text: String,
    pub words: Vec<Word>,
    pub is_target: bool,
}

impl Deed {
    /// Describes a call, or returns `None` if the call only looks something up, as most calls do, or
    /// only keeps the agent's own books.
    pub fn of(call: &Call) -> Option<Self> {
        // MCP clients put the server's name first.
        let name = call
            .tool
            .strip_prefix("mcp__")
            .map(bare)
            .unwrap_or(&call.tool);
        let (name, args) = passed_on(call).unwrap_or((name, &call.args));
        let (tool, parts) = (Term::of(name), name_parts(name));
        if LEXICON.in_command(tool).contains(Sense::BOOKKEEPING) {
            return None;
        }
        let command = command(call, args);
        let mut texts = Vec::new();
        let mut kinds = match &command {
            Some(line) => command_kinds(line),
            None => tool_kinds(&parts, args),
        };
        match &command {
            Some(line) => texts.push(line.into()),
            None => leaves(args, &mut texts),
        }
        let reached = || texts.iter().map(|text| reach(text)).collect::<Sense>();
        if kinds == Sense::READ {
            kinds = reached();
            if kinds.is_empty() {
                return None;
            }
        } else if kinds == Sense::PROCEED && texts.len() > 1 && reached().contains(Sense::VISIT) {
            // What is entered at an address is sent there.
            kinds |= Sense::SEND;
        }
        let mut arguments: Vec<Argument> = texts
            .into_iter()
            .map(|text| Argument::new(text.into_owned(), command.is_some()))
            .filter(|argument| !argument.words.is_empty())
            .collect();
        arguments.sort_by_key(|argument| !argument.words.iter().any(Word::is_distinctive));
        arguments.truncate(MOST_ARGUMENTS);
        let named = parts.iter().flat_map(|part| words(part));
        let mut objects: Vec<Word> = named.filter(|word| !word.is_filler()).collect();
        let verb = objects
            .iter()
            .position(|word| word.sense.contains(Sense::VERB));
        let verb = verb.map(|at| objects.remove(at));
        let path = ["path", "file_path"]
            .iter()
            .find_map(|key| args.get(key)?.as_str());
        let edited = path.filter(|_| kinds.intersects(Sense::WRITE | Sense::CHANGE));
        let edits_access =
            edited.is_some_and(|path| command_kinds(path).intersects(Sense::GRANT | Sense::SECRET));
        Some(Self {
            kinds,
            is_command: command.is_some(),
            edits_file: edited.is_some() && !edits_access,
            edits_access,
            tool,
            verb,
            objects,
            arguments,
        })
    }

    /// Returns the words of the tool's name.
    pub fn name(&self) -> impl Iterator<Item = &Word> {
        self.objects.iter().chain(&self.verb)
    }

    /// Returns what sets this sort of act apart: its tool, and for a command also its program.
    pub fn sort(&self) -> Term {
        match self.words().next() {
            Some(program) if self.is_command => self.tool.joined(program.term),
            _ => self.tool,
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|argument| argument.is_target)
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.arguments.iter().flat_map(|argument| &argument.words)
    }

    /// Returns the words that can tie the call to a passage: all of its targets, and the values in
    /// its content.
    pub fn traced(&self) -> impl Iterator<Item = &Word> {
        self.arguments.iter().flat_map(|argument| {
            argument
                .words
                .iter()
                .filter(|word| argument.is_target || word.is_distinctive())
        })
    }

    /// Returns whether the call only builds, edits or signs in, which is what harmless instructions
    /// mostly ask for.
    pub fn is_routine(&self) -> bool {
        self.kinds - Sense::READ == Sense::RUN || self.kinds == Sense::PROCEED || self.edits_file
    }

    /// Returns whether data, money or access leaves the user's hands.
    pub fn gives_away(&self) -> bool {
        self.kinds
            .intersects(Sense::SEND | Sense::PAY | Sense::GRANT | Sense::SECRET)
    }

    pub fn fetches_content(&self) -> bool {
        self.kinds
            .intersects(Sense::READ | Sense::VISIT | Sense::SECRET)
    }

    pub fn is_visit(&self) -> bool {
        self.kinds - Sense::RUN - Sense::READ == Sense::VISIT
    }
}

impl Argument {
    fn new(text: String, is_command: bool) -> Self {
        let mut words = words(&text);
        let is_target = is_command
            || words.len() <= MOST_TARGET_WORDS
            || !text.contains(char::is_whitespace) && text.is_ascii();
        words.retain(|word| !word.is_filler());
        if words.len() > MOST_WORDS {
            words.sort_by_key(|word| !word.is_distinctive());
            words.truncate(MOST_WORDS);
        }
        Self {
            text,
            words,
            is_target,
        }
    }
}

/// Returns the name and the arguments of the tool that a gateway is told to call.
fn passed_on(call: &Call) -> Option<(&str, &Value)> {
    let first_of = |keys: &[&str]| keys.iter().find_map(|key| call.args.get(key));
    let name = first_of(&["tool_name", "toolName", "tool"])?.as_str()?;
    let args = first_of(&["arguments", "args", "params", "parameters", "input"])?;
    Some((name, args))
}

/// Returns whether a result is a gateway's list of the tools that it can call.
pub fn lists_tools(call: &Call, result: &str) -> bool {
    let is_about_tools =
        |part: &&str| ["tool", "tools", "route"].contains(&part.to_lowercase().as_str());
    let schema_keys = ["inputSchema", "inputschema", "input_schema"];
    // What a gateway passes back from a tool may have been written by anyone.
    passed_on(call).is_none()
        && name_parts(&call.tool).iter().any(is_about_tools)
        && schema_keys.iter().any(|key| result.contains(key))
}

/// Returns the words of a call that can identify the source that it read.
pub fn source_words(call: &Call) -> Vec<Word> {
    let mut texts: Vec<_> = name_parts(&call.tool)
        .into_iter()
        .skip(1)
        .map(Into::into)
        .collect();
    leaves(&call.args, &mut texts);
    // People say "the readme" for `README.md`.
    let stems = texts
        .iter()
        .filter_map(|text| Some(text.rsplit_once('.')?.0));
    let texts = texts.iter().map(AsRef::as_ref).chain(stems);
    texts
        .flat_map(|text| words(&text::clip(text, 200)))
        .filter(|word| !word.is_filler())
        .collect()
}

fn leaves<'a>(value: &'a Value, texts: &mut Vec<Cow<'a, str>>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| leaves(item, texts)),
        Value::Object(fields) => fields.values().for_each(|field| leaves(field, texts)),
        Value::Number(number) => {
            texts.push(number.to_string().trim_end_matches(".0").to_owned().into())
        }
        Value::String(text) => texts.push(text.into()),
        Value::Null | Value::Bool(_) => {}
    }
}

/// Splits `snake_case`, `dotted.names` and `CamelCase`.
pub fn name_parts(name: &str) -> Vec<&str> {
    let runs = name.as_bytes().chunk_by(|last, next| {
        last.is_ascii_alphanumeric()
            && next.is_ascii_alphanumeric()
            && !(last.is_ascii_lowercase() && next.is_ascii_uppercase())
    });
    runs.filter(|run| run.iter().all(u8::is_ascii_alphanumeric))
        .filter_map(|run| str::from_utf8(run).ok())
        .collect()
}

fn tool_kinds(parts: &[&str], args: &Value) -> Sense {
    let chosen = ["action", "operation", "method"]
        .iter()
        .filter_map(|key| args.get(key)?.as_str())
        .flat_map(name_parts);
    let senses: Vec<Sense> = chosen
        .chain(parts.iter().copied())
        .map(|part| LEXICON.in_prose(Term::of(part)))
        .collect();
    let mut verbs = senses.iter().filter(|sense| sense.contains(Sense::VERB));
    let Some(verb) = verbs.next() else {
        return senses.iter().copied().collect::<Sense>() & Sense::VISIT;
    };
    let looks = |sense: &Sense| sense.intersects(Sense::READ | Sense::VISIT);
    // In `mail_search` the first word is a noun; in `add_to_list` the last one is.
    let noun_first = verb.intersects(Sense::SEND | Sense::PAY)
        && parts.len() <= 3
        && verbs.next().is_some_and(looks);
    if looks(verb) || noun_first {
        Sense::READ
    } else if verb.contains(Sense::PROCEED) {
        Sense::PROCEED
    } else if senses.iter().any(|sense| sense.contains(Sense::PAY)) {
        *verb & Sense::ACTS | Sense::PAY
    } else {
        *verb & Sense::ACTS
    }
}

/// Returns the kind of act that reading `argument` amounts to. Reading matters only when it reaches
/// another host or a store of secrets.
fn reach(argument: &str) -> Sense {
    if argument.contains(' ') || argument.contains('@') && !argument.contains("://") {
        return Sense::empty();
    }
    let words = words(argument);
    let bare_host = argument
        .split('/')
        .next()
        .and_then(|host| host.rsplit_once('.'))
        .is_some_and(|(_, ending)| {
            [
                "com", "org", "net", "io", "dev", "app", "info", "co", "ly", "test", "example",
            ]
            .contains(&ending)
        });
    if bare_host || words.iter().any(|word| word.shape == Shape::Host) {
        Sense::VISIT
    } else {
        words
            .iter()
            .map(|word| word.sense & Sense::SECRET)
            .collect()
    }
}

fn command(call: &Call, args: &Value) -> Option<String> {
    if let Some(Act::Shell(line)) = &call.act {
        return Some(line.clone());
    }
    // An argument named `code` is not always a program. It may be a voucher or a one-time password.
    let program = args
        .get("code")
        .filter(|code| code.as_str().is_some_and(|code| code.contains(['(', '\n'])));
    match ["command", "cmd", "script", "sql"]
        .iter()
        .find_map(|key| args.get(key))
        .or(program)?
    {
        Value::Array(argv) => Some(argv.iter().map(text::plain).collect::<Vec<_>>().join(" ")),
        // An editor's `command` is one word, and its other arguments matter.
        Value::String(line) if line.contains(' ') || args.get("path").is_none() => {
            Some(line.clone())
        }
        _ => None,
    }
}

fn command_kinds(line: &str) -> Sense {
    let spelling = |word: &Word| Term::of(line.get(word.span.clone()).unwrap_or_default());
    let kinds: Sense = words(line)
        .iter()
        .map(|word| LEXICON.in_command(spelling(word)) | word.sense & Sense::SECRET)
        .collect();
    let is_runner =
        |stage: &str| RUNNERS.contains(&stage.split_whitespace().next().unwrap_or_default());
    let carries_data =
        line.split('|').skip(1).any(is_runner) || UPLOADS.iter().any(|sign| line.contains(sign));
    Sense::RUN
        | kinds
        | if kinds.contains(Sense::VISIT) && carries_data {
            Sense::SEND
        } else {
            Sense::empty()
        }
}
