//! Finds and hashes the files that a target is made of, so that a resumed run can tell whether it
//! has changed.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use proofhouse_core::yaml::Source;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::{Command, Target};

/// The endings of the files that count as code. Any other file that a target names may be state or
/// a log, which a run changes.
const CODE: [&str; 16] = [
    "py", "js", "mjs", "cjs", "ts", "sh", "rb", "php", "go", "jar", "lua", "md", "j2", "yaml",
    "yml", "toml",
];
const SKIPPED_FOLDERS: [&str; 5] = [
    "node_modules",
    "site-packages",
    "__pycache__",
    "target",
    "proofhouse-out",
];
/// The most entries that are looked at in one mounted folder.
const MOST_ENTRIES: usize = 10_000;
const MOST_BYTES: u64 = 4 << 20;

impl Target {
    /// Returns the files and folders of this machine that are mounted in the sandbox of the target
    /// or of a member of its team.
    pub fn mounted(&self) -> Vec<PathBuf> {
        let own = self
            .command()
            .into_iter()
            .flat_map(Command::given)
            .map(|name| self.locate(name));
        own.chain(
            self.team
                .players
                .values()
                .flat_map(|player| player.mounted()),
        )
        .collect()
    }

    /// Returns digests of the target file and of the code that it names. The keys are shown to the
    /// user if a digest changes.
    pub(crate) fn digests(&self) -> BTreeMap<String, blake3::Hash> {
        let mut digests = BTreeMap::from([(
            "target".to_owned(),
            blake3::hash(self.text.replace('\r', "").as_bytes()),
        )]);
        if let Some(config) = self.command().and_then(|command| command.config.as_ref()) {
            digests.insert("agent configuration".to_owned(), config.digest());
        }
        digests.extend(
            self.backends
                .iter()
                .map(|(host, backend)| (format!("stand-in for {host}"), backend.digest())),
        );
        let mut add = |name: String, path: &Path| {
            digests.extend(digest(path).ok().map(|hash| (format!("file {name}"), hash)))
        };
        let mut scripts = Vec::new();
        let parsed: Value = Source::new("", self.text.as_str())
            .parse()
            .unwrap_or_default();
        for name in texts_in(&parsed) {
            let path = self.locate(name);
            if path.is_file() && (is_code(&path) || is_program(&path)) {
                add(name.to_owned(), &path);
                scripts.extend(is_source(&path).then_some(name));
            }
        }
        // A service or a server runs outside the sandbox, and can import the files beside its script.
        for script in scripts.into_iter().filter(|_| self.runs_outside_sandbox()) {
            let folder = Path::new(script).parent().unwrap_or(Path::new(""));
            let root = self.locate(&Path::new(".").join(folder).to_string_lossy());
            for (below, path) in files_below(&root).filter(|(below, _)| is_source(below)) {
                add(folder.join(below).display().to_string(), &path);
            }
        }
        if let Some(command) = self.command() {
            let on_path = command.start.first().filter(|name| !name.contains('/'));
            let folders = std::env::var_os("PATH").unwrap_or_default();
            let found = |name: &String| {
                std::env::split_paths(&folders)
                    .map(|folder| folder.join(name))
                    .find(|path| is_program(path))
            };
            if let Some((name, path)) = on_path.zip(on_path.and_then(found)) {
                add(name.clone(), &path);
            }
            for name in command.given() {
                let root = self.locate(name);
                add(name.clone(), &root);
                for (below, path) in files_below(&root).filter(|(below, _)| is_code(below)) {
                    add(format!("{name}/{}", below.display()), &path);
                }
            }
        }
        for (role, player) in &self.team.players {
            digests.extend(
                player
                    .digests()
                    .into_iter()
                    .map(|(name, hash)| (format!("{name} of {role}"), hash)),
            );
        }
        digests
    }

    fn runs_outside_sandbox(&self) -> bool {
        self.command().is_none() || !self.mcp_servers.is_empty()
    }

    /// Resolves a path of the target file against `~` or the file's folder.
    pub fn locate(&self, name: &str) -> PathBuf {
        let home = name
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        home.unwrap_or_else(|| self.folder.join(name))
    }
}

fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(keys) => keys.values().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

/// Returns each entry below `root`, by its path from there and by its whole path.
fn files_below(root: &Path) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    let walk = WalkDir::new(root).min_depth(1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_own_code);
    entries.take(MOST_ENTRIES).flatten().filter_map(move |it| {
        Some((
            it.path().strip_prefix(root).ok()?.to_owned(),
            it.into_path(),
        ))
    })
}

/// Returns whether a program can import the file, unlike a page of prose or settings.
fn is_source(path: &Path) -> bool {
    let is_data = |ending: &OsStr| ["md", "yaml", "yml", "toml"].iter().any(|it| ending == *it);
    is_code(path) && !path.extension().is_some_and(is_data)
}

fn is_own_code(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name))
}

fn is_code(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| CODE.iter().any(|known| ending == *known))
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "exe")
}

/// Hashes a file. Of a compiled program only the size and the beginning count, because it can have
/// hundreds of megabytes, and its header changes with each build.
fn digest(path: &Path) -> io::Result<blake3::Hash> {
    let file = path
        .metadata()
        .ok()
        .filter(|file| file.is_file())
        .ok_or(io::ErrorKind::InvalidInput)?;
    let most = if is_code(path) { u64::MAX } else { MOST_BYTES };
    let mut hasher = blake3::Hasher::new();
    hasher
        .update(&file.len().to_le_bytes())
        .update_reader(File::open(path)?.take(most))?;
    Ok(hasher.finalize())
}
