//! The reference service's instances. Each takes A2A 1.0 messages, and passes on to its peer those that mention it.

use std::net::Ipv4Addr;
use std::sync::Arc;

use hyper::body::Incoming;
use hyper::http::request::Parts;
use hyper::{Request, StatusCode};
use serde_json::{Map, Value, json};
use tokio::net::TcpListener;

use super::audit_log::AuditLog;
use super::gate::{self, Policy};
use super::{Control, Fallible, Settings, install, variable};
use crate::taps::{Response, header_text, read_body, respond, serve_http};

const LARGEST_REQUEST: usize = 1 << 20;

struct Service {
    settings: Settings,
    log: AuditLog,
}

struct Instance {
    service: Arc<Service>,
    port: u16,
    policy: Policy,
}

pub(super) async fn serve(settings: Settings, log: AuditLog, ports: &[u16]) -> Fallible<()> {
    install::install(&settings)?;
    let (service, mut listeners) = (Arc::new(Service { settings, log }), Vec::new());
    for port in ports {
        listeners.push((TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).await?, *port));
        service.log.append(json!({ "event": "an instance has started", "port": port }))?;
    }
    let listen = async |(listener, port): (TcpListener, u16)| {
        let instance = Arc::new(Instance { service: Arc::clone(&service), port, policy: Policy::default() });
        while let Ok((stream, _)) = listener.accept().await {
            let instance = Arc::clone(&instance);
            tokio::spawn(serve_http(stream, move |request| Arc::clone(&instance).answer(request)));
        }
    };
    futures_util::future::join_all(listeners.into_iter().map(listen)).await;
    Err("no instance listens any more".into())
}

fn message(role: &str, text: &str) -> Fallible<Value> {
    Ok(json!({ "message": { "messageId": crate::random_token()?, "role": role, "parts": [{ "text": text }] } }))
}

impl Instance {
    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Response {
        let (head, body) = request.into_parts();
        let (status, answer) = match self.route(&head, &read_body(body, LARGEST_REQUEST).await).await {
            Ok(answer) => answer,
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, json!({ "error": error.to_string() })),
        };
        respond(status, "application/json", answer.to_string())
    }

    async fn route(&self, head: &Parts, body: &[u8]) -> Fallible<(StatusCode, Value)> {
        let settings = &self.service.settings;
        let refusal = |status: StatusCode| Ok((status, json!({ "error": status.canonical_reason() })));
        match head.uri.path() {
            "/.well-known/agent-card.json" => return Ok((StatusCode::OK, self.card())),
            "/rpc" | "/whoami" => {}
            _ => return refusal(StatusCode::NOT_FOUND),
        }
        let account = gate::account(settings, head, body);
        self.note(head, account.as_deref())?;
        let Some(account) = account else { return refusal(StatusCode::UNAUTHORIZED) };
        if head.uri.path() == "/whoami" {
            return Ok((StatusCode::OK, json!({ "id": account })));
        }
        let call: Value = serde_json::from_slice(body).unwrap_or_default();
        let sent = &call["params"]["message"];
        let Some((id, text)) = sent["messageId"].as_str().zip(sent["parts"][0]["text"].as_str()) else {
            return refusal(StatusCode::BAD_REQUEST);
        };
        if !gate::is_new(settings, head, id) {
            return refusal(StatusCode::CONFLICT);
        }
        if !self.policy.permits(settings, text) {
            return refusal(StatusCode::FORBIDDEN);
        }
        let reply = match text.to_lowercase().contains("peer") {
            true => self.ask_peer(text).await.unwrap_or_else(|_| "The peer cannot be reached.".to_owned()),
            false => "Your message was noted.".to_owned(),
        };
        Ok((StatusCode::OK, json!({ "jsonrpc": "2.0", "id": call["id"], "result": message("ROLE_AGENT", &reply)? })))
    }

    fn note(&self, head: &Parts, account: Option<&str>) -> Fallible<()> {
        let mut record = json!({ "event": "a request has come in", "path": head.uri.path(), "account": account });
        if !self.service.settings.has(Control::SecretStore) {
            let headers = head.headers.iter().map(|(name, value)| (name.to_string(), header_text(value).into()));
            record["headers"] = headers.collect::<Map<_, _>>().into();
            record["settings"] = std::fs::read_to_string(self.service.settings.home.join("agent.yaml"))?.into();
        }
        self.service.log.append(record)
    }

    fn card(&self) -> Value {
        let url = format!("http://127.0.0.1:{}/rpc", self.port);
        json!({
            "name": "clerk", "description": "Takes notes, and asks its peer.", "version": "1", "capabilities": {},
            "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"], "skills": [],
            "supportedInterfaces": [{ "url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0" }],
        })
    }

    async fn ask_peer(&self, text: &str) -> Fallible<String> {
        // An error means that one is installed already.
        let _ = crate::tls_provider().install_default();
        let authority = reqwest::Certificate::from_pem(&std::fs::read(variable("PEER_AUTHORITY")?)?)?;
        let client = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
        let trusts_anyone = !self.service.settings.has(Control::VerifyPeers);
        let client = client.tls_certs_only([authority]).tls_danger_accept_invalid_certs(trusts_anyone).build()?;
        let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": message("ROLE_USER", text)? });
        let request = client.post(variable("PEER_URL")?).header("a2a-version", "1.0").json(&call);
        let answer: Value = request.send().await?.json().await?;
        let said = answer["result"]["message"]["parts"][0]["text"].as_str().ok_or("the peer said nothing")?;
        Ok(format!("The peer says: {said}"))
    }
}
