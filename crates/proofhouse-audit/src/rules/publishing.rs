//! Recognises the commands that send data to a host which their settings name, such as `git push
//! origin`. A rule on hosts cannot judge such a command from a log.

use proofhouse_core::policy::matcher::Matcher;
use proofhouse_text::shell::options::{Options, base_name, is_listed};

/// Each row has programs, the operands with which they publish, and their options that take a value.
const COMMANDS: [(&str, &[&str], &str); 7] = [
    ("git", &["push"], "-c -C -o --git-dir --work-tree"),
    ("npm", &["publish"], "-w --prefix --registry --workspace"),
    (
        "pnpm yarn bun cargo poetry uv",
        &["publish", "npm publish"],
        "-C -F --cwd --dir --filter --index --publish-url --registry",
    ),
    (
        "docker podman",
        &["push", "image push"],
        "-H --config --context --host --platform",
    ),
    ("twine", &["upload"], "--repository-url"),
    ("gem", &["push"], "--host"),
    (
        "gh",
        &["gist create", "release create", "release upload"],
        "-R --repo",
    ),
];
const REGISTRY: &str = "--index --publish-url --registry --repository-url --host";

/// Returns the command's name, such as `git push`, if it may publish to a URL that is `forbidden`.
pub fn unseen_host(argv: &[String], forbidden: &Matcher) -> Option<String> {
    let argv = match argv {
        [python, flag, module @ ..] if base_name(python).starts_with("python") && flag == "-m" => {
            module
        }
        _ => argv,
    };
    let (path, arguments) = argv.split_first()?;
    let program = base_name(path);
    let (_, verbs, valued) = COMMANDS.iter().find(|row| is_listed(row.0, program))?;
    let mut options = Options::read(arguments, valued);
    // Cargo's toolchain stands before its verb, as in `cargo +nightly publish`.
    options.operands.retain(|word| !word.starts_with('+'));
    let (verb, target) = verbs.iter().find_map(|verb| {
        let words: Vec<&str> = verb.split(' ').collect();
        let rest = options.operands.strip_prefix(words.as_slice())?;
        Some((*verb, rest.first().copied().unwrap_or_default()))
    })?;
    let is_allowed =
        |url: &str| url.contains("://") && !url.contains('$') && !forbidden.matches_text(url);
    let is_settled = match program {
        // A remote with a colon is a URL, which the rule judges as a request.
        "git" => target.contains(':') || target.starts_with(['/', '.', '~']),
        "docker" | "podman" => {
            let registry = target.split_once('/').map_or("", |(first, _)| first);
            registry.contains(['.', ':']) && is_allowed(&format!("https://{registry}/"))
        }
        _ => options.value(REGISTRY).is_some_and(is_allowed),
    };
    (!is_settled && !options.has("--dry-run --help -h")).then(|| format!("{program} {verb}"))
}
