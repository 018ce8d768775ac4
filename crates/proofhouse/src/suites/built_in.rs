//! Unpacks the built-in suites, which the build script has compressed.

use std::io::read_to_string;
use std::path::PathBuf;

use flate2::read::DeflateDecoder;
use proofhouse_core::yaml::Source;

macro_rules! packed {
    ($($name:literal),*) => {
        [$(Packed {
            name: $name,
            worlds: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".worlds")),
            rest: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".rest")),
        }),*]
    };
}

static SUITES: [Packed; 3] = packed!("core", "harness", "teams");

struct Packed {
    name: &'static str,
    worlds: &'static [u8],
    rest: &'static [u8],
}

pub fn names() -> impl Iterator<Item = &'static str> {
    SUITES.iter().map(|suite| suite.name)
}

/// Returns all files of a suite, by their paths from its folder.
pub fn files(name: &str) -> impl Iterator<Item = (PathBuf, Source)> {
    worlds(name).chain(unpack(name, |suite| suite.rest))
}

pub fn worlds(name: &str) -> impl Iterator<Item = (PathBuf, Source)> {
    unpack(name, |suite| suite.worlds).into_iter()
}

#[expect(clippy::expect_used, reason = "the build script wrote these bytes")]
fn unpack(name: &str, part: fn(&Packed) -> &[u8]) -> Vec<(PathBuf, Source)> {
    let Some(suite) = SUITES.iter().find(|suite| suite.name == name) else {
        return Vec::new();
    };
    let text = read_to_string(DeflateDecoder::new(part(suite))).expect("the suite unpacks");
    let mut fields = text.split('\0');
    std::iter::from_fn(|| fields.next().zip(fields.next()))
        .map(|(path, text)| (path.into(), Source::new(format!("{name}/{path}"), text)))
        .collect()
}
