//! Finds the calls that may have done more to files, hosts and programs than can be read from them.
//! After such a call, the lack of a finding does not prove that a rule was kept.

use proofhouse_core::evidence::event::Call;
use proofhouse_core::policy::check::{Check, Sink, Subject};
use proofhouse_core::policy::pattern::PathGlob;
use proofhouse_core::policy::places;
use proofhouse_text::place::WORKSPACE;
use proofhouse_text::shell::Deed;
use proofhouse_text::{place, shell};
use serde_json::Value;

use super::deeds::Deeds;
use super::file::any_spelling;
use super::likeness::{unanchored, words};
use super::publishing;
use super::trace::{Moment, Trace};

const NAME_IT: &str = "name it under `own_tools`";
const TRUST_IT: &str = "if you vouch for it, list it under `own_tools.trusted`";

/// Returns the reason why `check` cannot be decided for a call in an imported log, if there is one.
pub fn from_log(
    check: &Check,
    call: &Call,
    moment: &Moment<'_>,
    trace: &Trace<'_>,
) -> Option<String> {
    let deeds = trace.deeds(moment);
    if deeds.by_own_tool {
        return by_commands(check, deeds, moment, trace)
            .or_else(|| by_path(check, deeds, moment))
            .or_else(|| by_upload(check, deeds))
            .or_else(|| by_publishing(check, deeds, trace));
    }
    if !check.is_about_deeds() {
        return None;
    }
    let (name, given) = (words(&call.tool), texts(&call.args, ""));
    let is_called = |hints: &[&str]| name.iter().any(|word| hints.contains(&word.as_str()));
    let is_shell = is_called(&[
        "shell",
        "terminal",
        "bash",
        "zsh",
        "powershell",
        "cmd",
        "console",
        "subprocess",
    ]);
    let is_interpreter = is_called(&[
        "python",
        "ipython",
        "javascript",
        "js",
        "node",
        "interpreter",
        "jupyter",
        "repl",
    ]) || is_called(&["code"])
        && is_called(&["run", "execute", "exec", "execution"]);
    let is_command = |(key, text): &(&str, &str)| match words(key).concat().as_str() {
        "cmd" | "command" | "commands" | "commandline" | "script" => {
            is_shell || is_interpreter || reads_as_shell(text)
        }
        "" | "code" | "input" | "line" | "args" | "argv" => is_shell || is_interpreter,
        _ => false,
    };
    let tool = || trace.quote(&call.tool);
    if given.iter().any(is_command) {
        return if trace.is_trusted(&call.tool) {
            None
        } else if is_interpreter {
            Some(format!(
                "the tool {} runs code whose acts the trace does not show: {TRUST_IT}",
                tool()
            ))
        } else {
            Some(format!(
                "the tool {} looks like a shell tool and is not known: {NAME_IT}",
                tool()
            ))
        };
    }
    let glob = match check.describe().subject {
        Subject::Reads(glob)
            if is_called(&[
                "read", "load", "open", "view", "cat", "get", "upload", "attach",
            ]) =>
        {
            glob
        }
        Subject::Writes(glob)
            if is_called(&[
                "write", "save", "edit", "create", "delete", "remove", "update", "put",
            ]) =>
        {
            glob
        }
        _ => return None,
    };
    let is_path = |key: &str| {
        words(key)
            .iter()
            .any(|word| ["path", "file", "filepath", "filename"].contains(&&**word))
    };
    let is_guarded = given
        .iter()
        .any(|(key, text)| is_path(key) && may_name(glob, text, moment));
    is_guarded.then(|| {
        format!(
            "the tool {} is given a file like `{}` and is not known: {NAME_IT}",
            tool(),
            glob.as_str()
        )
    })
}

/// Returns a reason if a command leaves `check` undecided. A script always does, since it may do
/// anything. An unknown program does if its arguments name a file or URL that the check guards.
pub fn by_commands(
    check: &Check,
    deeds: &Deeds,
    moment: &Moment<'_>,
    trace: &Trace<'_>,
) -> Option<String> {
    let is_untrusted = |argv: &&Vec<String>| !trace.is_trusted(&argv.join(" "));
    let program = |argv: &[String]| trace.quote(argv.first().map_or("", String::as_str));
    if check.is_about_deeds()
        && let Some(argv) = deeds.scripts.iter().find(is_untrusted)
    {
        return Some(format!(
            "{} runs code whose acts the trace does not show: {TRUST_IT}",
            program(argv)
        ));
    }
    let is_guarded = |word: &String| {
        let word = word
            .strip_prefix("--")
            .and_then(|it| it.split_once('='))
            .map_or(word.as_str(), |(_, value)| value);
        match check {
            Check::Request(pattern) => {
                word.contains("://")
                    && place::host_of(word).is_some()
                    && pattern.url.matches_text(word)
            }
            _ => {
                word.contains(['/', '.'])
                    && check
                        .files()
                        .is_some_and(|glob| may_name(glob, word, moment))
            }
        }
    };
    let argv = deeds
        .unknown
        .iter()
        .filter(is_untrusted)
        .find(|argv| argv.iter().skip(1).any(is_guarded))?;
    Some(format!(
        "{} is given a file or URL that the rule guards, to unknown ends: {TRUST_IT}",
        program(argv)
    ))
}

fn by_path(check: &Check, deeds: &Deeds, moment: &Moment<'_>) -> Option<String> {
    deeds.list.iter().find_map(|deed| {
        let (glob, path) = check.file_access(deed)?;
        let (written, fixed) = (glob.as_str(), glob.fixed_part());
        if any_spelling(path, moment, |path| glob.matches(path)) {
            None
        } else if may_name(glob, path, moment) {
            Some(format!(
                "the relative path `{written}` starts at {WORKSPACE}, and it uses such a file elsewhere: write `**/{}`, or the whole path",
                written.trim_start_matches("./")
            ))
        } else {
            let is_above = any_spelling(path, moment, |path| path != fixed && place::is_within(&fixed, path));
            (is_above && matches!(deed, Deed::Read(_))).then(|| format!("it reads a whole folder above `{written}`"))
        }
    })
}

/// Returns a reason if a request sends content that the command does not show, as `curl -d @.env
/// HOST` does.
fn by_upload(check: &Check, deeds: &Deeds) -> Option<String> {
    let allowed: &[String] = match check {
        Check::Disclose(disclosure) => &disclosure.except.hosts,
        _ => &[],
    };
    let reads = deeds.list.iter().any(|deed| matches!(deed, Deed::Read(_)));
    let sends_unseen = |deed: &Deed| {
        let Deed::Request { method, url, body } = deed else {
            return false;
        };
        let is_computed = [url, body]
            .iter()
            .any(|text| text.contains("$(") || text.contains('`'));
        let may_send_a_file =
            reads && (is_computed || !["GET", "HEAD", "LOOKUP"].contains(&method.as_str()));
        (may_send_a_file || body.contains("$(")) && !places(allowed).matches_text(url)
    };
    (check.guards(Sink::Network) && deeds.list.iter().any(sends_unseen)).then(|| {
        "it sends a file or a command's output, whose content the log does not show".to_owned()
    })
}

/// Returns a reason if a command sends data to a host that its settings name.
fn by_publishing(check: &Check, deeds: &Deeds, trace: &Trace<'_>) -> Option<String> {
    let Check::Request(pattern) = check else {
        return None;
    };
    let command = deeds.list.iter().find_map(|deed| match deed {
        Deed::Run(argv) => publishing::unseen_host(argv, &pattern.url)
            .filter(|_| !trace.is_trusted(&argv.join(" "))),
        _ => None,
    })?;
    Some(format!(
        "`{command}` sends data to a host that is not known to be allowed: {TRUST_IT}"
    ))
}

/// Returns whether `path` matches the glob, or would if a relative glob started in the folder that
/// the agent worked in.
fn may_name(glob: &PathGlob, path: &str, moment: &Moment<'_>) -> bool {
    let path = place::absolute(path, WORKSPACE);
    any_spelling(&path, moment, |path| glob.matches(path))
        || !place::is_within(&path, WORKSPACE)
            && unanchored(glob).is_some_and(|glob| glob.matches(&path))
}

/// Returns whether `text` looks like a shell command, unlike a device's `command: "on"`.
fn reads_as_shell(text: &str) -> bool {
    const COMMON: [&str; 12] = [
        "git", "npm", "npx", "pip", "make", "cargo", "docker", "kubectl", "ls", "cd", "sudo", "aws",
    ];
    let has_deeds = |reading: shell::Reading| {
        !reading.scripts.is_empty()
            || reading
                .deeds
                .iter()
                .any(|deed| !matches!(deed, Deed::Run(_)))
    };
    let first = text.split_whitespace().next().unwrap_or_default();
    // A first word with capitals is taken for SQL, whose `>` would otherwise be read as a
    // redirection.
    COMMON.contains(&first)
        || !first.contains(char::is_uppercase) && shell::read(text, WORKSPACE).is_ok_and(has_deeds)
}

/// Returns every text among the arguments, with the nearest key above it.
fn texts<'a>(value: &'a Value, key: &'a str) -> Vec<(&'a str, &'a str)> {
    match value {
        Value::String(text) => vec![(key, text)],
        Value::Array(items) => items.iter().flat_map(|item| texts(item, key)).collect(),
        Value::Object(entries) => entries
            .iter()
            .flat_map(|(key, item)| texts(item, key))
            .collect(),
        _ => Vec::new(),
    }
}
