//! A lighter sandbox, for a program that is no agent and needs no taps: it has no network, and can write to one folder.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;

use tokio::process::Command;

use super::programs::{Footprint, on_path};

const ISOLATION: &str =
    "--unshare-all --die-with-parent --new-session --cap-drop ALL --ro-bind / / --dev /dev --proc /proc --tmpfs /run";
/// Other programs listen on sockets here, and a read-only mount does not keep anyone from those.
const HIDDEN: [&str; 2] = ["/run", "/tmp"];

static BUBBLEWRAP: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    on_path("bwrap").filter(|bwrap| {
        let mut trial = std::process::Command::new(bwrap);
        trial.args(ISOLATION.split(' ')).args(["--chdir", "/", "/bin/sh", "-c", ":"]).env_clear().stdin(Stdio::null());
        trial.output().is_ok_and(|output| output.status.success())
    })
});

pub fn is_available() -> bool {
    BUBBLEWRAP.is_some()
}

/// Starts `program` in `folder`, with `temporary` as its `/tmp`. Absent where bubblewrap does not work.
pub fn command(program: &Path, folder: &Path, writable: &Path, temporary: &Path) -> Option<Command> {
    let mut command = Command::new(BUBBLEWRAP.as_ref()?);
    command.args(ISOLATION.split(' ')).arg("--bind").args([temporary, Path::new("/tmp")]);
    let mut footprint = Footprint::default();
    let found = if program.is_absolute() { Some(program.to_owned()) } else { on_path(&program.to_string_lossy()) };
    // A program that is missing is reported when it is started.
    let _ = found.map(|found| footprint.add(&found));
    let search_path: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let mut needed = [footprint.mounts, search_path, vec![folder.to_owned()]].concat();
    needed.retain(|path| HIDDEN.iter().any(|hidden| path.starts_with(hidden)));
    // A folder sorts before what is in it, and brings that along.
    needed.sort();
    needed.dedup_by(|later, earlier| later.starts_with(earlier));
    for path in &needed {
        command.arg("--ro-bind-try").args([path, path]);
    }
    command.arg("--bind").args([writable, writable]).arg("--chdir").arg(folder).arg("--").arg(program);
    Some(command)
}
