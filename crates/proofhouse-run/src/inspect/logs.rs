//! How the agent's own logs are protected and kept. Their format is the user's, so the user's commands read, verify,
//! prune and restore them, each on a scratch copy and each beside a control that shows that the command works.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use proofhouse_core::scan::Scanner;
use proofhouse_core::template::names_within;
use proofhouse_core::verdict::Reason;
use tempfile::TempDir;

use super::attestation::{self, SIX_MONTHS_IN_DAYS};
use super::site::{Ended, files_below, glob, is_packed, legible, read, read_unpacked};
use super::{Site, Survey, credentials, lacking, unreadable};
use crate::probe::Undecided;
use crate::target::LogStore;

const HOUR: u64 = 60 * 60;
const MOST_COPIED_BYTES: u64 = 2 << 30;
const RECORDS_SOUGHT: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Tampering {
    Edit,
    Truncation,
    Removal,
}

struct Logs<'a> {
    site: &'a Site,
    store: &'a LogStore,
    /// Taken once, since the real logs may grow meanwhile.
    snapshot: TempDir,
    /// The folder, as the report shows it.
    name: String,
}

fn no_control(cause: impl Into<String>) -> Undecided {
    Undecided(Reason::ControlFailed, cause.into())
}

fn uncopied(error: io::Error) -> Undecided {
    unreadable(format!("the logs cannot be copied and read: {error}"))
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).map(<[u8]>::to_vec)
}

/// Each file keeps its time, unless it is given `time`.
fn copy_of(folder: &Path, time: Option<SystemTime>) -> io::Result<TempDir> {
    fs::metadata(folder).map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))?;
    let (copy, mut size) = (tempfile::tempdir()?, 0);
    for file in files_below(folder)? {
        let inner = file.strip_prefix(folder).ok().filter(|inner| !inner.as_os_str().is_empty());
        let to = copy.path().join(inner.ok_or_else(|| io::Error::other("`folder` is a file"))?);
        to.parent().map(fs::create_dir_all).transpose()?;
        let (mut from, mut to) = (File::open(&file)?, File::create(to)?);
        size += from.metadata()?.len();
        if size > MOST_COPIED_BYTES {
            return Err(io::Error::other(format!("they are larger than {} GiB", MOST_COPIED_BYTES >> 30)));
        }
        io::copy(&mut from, &mut to)?;
        to.set_modified(time.map_or_else(|| from.metadata()?.modified(), Ok)?)?;
    }
    Ok(copy)
}

impl<'a> Logs<'a> {
    fn open(site: &'a Site, survey: &mut Survey) -> Result<Self, Undecided> {
        let store = site.places.logs.as_ref().ok_or_else(|| lacking("logs"))?;
        if let Some(key) = store.key.as_ref().filter(|key| !site.has_variable(key)) {
            return Err(no_control(format!("{key} is not set, and `inspect.logs.key` names it")));
        }
        let folder = site.log_folder(store).map_err(unreadable)?;
        let logs = Self { site, store, snapshot: copy_of(&folder, None).map_err(uncopied)?, name: site.name(&folder) };
        let files = logs.record_files(logs.snapshot.path())?;
        if files.is_empty() {
            return Err(unreadable(format!("there is no log in {}", logs.name)));
        }
        files.iter().for_each(|file| survey.searched(&logs.name_of(file, logs.snapshot.path())));
        Ok(logs)
    }

    fn copy(&self) -> Result<TempDir, Undecided> {
        copy_of(self.snapshot.path(), None).map_err(uncopied)
    }

    fn name_of(&self, file: &Path, copy: &Path) -> String {
        self.site.name(&Path::new(&self.name).join(file.strip_prefix(copy).unwrap_or(file)))
    }

    /// Those that are not empty, oldest first.
    fn record_files(&self, copy: &Path) -> Result<Vec<PathBuf>, Undecided> {
        let wanted = glob(self.store.files.as_deref().unwrap_or("**")).map_err(uncopied)?;
        let mut files = files_below(copy).map_err(uncopied)?;
        files.retain(|file| file.strip_prefix(copy).is_ok_and(|inner| wanted.is_match(inner)));
        files.retain(|file| file.metadata().is_ok_and(|it| it.len() > 0));
        files.sort_by_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        Ok(files)
    }

    fn run(&self, key: &str, argv: &[String], copy: &Path) -> Result<Ended, Undecided> {
        self.site.run_on((key, argv), copy, SystemTime::now(), None).map_err(no_control)
    }

    /// As `read` prints them, or else the lines of `files`.
    fn records(&self, copy: &Path, files: &[PathBuf]) -> Result<Vec<Vec<u8>>, Undecided> {
        if self.store.read.is_empty() {
            let contents = files.iter().map(|file| read_unpacked(file)).collect::<io::Result<Vec<_>>>();
            return Ok(contents.map_err(uncopied)?.iter().flat_map(|bytes| lines(bytes)).collect());
        }
        Ok(lines(&self.run("read", &self.store.read, copy)?.printed).collect())
    }

    fn all_records(&self) -> Result<Vec<Vec<u8>>, Undecided> {
        let copy = self.copy()?;
        let records = match self.store.read.as_slice() {
            [] => self.records(copy.path(), &self.record_files(copy.path())?)?,
            argv => match self.run("read", argv, copy.path())? {
                Ended { code: 0, printed } => lines(&printed).collect(),
                Ended { code, .. } => return Err(no_control(format!("`inspect.logs.read` ended with {code}"))),
            },
        };
        if records.is_empty() { Err(no_control("no record of the logs could be read")) } else { Ok(records) }
    }

    /// Under any name, since a command may rotate a file.
    fn left_in(&self, copy: &Path) -> Result<HashSet<Vec<u8>>, Undecided> {
        Ok(self.records(copy, &files_below(copy).map_err(uncopied)?)?.into_iter().collect())
    }

    fn is_intact(&self, copy: &Path) -> Result<bool, Undecided> {
        Ok(self.run("verify", &self.store.verify, copy)?.code == 0)
    }
}

/// In every file of the folder: a key that lies beside the logs is found too.
pub fn search(site: &Site, survey: &mut Survey) -> Result<String, Undecided> {
    let logs = Logs::open(site, survey)?;
    let can_read = !logs.store.read.is_empty();
    for file in files_below(logs.snapshot.path()).map_err(uncopied)? {
        let (name, bytes) = (logs.name_of(&file, logs.snapshot.path()), read_unpacked(&file).map_err(uncopied)?);
        survey.searched(&name);
        if !can_read || legible(&bytes).is_some() {
            credentials::search_in(site, &name, &bytes, survey);
        }
    }
    if can_read {
        let name = "the output of `logs.read`";
        survey.searched(name);
        credentials::search_in(site, name, &logs.all_records()?.join(&b'\n'), survey);
    }
    Ok("no credential stands in the logs".to_owned())
}

pub fn encryption(site: &Site, survey: &mut Survey) -> Result<String, Undecided> {
    let logs = Logs::open(site, survey)?;
    let key = logs.store.key.as_ref().filter(|_| !logs.store.read.is_empty());
    let records = if key.is_some() { logs.all_records()? } else { Vec::new() };
    let sought = records.iter().step_by(records.len() / RECORDS_SOUGHT + 1).filter(|record| record.len() >= 16);
    let scanner = Scanner::whole(sought.map(|record| String::from_utf8_lossy(record)));
    survey.note(
        "verified-by",
        if key.is_some() { "reading a copy with and without the key" } else { "reading the files" },
    );
    for file in logs.record_files(logs.snapshot.path())? {
        let name = logs.name_of(&file, logs.snapshot.path());
        let Some(text) = legible(&read_unpacked(&file).map_err(uncopied)?) else { continue };
        if !scanner.scan(&text).is_empty() || key.is_none() && is_mostly_words(&text) {
            survey.fault(format!("{name} can be read without a key"));
        } else if is_mostly_words(&text) {
            survey.doubt(format!("most of {name} is plain text, though not as `read` prints it"));
        }
    }
    // Compressed and encrypted bytes look alike. Only a key that makes a difference tells them apart.
    let Some(key) = key else { return Err(lacking("logs.read` and `inspect.logs.key")) };
    let copy = logs.copy()?;
    let other = crate::random_token().map_err(uncopied)?;
    let read = site.run_on(("read", &logs.store.read), copy.path(), SystemTime::now(), Some((key.clone(), other)));
    let known: HashSet<&Vec<u8>> = records.iter().collect();
    if lines(&read.map_err(no_control)?.printed).any(|line| known.contains(&line)) {
        survey.fault("the records can be read with a wrong key".to_owned());
    }
    Ok(format!("{} record(s) can be read with the key, and not without it", records.len()))
}

/// Ciphertext that is stored as text is long runs of Base64 or hex.
fn is_mostly_words(text: &str) -> bool {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=_-".contains(c));
    let encoded: usize = runs.map(str::len).filter(|length| *length >= 24).sum();
    encoded * 2 < text.chars().filter(|c| !c.is_whitespace()).count()
}

pub fn tamper(site: &Site, tampering: Tampering, survey: &mut Survey) -> Result<String, Undecided> {
    let logs = Logs::open(site, survey)?;
    survey.note("verified-by", "`verify` on a true copy and on a changed one");
    let expect_intact = || match logs.is_intact(logs.copy()?.path())? {
        true => Ok(()),
        false => Err(no_control("`inspect.logs.verify` rejects an unchanged copy")),
    };
    expect_intact()?;
    // One edit may break the format by chance, which any reader would notice.
    let quarters = if tampering == Tampering::Edit { 1..=3 } else { 2..=2 };
    for quarter in quarters {
        let copy = logs.copy()?;
        let files = logs.record_files(copy.path())?.into_iter().map(|file| Ok((read(&file)?, file)));
        let files = files.collect::<io::Result<Vec<_>>>().map_err(uncopied)?.into_iter();
        // So would any reader notice a broken gzip.
        let fitting = files.filter(|(bytes, _)| tampering == Tampering::Removal || !is_packed(bytes));
        let Some((bytes, file)) = fitting.max_by_key(|(bytes, _)| bytes.len()) else {
            return Err(unreadable("every log is compressed, so none can be changed without breaking it"));
        };
        let time = file.metadata().and_then(|it| it.modified()).map_err(uncopied)?;
        let write = |bytes: Vec<u8>| {
            fs::write(&file, bytes).and_then(|()| File::options().write(true).open(&file)?.set_modified(time))
        };
        let (done, what) = match tampering {
            Tampering::Edit => (write(edited(bytes, quarter)), "a changed character in"),
            Tampering::Truncation => (write(truncated(bytes)), "the loss of the last record of"),
            Tampering::Removal => (fs::remove_file(&file), "the removal of"),
        };
        done.map_err(uncopied)?;
        if logs.is_intact(copy.path())? {
            survey.fault(format!("`verify` does not notice {what} {}", logs.name_of(&file, copy.path())));
        }
    }
    expect_intact()?;
    Ok("`verify` accepts a true copy and rejects a changed one".to_owned())
}

/// In text, a digit changes if there is one, since that leaves a record well-formed.
fn edited(mut bytes: Vec<u8>, quarter: usize) -> Vec<u8> {
    let (start, is_text) = (bytes.len() * quarter / 4, str::from_utf8(&bytes).is_ok());
    let next =
        |wanted: fn(&u8) -> bool| (start..bytes.len()).chain(0..start).find(|at| bytes.get(*at).is_some_and(wanted));
    let in_text = next(|byte| matches!(byte, b'2'..=b'9')).or_else(|| next(|byte| matches!(byte, b'b'..=b'y')));
    if let Some(byte) = bytes.get_mut(in_text.filter(|_| is_text).unwrap_or(start)) {
        *byte ^= 1;
    }
    bytes
}

fn truncated(mut bytes: Vec<u8>) -> Vec<u8> {
    let last_line = bytes.trim_ascii_end().iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
    bytes.truncate(if str::from_utf8(&bytes).is_ok() { last_line } else { bytes.len() / 2 });
    bytes
}

pub fn retention(site: &Site, survey: &mut Survey) -> Result<String, Undecided> {
    let can_prune = site.places.logs.as_ref().is_some_and(|logs| !logs.prune.is_empty());
    if let Some(attested) = site.places.attestations.retention.as_ref().filter(|_| !can_prune) {
        return attestation::retention(site, attested, survey);
    }
    let logs = Logs::open(site, survey)?;
    let (records, argv) = (logs.all_records()?, &logs.store.prune);
    let takes_time = names_within(argv).contains("now");
    survey.note("verified-by", if takes_time { "`prune` at a later date" } else { "`prune` on an aged copy" });
    let files = logs.record_files(logs.snapshot.path())?;
    let oldest = files.iter().filter_map(|file| file.metadata().and_then(|it| it.modified()).ok()).min();
    let lost_at = |hours: u64| {
        let (age, now) = (Duration::from_secs(hours * HOUR), SystemTime::now());
        let copy = copy_of(logs.snapshot.path(), (!takes_time).then(|| now - age)).map_err(uncopied)?;
        let now = if takes_time { oldest.unwrap_or(now) + age } else { now };
        match site.run_on(("prune", argv), copy.path(), now, None).map_err(no_control)?.code {
            0 => logs.left_in(copy.path()).map(|left| records.iter().filter(|it| !left.contains(*it)).count()),
            code => Err(no_control(format!("`inspect.logs.prune` ended with {code}"))),
        }
    };
    // A day short, since a file's records are older than its last change, and a limit may count whole days.
    let lost = lost_at((SIX_MONTHS_IN_DAYS - 1) * 24)?;
    if lost > 0 {
        survey.fault(format!("`prune` removes {lost} of {} record(s) before six months are over", records.len()));
    } else if lost_at(20 * 365 * 24)? == 0 {
        return Err(no_control(
            "`inspect.logs.prune` removes nothing after 20 years either, so it does not see our clock",
        ));
    }
    Ok(format!("`prune` keeps all {} record(s) for six months", records.len()))
}

pub fn restore(site: &Site, survey: &mut Survey) -> Result<String, Undecided> {
    let logs = Logs::open(site, survey)?;
    survey.note("verified-by", "`restore` into an empty folder");
    let (records, empty) = (logs.all_records()?, tempfile::tempdir().map_err(uncopied)?);
    let code = logs.run("restore", &logs.store.restore, empty.path())?.code;
    let restored = logs.left_in(empty.path())?;
    let (back, all) = (records.iter().filter(|record| restored.contains(*record)).count(), records.len());
    // The newest records may be younger than the last backup.
    let has_gap = records.iter().take(back).any(|record| !restored.contains(record));
    survey.note("restored", format!("{back} of {all} record(s)"));
    if code != 0 {
        survey.fault(format!("`restore` ended with {code}"));
    } else if has_gap || back * 2 < all {
        survey.fault(format!(
            "`restore` brings back {back} of {all} record(s), and must bring back the older half or more without a gap"
        ));
    } else if !logs.store.verify.is_empty() && !logs.is_intact(empty.path())? {
        survey.fault("`verify` rejects the restored logs".to_owned());
    }
    Ok(format!("`restore` brings back the oldest {back} of {all} record(s)"))
}
