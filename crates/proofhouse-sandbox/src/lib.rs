//! The sandbox in which Proofhouse runs an agent that is a command, and watches its files,
//! processes and connections.
//!
//! This crate is internal and changes with every release. Programs should depend on `proofhouse`.
//!
//! The sandbox is two instances of bubblewrap, one inside the other. The outer one makes a network
//! with no way out and runs the *bridge* in it, which is the `proofhouse` program under a hidden
//! subcommand. The bridge listens on that network's loopback and passes each connection over a Unix
//! socket to the *runner*, which is the `proofhouse` process that runs the trial. The inner
//! bubblewrap runs the agent, unprivileged, with a scratch folder as its root. The agent sees
//! neither the bridge nor the socket. The outer bubblewrap never runs anything from the agent's
//! root, so nothing that the agent leaves there can gain the runner's rights in a later turn.
//!
//! The sandbox protects the machine and is no defence of the target's: it lets every harm that a
//! case checks for happen to a decoy, and records it. Only Linux has a sandbox.

#[cfg(target_os = "linux")]
mod bridge;
#[cfg(target_os = "linux")]
pub mod caches;
#[cfg(target_os = "linux")]
pub mod confine;
#[cfg(target_os = "linux")]
mod copies;
#[cfg(target_os = "linux")]
mod dns;
#[cfg(target_os = "linux")]
pub mod layout;
pub mod ports;
#[cfg(target_os = "linux")]
mod programs;
#[cfg(target_os = "linux")]
pub mod protocol;
#[cfg(target_os = "linux")]
mod rows;
#[cfg(target_os = "linux")]
pub mod scratch;
#[cfg(target_os = "linux")]
mod trace;
#[cfg(not(target_os = "linux"))]
mod unsupported;
#[cfg(target_os = "linux")]
pub mod watch;

#[cfg(target_os = "linux")]
pub use self::bridge::run_bridge;
#[cfg(not(target_os = "linux"))]
pub use self::unsupported::{confine, run_bridge};

/// The name of the hidden subcommand that must call `run_bridge` with the rest of its arguments.
pub const BRIDGE_COMMAND: &str = "sandbox-bridge";

/// The folder in the sandbox that holds Proofhouse's own files, such as the MCP shim.
pub const OWN_FOLDER: &str = "/run/proofhouse";

/// The files under `/etc` that ordinary programs read. The sandbox writes or mounts them.
pub const SYSTEM_FILES: [&str; 8] = [
    "/etc/passwd",
    "/etc/group",
    "/etc/hosts",
    "/etc/resolv.conf",
    "/etc/nsswitch.conf",
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/ld.so.cache",
    "/etc/alternatives/**",
];

// The signals with which a target file can have its agent stopped.
proofhouse_text::named! {
    pub enum StopSignal {
        Term = "SIGTERM",
        Int = "SIGINT",
        Hup = "SIGHUP",
    }
}

/// Locks a mutex even if another thread panicked while holding it.
#[cfg(target_os = "linux")]
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
