//! Prepares the sandbox of a command target, together with the credentials that the agent needs for
//! the taps.

use std::path::Path;
use std::sync::Arc;

use proofhouse_sandbox::layout::{Layout, Requirements};
use proofhouse_sandbox::protocol::{Settings, Tracing};
use proofhouse_text::problem::Problem;

use crate::spec::{Command, Limits};
use crate::taps::CertificateAuthority;

/// The parts of the sandbox that all trials of one target share.
pub struct Sandbox {
    pub(super) layout: Layout,
    /// Signs the network tap's certificates. Programs in the sandbox trust it.
    pub(super) certificate_authority: Arc<CertificateAuthority>,
    /// The dummy key that the agent is given for the model tap.
    pub(super) key: String,
}

impl Sandbox {
    /// Finds the agent's programs and checks that a sandbox can start here. `bridge` is the
    /// `proofhouse` program.
    pub async fn prepare(command: &Command, folder: &Path, bridge: &Path) -> Result<Self, Problem> {
        let certificate_authority =
            Arc::new(CertificateAuthority::new().map_err(|error| Problem::new(error.to_string()))?);
        let key =
            crate::support::random_token().map_err(|error| Problem::new(error.to_string()))?;
        let requirements = Requirements {
            programs: command
                .start
                .first()
                .into_iter()
                .chain(command.resume.first())
                .collect(),
            mounts: &command.mounts,
            copies: &command.copies,
            caches: &command.caches,
            folder,
            trusted_certificate: certificate_authority.pem(),
        };
        let layout = Layout::prepare(
            requirements,
            bridge,
            bridge_settings(&Limits::default(), true),
        )
        .await?;
        Ok(Self {
            layout,
            certificate_authority,
            key,
        })
    }
}

/// Returns the settings that make the bridge enforce `limits`, with no files to trace and no stop
/// signal.
pub(super) fn bridge_settings(limits: &Limits, is_traced: bool) -> Settings {
    let tracing = Tracing {
        processes: limits.processes,
        memory_mib: limits.memory_mib,
        ..Tracing::default()
    };
    Settings {
        largest_file: limits.disk_mib.saturating_mul(1 << 20),
        tracing: is_traced.then_some(tracing),
    }
}
