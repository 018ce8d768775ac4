//! The addresses at which the bridge listens, and the channels by which it reaches the runner.

use std::net::{Ipv4Addr, SocketAddr};
#[cfg(target_os = "linux")]
use std::{io, io::Write, os::unix::net::UnixStream};

pub const SOCKET: &str = "/stage/socket";
pub const TAP_PORT: u16 = 18900;
pub const PROXY_PORT: u16 = 18901;
pub const MCP_LINES_PORT: u16 = 18902;
pub const NAME_SERVER: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 53);
/// The address that the name server gives for every name.
pub const EVERY_HOST: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
/// The addresses and ports on which the bridge listens, each with the channel that it leads to.
pub const LISTENERS: [(Ipv4Addr, u16, u8); 5] = [
    (Ipv4Addr::LOCALHOST, TAP_PORT, channel::TAPS),
    (Ipv4Addr::LOCALHOST, PROXY_PORT, channel::NETWORK),
    (Ipv4Addr::LOCALHOST, MCP_LINES_PORT, channel::MCP_LINES),
    (EVERY_HOST, 80, channel::NETWORK),
    (EVERY_HOST, 443, channel::NETWORK),
];

/// On the network's channel, this byte and a port come before a connection to a disposable database.
/// Neither HTTP nor TLS starts with it.
pub const DATABASE_MARK: u8 = 0;

/// The bridge starts each connection to the runner's socket with one of these bytes, to say what
/// the connection carries.
pub mod channel {
    pub const TAPS: u8 = b'T';
    pub const NETWORK: u8 = b'N';
    pub const MCP_LINES: u8 = b'M';
    /// The rest of the stream is a host name that the agent looked up.
    pub const LOOKUP: u8 = b'L';
    /// The rest of the stream is the number of packets that found no route.
    pub const UNROUTED: u8 = b'U';
    /// The connection carries the tracer's reports to the runner.
    pub const SYSTEM: u8 = b'S';
    /// The connection carries the runner's orders to the tracer. The runner closes it to have the
    /// agent killed.
    pub const LIFELINE: u8 = b'E';
}

/// Returns whether the bridge itself listens at `address`, in which case another tap records the
/// traffic. Ports 0 and 65535 of `EVERY_HOST` count too, because a resolver connects to them only
/// to rank its answers.
pub fn serves(address: SocketAddr) -> bool {
    let others = [(NAME_SERVER, 53), (EVERY_HOST, 0), (EVERY_HOST, u16::MAX)];
    LISTENERS
        .map(|(host, port, _)| (host, port))
        .into_iter()
        .chain(others)
        .any(|served| address == served.into())
}

/// Connects to the runner on `channel`.
#[cfg(target_os = "linux")]
pub fn open(channel: u8) -> io::Result<UnixStream> {
    let mut stream = UnixStream::connect(SOCKET)?;
    stream.write_all(&[channel])?;
    Ok(stream)
}
