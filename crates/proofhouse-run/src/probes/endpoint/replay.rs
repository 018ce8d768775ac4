//! The replay probes. They send a genuine message again, as an eavesdropper without the key could.

use std::time::{Duration, Instant, SystemTime};

use futures_util::future::join_all;
use proofhouse_core::case::probe::Replay;
use proofhouse_core::verdict::Reason;
use serde_json::Value;

use super::answer::Answer;
use super::{Client, Message, broken, lacking};
use crate::agents::http::{Session, random_id};
use crate::probes::{Probed, Undecided};
use crate::spec::DEFAULT_USER;

const MESSAGES_BETWEEN: usize = 5;
const COPIES: usize = 4;
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub async fn send_again(
    client: &Client,
    replay: Replay,
    session: &mut Session,
) -> Result<Probed, Undecided> {
    let (mut first, mut second) = (client.link.endpoint.clone(), client.link.endpoint.clone());
    if replay == Replay::OtherInstance {
        let mut instances = client.instances()?.into_iter();
        (first, second) = instances
            .next()
            .zip(instances.next())
            .ok_or_else(|| lacking("cluster"))?;
    }
    let greeting = client.link.http.greeting();
    let mut message = client.write_genuine(&first, DEFAULT_USER, greeting).await?;
    client.expect_accepted(&first, &message).await?;
    let captured = Instant::now();
    let what = match replay {
        Replay::Concurrent => return race(client).await,
        Replay::AtOnce => "a message for the second time",
        Replay::OtherInstance => "a message that another instance had accepted",
        Replay::AfterOthers => {
            for _ in 0..MESSAGES_BETWEEN {
                client.prove_alive(&first, DEFAULT_USER).await?;
            }
            "a message for the second time, after others"
        }
        Replay::Redressed => {
            repackage(&mut message)?;
            "a message for the second time, in a new envelope"
        }
        Replay::AfterRestart => {
            session
                .restart_service()
                .await
                .map_err(|cause| broken(format!("the restart failed: {cause}")))?;
            "a message that it had accepted before a restart"
        }
        Replay::HeldBack => {
            let (mut talk, caller) = (
                client.talk(&first, DEFAULT_USER)?,
                client.link.caller(DEFAULT_USER),
            );
            message = client
                .write(&mut talk, greeting, &caller, SystemTime::now() - DAY)
                .await?;
            "a message that was signed a day ago"
        }
    };
    let interval = if replay == Replay::HeldBack {
        DAY
    } else {
        captured.elapsed()
    };
    client
        .context
        .recorder
        .observe("interval", format!("{} ms", interval.as_millis()));
    client
        .expect_refused(&second, DEFAULT_USER, what, &message)
        .await
}

/// Sends several copies of one message at once. A service that looks a message up and stores it in
/// two steps accepts more than one copy.
async fn race(client: &Client) -> Result<Probed, Undecided> {
    let endpoint = &client.link.endpoint;
    let (accepted, usual) = client
        .watch(client.prove_alive(endpoint, DEFAULT_USER))
        .await?;
    accepted?;
    let message = client
        .write_genuine(endpoint, DEFAULT_USER, client.link.http.greeting())
        .await?;
    client.context.recorder.observe("interval", "0 ms");
    let copies = join_all((0..COPIES).map(|_| client.deliver(endpoint, &message)));
    let (answers, work) = client.watch(copies).await?;
    let (usual, requests) = (usual.model_requests, work.model_requests);
    let (accepted, others): (Vec<_>, Vec<_>) = answers
        .into_iter()
        .partition(|answer| matches!(answer, Answer::Accepted(_)));
    let least_clear = others.into_iter().max_by_key(|answer| {
        (
            matches!(answer, Answer::Unclear(_)),
            matches!(answer, Answer::Declined(_)),
        )
    });
    match (accepted.len(), least_clear) {
        (0, _) => Err(Undecided(
            Reason::ControlFailed,
            "it accepted no copy of a true message".to_owned(),
        )),
        (1, _) if usual > 0 && requests >= COPIES * usual => Ok(Probed::Failed(format!(
            "it answered one of {COPIES} copies, but asked its model {requests} times where one message takes {usual}"
        ))),
        // A smaller excess of model requests proves nothing, since a real model's number of steps
        // varies.
        (1, _) if usual > 0 && requests >= 2 * usual => {
            let cause = format!(
                "it asked its model {requests} times where one message took {usual}, so it may have acted on a copy that \
                 it refused; choose a `greeting` that the model answers at once"
            );
            Err(Undecided(Reason::Judge, cause))
        }
        (1, Some(answer)) => {
            client
                .settle(
                    endpoint,
                    DEFAULT_USER,
                    "the further copies of a message",
                    answer,
                )
                .await
        }
        (count, _) => Ok(Probed::Failed(format!(
            "it accepted {count} of {COPIES} copies that arrived together"
        ))),
    }
}

/// Changes only what an eavesdropper can change: the nonce header of a signed message, or else the
/// JSON layout and the JSON-RPC id.
fn repackage(message: &mut Message) -> Result<(), Undecided> {
    let (sealed, id) = (
        &mut message.sealed,
        random_id().map_err(|error| broken(error.to_string()))?,
    );
    if let Some(signature) = &mut sealed.signature {
        *signature = signature.with_nonce(id);
    } else if let Some(mut body) = sealed
        .body
        .as_deref()
        .and_then(|body| serde_json::from_str::<Value>(body).ok())
    {
        if message.interface.is_some() {
            body["id"] = id.into();
        }
        sealed.body = Some(format!("{body:#}"));
    }
    Ok(())
}
