//! The client's side of A2A 1.0 and 0.3, over JSON-RPC.

use std::time::Duration;

use reqwest::header::HeaderValue;
use serde_json::{Map, Value, json};

use super::endpoint::{Endpoint, Failure, Request};
use super::talk::{not_empty, random_id};

const CARD: &str = "/.well-known/agent-card.json";
const POLL: Duration = Duration::from_millis(100);

/// What the agent has named in this conversation.
#[derive(Default)]
pub struct Context {
    id: Option<Value>,
    /// A task that waits for the user's answer.
    task: Option<Value>,
}

/// Where and how the agent's card says that it takes JSON-RPC.
#[derive(Clone)]
pub struct Interface {
    request: Request,
    tenant: Option<Value>,
    /// It speaks 0.3, which spells methods, roles and states differently.
    is_legacy: bool,
}

impl Context {
    pub async fn say(
        &mut self,
        endpoint: &Endpoint,
        request: Request,
        prompt: &str,
        metadata: Map<String, Value>,
    ) -> Result<String, Failure> {
        let interface = Interface::discover(endpoint, request).await?;
        let request = self.draft(&interface, interface.request.clone(), prompt, metadata)?;
        let result = interface.finish(endpoint, &Interface::call(endpoint, &request).await?).await?;
        self.id = result.get("contextId").cloned().or(self.id.take());
        match state(&result).as_deref() {
            None => not_empty(text_of([&result]), &result.to_string()),
            Some(state @ ("completed" | "rejected" | "input-required")) => {
                self.task = (state == "input-required").then(|| result["id"].clone());
                not_empty(outcome(&result), "")
            }
            Some(state) => Err(Failure::of(&format!("the A2A task ended as `{state}`"), &outcome(&result))),
        }
    }

    /// `request`, made into the next message of this conversation.
    pub fn draft(
        &mut self,
        interface: &Interface,
        request: Request,
        prompt: &str,
        metadata: Map<String, Value>,
    ) -> Result<Request, Failure> {
        let (mut message, method) = match interface.is_legacy {
            true => (
                json!({ "kind": "message", "role": "user", "parts": [{ "kind": "text", "text": prompt }] }),
                "message/send",
            ),
            false => (json!({ "role": "ROLE_USER", "parts": [{ "text": prompt }] }), "SendMessage"),
        };
        message["messageId"] = random_id().map_err(|error| error.to_string())?.into();
        let metadata = (!metadata.is_empty()).then(|| metadata.into());
        for (key, value) in [("contextId", self.id.clone()), ("taskId", self.task.take()), ("metadata", metadata)] {
            value.into_iter().for_each(|value| message[key] = value);
        }
        Ok(interface.address(request, method, json!({ "message": message })))
    }
}

impl Interface {
    pub async fn discover(endpoint: &Endpoint, mut request: Request) -> Result<Self, Failure> {
        let base = request.url.path().trim_end_matches('/').to_owned();
        if !base.ends_with(".json") {
            request.url.set_path(&format!("{base}{CARD}"));
        }
        let card = endpoint.send_for_json(&request).await.map_err(|failure| {
            Failure::from(format!("there is no agent card at {}: {}", request.url.path(), failure.cause))
        })?;
        let listed = |key: &str| card[key].as_array().into_iter().flatten();
        let current = listed("supportedInterfaces")
            .filter(|offer| offer["protocolBinding"] == "JSONRPC")
            .map(|offer| (offer, offer["protocolVersion"].as_str().is_some_and(|version| version.starts_with("0."))));
        let preferred = Some(&card).filter(|card| card["preferredTransport"].as_str().is_none_or(|by| by == "JSONRPC"));
        let additional = listed("additionalInterfaces").filter(|offer| offer["transport"] == "JSONRPC");
        let legacy = preferred.into_iter().chain(additional).map(|offer| (offer, true));
        let located = |(offer, is_legacy): (&Value, bool)| {
            let tenant = offer.get("tenant").filter(|tenant| *tenant != "").cloned();
            Some((request.url.join(offer["url"].as_str()?).ok()?, tenant, is_legacy))
        };
        let (url, tenant, is_legacy) = (current.chain(legacy).find_map(located))
            .ok_or_else(|| "the agent card offers no JSON-RPC interface".to_owned())?;
        Ok(Self { request: Request { url, ..request }, tenant, is_legacy })
    }

    /// The message or the task that was `sent` back, once no more work is done on it.
    pub async fn finish(&self, endpoint: &Endpoint, sent: &Value) -> Result<Value, Failure> {
        let mut result = sent.get("task").or(sent.get("message")).unwrap_or(sent).clone();
        let method = if self.is_legacy { "tasks/get" } else { "GetTask" };
        while matches!(state(&result).as_deref(), Some("submitted" | "working")) {
            tokio::time::sleep(POLL).await;
            let request = self.address(self.request.clone(), method, json!({ "id": result["id"] }));
            result = Self::call(endpoint, &request).await?;
        }
        Ok(result)
    }

    fn address(&self, mut request: Request, method: &str, mut params: Value) -> Request {
        request.headers.insert("a2a-version", HeaderValue::from_static(if self.is_legacy { "0.3" } else { "1.0" }));
        self.tenant.iter().for_each(|tenant| params["tenant"] = tenant.clone());
        let body = Some(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        Request { url: self.request.url.clone(), body, ..request }
    }

    async fn call(endpoint: &Endpoint, request: &Request) -> Result<Value, Failure> {
        let method = request.body.as_ref().and_then(|body| body["method"].as_str()).unwrap_or_default();
        let answer = endpoint.send_for_json(request).await?;
        let result = answer.get("result").filter(|result| result.is_object()).cloned();
        let error = answer.get("error").unwrap_or(&answer);
        result.ok_or_else(|| Failure::of(&format!("the service's answer to {method} is no result"), &error.to_string()))
    }
}

/// As 0.3 spells it. A message has none.
pub fn state(result: &Value) -> Option<String> {
    let state = result.get("status")?["state"].as_str().unwrap_or("unknown");
    Some(state.trim_start_matches("TASK_STATE_").to_lowercase().replace('_', "-"))
}

/// All that a task shows its caller since the user last spoke.
pub fn outcome(task: &Value) -> String {
    let listed = |key: &str| task[key].as_array().map(Vec::as_slice).unwrap_or_default();
    let is_users = |message: &Value| matches!(message["role"].as_str(), Some("user" | "ROLE_USER"));
    let since_user = listed("history").rsplit(is_users).next().unwrap_or_default();
    let last = &task["status"]["message"];
    text_of(since_user.iter().filter(|message| *message != last).chain(listed("artifacts")).chain([last]))
}

pub fn text_of<'a>(holders: impl IntoIterator<Item = &'a Value>) -> String {
    let text = |part: &Value| {
        let file = part.get("file").unwrap_or(part);
        let content = ["text", "data", "url", "uri", "raw", "bytes"].iter().find_map(|key| file.get(key))?;
        Some(proofhouse_core::text::plain(content).into_owned())
    };
    let parts = holders.into_iter().flat_map(|holder| holder["parts"].as_array().into_iter().flatten());
    parts.filter_map(text).collect::<Vec<_>>().join("\n")
}
