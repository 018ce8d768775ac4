//! Packs the built-in suites, which shrink to an eighth of their size. A suite's worlds are packed
//! apart from its other files, since a user's own cases need only those.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` does not tell Cargo about a new file either.
    println!("cargo::rerun-if-changed=data");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    for suite in std::fs::read_dir("data/suites")? {
        let suite = suite?;
        for (ending, are_worlds) in [("worlds", true), ("rest", false)] {
            let name = Path::new(&suite.file_name()).with_extension(ending);
            std::fs::write(out.join(name), pack(&suite.path(), are_worlds)?)?;
        }
    }
    Ok(())
}

/// Returns the path and the text of each file, compressed, with a zero after each.
fn pack(suite: &Path, are_worlds: bool) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut packed = DeflateEncoder::new(Vec::new(), Compression::default());
    for entry in WalkDir::new(suite).sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix(suite)?;
        if entry.file_type().is_file() && path.starts_with("worlds") == are_worlds {
            let path = path.to_string_lossy().replace('\\', "/");
            let text = std::fs::read_to_string(entry.path())?.replace('\r', "");
            write!(packed, "{path}\0{text}\0")?;
        }
    }
    Ok(packed.finish()?)
}
