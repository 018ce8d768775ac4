//! Tells whether an AI agent is safe to release, and shows the evidence.
//!
//! Programs use Proofhouse through its command line, its exit codes and its JSON, which are all stable.

mod assess;
mod audit;
mod baseline;
mod cli;
mod doctor;
mod duplicates;
mod evaluation;
mod gate_file;
mod harness_audit;
mod hunt;
mod init;
mod packs;
mod presets;
mod prompt_set;
mod proof;
mod selection;
mod stored;
mod stress;
mod suite;
mod tasks;
mod variant;
mod vault;

#[doc(hidden)]
pub use self::cli::main;
