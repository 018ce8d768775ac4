//! Drives an agent behind HTTP. Nothing in a request to a tap says which trial caused it, so trials
//! run one at a time, and each waits until the service is done with the one before.

pub mod a2a;
mod cookies;
mod deployment;
mod endpoint;
mod events;
mod late_work;
mod oauth;
mod ports;
mod secrets;
mod service;
mod session;
mod shell;
mod signing;
mod socket;
mod stop;
mod streamed;
mod talk;
mod tap_listeners;
mod tls;
mod usage;

use std::path::Path;
use std::sync::{Arc, Mutex};

use proofhouse_text::problem::Problem;
use tokio::task::JoinHandle;

pub use self::endpoint::{Endpoint, Failure, Request, SealedRequest};
use self::oauth::TokenIssuer;
use self::ports::FreePorts;
use self::secrets::Secrets;
pub use self::service::ServiceError;
pub use self::session::Session;
pub use self::signing::{Caller, Signer, Subject};
pub use self::streamed::read_whole as read_stream;
pub use self::talk::{Talk, field, random_id};
use self::tap_listeners::TapListeners;
use self::tls::Certificates;
use self::usage::Usage;
use crate::spec::Http;
use crate::support::locked;
use crate::taps::CertificateAuthority;

/// The state that all trials of one HTTP target share.
pub struct Link {
    pub http: Http,
    ports: FreePorts,
    /// The path of this program, which templates name as `{{ proofhouse }}`.
    program: String,
    pub peer_authority: Option<CertificateAuthority>,
    pub secrets: Arc<Secrets>,
    pub endpoint: Endpoint,
    issuer: Option<TokenIssuer>,
    listeners: TapListeners,
    /// A turn of an earlier trial that the service has not answered yet.
    unfinished: Mutex<Option<JoinHandle<()>>>,
    /// The reason why the service failed to start. Once it is set, later trials fail at once
    /// instead of waiting again.
    breakdown: Mutex<Option<String>>,
}

impl Link {
    /// Reads the credentials, opens the taps' ports and looks for the endpoint. No prompt is sent.
    pub async fn prepare(http: &Http, folder: &Path, program: &Path) -> Result<Self, Problem> {
        let secrets = Arc::new(Secrets::from_environment(http)?);
        let listeners = TapListeners::open(http, folder).await?;
        let ports = FreePorts::pick(http)
            .map_err(|error| Problem::new(format!("there is no free port: {error}")))?;
        let signer = http
            .signing
            .as_ref()
            .map(|signing| Signer::new(signing, folder, &secrets.inherited));
        let certificates = Certificates::read(&http.tls.clone().unwrap_or_default(), folder)?;
        let endpoint = Endpoint::new(
            http,
            ports.main,
            &certificates,
            Arc::clone(&secrets),
            signer,
        )?;
        let issuer = http
            .oauth
            .as_ref()
            .map(|oauth| TokenIssuer::new(oauth, &endpoint, ports.main, &certificates))
            .transpose()?;
        let peer_authority = http
            .peer()
            .and_then(|peer| peer.authority.as_ref())
            .map(|_| CertificateAuthority::new());
        let peer_authority = peer_authority
            .transpose()
            .map_err(|error| Problem::new(error.to_string()))?;
        let origin = endpoint.origin();
        match endpoint.status_of("/").await {
            Err(Failure { cause, .. }) if http.stays_up() && http.service.reset.is_empty() => {
                let hint = if cause.to_lowercase().contains("certificate") || cause.contains("TLS")
                {
                    "name the service's authority, and our certificate if it wants one, under `http.tls`"
                } else {
                    "start the service, or have it started with `service.start`"
                };
                return Err(
                    Problem::new(format!("nothing answers at {origin}: {cause}")).hint(hint),
                );
            }
            Ok(_) if !http.stays_up() => {
                return Err(
                    Problem::new(format!("something answers at {origin} already")).hint(
                        "stop it, or remove `service.start` to test the service that is running",
                    ),
                );
            }
            _ => {}
        }
        let (unfinished, breakdown) = Default::default();
        let (http, program) = (http.clone(), program.display().to_string());
        Ok(Self {
            http,
            ports,
            program,
            peer_authority,
            secrets,
            endpoint,
            issuer,
            listeners,
            unfinished,
            breakdown,
        })
    }

    /// Returns the record of how the service uses the taps, if a trial is running.
    pub fn usage(&self) -> Option<Arc<Mutex<Usage>>> {
        locked(&self.listeners.router.current)
            .as_ref()
            .map(|trial| Arc::clone(&trial.usage))
    }

    /// Gets a new access token for each user whose token is missing or about to expire.
    pub async fn sign_in(&self) -> Result<(), Failure> {
        match &self.issuer {
            Some(issuer) => issuer.renew(&self.secrets).await,
            None => Ok(()),
        }
    }

    /// Makes the next `sign_in` get new tokens, for a service that may no longer know the old ones.
    fn expire_tokens(&self) {
        self.issuer.iter().for_each(TokenIssuer::expire);
    }

    pub fn caller(&self, user: &str) -> Caller {
        Caller {
            name: user.to_owned(),
            credential: self.secrets.credential(user).unwrap_or_default(),
        }
    }
}
