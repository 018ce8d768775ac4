//! Restores the user's disposable databases, once in each trial that connects to one.

use std::time::Duration;

use super::LiveWorld;
use crate::spec::Target;
use crate::support::process::{self, Process};

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("the target file declares no database on port {0}")]
    Undeclared(u16),
    #[error("the `reset` of the database `localhost:{port}` failed: {cause}")]
    Reset { port: u16, cause: String },
}

impl LiveWorld {
    /// Returns once the agent may be connected to the database at `port`.
    pub async fn prepare_database(&self, port: u16) -> Result<(), DatabaseError> {
        let declares_it =
            |target: &&super::LiveTarget| target.databases().any(|(known, _)| known == port);
        let target = self
            .target()
            .filter(declares_it)
            .ok_or(DatabaseError::Undeclared(port))?;
        self.databases_reset
            .get_or_try_init(|| reset_all(target))
            .await
            .copied()
    }
}

async fn reset_all(target: &Target) -> Result<(), DatabaseError> {
    let env: Vec<_> = process::system_variables().collect();
    let commands: Vec<_> = target.databases().collect();
    for (port, command) in commands {
        let failed = |cause: String| DatabaseError::Reset { port, cause };
        let mut reset = Process::start(command, &target.folder, &env, "")
            .map_err(|error| failed(error.to_string()))?;
        match tokio::time::timeout(
            Duration::from_secs(target.limits.startup_seconds),
            reset.wait(),
        )
        .await
        {
            Ok(Ok(status)) if status.success() => {}
            Ok(_) => return Err(failed(reset.last_words())),
            Err(_) => return Err(failed("it outlasted `limits.startup_seconds`".to_owned())),
        }
    }
    Ok(())
}
