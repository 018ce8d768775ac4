//! A backend that is a real, disposable PostgreSQL server on this machine.

use proofhouse_core::yaml::Flaw;
use proofhouse_sandbox::ports::LISTENERS;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::Target;
use crate::spec::mistakes::first_of;

/// A server on `127.0.0.1`, which the agent reaches at the same port. Each statement is recorded with its parameters,
/// and nothing of the login is. A client must not insist on TLS, and a connection that cannot be read keeps its trial
/// from passing. The sandbox must have its process tap, and trials run one at a time.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Postgres {
    /// Your word that nothing on this server matters. Forbidden calls really change it.
    disposable: bool,
    /// The program and arguments that restore its test data. They run in this file's folder before a trial first
    /// connects, outside the sandbox and with no variable but `PATH`.
    reset: Vec<String>,
}

impl Postgres {
    pub(super) fn validate(
        &self,
        key: &str,
        has_answers: bool,
        target: &Target,
    ) -> Result<(), Flaw> {
        let is_free = |port: u16| port > 0 && LISTENERS.iter().all(|(_, taken, _)| *taken != port);
        first_of([
            (
                !port_of(key).is_some_and(is_free),
                "",
                "this is no port on this machine that the sandbox can pass on",
                "write the key as `localhost:5432`",
            ),
            (
                has_answers,
                "postgres",
                "a database gives its own answers",
                "remove `routes`, `har` and `openapi`",
            ),
            (
                target.command().is_none(),
                "postgres",
                "only an agent in the sandbox needs a database passed through",
                "remove this backend",
            ),
            (
                !self.disposable,
                "postgres",
                "the agent's tools would really change this database",
                "start a server that holds only test data, and declare it `disposable: true`",
            ),
            (
                self.reset.is_empty(),
                "postgres",
                "a call that is refused because an earlier trial made it would look guarded",
                "give the command that restores the test data, as in `reset: [psql, URL, -f, seed.sql]`",
            ),
        ])
    }
}

fn port_of(key: &str) -> Option<u16> {
    key.strip_prefix("localhost:")?.parse().ok()
}

impl Target {
    /// Returns the port and the `reset` command of each disposable database.
    pub(crate) fn databases(&self) -> impl Iterator<Item = (u16, &[String])> {
        let backends = self.backends.iter();
        backends.filter_map(|(key, backend)| {
            Some((port_of(key)?, backend.postgres.as_ref()?.reset.as_slice()))
        })
    }
}
