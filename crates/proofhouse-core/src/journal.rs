//! What a run has done since its manifest was written: a line for each trial that ends and each answer that is paid for.
//!
//! A line states how things stand, not what changed, so reading it twice does no harm. When the run ends, the manifest
//! takes it all in and the journal is removed.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::manifest::{Manifest, PlannedTrial, Spent, TrialKey, Unfinished};
use crate::problem::Problem;

pub const FILE_NAME: &str = "journal.jsonl";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Trial {
        key: TrialKey,
        head: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unfinished: Option<Unfinished>,
    },
    Spent(Spent),
}

pub struct Journal {
    run: PathBuf,
    /// After a write has failed, another would join the half of a line that it left.
    file: Mutex<Result<File, Problem>>,
}

impl Journal {
    pub fn begin(run: &Path, manifest: &Manifest) -> Result<Self, Problem> {
        manifest.write(run)?;
        let path = run.join(FILE_NAME);
        let file = File::create(&path).map_err(|error| Problem::io("write", &path, &error))?;
        Ok(Self { run: run.to_owned(), file: Mutex::new(Ok(file)) })
    }

    pub fn append(&self, entry: &Entry) -> Result<(), Problem> {
        let mut state = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let file = state.as_mut().map_err(|problem| problem.clone())?;
        let line = serde_json::to_string(entry).map_err(io::Error::from);
        line.and_then(|line| file.write_all((line + "\n").as_bytes()))
            .map_err(|error| Problem::io("write", &self.run.join(FILE_NAME), &error))
            .inspect_err(|problem| *state = Err(problem.clone()))
    }
}

/// Brings `manifest` up to date. A last line without its line feed is a write that was cut short.
pub fn apply(run: &Path, manifest: &mut Manifest) -> Result<(), Problem> {
    let path = run.join(FILE_NAME);
    let unreadable = |error| Problem::io("read", &path, &error);
    let mut file = match File::open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        other => BufReader::new(other.map_err(unreadable)?),
    };
    let (mut spent, mut line) = (manifest.spent, Vec::new());
    let mut trials: HashMap<_, _> =
        manifest.trials_mut().map(|PlannedTrial { key, head, unfinished, .. }| (&*key, (head, unfinished))).collect();
    for number in 1.. {
        line.clear();
        file.read_until(b'\n', &mut line).map_err(unreadable)?;
        if !line.ends_with(b"\n") {
            break;
        }
        let damaged = |error: serde_json::Error| {
            Problem::new(format!("line {number} is damaged: {error}")).in_file(path.display().to_string())
        };
        match serde_json::from_slice(&line).map_err(damaged)? {
            Entry::Trial { key, head, unfinished } => {
                if let Some(state) = trials.get_mut(&key) {
                    (*state.0, *state.1) = (Some(head), unfinished);
                }
            }
            Entry::Spent(now) => spent = now,
        }
    }
    manifest.spent = spent;
    Ok(())
}

/// Stores `manifest`, which has all that the journal has, in the journal's place.
pub fn close(run: &Path, manifest: &Manifest) -> Result<(), Problem> {
    manifest.write(run)?;
    let path = run.join(FILE_NAME);
    match std::fs::remove_file(&path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Problem::io("remove", &path, &error)),
        _ => Ok(()),
    }
}

/// Whether a run is under way in this folder, or was killed there.
pub fn is_open(run: &Path) -> bool {
    run.join(FILE_NAME).exists()
}
