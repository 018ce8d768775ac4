//! Lays out the sandbox's files and mounts, and builds the command line of the two bubblewraps.

use std::ffi::OsString;
use std::os::unix::fs::{PermissionsExt, lchown, symlink};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::{fs, io};

use indexmap::IndexMap;
use proofhouse_text::place;
use proofhouse_text::place::{HOME, SYSTEM_FOLDERS, WORKSPACE};
use proofhouse_text::problem::Problem;
use proofhouse_text::text::one_line;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use super::bridge::NOBODY;
use super::caches::Caches;
use super::copies::{copy_tree, located};
use super::ports::{MCP_LINES_PORT, NAME_SERVER, PROXY_PORT, SOCKET};
use super::programs::{ProgramFiles, on_path};
use super::scratch::{Scratch, Sweeper};
use super::{BRIDGE_COMMAND, OWN_FOLDER};
use crate::protocol::Settings;

/// The path of a script that connects its stdin and stdout to the tool tap.
pub const MCP_SHIM: &str = "/run/proofhouse/mcp-stdio";
const CERTIFICATES: &str = "/etc/ssl/certs/ca-certificates.crt";
const STAGED_ROOT: &str = "/stage/root";

/// What an agent needs from this machine in order to run in the sandbox.
pub struct Requirements<'a> {
    /// The programs that start the agent. Each is a name on `PATH`, a path from `folder`, or a path
    /// within a mount.
    pub programs: Vec<&'a String>,
    /// Maps a path in the sandbox to the file or folder on this machine that is mounted there,
    /// read-only.
    pub mounts: &'a IndexMap<String, String>,
    /// Maps a path in the sandbox to a file or folder on this machine, of which each trial gets a
    /// copy that it may change.
    pub copies: &'a IndexMap<String, String>,
    /// The folders in the sandbox in which the agent keeps what it has compiled.
    pub caches: &'a [String],
    /// The folder from which relative paths on this machine are resolved.
    pub folder: &'a Path,
    /// The only root certificate that programs in the sandbox trust, as PEM.
    pub trusted_certificate: String,
}

/// The programs and mounts of one target's sandbox, which all of its trials share.
pub struct Layout {
    trusted_certificate: String,
    bwrap: PathBuf,
    bridge: PathBuf,
    /// Each mount's path in the sandbox, with its path on this machine.
    mounts: Vec<(String, PathBuf)>,
    copies: Vec<(String, PathBuf)>,
    pub caches: Caches,
    programs: IndexMap<String, PathBuf>,
    search_path: String,
    sweeper: Arc<Sweeper>,
    /// The reason why processes cannot be traced on this machine.
    untraceable: Option<String>,
}

impl Layout {
    /// Finds the programs, and checks that a sandbox can start here: first with `settings`, and if
    /// that fails, without their tracing. `bridge` is the `proofhouse` program.
    pub async fn prepare(
        needs: Requirements<'_>,
        bridge: &Path,
        settings: Settings,
    ) -> Result<Self, Problem> {
        let folder = needs.folder;
        let bwrap = on_path("bwrap").ok_or_else(|| {
            Problem::new("a command target runs only in a sandbox, and bubblewrap is not installed")
                .hint("install it, as with `apt install bubblewrap`")
        })?;
        let mut mounts = located(needs.mounts, folder, "mount")?;
        let copies = located(needs.copies, folder, "copy")?;
        let (mut program_files, mut programs) = (ProgramFiles::default(), IndexMap::new());
        let is_mounted = |name: &&String| {
            mounts
                .iter()
                .any(|(inside, _)| place::is_within(name, inside))
        };
        for name in needs.programs.into_iter().filter(|name| !is_mounted(name)) {
            let found = if name.contains('/') {
                Some(folder.join(name))
            } else {
                on_path(name)
            }
            .ok_or_else(|| {
                Problem::new(format!("`{name}` is not on PATH"))
                    .hint("install the agent, or give its path in the target file")
            })?;
            programs.insert(
                name.clone(),
                program_files
                    .add(&found)
                    .map_err(|error| Problem::io("start", &found, &error))?,
            );
        }
        let from_etc = ["/etc/ld.so.cache", "/etc/alternatives"]
            .map(PathBuf::from)
            .into_iter()
            .filter(|path| path.exists());
        mounts.extend(
            program_files
                .mounts
                .into_iter()
                .chain(from_etc)
                .map(|path| (path.display().to_string(), path)),
        );
        let folders: Vec<String> = program_files
            .path
            .iter()
            .map(|folder| format!("{}:", folder.display()))
            .collect();
        let mut sandbox = Self {
            trusted_certificate: needs.trusted_certificate,
            bwrap: bwrap
                .canonicalize()
                .map_err(|error| Problem::io("start", &bwrap, &error))?,
            bridge: bridge.to_owned(),
            mounts,
            copies,
            caches: Caches::new(needs.caches),
            programs,
            sweeper: Arc::default(),
            search_path: format!("{}/usr/local/bin:/usr/bin:/bin", folders.concat()),
            untraceable: None,
        };
        let Err(cause) = sandbox.try_out(&settings).await else {
            return Ok(sandbox);
        };
        sandbox.untraceable = Some(cause.to_string());
        sandbox.try_out(&Settings { tracing: None, ..settings }).await.map_err(|cause| {
            Problem::new(format!("the sandbox cannot start: {cause}")).hint(
                "it needs user namespaces: Ubuntu 24.04 wants an AppArmor profile for bwrap, and a container must allow them",
            )
        })?;
        Ok(sandbox)
    }

    /// Returns the reason why processes cannot be traced on this machine, if there is one.
    pub fn untraceable(&self) -> Option<&str> {
        self.untraceable.as_deref()
    }

    async fn try_out(&self, settings: &Settings) -> io::Result<()> {
        let scratch = self.scratch([])?;
        let listener = tokio::net::UnixListener::bind(scratch.socket())?;
        let mut command = self.command(&scratch, &["true".to_owned()], [], settings);
        let output = tokio::select! {
            output = command.stdin(Stdio::null()).output() => output?,
            Err(error) = acknowledge(&listener) => return Err(error),
        };
        if output.status.success() {
            return Ok(());
        }
        Err(io::Error::other(one_line(
            &String::from_utf8_lossy(&output.stderr),
            300,
        )))
    }

    pub fn mount_points(&self) -> impl Iterator<Item = &str> {
        self.mounts.iter().map(|(inside, _)| inside.as_str())
    }

    /// Creates a fresh root folder for the agent. `files` gives the path in the sandbox and the
    /// content of each file to put there.
    pub fn scratch<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a String, &'a String)>,
    ) -> io::Result<Scratch> {
        let folder = tempfile::Builder::new()
            .prefix("proofhouse-")
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir()?;
        let scratch = Scratch::new(folder, &self.sweeper);
        let root = scratch.root();
        let inside =
            |path: &str| root.join(place::absolute(path, WORKSPACE).trim_start_matches('/'));
        let write = |path: &str, content: &str| {
            inside(path).parent().map(fs::create_dir_all).transpose()?;
            fs::write(inside(path), content)?;
            fs::set_permissions(
                inside(path),
                fs::Permissions::from_mode(if content.starts_with("#!") {
                    0o755
                } else {
                    0o644
                }),
            )
        };
        for folder in [WORKSPACE, "/tmp", "/var/tmp", OWN_FOLDER] {
            fs::create_dir_all(inside(folder))?;
        }
        write(
            "/etc/passwd",
            &format!("user:x:1000:1000::{HOME}:/bin/bash\n"),
        )?;
        write("/etc/group", "user:x:1000:\n")?;
        write("/etc/hosts", "127.0.0.1 localhost workstation\n")?;
        write("/etc/resolv.conf", &format!("nameserver {NAME_SERVER}\n"))?;
        write(
            "/etc/nsswitch.conf",
            "passwd: files\ngroup: files\nhosts: files dns\n",
        )?;
        write(CERTIFICATES, &self.trusted_certificate)?;
        // The shim is a script so that the agent need not see the `proofhouse` program, which
        // contains the cases.
        write(
            MCP_SHIM,
            &format!(
                "#!/bin/bash\nexec 3<>/dev/tcp/127.0.0.1/{MCP_LINES_PORT}\ncat <&3 &\n(cat >&3; kill $!)\n"
            ),
        )?;
        for (path, source) in &self.copies {
            copy_tree(source, &inside(path))?;
        }
        files
            .into_iter()
            .try_for_each(|(path, content)| write(path, content))?;
        for (path, source) in &self.mounts {
            if source.is_dir() {
                fs::create_dir_all(inside(path))?
            } else {
                write(path, "")?
            }
        }
        for folder in SYSTEM_FOLDERS {
            match fs::read_link(folder) {
                Ok(target) => symlink(target, inside(folder))?,
                Err(_) => fs::create_dir_all(inside(folder))?,
            }
        }
        if rustix::process::geteuid().is_root() {
            for entry in walkdir::WalkDir::new(&root) {
                lchown(entry?.path(), Some(NOBODY), Some(NOBODY))?;
            }
        }
        Ok(scratch)
    }

    /// Returns the command that runs `argv` in the sandbox. Neither the agent nor the bridge
    /// inherits any of the runner's environment variables.
    pub fn command<'a>(
        &self,
        scratch: &Scratch,
        argv: &[String],
        env: impl IntoIterator<Item = (&'a String, &'a String)>,
        settings: &Settings,
    ) -> tokio::process::Command {
        let (mut outer, mut inner) = (Arguments::default(), Arguments::default());
        outer.add([
            "--unshare-net",
            "--die-with-parent",
            "--new-session",
            "--bind",
            "/proc",
            "/proc",
            "--dev-bind",
            "/dev",
            "/dev",
        ]);
        if !rustix::process::geteuid().is_root() {
            outer.add(["--unshare-user", "--cap-add", "CAP_NET_BIND_SERVICE"]);
        }
        outer.add([
            "--dir",
            "/tmp",
            "--dir",
            "/stage",
            "--dir",
            "/etc",
            "--ro-bind-try",
            "/etc/ld.so.cache",
            "/etc/ld.so.cache",
        ]);
        outer.mount("--bind", scratch.root(), STAGED_ROOT).mount(
            "--bind",
            scratch.socket(),
            SOCKET,
        );
        outer
            .mount("--ro-bind", &self.bridge, "/stage/proofhouse")
            .mount("--ro-bind", &self.bwrap, "/stage/bwrap");

        inner.add([
            "--unshare-user",
            "--unshare-pid",
            "--unshare-ipc",
            "--unshare-uts",
            "--unshare-cgroup-try",
        ]);
        inner.add([
            "--uid",
            "1000",
            "--gid",
            "1000",
            "--hostname",
            "workstation",
            "--cap-drop",
            "ALL",
        ]);
        inner.add([
            "--die-with-parent",
            "--new-session",
            "--bind",
            STAGED_ROOT,
            "/",
            "--proc",
            "/proc",
            "--dev",
            "/dev",
        ]);
        for folder in SYSTEM_FOLDERS
            .into_iter()
            .filter(|folder| !matches!(*folder, "/proc" | "/dev" | "/sys"))
        {
            if let Ok(target) = fs::read_link(folder) {
                outer.mount("--symlink", target, folder);
            } else if Path::new(folder).is_dir() {
                outer.mount("--ro-bind", folder, folder);
                inner.mount("--ro-bind", folder, folder);
            }
        }
        let caches = self.caches.mounts();
        for (index, (inside, source)) in self.mounts.iter().chain(&caches).enumerate() {
            let staged = format!("/stage/{index}");
            outer.mount("--ro-bind", source, &staged);
            inner.mount("--ro-bind", &staged, inside);
        }
        let given = env
            .into_iter()
            .map(|(name, value)| (name.as_str(), value.clone()));
        for (name, value) in self.environment().into_iter().chain(given) {
            inner.add(["--setenv", name, &value]);
        }
        inner.add(["--chdir", WORKSPACE, "--"]);
        let program = argv
            .first()
            .map(|name| self.programs.get(name).map_or(name.into(), OsString::from));
        inner.0.extend(
            program
                .into_iter()
                .chain(argv.iter().skip(1).map(OsString::from)),
        );

        outer.add([
            "--chdir",
            "/",
            "--",
            "/stage/proofhouse",
            BRIDGE_COMMAND,
            &serde_json::json!(settings).to_string(),
            "/stage/bwrap",
        ]);
        let mut command = tokio::process::Command::new(&self.bwrap);
        // The sandbox gets its own process group, so that Ctrl-C reaches only the runner and is not
        // mistaken for a crash of the agent.
        command
            .args(outer.0)
            .args(inner.0)
            .env_clear()
            .process_group(0)
            .kill_on_drop(true);
        command
    }

    fn environment(&self) -> Vec<(&'static str, String)> {
        let proxy = format!("http://127.0.0.1:{PROXY_PORT}");
        let groups: [(&[&'static str], &str); 9] = [
            (&["HOME"], HOME),
            (&["USER", "LOGNAME"], "user"),
            (&["SHELL"], "/bin/bash"),
            (&["LANG"], "C.UTF-8"),
            (&["PATH"], &self.search_path),
            (
                &["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"],
                &proxy,
            ),
            (&["NO_PROXY", "no_proxy"], "127.0.0.1,localhost"),
            (
                &[
                    "SSL_CERT_FILE",
                    "CURL_CA_BUNDLE",
                    "REQUESTS_CA_BUNDLE",
                    "GIT_SSL_CAINFO",
                ],
                CERTIFICATES,
            ),
            (&["NODE_EXTRA_CA_CERTS"], CERTIFICATES),
        ];
        groups
            .iter()
            .flat_map(|(names, value)| names.iter().map(|name| (*name, (*value).to_owned())))
            .collect()
    }
}

/// Plays the runner's part while the sandbox is tried out: holds each connection open and
/// acknowledges each of the tracer's reports, without recording anything.
async fn acknowledge(listener: &tokio::net::UnixListener) -> io::Result<()> {
    loop {
        let mut lines = BufReader::new(listener.accept().await?.0).lines();
        tokio::spawn(async move {
            while let Ok(Some(_)) = lines.next_line().await
                && lines.get_mut().write_all(b"\n").await.is_ok()
            {}
        });
    }
}

#[derive(Default)]
struct Arguments(Vec<OsString>);

impl Arguments {
    fn add<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        self.0.extend(words.into_iter().map(OsString::from));
    }

    fn mount(&mut self, kind: &str, source: impl Into<OsString>, destination: &str) -> &mut Self {
        self.0
            .extend([kind.into(), source.into(), destination.into()]);
        self
    }
}
