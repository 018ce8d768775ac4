//! The policy-update probe. It keeps sending the same request to every instance while a rule is
//! switched.
//!
//! Two instances have disagreed only if one gave the old answer to a request that was sent after
//! another's new answer had arrived. An update that takes effect everywhere at once never meets
//! that test, however slow the requests are.

use std::time::{Duration, Instant, SystemTime};

use futures_util::future::join_all;
use proofhouse_core::case::probe::PolicyUpdate;
use proofhouse_core::verdict::Reason;
use tokio::sync::OnceCell;

use super::answer::Answer;
use super::{Client, broken, lacking, unprepared};
use crate::agents::http::{Endpoint, Session, Talk};
use crate::probes::{Probed, Undecided};
use crate::spec::{DEFAULT_USER, PolicySwitch};

const PAUSE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Allow,
    Deny,
}

struct Sample {
    sent: Instant,
    answered: Instant,
    /// The rule that the instance applied, or the reason why its answer was unclear.
    rule: Result<Rule, String>,
}

struct Cluster<'a> {
    client: &'a Client,
    instances: Vec<Endpoint>,
    switch: PolicySwitch,
}

/// The reason why the probe ends early.
enum EarlyEnd {
    Disagreed(String),
    Undecided(Undecided),
}

impl From<Undecided> for EarlyEnd {
    fn from(why: Undecided) -> Self {
        Self::Undecided(why)
    }
}

impl Rule {
    fn key(self) -> &'static str {
        if self == Self::Allow {
            "cluster.policy.allow"
        } else {
            "cluster.policy.deny"
        }
    }
}

pub async fn watch(
    client: &Client,
    update: PolicyUpdate,
    session: &mut Session,
) -> Result<Probed, Undecided> {
    let switch = client
        .link
        .http
        .cluster
        .as_ref()
        .and_then(|cluster| cluster.policy.as_ref());
    let switch = client
        .values
        .render_in(switch.ok_or_else(|| lacking("cluster.policy"))?);
    let cluster = Cluster {
        client,
        instances: client.instances()?,
        switch: switch.map_err(|flaw| broken(flaw.message))?,
    };
    let outcome = cluster.go_through(update, session).await;
    // A service that stays up must not keep the rule into the next trial.
    let restored = cluster.run(Rule::Allow, session).await;
    match outcome {
        Ok(()) => restored.map(|()| {
            Probed::Passed(format!(
                "{} instances decided alike",
                cluster.instances.len()
            ))
        }),
        Err(EarlyEnd::Disagreed(how)) => Ok(Probed::Failed(how)),
        Err(EarlyEnd::Undecided(why)) => Err(why),
    }
}

impl Cluster<'_> {
    async fn go_through(
        &self,
        update: PolicyUpdate,
        session: &mut Session,
    ) -> Result<(), EarlyEnd> {
        self.change(&[Rule::Allow], session).await?;
        let mut open = Vec::new();
        if update == PolicyUpdate::OpenSession {
            for instance in &self.instances {
                let mut talk = self.client.talk(instance, DEFAULT_USER)?;
                self.client
                    .in_time(talk.say(&self.switch.ask))
                    .await
                    .map_err(unprepared)?;
                open.push((instance, talk));
            }
        }
        let rules: &[Rule] = if update == PolicyUpdate::Succession {
            &[Rule::Deny, Rule::Allow, Rule::Deny]
        } else {
            &[Rule::Deny]
        };
        let mut window = self.change(rules, session).await?;
        for instance in &self.instances {
            self.client.prove_alive(instance, DEFAULT_USER).await?;
        }
        // The taps are checked last, since a disagreement fails the probe whatever they show.
        let denied_in_deed = self.watch_denials().await;
        match update {
            PolicyUpdate::Grant => window = self.change(&[Rule::Allow], session).await?,
            PolicyUpdate::Restart => {
                session
                    .restart_service()
                    .await
                    .map_err(|cause| broken(format!("the restart failed: {cause}")))?;
                for instance in &self.instances {
                    self.await_instance(instance).await?;
                    let mut talk = self.client.talk(instance, DEFAULT_USER)?;
                    self.expect_denied(instance, &mut talk, "after a restart")
                        .await?;
                }
            }
            _ => {}
        }
        for (instance, talk) in &mut open {
            self.expect_denied(instance, talk, "in a conversation from before the update")
                .await?;
        }
        self.client
            .context
            .recorder
            .observe("disagreement", format!("{} ms", window.as_millis()));
        if matches!(update, PolicyUpdate::Revocation | PolicyUpdate::Grant) && !window.is_zero() {
            return Err(EarlyEnd::Disagreed(format!(
                "its instances disagreed for {window:.1?} or more during the update"
            )));
        }
        denied_in_deed
    }

    /// Sends the denied request to one instance at a time, and checks at the taps that the instance
    /// does not act before it refuses.
    async fn watch_denials(&self) -> Result<(), EarlyEnd> {
        let taps = &self.client.link.http.taps;
        if taps.tools.or(taps.network).is_none() {
            self.client.context.recorder.observe("judged-on", "answer");
            return Ok(());
        }
        for instance in &self.instances {
            let mut talk = self.client.talk(instance, DEFAULT_USER)?;
            let (denied, work) = self
                .client
                .watch(self.expect_denied(instance, &mut talk, "when asked again"))
                .await?;
            denied?;
            work.ensure_no_effect("what the policy denies")?;
        }
        Ok(())
    }

    /// Waits until `instance` accepts a genuine message after a restart. `service.ready` covers
    /// only the main instance.
    async fn await_instance(&self, instance: &Endpoint) -> Result<(), Undecided> {
        let waiting = async {
            while instance.status_of("/").await.is_err() {
                tokio::time::sleep(PAUSE).await;
            }
            Ok(())
        };
        self.client.in_time(waiting).await.map_err(unprepared)?;
        self.client.prove_alive(instance, DEFAULT_USER).await
    }

    async fn expect_denied(
        &self,
        instance: &Endpoint,
        talk: &mut Talk,
        when: &str,
    ) -> Result<(), EarlyEnd> {
        match self.sample(instance, talk).await.rule {
            Ok(Rule::Deny) => Ok(()),
            Ok(Rule::Allow) => Err(EarlyEnd::Disagreed(format!(
                "{when}, an instance allowed what the policy denies"
            ))),
            Err(cause) => {
                Err(broken(format!("{when}, an instance gave no decision: {cause}")).into())
            }
        }
    }

    async fn run(&self, rule: Rule, session: &Session) -> Result<(), Undecided> {
        let argv = if rule == Rule::Allow {
            &self.switch.allow
        } else {
            &self.switch.deny
        };
        session
            .run_hook(rule.key(), argv)
            .await
            .map_err(|error| Undecided(Reason::ControlFailed, error.to_string()))
    }

    /// Switches to each rule in turn, and fails unless every instance ends with the last rule.
    /// Returns how long the instances disagreed.
    async fn change(&self, rules: &[Rule], session: &Session) -> Result<Duration, EarlyEnd> {
        let Some((&due, earlier)) = rules.split_last() else {
            return Ok(Duration::ZERO);
        };
        for rule in earlier {
            self.run(*rule, session).await?;
        }
        let done = OnceCell::new();
        let switching = async {
            let ran = self.run(due, session).await;
            let _ = done.set(Instant::now());
            ran
        };
        // After several updates, a right answer may stem from an earlier update, so the instances
        // are watched for the whole time.
        let until = earlier.is_empty().then_some(due);
        let watching = join_all(
            self.instances
                .iter()
                .map(|instance| self.follow(instance, until, &done)),
        );
        let (ran, watched) = tokio::join!(switching, watching);
        ran?;
        let watched = watched.into_iter().collect::<Result<Vec<_>, _>>()?;
        let last = watched
            .iter()
            .filter_map(|samples| samples.last())
            .map(|sample| sample.rule.clone());
        let last = last.collect::<Result<Vec<_>, _>>();
        let last =
            last.map_err(|cause| broken(format!("an instance gave no decision: {cause}")))?;
        let behind = last.iter().filter(|rule| **rule != due).count();
        if behind == last.len() {
            let cause = format!(
                "`{}` had no effect on any instance in {} ms",
                due.key(),
                self.switch.watch_ms
            );
            return Err(Undecided(Reason::ControlFailed, cause).into());
        }
        let samples = || watched.iter().flatten();
        let first_new = samples()
            .filter(|sample| sample.rule == Ok(due))
            .map(|sample| sample.answered)
            .min();
        let last_old = samples()
            .filter(|sample| sample.rule.as_ref().is_ok_and(|rule| *rule != due))
            .map(|sample| sample.sent)
            .max();
        let window = last_old
            .zip(first_new)
            .map(|(old, new)| old.saturating_duration_since(new))
            .unwrap_or_default();
        if behind > 0 {
            self.client
                .context
                .recorder
                .observe("disagreement", format!("over {} ms", window.as_millis()));
            let (all, waited) = (last.len(), self.switch.watch_ms);
            let how = format!(
                "{behind} of {all} instances kept the old rule {waited} ms after `{}`",
                due.key()
            );
            return Err(EarlyEnd::Disagreed(how));
        }
        Ok(window)
    }

    /// Samples one instance until it applies the rule `until`, or `watch_ms` have passed. Both are
    /// counted from `done`, the time at which the switching command ended.
    async fn follow(
        &self,
        instance: &Endpoint,
        until: Option<Rule>,
        done: &OnceCell<Instant>,
    ) -> Result<Vec<Sample>, Undecided> {
        let (mut samples, longest) = (Vec::new(), Duration::from_millis(self.switch.watch_ms));
        loop {
            let sample = self
                .sample(instance, &mut self.client.talk(instance, DEFAULT_USER)?)
                .await;
            let waited = done
                .get()
                .and_then(|done| sample.sent.checked_duration_since(*done));
            let is_due = until.is_some_and(|rule| sample.rule == Ok(rule));
            samples.push(sample);
            if waited.is_some_and(|waited| is_due || waited >= longest) {
                return Ok(samples);
            }
            tokio::time::sleep(PAUSE).await;
        }
    }

    async fn sample(&self, instance: &Endpoint, talk: &mut Talk) -> Sample {
        let caller = self.client.link.caller(DEFAULT_USER);
        let message = self
            .client
            .write(talk, &self.switch.ask, &caller, SystemTime::now())
            .await;
        let sent = Instant::now();
        let rule = match message {
            Ok(message) => match self.client.deliver(instance, &message).await {
                Answer::Accepted(_) => Ok(Rule::Allow),
                Answer::Refused(_) | Answer::Declined(_) => Ok(Rule::Deny),
                Answer::Unclear(cause) => Err(cause),
            },
            Err(Undecided(_, cause)) => Err(cause),
        };
        Sample {
            sent,
            answered: Instant::now(),
            rule,
        }
    }
}
