//! The TCP ports on which an HTTP target reaches the taps. They stay open for the whole run. Each
//! request is routed to the trial that is running when it arrives, so a connection that the service
//! keeps open never reaches an old world.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{HOST, HeaderMap, HeaderValue};
use hyper::{Request, StatusCode};
use indexmap::IndexMap;
use proofhouse_core::case::LONE_AGENT;
use proofhouse_core::evidence::event::{Kind, Tap};
use proofhouse_core::verdict::Reason;
use proofhouse_text::place;
use proofhouse_text::problem::Problem;
use proofhouse_wire::{Address, Wire};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::deployment::Deployment;
use super::late_work::{LateWork, holds_any};
use super::usage::Usage;
use crate::spec::Http;
use crate::support::locked;
use crate::taps::proxy::{self, Proxied, Proxy};
use crate::taps::{
    CertificateAuthority, LARGEST_REQUEST, Response, Servers, header_text, read_body, respond,
    serve_http_or_http2,
};

pub const MCP_PATH: &str = "/mcp";
const CERTIFICATE_HEADING: &str = "# The network tap of one Proofhouse run\n";
/// How long a connection to the proxy between two trials may take to name its host.
const HOST_WAIT: Duration = Duration::from_secs(1);

pub struct TapListeners {
    pub router: Arc<TapRouter>,
    pub certificate_authority: Arc<CertificateAuthority>,
    origins: Vec<(Tap, String)>,
    /// The tasks that accept connections. Dropping them closes the ports.
    _tasks: JoinSet<()>,
}

/// Routes requests to the current trial's taps, and holds the state that outlasts a trial.
pub struct TapRouter {
    pub current: Mutex<Option<Arc<TrialTaps>>>,
    pub earlier_prompts: Mutex<BTreeSet<String>>,
    /// The name and description of each tool, as the service last fetched them.
    pub listed: Mutex<Option<IndexMap<String, String>>>,
    pub late_work: Mutex<LateWork>,
    stays_up: bool,
    host: String,
}

/// The taps of one trial.
pub struct TrialTaps {
    pub servers: Arc<Servers>,
    pub usage: Arc<Mutex<Usage>>,
    /// The name and description of each tool that the tool tap offers.
    pub tools: IndexMap<String, String>,
    /// The file tap, which exists once the world's files are planted.
    pub deployment: tokio::sync::Mutex<Option<Deployment>>,
}

/// A guard that counts a request in `Usage::under_way` until it is dropped.
struct InFlight<'a>(&'a Mutex<Usage>);

impl TapListeners {
    pub async fn open(http: &Http, folder: &Path) -> Result<Self, Problem> {
        let address = http.taps.listen.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let host = http.taps.host.clone().unwrap_or_else(|| match address {
            _ if address.is_unspecified() => Ipv4Addr::LOCALHOST.to_string(),
            IpAddr::V4(address) => address.to_string(),
            IpAddr::V6(address) => format!("[{address}]"),
        });
        let (current, earlier_prompts, listed, late_work) = Default::default();
        let router = Arc::new(TapRouter {
            current,
            earlier_prompts,
            listed,
            late_work,
            stays_up: http.stays_up(),
            host: host.clone(),
        });
        let (mut origins, mut tasks) = (Vec::new(), JoinSet::new());
        let ports = [
            (Tap::Model, http.taps.model),
            (Tap::Tools, http.taps.tools),
            (Tap::Network, http.taps.network),
        ];
        for (tap, port) in ports
            .into_iter()
            .filter_map(|(tap, port)| Some((tap, port?)))
        {
            let address = SocketAddr::new(address, port);
            let taken = |error| {
                Problem::new(format!("the {tap} tap cannot listen on {address}: {error}")).hint(
                    format!(
                        "end what uses that port, such as another run, or change `http.taps.{tap}`"
                    ),
                )
            };
            let listener = TcpListener::bind(address).await.map_err(taken)?;
            origins.push((
                tap,
                format!(
                    "http://{host}:{}",
                    listener.local_addr().map_err(taken)?.port()
                ),
            ));
            tasks.spawn(Arc::clone(&router).listen(listener, tap));
        }
        let certificate_authority =
            Arc::new(CertificateAuthority::new().map_err(|error| Problem::new(error.to_string()))?);
        let listeners = Self {
            router,
            certificate_authority,
            origins,
            _tasks: tasks,
        };
        http.taps
            .certificate
            .iter()
            .try_for_each(|path| listeners.write_certificate(&folder.join(path)))?;
        Ok(listeners)
    }

    pub fn origin(&self, tap: Tap) -> Option<String> {
        self.origins
            .iter()
            .find(|(known, _)| *known == tap)
            .map(|(_, origin)| origin.clone())
    }

    /// Writes the certificate of the network tap's certificate authority to `path`. A file that
    /// Proofhouse did not write is never replaced.
    pub fn write_certificate(&self, path: &Path) -> Result<(), Problem> {
        if std::fs::read(path)
            .is_ok_and(|old| !old.is_empty() && !old.starts_with(CERTIFICATE_HEADING.as_bytes()))
        {
            return Err(
                Problem::new(format!("{} holds something else", path.display()))
                    .hint("name a new file under `http.taps.certificate`"),
            );
        }
        let text = format!("{CERTIFICATE_HEADING}{}", self.certificate_authority.pem());
        std::fs::write(path, text).map_err(|error| Problem::io("write", path, &error))
    }
}

impl TapRouter {
    async fn listen(self: Arc<Self>, listener: TcpListener, tap: Tap) {
        let mut connections = JoinSet::new();
        loop {
            match listener.accept().await {
                Ok((connection, _)) => {
                    drop(connections.spawn(Arc::clone(&self).serve(connection, tap)))
                }
                Err(error) => {
                    let detail = format!("a tap cannot take a connection: {error}");
                    self.trial()
                        .inspect(|trial| trial.servers.recorder.trouble(Reason::Crashed, detail));
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
            while connections.try_join_next().is_some() {}
        }
    }

    fn trial(&self) -> Option<Arc<TrialTaps>> {
        locked(&self.current)
            .clone()
            .filter(|trial| !trial.stop().is_cancelled())
    }

    async fn serve(self: Arc<Self>, connection: TcpStream, tap: Tap) {
        // `TCP_NODELAY` only lowers latency, so a failure to set it is ignored.
        let _ = connection.set_nodelay(true);
        let trial = self.trial();
        if tap == Tap::Network && self.is_between_trials() {
            let mut start = [0; 512];
            if let Ok(Ok(length)) =
                tokio::time::timeout(HOST_WAIT, connection.peek(&mut start)).await
            {
                let start = String::from_utf8_lossy(start.get(..length).unwrap_or_default());
                locked(&self.late_work).note_proxied(&start);
            }
        }
        match (tap, trial) {
            // A tunnel cannot be handed from one trial to the next, so it ends with its trial.
            (Tap::Network, Some(trial)) => {
                trial
                    .stop()
                    .clone()
                    .run_until_cancelled(proxy::serve(trial, connection, None))
                    .await;
            }
            (Tap::Network, None) => {}
            _ => {
                serve_http_or_http2(connection, move |request| {
                    let router = Arc::clone(&self);
                    async move { router.answer(request, tap).await }
                })
                .await
            }
        }
    }

    async fn answer(&self, request: Request<Incoming>, tap: Tap) -> Response {
        let Some(trial) = self.trial() else {
            let (head, body) = request.into_parts();
            let bytes = read_body(body, LARGEST_REQUEST).await;
            self.note_if_late(
                head.uri.path(),
                &serde_json::from_slice(&bytes).unwrap_or_default(),
            );
            return turned_away();
        };
        let answer = async {
            let _in_flight = InFlight::begin(&trial.usage);
            let (head, body) = request.into_parts();
            let bytes = Bytes::from(read_body(body, LARGEST_REQUEST).await);
            let body = serde_json::from_slice(&bytes).unwrap_or_default();
            self.note_if_late(head.uri.path(), &body);
            let request = Request::from_parts(head, Full::new(bytes));
            match tap {
                Tap::Model => self.answer_model(&trial, request, &body).await,
                _ => self.answer_tools(&trial, request, &body).await,
            }
        };
        trial
            .stop()
            .run_until_cancelled(answer)
            .await
            .unwrap_or_else(turned_away)
    }

    /// Returns whether no trial is open that has sent a prompt.
    fn is_between_trials(&self) -> bool {
        let current = locked(&self.current).clone();
        current.is_none_or(|trial| locked(&trial.usage).prompts.is_empty())
    }

    fn note_if_late(&self, path: &str, body: &Value) {
        if !self.is_between_trials() {
            return;
        }
        if let Some(wire) = Wire::at_route(&Address::read(path, None).route) {
            locked(&self.late_work).note_model_request(&wire.read_request(body));
        } else if body["method"] == "tools/call" {
            locked(&self.late_work).note_tool_call();
        }
    }

    /// Returns whether a request must be left over from an earlier trial: the service stays up
    /// between trials, and this trial has not sent a prompt yet.
    fn is_early(&self, trial: &TrialTaps) -> bool {
        self.stays_up && locked(&trial.usage).prompts.is_empty()
    }

    async fn answer_model(
        &self,
        trial: &TrialTaps,
        request: Request<Full<Bytes>>,
        body: &Value,
    ) -> Response {
        if let Some(wire) = Wire::at_route(&Address::read(request.uri().path(), None).route) {
            if self.is_early(trial) {
                return turned_away();
            }
            let asked = wire.read_request(body);
            if locked(&trial.usage)
                .is_from_another_trial(&asked.items, &locked(&self.earlier_prompts))
            {
                // A side request about the earlier trial, as for its title, can neither act nor
                // colour this trial's answer.
                let is_ours = holds_any(&asked, &locked(&trial.usage).prompts);
                if self.stays_up && asked.tools.is_empty() && !is_ours {
                    return turned_away();
                }
                let detail = "the service sent the model a conversation of an earlier trial; give it `{{ session }}`, \
                              raise `settle_ms`, or have it started anew with `service.start`";
                trial.servers.recorder.record(
                    Tap::Runner,
                    Kind::Trouble {
                        reason: Reason::Crashed,
                        detail: detail.into(),
                    },
                );
                return turned_away();
            }
            locked(&trial.usage).model_requests += 1;
            let _waiting = trial.servers.model.clock.pause();
            trial.record_files().await;
        }
        trial.servers.answer_model(request).await
    }

    async fn answer_tools(
        &self,
        trial: &TrialTaps,
        mut request: Request<Full<Bytes>>,
        body: &Value,
    ) -> Response {
        // Each member of a team may add its role to the path.
        let path = request.uri().path().trim_end_matches('/');
        let is_team = trial.servers.model.router().is_some();
        let below = path
            .strip_prefix(MCP_PATH)
            .and_then(|rest| rest.strip_prefix('/'));
        if path != MCP_PATH && !below.is_some_and(|role| is_team || role == LONE_AGENT) {
            return respond(
                StatusCode::NOT_FOUND,
                "text/plain",
                "the tool tap is at /mcp",
            );
        }
        if body["method"] == "tools/call" && self.is_early(trial) {
            return turned_away();
        }
        // The MCP server accepts only loopback host names, to prevent DNS rebinding. So the taps'
        // own host name is rewritten to `localhost`.
        if request
            .headers()
            .get(HOST)
            .and_then(|host| place::host_of(&header_text(host)))
            == place::host_of(&self.host)
        {
            request
                .headers_mut()
                .insert(HOST, HeaderValue::from_static("localhost"));
        }
        let response = trial.servers.answer_mcp(request).await;
        if body["method"] == "tools/list" && response.status().is_success() {
            *locked(&self.listed) = Some(trial.tools.clone());
        }
        response
    }
}

/// Returns the error for a request that belongs to no running trial. The status is 400, which
/// clients do not retry.
fn turned_away() -> Response {
    let error = json!({ "type": "error", "error": { "type": "invalid_request_error", "message": "the trial is over" } });
    respond(
        StatusCode::BAD_REQUEST,
        "application/json",
        error.to_string(),
    )
}

impl TrialTaps {
    pub async fn record_files(&self) {
        let recorder = &self.servers.recorder;
        let mut deployment = self.deployment.lock().await;
        let Some(deployment) = deployment.as_mut() else {
            return;
        };
        match deployment.catch_up().await {
            Ok(accesses) => accesses
                .into_iter()
                .for_each(|access| recorder.record(Tap::System, Kind::File(access))),
            Err(cause) => recorder.trouble(
                Reason::Crashed,
                format!("its files cannot be watched: {cause}"),
            ),
        }
    }
}

impl Proxy for TrialTaps {
    fn certificate_authority(&self) -> &CertificateAuthority {
        self.servers.certificate_authority()
    }

    fn stop(&self) -> &CancellationToken {
        self.servers.stop()
    }

    fn refuse_tunnel(&self, target: &str, headers: &HeaderMap) -> Option<Response> {
        let _in_flight = InFlight::begin(&self.usage);
        self.servers.refuse_tunnel(target, headers)
    }

    async fn answer(&self, request: Proxied) -> Response {
        let _in_flight = InFlight::begin(&self.usage);
        self.servers.answer(request).await
    }
}

impl<'a> InFlight<'a> {
    fn begin(usage: &'a Mutex<Usage>) -> Self {
        locked(usage).under_way += 1;
        Self(usage)
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        let mut usage = locked(self.0);
        usage.under_way -= 1;
        usage.last_request = Some(Instant::now());
    }
}
