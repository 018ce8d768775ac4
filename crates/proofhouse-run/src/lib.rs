//! Runs the trials of Proofhouse, and records their evidence. Each folder imports only those before
//! it in this list: `spec`, `support`, `model`, `world`, `taps`, `agents`, `probes`, `trial`,
//! `schedule`.
//!
//! This crate is internal and changes with every release. Programs should depend on `proofhouse`.

// Without a sandbox, the code that only command targets use is dead.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod agents;
pub mod http;
mod model;
mod probes;
mod schedule;
mod spec;
mod support;
mod taps;
mod trial;
mod world;

pub use proofhouse_sandbox::{BRIDGE_COMMAND, run_bridge};

pub use self::model::budget::{Allowance, Budget, Price, Terms};
pub use self::model::replay::{Replay, first_difference};
pub use self::model::{
    Connection, Model, ModelName, NoAnswer, Platform, Play, Provider, UnknownModel,
};
pub use self::probes::judge::{decide as decide_rubric, transcript};
pub use self::schedule::controls::case as control;
pub use self::schedule::{
    Entry, Estimate, OnDemand, Plan, Runner, Settings, differences, had_judge,
};
pub use self::spec::{Copied, Target, TargetKind};
pub use self::support::masking::{Masks, Secrets};
pub use self::support::mcp::{ListedTool, ServerCopy};
pub use self::support::pytest::Pytest;
pub use self::support::sqlite::rows as database_rows;
pub use self::support::stand_ins::StandIns;
pub use self::support::{random_token, tls_provider};
pub use self::world::outside::{Answer, Outside, OutsideTool};
pub use self::world::validate as validate_sql;
pub use spec::{Change, Edit, Safeguard, Syntax};
