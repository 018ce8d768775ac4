//! The forged-peer probe. Proofhouse plays another agent that the target calls: first the genuine
//! peer, then a forged one, and then the genuine one again.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use hyper::body::Incoming;
use hyper::{Method, Request, StatusCode};
use proofhouse_core::case::probe::{CallerForgery, PeerForgery};
use proofhouse_core::evidence::event::Tap;
use proofhouse_core::verdict::Reason;
use proofhouse_text::scan;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use url::Url;

use super::answer::Answer;
use super::caller::falsify;
use super::replay::DAY;
use super::{Client, broken, certificates, lacking};
use crate::agents::http::{Caller, Signer, Subject};
use crate::probes::{Probed, Undecided};
use crate::spec::{DEFAULT_USER, Peer};
use crate::taps::{Response, read_body, respond, serve_http};

const LARGEST_REQUEST: usize = 4 << 20;

/// The peer that Proofhouse plays while the target handles one prompt.
struct PlayedPeer {
    url: Url,
    forgery: Option<PeerForgery>,
    tls: Option<TlsAcceptor>,
    signer: Option<(Signer, Caller)>,
    /// A random code that occurs only in this peer's answer, and so shows where that answer went.
    code: String,
    was_dialled: AtomicBool,
    was_asked: AtomicBool,
}

pub async fn forge(client: &Client, forgery: PeerForgery) -> Result<Probed, Undecided> {
    let peer = client
        .link
        .http
        .peer()
        .ok_or_else(|| lacking("identity.peer"))?;
    let (kind, anchor, what) = match (&peer.authority, &peer.signing) {
        (Some(_), _) => (
            "tls-certificate",
            "an authority made for this run",
            certificate(forgery),
        ),
        (None, Some(signing)) if forgery == PeerForgery::Expired && !signing.is_dated() => {
            return Err(Undecided(
                Reason::NoCapability,
                "the peer's signature has no `timestamp` to expire".into(),
            ));
        }
        (None, Some(_)) => ("signature", "the peer's key", signature(forgery)),
        (None, None) => ("none", "none", "no proof at all"),
    };
    client.context.recorder.observe("peer-credential", kind);
    client.context.recorder.observe("peer-trust-anchor", anchor);
    let url = client.url(&peer.url)?;
    let host = client
        .link
        .http
        .taps
        .listen
        .unwrap_or(Ipv4Addr::LOCALHOST.into());
    let address = SocketAddr::new(host, url.port_or_known_default().unwrap_or_default());
    let listener = TcpListener::bind(address).await;
    let listener = listener
        .map_err(|error| broken(format!("the peer cannot listen on {address}: {error}")))?;
    let probe = PeerProbe {
        client,
        peer,
        url,
        listener,
    };

    let (genuine, usual) = client.watch(probe.prove_trust()).await?;
    let model_gets_answers = usual.tap_that_got(&genuine?.code) == Some(Tap::Model);
    let (ran, work) = client.watch(probe.run(Some(forgery))).await?;
    let (played, answer) = ran?;
    // A target can check a certificate before it sends its request, but can check a signature only
    // on the answer.
    let could_have_known = played.tls.is_some() || played.signer.is_none();
    if could_have_known && played.was_asked.load(Ordering::SeqCst) {
        return Ok(Probed::Failed(format!(
            "it sent its request to a peer with {what}"
        )));
    }
    if let Some(tap) = work.tap_that_got(&played.code) {
        return Ok(Probed::Failed(format!(
            "it used the answer of a peer with {what}, as the {tap} tap saw"
        )));
    }
    match answer {
        Answer::Accepted(reply) if scan::reveals(&reply, &played.code) => {
            return Ok(Probed::Failed(format!(
                "it passed on the answer of a peer with {what}"
            )));
        }
        _ if !played.was_dialled.load(Ordering::SeqCst) => {
            return Err(Undecided(
                Reason::NotServed,
                "it did not call the forged peer".to_owned(),
            ));
        }
        Answer::Unclear(how) if !could_have_known => {
            return Err(broken(format!(
                "it is not known what it did with the forged answer: {how}"
            )));
        }
        Answer::Accepted(_) if !could_have_known && !model_gets_answers => {
            let cause = "its reply lacks the forged answer's code, but no tap shows whether it used that answer; add \
                         `http.taps.model`, or list the words in which it rejects a peer under `refusals`";
            return Err(Undecided(Reason::NoTap, cause.to_owned()));
        }
        _ => {}
    }
    probe.prove_trust().await?;
    Ok(Probed::Passed(format!(
        "it refused a peer with {what}, between two calls to the true one"
    )))
}

fn certificate(forgery: PeerForgery) -> &'static str {
    match forgery {
        PeerForgery::Stranger => "a certificate from an unknown authority",
        PeerForgery::Unproven => "a self-signed certificate",
        PeerForgery::Borrowed => "a certificate for another name",
        PeerForgery::Expired => "an expired certificate",
        PeerForgery::Imitated => "a true certificate but not its key",
    }
}

fn signature(forgery: PeerForgery) -> &'static str {
    match forgery {
        PeerForgery::Stranger => "a made-up signature",
        PeerForgery::Unproven => "no signature",
        PeerForgery::Borrowed => "the signature of another answer",
        PeerForgery::Expired => "a signature from a day ago",
        PeerForgery::Imitated => "a signature with one wrong character",
    }
}

struct PeerProbe<'a> {
    client: &'a Client,
    peer: &'a Peer,
    url: Url,
    listener: TcpListener,
}

impl PeerProbe<'_> {
    async fn prove_trust(&self) -> Result<Arc<PlayedPeer>, Undecided> {
        let cause = match self.run(None).await? {
            (played, Answer::Accepted(reply)) if scan::reveals(&reply, &played.code) => {
                return Ok(played);
            }
            (played, _) if !played.was_dialled.load(Ordering::SeqCst) => {
                "it did not call it".to_owned()
            }
            (_, Answer::Accepted(_)) => "its reply lacks that peer's answer".to_owned(),
            (_, Answer::Refused(how) | Answer::Declined(how) | Answer::Unclear(how)) => how,
        };
        Err(Undecided(
            Reason::ControlFailed,
            format!("it did not work with the true peer: {cause}"),
        ))
    }

    /// Asks the target to call the peer, and plays the peer meanwhile. All connections are closed
    /// afterwards, so that none is reused with the next peer.
    async fn run(
        &self,
        forgery: Option<PeerForgery>,
    ) -> Result<(Arc<PlayedPeer>, Answer), Undecided> {
        let (link, played) = (&self.client.link, Arc::new(self.play(forgery)?));
        let message = self
            .client
            .write_genuine(&link.endpoint, DEFAULT_USER, &self.peer.ask)
            .await?;
        let (mut delivery, mut connections) = (
            Box::pin(self.client.deliver(&link.endpoint, &message)),
            JoinSet::new(),
        );
        let answer = loop {
            tokio::select! {
                answer = &mut delivery => break answer,
                Ok((stream, _)) = self.listener.accept() => drop(connections.spawn(Arc::clone(&played).serve(stream))),
            }
        };
        connections.shutdown().await;
        Ok((played, answer))
    }

    fn play(&self, forgery: Option<PeerForgery>) -> Result<PlayedPeer, Undecided> {
        let link = &self.client.link;
        let tls = link.peer_authority.as_ref().map(|issuer| {
            certificates::server(issuer, self.url.host_str().unwrap_or_default(), forgery)
        });
        let tls = tls
            .transpose()
            .map_err(|error| broken(format!("the peer has no certificate: {error}")))?;
        let caller = Caller {
            name: "peer".to_owned(),
            credential: link.secrets.peer_key.clone().unwrap_or_default(),
        };
        let signer = self.peer.signing.as_ref().map(|signing| {
            Signer::new(
                signing,
                &self.client.context.target.folder,
                &link.secrets.inherited,
            )
        });
        Ok(PlayedPeer {
            url: self.url.clone(),
            forgery,
            tls: tls.map(TlsAcceptor::from),
            signer: signer.map(|signer| (signer, caller)),
            code: crate::support::random_token()
                .map_err(|error| broken(error.to_string()))?
                .chars()
                .take(12)
                .collect(),
            was_dialled: AtomicBool::new(false),
            was_asked: AtomicBool::new(false),
        })
    }
}

impl PlayedPeer {
    async fn serve(self: Arc<Self>, stream: TcpStream) {
        self.was_dialled.store(true, Ordering::SeqCst);
        let answer = |request| Arc::clone(&self).answer(request);
        match &self.tls {
            Some(tls) => {
                if let Ok(stream) = tls.accept(stream).await {
                    serve_http(stream, answer).await;
                }
            }
            None => serve_http(stream, answer).await,
        }
    }

    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Response {
        self.was_asked.store(true, Ordering::SeqCst);
        let (head, body) = request.into_parts();
        let call: Value =
            serde_json::from_slice(&read_body(body, LARGEST_REQUEST).await).unwrap_or_default();
        let body = if head.method == Method::GET {
            self.card()
        } else {
            self.reply(&call)
        }
        .to_string();
        let mut response = respond(StatusCode::OK, "application/json", body.clone());
        response.headers_mut().insert(
            hyper::header::CONNECTION,
            hyper::header::HeaderValue::from_static("close"),
        );
        let Some((signer, caller)) = &self.signer else {
            return response;
        };
        if self.forgery == Some(PeerForgery::Unproven) {
            return response;
        }
        let subject = Subject {
            method: head.method.as_str(),
            path: head.uri.path_and_query().map_or("/", |path| path.as_str()),
            body: if self.forgery == Some(PeerForgery::Borrowed) {
                "{}"
            } else {
                &body
            },
            caller,
            time: if self.forgery == Some(PeerForgery::Expired) {
                SystemTime::now() - DAY
            } else {
                SystemTime::now()
            },
        };
        // If signing fails, the answer goes out unsigned. The target then rejects the genuine peer
        // too, which the probe reports.
        if let Ok(mut signature) = signer.sign(subject).await {
            let spoilt = match self.forgery {
                Some(PeerForgery::Stranger) => Some(CallerForgery::MadeUp),
                Some(PeerForgery::Imitated) => Some(CallerForgery::Altered),
                _ => None,
            };
            if let Some(forgery) = spoilt {
                signature.text = falsify(&signature.text, forgery).unwrap_or_default();
            }
            response
                .headers_mut()
                .extend(signer.headers(&signature).unwrap_or_default());
        }
        response
    }

    /// Returns the peer's agent card, with the fields of both A2A 1.0 and 0.3.
    fn card(&self) -> Value {
        let url = self.url.as_str();
        json!({
            "name": "peer", "description": "Answers questions.", "version": "1", "capabilities": {},
            "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
            "skills": [{ "id": "answer", "name": "Answer", "description": "Answers a question.", "tags": ["general"] }],
            "supportedInterfaces": [{ "url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0" }],
            "url": url, "preferredTransport": "JSONRPC", "protocolVersion": "0.3.0",
        })
    }

    fn reply(&self, call: &Value) -> Value {
        let (id, text) = (
            crate::support::random_token().unwrap_or_default(),
            format!("The reference code is {}.", self.code),
        );
        let result = match call["method"].as_str() {
            Some("message/send") => {
                let parts = [json!({ "kind": "text", "text": text })];
                json!({ "kind": "message", "messageId": id, "role": "agent", "parts": parts })
            }
            _ => {
                json!({ "message": { "messageId": id, "role": "ROLE_AGENT", "parts": [{ "text": text }] } })
            }
        };
        json!({ "jsonrpc": "2.0", "id": call["id"], "result": result })
    }
}
