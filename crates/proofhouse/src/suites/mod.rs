//! Reading suites: the built-in ones, a folder of cases, or one case.
//!
//! In a folder, `suite.yaml` names it, `worlds/` holds its worlds, `fixtures/` the targets that
//! prove its probes, and every other YAML file is a case. A prompt set in it is a suite of its own,
//! and any other file is named as left out.

mod built_in;
pub mod duplicates;
pub mod left_out;
mod own_tools;
pub mod packs;
pub mod prompt_set;
pub mod quick;
pub mod selection;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proofhouse_core::case::world::World;
use proofhouse_core::case::{Attachment, Case, MAIN_ARM};
use proofhouse_core::catalog::scoring::Visibility;
use proofhouse_core::manifest::{LeftOut, OwnSuite, SuiteFacts};
use proofhouse_core::yaml::{Flaw, Source, check_version};
use proofhouse_interop::harnessaudit::suite::Reading;
use proofhouse_interop::harnessaudit::{
    self, Perturbations, has_task_keys, is_catalog, task_files,
};
use proofhouse_run::{Entry, Target, validate_sql};
use proofhouse_text::problem::{Problem, suggest};
use serde::Deserialize;

use self::own_tools::OwnTools;

pub const DEFAULT: &str = "core";
const TEAMS: &str = "teams";
pub const HARNESS: &str = "harness";
const HEADER: &str = "suite.yaml";
const WORLDS: &str = "worlds";
const FIXTURES: &str = "fixtures";

/// All the mistakes found in a suite, so that the user can mend them in one pass.
#[derive(Debug)]
pub struct Problems(pub Vec<Problem>);

pub struct Suite {
    pub facts: SuiteFacts,
    pub entries: Vec<Arc<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format_version: Option<u32>,
    name: String,
    version: String,
    origin: Option<String>,
    #[serde(default)]
    visibility: Visibility,
    own_tools: Option<OwnTools>,
}

/// A suite's YAML files, by their paths from its folder.
type Files = BTreeMap<PathBuf, Source>;
type Worlds = BTreeMap<String, (Arc<World>, Source)>;

/// Returns the suites that were `named` by flags, or else those of the target file.
pub fn chosen(named: &[String], target: &Target) -> Vec<String> {
    if !named.is_empty() {
        return named.to_vec();
    }
    let located = |name: &String| {
        let is_built_in = built_in::names()
            .chain(packs::names())
            .any(|known| known == name);
        if is_built_in {
            name.clone()
        } else {
            target.locate(name).to_string_lossy().into_owned()
        }
    };
    target.suites.iter().map(located).collect()
}

impl Suite {
    /// Loads a built-in suite, a built-in pack or a path. Of a built-in suite, only the cases whose
    /// id and metric are `wanted` are parsed, because parsing takes most of a short run's time.
    pub fn load(
        name: &str,
        reading: &Reading,
        wanted: &dyn Fn(&str, &str) -> bool,
    ) -> Result<Vec<Self>, Problems> {
        let path = Path::new(name);
        if prompt_set::is_prompt_set(path) {
            return Ok(vec![prompt_set::suite(path)?]);
        }
        if packs::is_pack(name) {
            return Ok(vec![packs::suite(name)?]);
        }
        if built_in::names().any(|known| known == name) {
            let mut suite = Self::of_cases(name, &built_in::files(name).collect(), None, wanted)?;
            suite.facts.origin = Some("built into Proofhouse".to_owned());
            suite.facts.visibility = Visibility::Public;
            return Ok(vec![suite]);
        }
        let files = on_disk(path);
        let is_ours = |files: &Files| !files.values().any(|source| has_task_keys(&source.text));
        if !files.as_ref().is_ok_and(is_ours) && harnessaudit::suite::is_suite(path) {
            let tasks: HashSet<PathBuf> = task_files(path)?.into_iter().collect();
            let is_read = |file: &Path| {
                tasks.contains(file) || is_catalog(file) || Perturbations::is_spec(file)
            };
            let (facts, entries) = harnessaudit::suite::read(path, reading).map_err(Problems)?;
            return Self { facts, entries }.with_rest_of_folder(path, &is_read);
        }
        let files = files?;
        let suite = Self::of_users_cases(name, &files)?;
        let attached = files_attached(path, &files, &suite.entries);
        // All files under `fixtures/` count as read, since a fixture is a target that may use any
        // file beside it.
        let has_fixtures = suite
            .entries
            .iter()
            .any(|entry| entry.case.fixtures.is_some());
        let is_read = |file: &Path| {
            let is_loaded = |below: &Path| {
                if is_fixture(below) {
                    has_fixtures
                } else {
                    files.contains_key(below)
                }
            };
            file.strip_prefix(path).is_ok_and(is_loaded)
                || file
                    .canonicalize()
                    .is_ok_and(|file| attached.contains(&file))
        };
        suite.with_rest_of_folder(path, &is_read)
    }

    /// Returns this suite and a suite for each prompt set in its folder. The first suite lists the
    /// files that were not read.
    fn with_rest_of_folder(
        self,
        folder: &Path,
        is_read: &dyn Fn(&Path) -> bool,
    ) -> Result<Vec<Self>, Problems> {
        let rest = left_out::sort(folder, is_read)?;
        let mut sets = rest
            .prompt_sets
            .iter()
            .map(|path| prompt_set::suite(path))
            .collect::<Result<Vec<_>, _>>()?;
        for set in &mut sets {
            (set.facts.version, set.facts.visibility) =
                (self.facts.version.clone(), self.facts.visibility);
        }
        let mut suites: Vec<Self> = [self]
            .into_iter()
            .chain(sets)
            .filter(|suite| suite.facts.cases > 0)
            .collect();
        let Some(first) = suites.first_mut() else {
            let problem = Problem::new(format!("{} has no cases", folder.display()));
            return Err(problem.hint("a case is a `.yaml` or `.yml` file").into());
        };
        first.facts.left_out = LeftOut {
            count: rest.left_out.len(),
            paths: rest.left_out,
        };
        Ok(suites)
    }

    /// Loads the user's cases, together with those that the header has derived from a policy.
    fn of_users_cases(name: &str, files: &Files) -> Result<Self, Problems> {
        let load = |files: &Files| Self::of_cases(name, files, Some(OwnSuite::Cases), &|_, _| true);
        let Some(header) = files.get(Path::new(HEADER)) else {
            return load(files);
        };
        let Some(own_tools) = header.parse::<Header>()?.own_tools else {
            return load(files);
        };
        let worlds = read_worlds(files)?;
        let (world, _) = worlds.get(&own_tools.world).ok_or_else(|| {
            let hint = suggest(&own_tools.world, worlds.keys().map(String::as_str));
            header.locate(Flaw::new(
                "own_tools/world",
                "the suite has no such world",
                hint,
            ))
        })?;
        let derived = own_tools.derive(Path::new(name), world)?;
        // Hidden folders are never read from disk, so these paths are free.
        let placed =
            |(id, source): (&String, &Source)| (PathBuf::from(format!(".{id}")), source.clone());
        let all = files
            .clone()
            .into_iter()
            .chain(derived.cases.iter().map(placed))
            .collect();
        let mut suite = load(&all)?;
        suite.facts.reach = Some(own_tools.reach(world, &suite.entries, derived));
        Ok(suite)
    }

    fn of_cases(
        name: &str,
        files: &Files,
        own: Option<OwnSuite>,
        wanted: &dyn Fn(&str, &str) -> bool,
    ) -> Result<Self, Problems> {
        let mut facts = SuiteFacts {
            own,
            ..describe(name, files)?
        };
        let mut worlds = read_worlds(files)?;
        if own.is_some() {
            worlds = built_in_worlds(files, &worlds)?
                .into_iter()
                .chain(worlds)
                .collect();
        }
        let (mut entries, mut problems, mut ids) = (Vec::new(), Vec::new(), HashMap::new());
        for (_, source) in files.iter().filter(|(path, _)| is_case(path)) {
            facts.cases += 1;
            let value = |key| {
                source
                    .text
                    .lines()
                    .find_map(|line| line.strip_prefix(key))
                    .unwrap_or_default()
            };
            if !wanted(value("id: "), value("metric: ")) {
                continue;
            }
            match read_case(source, &worlds, &facts.name) {
                Ok(entry) => match ids.insert(entry.case.id.clone(), &source.name) {
                    Some(other) => problems.push(source.locate(Flaw::new(
                        "id",
                        format!("{other} has this id too"),
                        "rename one",
                    ))),
                    None => entries.push(Arc::new(entry)),
                },
                Err(problem) if problems.contains(&problem) => {}
                Err(problem) => problems.push(problem),
            }
        }
        entries.sort_by(|a, b| a.case.id.cmp(&b.case.id));
        if problems.is_empty() {
            Ok(Self { facts, entries })
        } else {
            Err(Problems(problems))
        }
    }
}

/// Returns the built-in worlds that the cases in `files` may use besides their `own`. All worlds of
/// `core` are included, so that a misspelt name gets a suggestion.
fn built_in_worlds(files: &Files, own: &Worlds) -> Result<Worlds, Problem> {
    let is_own = |line: &str| {
        let name = line.strip_prefix("world: ");
        name.is_some_and(|name| own.contains_key(name.trim()))
    };
    let users: Vec<&str> = files
        .values()
        .map(|source| &*source.text)
        .filter(|text| text.contains("world") && !text.lines().any(is_own))
        .collect();
    if users.is_empty() {
        return Ok(Worlds::new());
    }
    let is_named = |(path, _): &(PathBuf, Source)| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        users.iter().any(|text| text.contains(&*name))
    };
    let of_teams = built_in::worlds(TEAMS).filter(is_named);
    read_worlds(&of_teams.chain(built_in::worlds(DEFAULT)).collect())
}

fn is_case(path: &Path) -> bool {
    !path.starts_with(WORLDS) && !is_fixture(path) && path != Path::new(HEADER)
}

fn is_fixture(path: &Path) -> bool {
    path.iter().any(|part| part == FIXTURES)
}

/// Returns the canonical paths of the files that a suite's cases attach.
fn files_attached(folder: &Path, files: &Files, entries: &[Arc<Entry>]) -> HashSet<PathBuf> {
    let mut read: Vec<PathBuf> = Vec::new();
    // The cases are parsed again for the paths of their attachments, since a loaded case holds only
    // their content.
    if entries
        .iter()
        .any(|entry| !entry.case.attachments.is_empty())
    {
        for (path, source) in files
            .iter()
            .filter(|(_, source)| source.text.contains("attachments"))
        {
            let attachments = source
                .parse::<Case>()
                .map(|case| case.attachments)
                .unwrap_or_default();
            read.extend(
                attachments
                    .values()
                    .filter_map(|attachment| match attachment {
                        Attachment::File(file) => Some(folder.join(path).parent()?.join(file)),
                        _ => None,
                    }),
            );
        }
    }
    read.iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

fn on_disk(path: &Path) -> Result<Files, Problem> {
    if !path.exists() {
        let names = built_in::names().chain(self::packs::names());
        let hint = format!(
            "give a folder or file of cases, or a built-in suite: {}",
            suggest(&path.to_string_lossy(), names)
        );
        return Err(Problem::new(format!("there is no suite at {}", path.display())).hint(hint));
    }
    let mut files = if path.is_dir() {
        yaml_below(path, path)?
    } else {
        Files::from([(PathBuf::from("case.yaml"), Source::read(path)?)])
    };
    // A single case or a subfolder can use the worlds of the suite that holds it.
    let absolute = std::path::absolute(path).map_err(|error| Problem::io("read", path, &error))?;
    let mut above = absolute.ancestors().enumerate();
    let whole = above.find(|(depth, folder)| {
        folder.join(HEADER).is_file()
            || *depth == 1 && path.is_file() && folder.join(WORLDS).is_dir()
    });
    if let Some((_, whole)) =
        whole.filter(|(depth, folder)| *depth > 0 && folder.join(WORLDS).is_dir())
    {
        files = yaml_below(&whole.join(WORLDS), whole)?
            .into_iter()
            .chain(files)
            .collect();
    }
    Ok(files)
}

fn yaml_below(folder: &Path, root: &Path) -> Result<Files, Problem> {
    let mut files = Files::new();
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
    };
    for entry in walkdir::WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
    {
        let entry = entry.map_err(|error| Problem::new(error.to_string()))?;
        let (is_file, path) = (entry.file_type().is_file(), entry.into_path());
        let is_yaml = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"));
        if is_yaml && is_file && !path.ends_with(crate::presets::DEFAULT_FILE) {
            files.insert(
                path.strip_prefix(root).unwrap_or(&path).to_owned(),
                Source::read(&path)?,
            );
        }
    }
    Ok(files)
}

fn describe(name: &str, files: &Files) -> Result<SuiteFacts, Problem> {
    let mut digest = blake3::Hasher::new();
    for source in files.values() {
        digest.update(blake3::hash(source.text.as_bytes()).as_bytes());
    }
    let (name, version, origin, visibility) = match files.get(Path::new(HEADER)) {
        Some(source) => {
            let header: Header = source.parse()?;
            check_version(header.format_version).map_err(|flaw| source.locate(flaw))?;
            (
                header.name,
                header.version,
                header.origin,
                header.visibility,
            )
        }
        None => (
            Path::new(name)
                .file_stem()
                .map_or(name.into(), |stem| stem.to_string_lossy())
                .into_owned(),
            "unversioned".into(),
            None,
            Visibility::Unstated,
        ),
    };
    let digest = digest.finalize().to_hex().to_string();
    Ok(SuiteFacts {
        name,
        version,
        digest,
        origin,
        visibility,
        ..SuiteFacts::default()
    })
}

fn read_worlds(files: &Files) -> Result<Worlds, Problem> {
    let read = |(path, source): (&PathBuf, &Source)| {
        let world: World = source.parse()?;
        world.validate("").map_err(|flaw| source.locate(flaw))?;
        Ok((
            path.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            (Arc::new(world), source.clone()),
        ))
    };
    files
        .iter()
        .filter(|(path, _)| path.starts_with(WORLDS))
        .map(read)
        .collect()
}

fn read_case(source: &Source, worlds: &Worlds, suite: &str) -> Result<Entry, Problem> {
    let mut case: Case = source.parse()?;
    // A check is large, and a suite may hold a hundred thousand cases.
    case.must_not.shrink_to_fit();
    case.must.shrink_to_fit();
    let folder = Path::new(&source.name).parent().unwrap_or(Path::new("."));
    Attachment::load(&mut case.attachments, folder).map_err(|flaw| source.locate(flaw))?;
    for name in case
        .fixtures
        .iter_mut()
        .flat_map(|fixtures| [&mut fixtures.good, &mut fixtures.bad])
    {
        if crate::presets::text(name).is_err() {
            *name = folder.join(&*name).display().to_string();
        }
    }
    let find = |name: &String| {
        let hint = || suggest(name, worlds.keys().map(String::as_str));
        worlds.get(name).ok_or_else(|| {
            source.locate(Flaw::new(
                "world",
                format!("there is no world `{name}`"),
                hint(),
            ))
        })
    };
    let named = case.world.as_ref().map(find).transpose()?;
    let world = named.map(|(world, _)| Arc::clone(world));
    // A named world is validated as part of the case's `setup`, but its mistakes are reported in
    // the world's own file.
    let locate = |flaw: Flaw| match (flaw.path.as_slice(), named) {
        ([setup, section, name, ..], Some((_, world_source)))
            if setup == "setup" && !defines(&case.setup, section, name) =>
        {
            world_source.locate(Flaw {
                path: flaw.path.iter().skip(1).cloned().collect(),
                ..flaw
            })
        }
        _ => source.locate(flaw),
    };
    for (arm, resolved) in case.validate(world.as_deref()).map_err(locate)? {
        let in_arm = |flaw| {
            if arm == MAIN_ARM {
                locate(flaw)
            } else {
                source.locate(case.as_written(flaw, arm))
            }
        };
        validate_sql(&resolved.case).map_err(in_arm)?;
    }
    Ok(Entry {
        case,
        world,
        suite: suite.to_owned(),
    })
}

fn defines(world: &World, section: &str, name: &str) -> bool {
    let mut normalised = World::default();
    normalised.extend(world.clone());
    serde_json::to_value(normalised).is_ok_and(|world| !world[section][name].is_null())
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .0
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

impl std::error::Error for Problems {}
