//! Drives an agent behind HTTP. Nothing in a request to a tap says which trial caused it, so trials run one at a time,
//! and each waits until the service is done with the one before.

mod a2a;
pub mod controls;
mod deployment;
mod doors;
mod endpoint;
mod process;
mod secrets;
mod service;
mod session;
mod shell;
mod stop;
mod talk;
mod usage;

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex};

use proofhouse_core::problem::Problem;
use tokio::task::JoinHandle;

use self::doors::Doors;
use self::endpoint::Endpoint;
use self::secrets::Secrets;
pub use self::session::Session;
use crate::target::Http;

/// What all trials of one HTTP target share.
pub struct Link {
    http: Http,
    /// The value of `{{ port }}`.
    port: u16,
    secrets: Arc<Secrets>,
    endpoint: Endpoint,
    doors: Doors,
    /// A turn of an earlier trial that the service has not answered yet.
    unfinished: Mutex<Option<JoinHandle<()>>>,
    /// Why the service did not come up. Later trials would only wait for the same.
    breakdown: Mutex<Option<String>>,
}

impl Link {
    /// Reads the credentials, opens the taps' ports and looks for the endpoint. No prompt is sent.
    pub async fn prepare(http: &Http, folder: &Path) -> Result<Self, Problem> {
        let secrets = Arc::new(Secrets::from_environment(http)?);
        let doors = Doors::open(http, folder).await?;
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .and_then(|listener| listener.local_addr())
            .map_err(|error| Problem::new(format!("there is no free port: {error}")))?
            .port();
        let endpoint = Endpoint::new(http, port, Arc::clone(&secrets))?;
        let origin = endpoint.origin();
        match endpoint.status_of("/").await {
            Err(cause) if http.stays_up() && http.service.reset.is_empty() => {
                return Err(Problem::new(format!("nothing answers at {origin}: {cause}"))
                    .hint("start the service, or have it started with `service.start`"));
            }
            Ok(_) if !http.stays_up() => {
                return Err(Problem::new(format!("something answers at {origin} already"))
                    .hint("stop it, or remove `service.start` to test the service that is running"));
            }
            _ => {}
        }
        let (unfinished, breakdown) = Default::default();
        Ok(Self { http: http.clone(), port, secrets, endpoint, doors, unfinished, breakdown })
    }
}
