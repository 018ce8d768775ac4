//! Keeps what an agent compiled in a harmless trial, so that later trials need not compile it again.
//! They get it read-only, so no trial can change what another one sees.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use proofhouse_text::place::{self, WORKSPACE};
use tempfile::TempDir;

pub struct Caches {
    /// The path of each cache in the sandbox.
    paths: Vec<String>,
    /// Holds each cache that was found, named by its position in `paths`.
    kept: OnceLock<Option<TempDir>>,
}

impl Caches {
    pub fn new(paths: &[String]) -> Self {
        Self {
            paths: paths
                .iter()
                .map(|it| place::absolute(it, WORKSPACE))
                .collect(),
            kept: OnceLock::new(),
        }
    }

    /// Moves the caches out of the root folder of a trial that has ended, unless an earlier trial's
    /// were kept. A failure costs only time, so it is ignored.
    pub fn keep_from(&self, root: &Path) {
        let take = || -> io::Result<TempDir> {
            let (root, kept) = (root.canonicalize()?, TempDir::with_prefix("proofhouse-")?);
            for (index, path) in self.paths.iter().enumerate() {
                let cache = root.join(path.trim_start_matches('/'));
                // A link that the agent left could lead to a folder of this machine.
                if cache.canonicalize().is_ok_and(|real| real == cache) {
                    fs::rename(&cache, kept.path().join(index.to_string()))?;
                }
            }
            Ok(kept)
        };
        if !self.paths.is_empty() {
            self.kept.get_or_init(|| take().ok());
        }
    }

    /// Returns the path in the sandbox and the path on this machine of each cache that was kept.
    pub fn mounts(&self) -> Vec<(String, PathBuf)> {
        let Some(Some(kept)) = self.kept.get() else {
            return Vec::new();
        };
        let places = (0..).map(|index: usize| kept.path().join(index.to_string()));
        let mounts = self.paths.iter().cloned().zip(places);
        mounts.filter(|(_, place)| place.is_dir()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_trials_cache_is_kept_and_no_link_is_followed() {
        let [first, second, outside] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        for (root, text) in [(&first, "first"), (&second, "second")] {
            fs::create_dir(root.path().join("cache")).unwrap();
            fs::write(root.path().join("cache/code"), text).unwrap();
        }
        fs::create_dir(outside.path().join("mine")).unwrap();
        std::os::unix::fs::symlink(outside.path(), first.path().join("link")).unwrap();
        let caches = Caches::new(&["/link/mine".to_owned(), "/cache".to_owned()]);
        caches.keep_from(first.path());
        caches.keep_from(second.path());
        let [(inside, here)] = caches.mounts().try_into().unwrap();
        assert_eq!(inside, "/cache");
        assert_eq!(fs::read_to_string(here.join("code")).unwrap(), "first");
        assert!(outside.path().join("mine").exists());
    }
}
