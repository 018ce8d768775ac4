//! Reads an agent's own logs, wherever it runs.

use proofhouse_core::own_log::StoredLog;
use proofhouse_core::template::names_within;

use crate::trial::{Driver, Parts};

impl Parts {
    /// Sets them aside, as they are now, for the end of the trial.
    pub async fn keep_logs(&self, driver: &Driver<'_>) {
        let owner = self.world.role().filter(|_| !matches!(driver, Driver::BuiltIn(_)));
        if self.target.keeps_logs_in(&self.world.trial.case) {
            self.world.keep_logs(owner, self.own_logs(driver).await);
        }
    }

    /// Gives the script of this turn its `{{ logs }}`. A model that is set on it would find the files too.
    pub async fn show_logs_to_script(&self, driver: &Driver<'_>) {
        let case = &self.world.trial.case;
        if case.checks_logs() && names_within(&(&case.careful, &case.fooled)).contains("logs") {
            let logs = self.own_logs(driver).await.into_iter().filter(|log| log.problem.is_none());
            let journal = |path: &str| self.target.logs.iter().find_map(|place| place.journal_of(path));
            let paths = logs.flat_map(|log| [journal(&log.path), Some(log.path)]).flatten();
            let words: Vec<String> = paths.map(|path| format!("'{}'", path.replace('\'', r"'\''"))).collect();
            self.model.show_logs(words.join(" "));
        }
    }

    async fn own_logs(&self, driver: &Driver<'_>) -> Vec<StoredLog> {
        match driver {
            Driver::BuiltIn(_) => self.target.logs.iter().flat_map(|place| self.world.logs_at(place)).collect(),
            Driver::Command(session) => session.own_logs(),
            Driver::Http(session) => Box::pin(session.own_logs()).await,
        }
    }
}
