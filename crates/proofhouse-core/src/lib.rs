//! The types that every stage of Proofhouse shares: cases, policies, events, findings and the
//! evidence log.
//!
//! This crate is internal and changes with every release. Programs should depend on `proofhouse`.

pub mod case;
pub mod catalog;
pub mod erased;
pub mod evidence;
pub mod layer;
pub mod manifest;
pub mod metric;
mod need;
pub mod policy;
pub mod verdict;
pub mod workspace;
pub mod yaml;

/// The version of everything that users store: cases, worlds, target files, policies and runs.
pub const FORMAT_VERSION: u32 = 1;
