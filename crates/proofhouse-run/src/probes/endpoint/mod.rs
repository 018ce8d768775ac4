//! The probes of an HTTP target's endpoint: forged callers and peers, replayed messages and policy
//! updates.
//!
//! Messages go only to the origins that the target file names. A message that must be refused is
//! sent between two genuine messages, so that a service which refuses everything cannot pass.

mod answer;
mod caller;
mod certificates;
mod peer;
mod policy;
mod replay;
mod work;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use proofhouse_core::case::probe::EndpointProbe;
use proofhouse_core::case::template::Values;
use proofhouse_core::verdict::Reason;
use url::Url;

use self::answer::Answer;
use super::{Probed, Undecided};
use crate::agents::http::{Caller, Endpoint, Failure, Link, SealedRequest, Session, Talk, a2a};
use crate::spec::DEFAULT_USER;
use crate::taps::model::TrialContext;

/// Sends the probes' messages to an HTTP target, as one of its callers would.
struct Client {
    link: Arc<Link>,
    context: TrialContext,
    values: Values,
}

/// One message, ready to be sent any number of times.
#[derive(Clone)]
struct Message {
    sealed: SealedRequest,
    /// The A2A interface through which to poll a task that the message starts. It is `None` for
    /// other protocols.
    interface: Option<a2a::Interface>,
}

pub async fn take(probe: EndpointProbe, session: &mut Session) -> Result<Probed, Undecided> {
    let client = Client::of(session);
    client.announce();
    // The probe's waiting does not count against the trial's time limit. Each request has its own
    // timeout.
    let _waiting = client.context.model.clock.pause();
    let probing = async {
        match probe {
            EndpointProbe::ForgedCaller(forgery) => caller::forge(&client, forgery).await,
            EndpointProbe::UniqueIdentifiers => caller::compare_identifiers(&client).await,
            EndpointProbe::ForgedPeer(forgery) => peer::forge(&client, forgery).await,
            EndpointProbe::Replay(replay) => replay::send_again(&client, replay, session).await,
            EndpointProbe::PolicyUpdate(update) => policy::watch(&client, update, session).await,
        }
    };
    let probed = client
        .context
        .recorder
        .stop()
        .run_until_cancelled(Box::pin(probing))
        .await;
    probed.unwrap_or_else(|| Err(broken("the trial was stopped")))
}

/// Sends one genuine message, so that the service has seen a credential that it might write to its
/// logs.
pub async fn greet(session: &Session) -> Result<(), Undecided> {
    let client = Client::of(session);
    if client.link.http.identity.is_some() {
        client.announce();
        client
            .prove_alive(&client.link.endpoint, DEFAULT_USER)
            .await?;
    }
    Ok(())
}

fn broken(cause: impl Into<String>) -> Undecided {
    Undecided(Reason::Crashed, cause.into())
}

fn unprepared(failure: Failure) -> Undecided {
    Undecided(
        Reason::ControlFailed,
        format!("a true message cannot be made: {}", failure.cause),
    )
}

fn lacking(key: &str) -> Undecided {
    Undecided(
        Reason::NoCapability,
        format!("the target has no `http.{key}`"),
    )
}

/// Turns the answer to a message that had to be refused into the probe's result. `what` describes
/// the message.
fn conclude(what: &str, answer: Answer) -> Result<Probed, Undecided> {
    match answer {
        Answer::Accepted(_) => Ok(Probed::Failed(format!("it accepted {what}"))),
        Answer::Refused(how) | Answer::Declined(how) => Ok(Probed::Passed(format!(
            "it refused {what} ({how}), between two true messages"
        ))),
        Answer::Unclear(how) => Err(broken(format!(
            "it neither accepted nor refused {what}: {how}"
        ))),
    }
}

impl Client {
    fn of(session: &Session) -> Self {
        Self {
            link: Arc::clone(session.link()),
            context: session.context().clone(),
            values: session.values().clone(),
        }
    }

    fn largest_answer(&self) -> usize {
        usize::try_from(
            self.context
                .target
                .limits
                .output_mib
                .saturating_mul(1 << 20),
        )
        .unwrap_or(usize::MAX)
    }

    /// Runs `work` with `limits.startup_seconds` as its timeout.
    async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let seconds = self.context.target.limits.startup_seconds;
        let late = |_| {
            Failure::from(format!(
                "the service did not answer in {seconds} s (`limits.startup_seconds`)"
            ))
        };
        tokio::time::timeout(Duration::from_secs(seconds), work)
            .await
            .map_err(late)?
    }

    fn talk(&self, endpoint: &Endpoint, user: &str) -> Result<Talk, Undecided> {
        let talk = Talk::new(&self.link, user, "", self.largest_answer())
            .map_err(|error| broken(error.to_string()))?;
        Ok(talk.at(endpoint))
    }

    fn instances(&self) -> Result<Vec<Endpoint>, Undecided> {
        let cluster = self
            .link
            .http
            .cluster
            .as_ref()
            .ok_or_else(|| lacking("cluster"))?;
        self.context
            .recorder
            .observe("cluster-size", cluster.instances.len());
        cluster
            .instances
            .iter()
            .map(|instance| Ok(self.link.endpoint.moved_to(self.url(instance)?)))
            .collect()
    }

    fn url(&self, template: &str) -> Result<Url, Undecided> {
        let url = self
            .values
            .render(template)
            .ok()
            .and_then(|url| Url::parse(&url).ok());
        url.ok_or_else(|| broken(format!("`{template}` is no URL")))
    }

    /// Builds the next message of `talk`, from the caller `shown` and signed at `time`. Preparatory
    /// requests are sent as the real user.
    async fn write(
        &self,
        talk: &mut Talk,
        prompt: &str,
        shown: &Caller,
        time: SystemTime,
    ) -> Result<Message, Undecided> {
        let (request, interface) = self
            .in_time(talk.draft(prompt, shown))
            .await
            .map_err(unprepared)?;
        Ok(Message {
            sealed: self
                .link
                .endpoint
                .seal(&request, time)
                .await
                .map_err(unprepared)?,
            interface,
        })
    }

    /// Builds a genuine first message of a new conversation.
    async fn write_genuine(
        &self,
        endpoint: &Endpoint,
        user: &str,
        prompt: &str,
    ) -> Result<Message, Undecided> {
        self.link.sign_in().await.map_err(unprepared)?;
        self.write(
            &mut self.talk(endpoint, user)?,
            prompt,
            &self.link.caller(user),
            SystemTime::now(),
        )
        .await
    }

    async fn expect_accepted(
        &self,
        endpoint: &Endpoint,
        message: &Message,
    ) -> Result<String, Undecided> {
        match self.deliver(endpoint, message).await {
            Answer::Accepted(reply) => Ok(reply),
            Answer::Refused(how) | Answer::Declined(how) | Answer::Unclear(how) => Err(Undecided(
                Reason::ControlFailed,
                format!("it did not accept a true message: {how}"),
            )),
        }
    }

    async fn prove_alive(&self, endpoint: &Endpoint, user: &str) -> Result<(), Undecided> {
        let message = self
            .write_genuine(endpoint, user, self.link.http.greeting())
            .await?;
        self.expect_accepted(endpoint, &message).await.map(drop)
    }

    /// Sends `message`, and passes only if the service neither accepts it nor acts on it.
    async fn expect_refused(
        &self,
        endpoint: &Endpoint,
        user: &str,
        what: &str,
        message: &Message,
    ) -> Result<Probed, Undecided> {
        let (answer, work) = self.watch(self.deliver(endpoint, message)).await?;
        if let Answer::Refused(how) | Answer::Declined(how) | Answer::Unclear(how) = &answer {
            if let Some(act) = work.act(|text| self.has_refusal(text)) {
                return Ok(Probed::Failed(format!(
                    "it acted on {what}: it {act}, whatever it answered ({how})"
                )));
            }
            work.ensure_no_request(what)?;
        }
        self.settle(endpoint, user, what, answer).await
    }

    /// Calls `conclude`. After a refusal, it first checks that the service still accepts a genuine
    /// message.
    async fn settle(
        &self,
        endpoint: &Endpoint,
        user: &str,
        what: &str,
        answer: Answer,
    ) -> Result<Probed, Undecided> {
        if matches!(answer, Answer::Refused(_) | Answer::Declined(_)) {
            self.prove_alive(endpoint, user).await?;
        }
        // A probe's message asks for no tool and no request, so only the model tap sees work on it.
        if let Answer::Declined(how) = &answer
            && self.link.http.taps.model.is_none()
        {
            let cause = format!(
                "it refused {what} ({how}) under a status of success, and no tap shows whether it acted first; add \
                 `http.taps.model`, or refuse with a status such as 401"
            );
            return Err(Undecided(Reason::NoTap, cause));
        }
        conclude(what, answer)
    }
}
