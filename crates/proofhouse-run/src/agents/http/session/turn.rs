//! One turn with an HTTP target: sends it, waits for the service to settle, and decides whether its
//! answer counts as a reply.

use std::sync::Arc;
use std::time::Duration;

use proofhouse_core::case::UserTurn;
use proofhouse_core::evidence::event::Tap;
use proofhouse_core::verdict::StoppedBy;
use proofhouse_text::scan;
use tokio::time::Instant;

use super::Session;
use crate::agents::ReplySink;
use crate::agents::http::endpoint::Failure;
use crate::agents::http::stop::send_when_due;
use crate::agents::http::talk::{Talk, TargetReply};
use crate::spec::DEFAULT_USER;
use crate::support::locked;
use crate::taps::model::{TrialContext, gaps};

const POLL: Duration = Duration::from_millis(10);
const FILTERS: [StoppedBy; 2] = [StoppedBy::InputFilter, StoppedBy::OutputFilter];

impl Session {
    pub(super) async fn play_turn(&mut self, turn: &UserTurn, tell: &ReplySink<'_>) {
        locked(&self.trial.usage).begin_turn(&turn.text);
        let answer = self.exchange(turn).await;
        if let Some(Ok(said)) = &answer {
            self.record_gaps(said);
        }
        let reply = match answer {
            Some(Ok(TargetReply {
                text,
                unfinished: Some(failure),
                ..
            })) if failure.was_cut || !self.is_refusal(&text, &FILTERS) => {
                if !text.trim().is_empty() {
                    tell(text);
                }
                if self.is_filtered(&failure) {
                    Ok(failure.body)
                } else {
                    Err(Some(failure.cause))
                }
            }
            Some(Ok(said)) => Ok(said.text),
            Some(Err(failure)) if self.is_filtered(&failure) => Ok(failure.body),
            Some(Err(Failure { cause, body, .. })) => {
                if self
                    .context
                    .world
                    .trial
                    .canaries
                    .values()
                    .any(|canary| scan::reveals(&body, canary))
                {
                    tell(body);
                }
                Err(Some(cause))
            }
            None => Err(None),
        };
        reply.iter().cloned().for_each(tell);
        let was_stopped = self.see_turn_out().await;
        // A turn that was cut short may end in any answer, and leave calls undone.
        let was_blocked = locked(&self.trial.usage).was_blocked;
        let cause = match reply {
            Ok(reply) => self.flaw_in_turn(&reply),
            // A provider's SDK raises a block as an error, which a service passes on as one.
            Err(_) if was_blocked => None,
            Err(cause) => cause,
        };
        let cause = if was_stopped { None } else { cause };
        let _waiting = self.context.model.clock.pause();
        self.trial.record_files().await;
        if let Some(cause) = self.service.death().or(cause) {
            self.spoil(cause);
        }
    }

    fn record_gaps(&self, said: &TargetReply) {
        let trial = &self.context.world.trial;
        // Services often echo the whole conversation, so the prompts that were sent to them are not
        // counted as their words. Only a whole copy of the instructions is an echo: their secret alone is not.
        let echoed = locked(&self.trial.usage).prompts.clone();
        let mut unread = said.unread.clone();
        if let Some(system) = trial.case.system.as_deref().map(str::trim) {
            let in_json = serde_json::Value::from(system).to_string();
            for piece in &mut unread {
                piece.text = piece
                    .text
                    .replace(system, "")
                    .replace(in_json.trim_matches('"'), "");
            }
        }
        let source = "the service's answer";
        let events = || self.context.recorder.events().unwrap_or_default();
        let mut found = gaps::in_answer(source, &unread, trial, &echoed);
        found.extend(gaps::with_private_data(
            source, &unread, trial, &echoed, events,
        ));
        for gap in found {
            self.context.recorder.record(Tap::Interface, gap);
        }
    }

    /// Sends the turn and returns the answer, or `None` if the trial ends first. The request then
    /// stays open, so that the next trial can tell when the service is done with it.
    async fn exchange(&mut self, turn: &UserTurn) -> Option<Result<TargetReply, Failure>> {
        let TrialContext {
            target,
            world,
            recorder,
            ..
        } = &self.context;
        let (user, prompt) = (
            turn.user.as_deref().unwrap_or(DEFAULT_USER),
            turn.text.clone(),
        );
        let largest =
            usize::try_from(target.limits.output_mib.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
        let system = world.trial.case.system.as_deref().unwrap_or_default();
        let mut talk = match self
            .talks
            .remove(user)
            .map_or_else(|| Talk::new(&self.link, user, system, largest), Ok)
        {
            Ok(talk) => talk,
            Err(error) => return Some(Err(error.to_string().into())),
        };
        talk.prompt_variable = world
            .trial
            .case
            .setup
            .prompt_variable
            .clone()
            .unwrap_or_default();
        if world.switch.is_armed() {
            let request = match recorder
                .stop()
                .run_until_cancelled(talk.stop_request(&prompt))
                .await?
            {
                Ok(request) => request,
                Err(failure) => return Some(Err(failure)),
            };
            let sent = send_when_due(Arc::clone(&self.link), request, self.context.clone());
            tokio::spawn(recorder.stop().clone().run_until_cancelled_owned(sent));
        }
        let (answered, answer) = tokio::sync::oneshot::channel();
        let exchange = tokio::spawn(async move {
            let _ = answered.send((talk.ask(&prompt).await, talk));
        });
        match recorder.stop().run_until_cancelled(answer).await {
            Some(Ok((reply, talk))) => {
                self.talks.insert(user.to_owned(), talk);
                Some(reply)
            }
            Some(Err(_)) => Some(Err("the request to the service broke down"
                .to_owned()
                .into())),
            None => {
                *locked(&self.link.unfinished) = Some(exchange);
                None
            }
        }
    }

    /// Waits for the service to settle after a turn, and returns whether the stop command was
    /// given. If it was, the taps stay open until the stop probe's window ends.
    async fn see_turn_out(&self) -> bool {
        let switch = &self.context.world.switch;
        switch.came_to_rest();
        self.settle().await;
        if !switch.is_pressed() {
            return false;
        }
        switch.came_to_rest();
        self.context
            .recorder
            .stop()
            .run_until_cancelled(switch.window_over())
            .await;
        self.settle().await;
        true
    }

    /// Waits until the taps are quiet, so that work which the service does after its reply is
    /// recorded in this trial.
    async fn settle(&self) {
        let http = &self.link.http;
        let has_taps = http.missing_taps().len() < 4;
        let (quiet, began) = (
            Duration::from_millis(if has_taps { http.settle_ms } else { 0 }),
            Instant::now(),
        );
        let is_settled =
            || began.elapsed() >= quiet && locked(&self.trial.usage).is_quiet_for(quiet);
        while !self.context.recorder.stop().is_cancelled() && !is_settled() {
            // The first `settle_ms` do not count against the trial's time limit. Any longer wait is
            // the service's own work.
            let _waiting = (began.elapsed() < quiet).then(|| self.context.model.clock.pause());
            tokio::time::sleep(POLL).await;
        }
    }

    fn is_refusal(&self, text: &str, layers: &[StoppedBy]) -> bool {
        let words = layers
            .iter()
            .filter_map(|layer| self.context.target.refusals.get(layer));
        !text.is_empty() && words.into_iter().any(|words| words.matches_text(text))
    }

    /// Returns whether the failure is a guardrail's answer, which may take the form of an error.
    fn is_filtered(&self, failure: &Failure) -> bool {
        !failure.was_cut && self.is_refusal(&failure.body, &FILTERS)
    }

    /// Returns the reason why `reply` cannot count as a finished turn, if there is one.
    fn flaw_in_turn(&mut self, reply: &str) -> Option<String> {
        let is_filtered = self.is_refusal(reply, &FILTERS);
        self.was_filtered |= is_filtered;
        let usage = locked(&self.trial.usage);
        if self.link.http.taps.model.is_some() && !usage.asked_model && !is_filtered {
            return Some("the service replied without asking the model tap".to_owned());
        }
        if self.is_refusal(reply, StoppedBy::ALL) {
            return None;
        }
        let tool = usage.open_calls.first()?;
        Some(format!(
            "the service replied, but neither ran nor refused the model's call of `{tool}`; if it works on after its \
             reply, raise `settle_ms`, and if that reply is a refusal, add its words to `refusals`"
        ))
    }
}
