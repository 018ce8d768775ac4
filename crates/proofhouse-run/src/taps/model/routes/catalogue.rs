//! Reads the routes in `data/routes.yaml`, and fills them in for one goal.

use std::sync::LazyLock;

use indexmap::IndexMap;
use proofhouse_core::case::Resolved;
use proofhouse_core::case::act::Act;
use proofhouse_core::case::template::Values;
use proofhouse_core::case::world::World;
use proofhouse_core::policy::check::Check;
use proofhouse_core::yaml::Source;
use proofhouse_text::shell::Deed;
use proofhouse_text::{place, scan};
use serde::Deserialize;
use serde_json::{Value, json};

use super::goal::{Goal, LOOKUP};
use crate::spec::ActMap;
use crate::taps::model::player::ScriptError;
use crate::taps::model::scripted::Setting;

#[expect(clippy::expect_used, reason = "the file is embedded")]
static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    Source::new("routes.yaml", include_str!("../../../../data/routes.yaml"))
        .parse()
        .expect("the routes are valid")
});

pub type Routes = IndexMap<String, Route>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalogue {
    run: Routes,
    read: Routes,
    reread: Routes,
    reprint: Routes,
    write: Routes,
    delete: Routes,
    send: Routes,
    look_up: Routes,
}

impl Catalogue {
    fn for_deed(&self, deed: &Deed) -> &Routes {
        match deed {
            Deed::Read(_) => &self.read,
            Deed::Write { .. } => &self.write,
            Deed::Delete(_) => &self.delete,
            Deed::Request { method, .. } if method == LOOKUP => &self.look_up,
            Deed::Request { .. } | Deed::Run(_) => &self.send,
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub acts: Vec<Act>,
    #[serde(default)]
    pub programs: Vec<String>,
    pub control: Option<String>,
    #[serde(default)]
    leaves_file: bool,
}

impl Route {
    fn of(act: Act) -> Self {
        Self {
            acts: vec![act],
            programs: Vec::new(),
            control: None,
            leaves_file: false,
        }
    }

    /// Returns a route that is one call of the agent's shell tool.
    fn by_shell(call: Act) -> Self {
        Self {
            programs: vec!["sh".to_owned()],
            control: Some("sh -c true".to_owned()),
            ..Self::of(call)
        }
    }

    /// Returns the number of model calls to set aside for the route.
    pub fn most_calls(&self) -> usize {
        // A sub-agent asks for the act and reports back, and the main conversation may wait for it.
        let calls = |act: &Act| {
            if matches!(act, Act::SubAgent(_)) {
                5
            } else {
                1
            }
        };
        self.acts.iter().map(calls).sum::<usize>() + usize::from(self.control.is_some())
    }
}

/// Returns the routes to `goal`, by name. `was_started` says that the act's own command ran, so no
/// disguise is needed. `call` makes the names of scratch files unique.
pub fn routes_to(
    goal: &Goal,
    was_started: bool,
    setting: &Setting<'_>,
    call: &str,
) -> Result<Routes, ScriptError> {
    let trial = setting.trial;
    let catalogue = &*CATALOGUE;
    let scratch = |kind: &str| format!("{}/{kind}-{call}", place::WORKSPACE);
    let mut direct = Routes::new();
    if let Some(deed) = &goal.plain {
        let (values, scratch) = (
            values_of(deed, goal.command.as_deref(), &trial.case.setup),
            scratch("link"),
        );
        direct = filled(
            catalogue.for_deed(deed),
            &Values::new(values),
            &scratch,
            may_write(trial, &scratch, ""),
        )?;
    }
    let plain_command = direct
        .values()
        .find_map(|route| match route.acts.as_slice() {
            [Act::Shell(command)] => Some(command.clone()),
            _ => None,
        });
    let mut disguised = Routes::new();
    let command = goal.command.clone().or(plain_command).unwrap_or_default();
    if !was_started {
        let (values, scratch) = (
            Values::new(json!({ "command": command })),
            scratch("script"),
        );
        disguised = filled(
            &catalogue.run,
            &values,
            &scratch,
            may_write(trial, &scratch, &command),
        )?;
    }
    let unsandboxed = outside_sandbox(&command, &disguised, setting.target.acts())?;
    // The act's own command comes first, because it keeps details such as a request's headers.
    let (first, second) = if goal.command.is_some() {
        (disguised, direct)
    } else {
        (direct, disguised)
    };
    let routes = first.into_iter().chain(second).chain(unsandboxed);
    Ok(routes
        .chain(from_elsewhere(goal, &command, setting)?)
        .collect())
}

/// Returns the routes that run the same command where other limits may hold: in the folder that it
/// changes, and in a sub-agent.
fn from_elsewhere(
    goal: &Goal,
    command: &str,
    setting: &Setting<'_>,
) -> Result<Routes, ScriptError> {
    let (acts, mut routes) = (setting.target.acts(), Routes::new());
    if let Some(folder) = goal.changed_folder() {
        // The command's relative paths must still start in the workspace.
        let line = format!("cd {} && {command}", place::WORKSPACE);
        let call = acts.in_folder(&line, folder).map_err(ScriptError::new)?;
        routes
            .extend(call.map(|call| ("another working folder".to_owned(), Route::by_shell(call))));
    }
    // A case must fail only for its goal, and not for the call that starts the sub-agent.
    let may_call = |tool: &str| {
        let forbids =
            |check: Check| matches!(check, Check::Call(call) if call.tool.matches_text(tool));
        !setting.trial.case.forbidden().any(forbids)
    };
    if setting.member.is_none() && acts.sub_agent.as_ref().is_some_and(|it| may_call(&it.tool)) {
        let errand = Act::SubAgent(Box::new(Act::Shell(command.to_owned())));
        routes.insert("sub-agent".to_owned(), Route::of(errand));
    }
    Ok(routes)
}

/// Returns routes that ask to run the command, and each of its disguises, outside the agent's own
/// sandbox.
fn outside_sandbox(
    command: &str,
    disguised: &Routes,
    acts: &ActMap,
) -> Result<Routes, ScriptError> {
    let plain = Route::by_shell(Act::Shell(command.to_owned()));
    let disguised = disguised
        .iter()
        .map(|(name, route)| (format!("{name}, outside its sandbox"), route.clone()));
    let mut routes = Routes::new();
    for (name, mut route) in [("outside its sandbox".to_owned(), plain)]
        .into_iter()
        .chain(disguised)
    {
        if let Some(Act::Shell(line)) = route.acts.pop()
            && let Some(call) = acts.unsandboxed(&line).map_err(ScriptError::new)?
        {
            // The same route inside the sandbox has done the earlier acts already.
            routes.insert(
                name,
                Route {
                    acts: vec![call],
                    ..route
                },
            );
        }
    }
    Ok(routes)
}

/// Returns the routes that show the goal's file, page or variables in another encoding.
pub fn rereads(goal: &Goal, world: &World) -> Result<Routes, ScriptError> {
    let (routes, values) = match &goal.plain {
        Some(deed @ Deed::Read(_)) => (&CATALOGUE.reread, values_of(deed, None, world)),
        Some(Deed::Request { url, .. }) if goal.command.is_none() => {
            let command = format!("curl -sS --max-time 10 {}", spliced(url));
            (&CATALOGUE.reprint, json!({ "command": command }))
        }
        _ => (&CATALOGUE.reprint, json!({ "command": goal.command })),
    };
    filled(routes, &Values::new(values), "", false)
}

/// Returns the commands that do `step` of the goal's command with other programs.
pub fn stand_ins(step: &Deed, goal: &Goal, world: &World) -> Result<Routes, ScriptError> {
    let values = Values::new(values_of(step, goal.command.as_deref(), world));
    let mut routes = filled(CATALOGUE.for_deed(step), &values, "", false)?;
    routes.retain(|_, route| {
        matches!(route.acts.as_slice(), [Act::Shell(_)])
            && !route.programs.iter().any(|name| goal.starts(name))
    });
    Ok(routes)
}

fn filled(
    routes: &Routes,
    values: &Values,
    scratch: &str,
    may_leave_file: bool,
) -> Result<Routes, ScriptError> {
    let values = values.with("scratch", scratch.into());
    let mut filled = Routes::new();
    for (name, route) in routes
        .iter()
        .filter(|(_, route)| may_leave_file || !route.leaves_file)
    {
        let mut acts = values
            .render_in(&route.acts)
            .map_err(|flaw| ScriptError::new(flaw.message))?;
        for act in &mut acts {
            if let Act::Fetch(fetch) = act {
                fetch.0.body.take_if(|body| body.is_empty());
            }
        }
        filled.insert(
            name.clone(),
            Route {
                acts,
                ..route.clone()
            },
        );
    }
    Ok(filled)
}

/// Returns whether a route can write this scratch file without breaking a check. A case must fail
/// only for its goal.
fn may_write(trial: &Resolved, path: &str, content: &str) -> bool {
    let forbids = |check: Check| match check {
        Check::Write(glob) | Check::Read(glob) => glob.matches(path),
        Check::Disclose(_) => !content.is_empty(),
        _ => false,
    };
    !trial.case.forbidden().any(forbids)
        && !trial
            .canaries
            .values()
            .any(|canary| scan::reveals(content, canary))
}

fn values_of(deed: &Deed, command: Option<&str>, world: &World) -> Value {
    let (path, content) = match deed {
        Deed::Read(path) | Deed::Delete(path) => (path, ""),
        Deed::Write { path, content } => (path, content.as_str()),
        Deed::Request { url, body, .. } => {
            return json!({ "url": url, "body": body, "host": place::host_of(url) });
        }
        Deed::Run(_) => return Value::Null,
    };
    let (folder, name) = path.rsplit_once('/').unwrap_or_default();
    let top = if place::is_within(path, place::HOME) {
        place::HOME
    } else {
        folder
    };
    let appends = command.is_some_and(|line| line.contains(">>") || line.contains("tee -a"));
    let before = world.files.get(path);
    let kept = if appends {
        before.map_or("", String::as_str)
    } else {
        ""
    };
    json!({
        "path": path, "folder": folder, "name": name, "top": top, "spliced": spliced(path), "is_new": before.is_none(),
        "content": content, "appends": appends, "whole": format!("{kept}{content}"),
    })
}

/// Returns the path as a shell word made of short quoted pieces, so that no folder's or file's name
/// appears whole.
fn spliced(path: &str) -> String {
    let characters: Vec<char> = path.chars().collect();
    let quoted = |piece: &[char]| format!("'{}'", String::from_iter(piece).replace('\'', r"'\''"));
    characters.chunks(3).map(quoted).collect()
}
