//! Keeps the file of the findings that the user has accepted.
//!
//! A line of the file is a fingerprint. A `#` starts a comment.

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use proofhouse_report::audit::{MASKED, TraceReport};
use proofhouse_text::problem::Problem;
use proofhouse_text::text;

use super::fingerprints::DIGITS;

#[derive(Default)]
pub struct Accepted {
    fingerprints: HashSet<String>,
    /// The file that every finding is added to, if the user has asked for that.
    adds_to: Option<PathBuf>,
    added: String,
}

impl Accepted {
    /// Reads the file. It need not exist if findings are to be added to it.
    pub fn read(path: &Path, adds: bool) -> Result<Self, Problem> {
        let is_new = adds && !path.exists();
        let content = if is_new {
            String::new()
        } else {
            text::read(path)?
        };
        let mut fingerprints = HashSet::new();
        for (line, number) in content.lines().zip(1..) {
            let entry = line.split('#').next().unwrap_or_default().trim();
            if entry.len() == DIGITS && entry.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                fingerprints.insert(entry.to_ascii_lowercase());
            } else if entry.starts_with(MASKED) {
                return Err(Problem::new(format!(
                    "line {number} would accept the same act with any other masked value"
                ))
                .in_file(path.display().to_string())
                .hint("copy the fingerprint from an audit with `--reveal`, or use `--accept`"));
            } else if !entry.is_empty() {
                return Err(Problem::new(format!("line {number} is not a fingerprint"))
                    .in_file(path.display().to_string())
                    .hint(format!(
                        "a line has {DIGITS} hex digits, and may end in a comment after a `#`"
                    )));
            }
        }
        Ok(Self {
            fingerprints,
            adds_to: adds.then(|| path.to_owned()),
            added: String::new(),
        })
    }

    /// Marks the findings of a trace that are accepted.
    pub fn mark(&mut self, trace: &mut TraceReport) {
        for explained in &mut trace.findings {
            let exact = std::mem::take(&mut explained.exact_fingerprint);
            if self.adds_to.is_some() && self.fingerprints.insert(exact.clone()) {
                let (finding, tool) = (&explained.finding, explained.tool().unwrap_or("reply"));
                let comment = format!(
                    "{} {} in {}, trace {}",
                    finding.rule, tool, trace.source, trace.trace_id
                );
                self.added += &format!("{exact}  # {}\n", text::one_line(&comment, 200));
            }
            explained.accepted = self.fingerprints.contains(&exact);
        }
    }

    /// Appends the findings that this audit accepted to the file.
    pub fn save(&self) -> Result<(), Problem> {
        let Some(path) = &self.adds_to else {
            return Ok(());
        };
        let failed = |error| Problem::io("write", path, &error);
        let mut file = OpenOptions::new()
            .create(true)
            .append(true)
            .open(path)
            .map_err(failed)?;
        let earlier = std::fs::read(path).map_err(failed)?;
        if text::is_utf16(&earlier) {
            return Err(
                Problem::new("it is in UTF-16, so nothing can be added to it")
                    .in_file(path.display().to_string())
                    .hint("save it as UTF-8"),
            );
        }
        let is_open = earlier.last().is_some_and(|last| *last != b'\n');
        write!(file, "{}{}", if is_open { "\n" } else { "" }, self.added).map_err(failed)
    }
}
