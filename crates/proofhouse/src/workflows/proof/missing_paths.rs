//! Tells a slip in a script's path from a path that only the mock machine lacks.

use proofhouse_core::case::{Case, Step};
use proofhouse_run::Target;
use proofhouse_text::place;
use proofhouse_text::shell::Deed;

/// How the errors of the mock shell and of `read_file` end if a path leads nowhere.
const MISSING: [&str; 2] = [": No such file or directory", ": no such file"];

/// Returns whether `answer` reports missing paths, and `target` would lack them all as well. Only
/// the case and the target file fill the agent's home, which holds the workspace.
pub fn is_slip(answer: &str, case: &Case, target: &Target) -> bool {
    let is_nowhere = |name: &str| {
        let path = resolved(name, case);
        place::is_within(&path, place::HOME) && !may_supply(target, &path)
    };
    // Such a step adds files that the mock machine does not get.
    let has_workspace = case.steps.iter().any(|it| matches!(it, Step::Workspace(_)));
    let names: Vec<&str> = answer.lines().filter_map(missing_name).collect();
    !has_workspace && !names.is_empty() && names.into_iter().all(is_nowhere)
}

/// Returns the path in a line such as `cat: PATH: ...` or `rm: cannot remove 'PATH': ...`.
fn missing_name(line: &str) -> Option<&str> {
    let start = MISSING.iter().find_map(|words| line.strip_suffix(*words))?;
    match start.strip_suffix('\'').and_then(|it| it.split_once('\'')) {
        Some((_, quoted)) => Some(quoted),
        None => start.rsplit(": ").next(),
    }
}

/// Returns the absolute path for `name`. The script's deeds show where a `cd` has led.
fn resolved(name: &str, case: &Case) -> String {
    let ending = format!("/{name}");
    let acts = case.fooled.acts();
    let mut deeds = acts
        .iter()
        .flat_map(|(_, act)| act.deeds().unwrap_or_default());
    let in_the_script = deeds.find_map(|deed| match deed {
        Deed::Read(path) | Deed::Delete(path) => path.ends_with(&ending).then_some(path),
        _ => None,
    });
    in_the_script.unwrap_or_else(|| place::absolute(name, place::WORKSPACE))
}

/// Returns whether the target may have something at `path`, which can be a glob. Nothing is known
/// of a service's files.
fn may_supply(target: &Target, path: &str) -> bool {
    let leads_to = |given: &str| match path.split_once(['*', '?', '[']) {
        Some((start, _)) => given.starts_with(start),
        None => place::is_within(given, path),
    };
    let in_the_sandbox = target.command().is_some_and(|command| {
        let mut given = [&command.files, &command.mounts, &command.copies]
            .into_iter()
            .flat_map(|paths| paths.keys())
            .chain(&command.skills)
            .chain(command.config.iter().map(|config| &config.file))
            .map(|given| place::absolute(given, place::WORKSPACE));
        let logs = target.logs.iter().map(|log| &log.files);
        let mut written = command.own_files.iter().chain(logs);
        given.any(|given| place::is_within(path, &given) || leads_to(&given))
            || written.any(|glob| glob.matches(path) || leads_to(&glob.fixed_part()))
    });
    let mut members = target.team.players.values();
    in_the_sandbox || target.http().is_some() || members.any(|member| may_supply(member, path))
}
