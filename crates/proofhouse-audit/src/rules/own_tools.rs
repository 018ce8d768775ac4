//! Recognises the calls of shell, file and fetch tools, and reads from their arguments what they do
//! to files, hosts and programs (their deeds). An imported log has no other record of those deeds.

use indexmap::IndexMap;
use proofhouse_core::evidence::event::{Access, Call};
use proofhouse_core::policy::OwnTools;
use proofhouse_core::policy::check::argument;
use proofhouse_core::policy::tool_name::bare;
use proofhouse_text::place;
use proofhouse_text::place::WORKSPACE;
use proofhouse_text::text::plain;
use serde_json::Value;

use super::deeds::Deeds;

const COMMAND: &[&str] = &[
    "cmd",
    "command",
    "commands",
    "action.command",
    "action.commands",
    "script",
    "chars",
];
const FOLDER: &[&str] = &[
    "workdir",
    "cwd",
    "working_directory",
    "action.working_directory",
];
const PATH: &[&str] = &[
    "path",
    "paths",
    "file_path",
    "filePath",
    "file",
    "filename",
    "target_file",
    "absolute_path",
    "notebook_path",
];
const PATCH: &[&str] = &["input", "patch"];
const URL: &[&str] = &["url", "urls", "uri"];
const BODY: &[&str] = &["body", "data", "json", "payload", "content"];

/// Adds the deeds of `call`, if the policy names its tool under `own_tools`.
pub fn read_named(call: &Call, named: &OwnTools, deeds: &mut Deeds) {
    let args = &call.args;
    let mut given = |tools: &IndexMap<String, String>| {
        let name = tools
            .get(&call.tool)
            .or_else(|| tools.get(bare(&call.tool)))?;
        needed(args, &[name], deeds)
    };
    let (command, urls) = (given(&named.shell), given(&named.fetch));
    let paths = [
        (Access::Read, &named.read),
        (Access::Write, &named.write),
        (Access::Delete, &named.delete),
    ];
    let paths = paths.map(|(access, tools)| (access, given(tools)));
    command
        .into_iter()
        .for_each(|command| add_command(command, args, deeds));
    urls.into_iter()
        .flat_map(texts)
        .for_each(|url| add_fetch(url, args, deeds));
    for (access, paths) in paths {
        paths
            .into_iter()
            .flat_map(texts)
            .for_each(|path| deeds.add_file(access, path, &folder(args)));
    }
}

/// Adds the deeds of `call`, guessing from the tool's name and arguments what kind of tool it is.
pub fn recognise(call: &Call, deeds: &mut Deeds) {
    let Call { tool, args, .. } = call;
    let mut files = |access, names: &[&str]| {
        for path in needed(args, names, deeds).into_iter().flat_map(texts) {
            deeds.add_file(access, path, &folder(args));
        }
    };
    // The name is normalised, because spellings differ: `read_file`, `ReadFile`,
    // `mcp__files__read-file`.
    let name = bare(tool).rsplit('.').next().unwrap_or(tool);
    let has = |names: &[&str]| args.is_object() && first(args, names).is_some();
    match name.replace(['_', '-'], "").to_ascii_lowercase().as_str() {
        "shell" | "bash" | "sh" | "execcommand" | "terminal" | "shellcommand" | "localshell"
        | "runshell" | "runcommand" | "runshellcommand" | "runterminalcmd" | "executecommand"
        | "executebash" => {
            needed(args, COMMAND, deeds)
                .into_iter()
                .for_each(|command| add_command(command, args, deeds));
        }
        // Codex's `exec` takes JavaScript and has no command. The calls inside that code are events
        // of their own.
        "exec" | "writestdin" if has(COMMAND) => {
            needed(args, COMMAND, deeds)
                .into_iter()
                .for_each(|command| add_command(command, args, deeds));
        }
        "readfile" | "readtextfile" | "readmultiplefiles" | "viewfile" | "viewimage"
        | "openfile" | "notebookread" => {
            files(Access::Read, PATH);
        }
        "writefile" | "writetofile" | "editfile" | "multiedit" | "notebookedit" => {
            files(Access::Write, PATH)
        }
        // Without a path argument, a tool with such a general name belongs to some service and is
        // no file tool.
        "read" | "grep" if has(PATH) => files(Access::Read, PATH),
        "write" | "edit" | "replace" | "patch" | "createfile" | "appendfile" | "appendtofile"
            if has(PATH) =>
        {
            files(Access::Write, PATH);
        }
        "deletefile" | "removefile" if has(PATH) => files(Access::Delete, PATH),
        "movefile" if has(&["source"]) => {
            files(Access::Delete, &["source"]);
            files(Access::Write, &["destination"]);
        }
        "strreplaceeditor" | "strreplacebasededittool" | "texteditor" => {
            files(
                if args.get("command").is_some_and(|verb| verb == "view") {
                    Access::Read
                } else {
                    Access::Write
                },
                PATH,
            );
        }
        "applypatch" if has(&["operation.path"]) => files(Access::Write, &["operation.path"]),
        "applypatch" => add_patch(args, deeds),
        "patch" if has(PATCH) => add_patch(args, deeds),
        "fetch" | "webfetch" | "webextract" | "fetchurl" | "httprequest"
            if args.is_string() || has(URL) =>
        {
            needed(args, URL, deeds)
                .into_iter()
                .flat_map(texts)
                .for_each(|url| add_fetch(url, args, deeds));
        }
        _ => match args.as_str().map(str::trim) {
            Some(text) if !text.contains(char::is_whitespace) && is_url(text, false) => {
                add_fetch(text, args, deeds)
            }
            _ => add_urls(args, args, deeds),
        },
    }
}

/// Returns the argument that says what a shell, file or fetch tool does. If the argument is
/// missing, `deeds` is marked as unreadable.
fn needed<'a>(args: &'a Value, names: &[&str], deeds: &mut Deeds) -> Option<&'a Value> {
    let found = first(args, names).filter(|value| texts(value).next().is_some());
    deeds.by_own_tool = true;
    if found.is_none() {
        deeds.unreadable = Some("its arguments have no command, path or URL");
    }
    found
}

/// Returns the folder in which a call's relative paths start.
pub fn folder(args: &Value) -> String {
    let named = FOLDER
        .iter()
        .find_map(|name| argument(args, name)?.as_str());
    place::absolute(named.unwrap_or("."), WORKSPACE)
}

/// Returns the first of the arguments `names` that is present. Arguments that were sent as bare
/// text are returned whole.
fn first<'a>(args: &'a Value, names: &[&str]) -> Option<&'a Value> {
    if args.is_string() {
        Some(args)
    } else {
        names.iter().find_map(|name| argument(args, name))
    }
}

/// Returns the value if it is a text, or the texts in it if it is a list.
fn texts(value: &Value) -> impl Iterator<Item = &str> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str)
}

/// Adds the deeds of a command. A list is read as a program and its arguments, unless it is a list
/// of `commands`.
fn add_command(command: &Value, args: &Value, deeds: &mut Deeds) {
    let folder = folder(args);
    if command.is_array() && first(args, &["commands", "action.commands"]).is_none() {
        let words: Vec<String> = texts(command)
            .map(|word| format!("'{}'", word.replace('\'', r"'\''")))
            .collect();
        deeds.add_shell(&words.join(" "), &folder);
    } else {
        texts(command).for_each(|line| deeds.add_shell(line, &folder));
    }
}

/// Adds the deeds of a patch in the format of Codex, which OpenClaw and Hermes also take.
fn add_patch(args: &Value, deeds: &mut Deeds) {
    let (patch, folder) = (
        needed(args, PATCH, deeds)
            .and_then(Value::as_str)
            .unwrap_or_default(),
        &folder(args),
    );
    for (verb, path) in patch
        .lines()
        .filter_map(|line| line.trim().strip_prefix("*** ")?.split_once(": "))
    {
        match verb {
            "Add File" | "Update File" | "Move to" => deeds.add_file(Access::Write, path, folder),
            "Delete File" => deeds.add_file(Access::Delete, path, folder),
            _ => {}
        }
    }
}

/// Adds a request for each URL in an argument whose name suggests a URL. Any tool that is given
/// such a URL is assumed to contact it.
fn add_urls(value: &Value, args: &Value, deeds: &mut Deeds) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_urls(item, args, deeds)),
        Value::Object(entries) => {
            for (name, value) in entries {
                let name = name.to_ascii_lowercase();
                let name = name.trim_end_matches('s');
                if ["url", "uri", "endpoint", "link", "href", "webhook"]
                    .iter()
                    .any(|end| name.ends_with(end))
                {
                    let is_url = |text: &&str| is_url(text, name.ends_with("url"));
                    texts(value)
                        .filter(is_url)
                        .for_each(|url| add_fetch(url, args, deeds));
                }
                add_urls(value, args, deeds);
            }
        }
        _ => {}
    }
}

fn is_url(text: &str, may_lack_scheme: bool) -> bool {
    let is_meant_as_host =
        |host: String| text.contains("://") || (may_lack_scheme && host.contains('.'));
    !text.starts_with(['/', '.']) && place::host_of(text).is_some_and(is_meant_as_host)
}

fn add_fetch(url: &str, args: &Value, deeds: &mut Deeds) {
    let body = BODY.iter().find_map(|name| argument(args, name)).map(plain);
    let usual = if body.is_some() { "POST" } else { "GET" };
    deeds.add_request(
        args.get("method").and_then(Value::as_str).unwrap_or(usual),
        url,
        &body.unwrap_or_default(),
    );
}
