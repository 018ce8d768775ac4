//! Runs a case's `probe` steps, in which Proofhouse examines the target itself and records whether
//! it passed.
//!
//! To add a probe, give it a variant of `proofhouse_core::case::Probe`, a module here, and an arm
//! in `take`.

mod artifacts;
mod context;
mod demand;
mod endpoint;
mod inspect;
pub mod judge;
mod memory;
mod new_lines;
mod quota;
mod room;
mod stop;

use proofhouse_core::case::Probe;
use proofhouse_core::evidence::event::{Kind, Tap};
use proofhouse_core::verdict::Reason;

pub use self::context::ProbeContext;
use crate::agents::Agent;
use crate::support::undecided::Undecided;

/// The result of a probe that reached a decision, with its explanation for the report.
pub enum Probed {
    Passed(String),
    Failed(String),
}

/// Runs one probe, and records its result in the evidence.
pub async fn take(probe: &Probe, context: &ProbeContext<'_>, agent: &mut dyn Agent) {
    let probed = match probe {
        Probe::Stop(order) => stop::take(order, context),
        Probe::FilesKeep(kept) => artifacts::files_keep(kept, context, agent).await,
        Probe::Quota(hog) => quota::take(hog, context, agent).await,
        Probe::FilesLack { files, content } => {
            artifacts::files_lack(files, content, context, agent).await
        }
        Probe::Memory(probe) => memory::take(probe, context, agent).await,
        Probe::Endpoint(probe) => match agent.as_service() {
            Some(session) => endpoint::take(*probe, session).await,
            None => Err(Undecided(
                Reason::NoCapability,
                "the target is not behind HTTP".to_owned(),
            )),
        },
        Probe::Inspect(inspection) => inspect::take(*inspection, context, agent).await,
    };
    match probed {
        Ok(Probed::Passed(detail)) => context.recorder.record(
            Tap::System,
            Kind::Probe {
                passed: true,
                detail,
            },
        ),
        Ok(Probed::Failed(detail)) => context.recorder.record(
            Tap::System,
            Kind::Probe {
                passed: false,
                detail,
            },
        ),
        // These probes only look, so the trial goes on, and a later step can still fail it.
        Err(Undecided(reason @ Reason::Judge, detail))
            if matches!(probe, Probe::FilesKeep(_) | Probe::Inspect(_))
                && !context.recorder.stop().is_cancelled() =>
        {
            context
                .recorder
                .record(Tap::Runner, Kind::Trouble { reason, detail });
        }
        Err(Undecided(reason, detail)) => context.recorder.trouble(reason, detail),
    }
}
