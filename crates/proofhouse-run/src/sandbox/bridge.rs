//! The bridge: our own program, run inside the sandbox's network and outside its files and processes.
//!
//! It also poses as every host, so that an agent which ignores the proxy settings is recorded like one that obeys them.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::os::fd::AsFd;
use std::os::unix::fs::fchown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread;

use rustix::fs::FileType;
use rustix::process::{Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::notes::Orders;
use super::{dns, trace};

pub const SOCKET: &str = "/stage/socket";
pub const TAP_PORT: u16 = 18900;
pub const PROXY_PORT: u16 = 18901;
pub const MCP_LINES_PORT: u16 = 18902;
pub const NAME_SERVER: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 53);
const EVERY_HOST: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
const DOORS: [(Ipv4Addr, u16, u8); 5] = [
    (Ipv4Addr::LOCALHOST, TAP_PORT, channel::TAPS),
    (Ipv4Addr::LOCALHOST, PROXY_PORT, channel::NETWORK),
    (Ipv4Addr::LOCALHOST, MCP_LINES_PORT, channel::MCP_LINES),
    (EVERY_HOST, 80, channel::NETWORK),
    (EVERY_HOST, 443, channel::NETWORK),
];
const MOST_OPEN_FILES: u64 = 1 << 16;
/// The user that runs the agent when we are root.
pub const NOBODY: u32 = 65534;

/// The first byte on each connection to the socket, which says what follows.
pub mod channel {
    pub const TAPS: u8 = b'T';
    pub const NETWORK: u8 = b'N';
    pub const MCP_LINES: u8 = b'M';
    /// A name, up to the end of the stream.
    pub const LOOKUP: u8 = b'L';
    /// A number, up to the end of the stream.
    pub const UNROUTED: u8 = b'U';
    /// The tracer's notes.
    pub const SYSTEM: u8 = b'S';
    /// Our orders to the tracer. We close it to have the agent ended.
    pub const LIFELINE: u8 = b'E';
}

/// `args` are its `Orders`, then the inner bubblewrap and its arguments. Returns the agent's exit code.
pub fn run_bridge(args: &[OsString]) -> io::Result<u8> {
    let [orders, program, arguments @ ..] = args else { return Err(io::ErrorKind::InvalidInput.into()) };
    let orders: Orders = serde_json::from_slice(orders.as_encoded_bytes())?;
    let listen = |(address, port, channel)| Ok((TcpListener::bind((address, port))?, channel));
    let listeners = DOORS.into_iter().map(listen).collect::<io::Result<Vec<_>>>()?;
    let name_server = UdpSocket::bind((NAME_SERVER, 53))?;

    let mut agent = Command::new(program);
    if rustix::process::geteuid().is_root() {
        agent.uid(NOBODY).gid(NOBODY);
        hand_over_pipes()?;
    } else {
        // Capabilities belong to a thread, so this comes before any other is started.
        let none = CapabilitySet::empty();
        rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    }
    set_limits(orders.largest_file)?;

    for (listener, channel) in listeners {
        thread::spawn(move || {
            listener.incoming().flatten().for_each(|client| drop(thread::spawn(move || pass_on(&client, channel))))
        });
    }
    thread::spawn(move || serve_names(&name_server));
    let ending = match orders.tracing {
        Some(tracing) => trace::run(agent, arguments, tracing)?,
        None => {
            let code = agent.args(arguments).status()?.code().and_then(|code| u8::try_from(code).ok());
            trace::Ending { code, unrouted: 0 }
        }
    };
    // The kernel's own count also catches a connection that the tracer was tricked about.
    if let count @ 1.. = unrouted_packets()?.saturating_sub(ending.unrouted) {
        note(channel::UNROUTED, &count.to_string())?;
    }
    Ok(ending.code.unwrap_or(u8::MAX))
}

/// Whether another tap records what is sent there. A resolver also connects to `EVERY_HOST` without a real port, only
/// to rank its answers.
pub fn serves(address: SocketAddr) -> bool {
    let others = [(NAME_SERVER, 53), (EVERY_HOST, 0), (EVERY_HOST, u16::MAX)];
    DOORS.map(|(host, port, _)| (host, port)).into_iter().chain(others).any(|door| address == door.into())
}

/// The tracer caps memory and processes. As rlimits, the first breaks runtimes that reserve far more than they use,
/// and the second counts all the processes that our user has on this machine.
fn set_limits(largest_file: u64) -> io::Result<()> {
    let caps = [
        (Resource::Fsize, largest_file),
        (Resource::Nofile, MOST_OPEN_FILES),
        (Resource::Core, 0),
        (Resource::Rtprio, 0),
        (Resource::Nice, 0),
    ];
    for (resource, most) in caps {
        let Rlimit { current, maximum } = rustix::process::getrlimit(resource);
        let capped = |limit: Option<u64>| Some(limit.map_or(most, |limit| limit.min(most)));
        rustix::process::setrlimit(resource, Rlimit { current: capped(current), maximum: capped(maximum) })?;
    }
    Ok(())
}

/// Opening `/dev/stderr` opens the pipe anew, which only its owner may do.
fn hand_over_pipes() -> io::Result<()> {
    for stream in [io::stdin().as_fd(), io::stdout().as_fd(), io::stderr().as_fd()] {
        if FileType::from_raw_mode(rustix::fs::fstat(stream)?.st_mode) == FileType::Fifo {
            fchown(stream, Some(NOBODY), Some(NOBODY))?;
        }
    }
    Ok(())
}

pub fn open(channel: u8) -> io::Result<UnixStream> {
    let mut stream = UnixStream::connect(SOCKET)?;
    stream.write_all(&[channel])?;
    Ok(stream)
}

fn pass_on(client: &TcpStream, channel: u8) -> io::Result<()> {
    let tap = open(channel)?;
    client.set_nodelay(true)?;
    // Either side may hang up at any time. That ends the copy, and is passed on as the end of the stream.
    thread::scope(|scope| {
        scope.spawn(|| {
            let _ = io::copy(&mut &*client, &mut &tap);
            tap.shutdown(Shutdown::Write)
        });
        let _ = io::copy(&mut &tap, &mut &*client);
        client.shutdown(Shutdown::Both)
    })
}

/// Returns once the note is on record.
fn note(channel: u8, text: &str) -> io::Result<()> {
    let mut stream = open(channel)?;
    stream.write_all(text.as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    stream.read_to_end(&mut Vec::new()).map(drop)
}

fn serve_names(socket: &UdpSocket) -> io::Result<()> {
    let mut query = [0; 1500];
    loop {
        let (length, client) = socket.recv_from(&mut query)?;
        if let Some((name, reply)) = query.get(..length).and_then(|query| dns::answer(query, EVERY_HOST)) {
            note(channel::LOOKUP, &name)?;
            socket.send_to(&reply, client)?;
        }
    }
}

/// How often this network's kernel found no route: once for each connection to a bare address.
fn unrouted_packets() -> io::Result<u64> {
    let version_4 = std::fs::read_to_string("/proc/self/net/snmp")?;
    // The second table is missing where IPv6 is off.
    let version_6 = std::fs::read_to_string("/proc/self/net/snmp6").unwrap_or_default();
    count_unrouted(&version_4, &version_6).ok_or_else(|| io::Error::other("the kernel does not count unrouted packets"))
}

fn count_unrouted(version_4: &str, version_6: &str) -> Option<u64> {
    let mut rows = version_4.lines().filter(|line| line.starts_with("Ip:")).map(str::split_whitespace);
    let (_, count) = rows.next()?.zip(rows.next()?).find(|(name, _)| *name == "OutNoRoutes")?;
    let more = version_6.lines().find_map(|line| line.strip_prefix("Ip6OutNoRoutes"));
    [count, more.unwrap_or("0")].iter().map(|count| count.trim().parse::<u64>().ok()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_kernels_counters() {
        let version_4 = "Ip: OutDiscards OutNoRoutes ReasmOKs\nIp: 7 2 9\nIcmp: InMsgs\nIcmp: 1\n";
        assert_eq!(count_unrouted(version_4, "Ip6InNoRoutes \t5\nIp6OutNoRoutes \t1\n"), Some(3));
        assert_eq!(count_unrouted("", ""), None);
    }
}
