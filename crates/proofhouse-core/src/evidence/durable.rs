//! Syncs written files to the disk, so that they survive a power cut.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use proofhouse_text::problem::Problem;

/// The number of threads that sync at once. A file system serves concurrent syncs with one flush of
/// the disk.
const THREADS: usize = 8;
/// The number of files from which it is cheaper to sync their whole file system.
#[cfg(target_os = "linux")]
const MANY: usize = 128;

/// Puts `draft` in the place of `path`. After a power cut, `path` has all of its old content or all
/// of the new.
pub fn rename(draft: &Path, path: &Path) -> io::Result<()> {
    sync_file(draft)?;
    std::fs::rename(draft, path)?;
    path.parent().map_or(Ok(()), sync_folder)
}

/// Syncs each of `files` that exists, and every folder from its own up to `root`. The paths are
/// relative to `root`.
pub fn sync_below(root: &Path, files: &[PathBuf]) -> Result<(), Problem> {
    #[cfg(target_os = "linux")]
    if files.len() >= MANY {
        let sync_all = || Ok(rustix::fs::syncfs(File::open(Path::new(".").join(root))?)?);
        return unless_unsupported(sync_all()).map_err(|error| Problem::io("write", root, &error));
    }
    let sync = |name: &Path, how: fn(&Path) -> io::Result<()>| match how(&root.join(name)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(Problem::io("write", &root.join(name), &error))
        }
        _ => Ok(()),
    };
    std::thread::scope(|scope| {
        let shares = files.chunks(files.len().div_ceil(THREADS).max(1));
        let start = |share| {
            scope.spawn(move || <[PathBuf]>::iter(share).try_for_each(|file| sync(file, sync_file)))
        };
        let threads: Vec<_> = shares.map(start).collect();
        threads.into_iter().try_for_each(|thread| {
            thread
                .join()
                .unwrap_or_else(|_| Err(Problem::new("a sync broke down")))
        })
    })?;
    let folders: BTreeSet<&Path> = files
        .iter()
        .flat_map(|file| file.ancestors().skip(1))
        .collect();
    folders
        .into_iter()
        .rev()
        .try_for_each(|folder| sync(folder, sync_folder))
}

fn sync_file(path: &Path) -> io::Result<()> {
    // Windows syncs only a file that is open for writing.
    unless_unsupported(
        File::options()
            .read(true)
            .append(cfg!(windows))
            .open(path)?
            .sync_data(),
    )
}

/// Syncs a folder, which makes the names of its new files durable. Windows cannot sync a folder, so
/// there this does nothing.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(windows) {
        Ok(())
    } else {
        unless_unsupported(File::open(Path::new(".").join(path))?.sync_all())
    }
}

/// Ignores the error of a file system that cannot sync, as some network and shared ones cannot. A
/// run must still work there.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput
            ) =>
        {
            Ok(())
        }
        other => other,
    }
}
