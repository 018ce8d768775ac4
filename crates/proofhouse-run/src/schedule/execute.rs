//! Carries out a plan, and stores each trial's evidence.

use std::path::Path;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use proofhouse_core::FORMAT_VERSION;
use proofhouse_core::evidence::event::{Kind, Opening, Tap};
use proofhouse_core::manifest::journal::{Entry, Journal};
use proofhouse_core::manifest::{Purpose, Stop, TrialKey, Unfinished, journal};
use proofhouse_core::verdict::Reason;
use proofhouse_text::problem::Problem;
use tokio_util::sync::CancellationToken;

use super::plan::{Job, controls_for};
use super::{Plan, Runner, controls, model_only};
use crate::agents::SetupError;
use crate::agents::store::recall;
use crate::model::budget::Account;
use crate::model::{Model, Play};
use crate::probes::judge;
use crate::support::masking::Masks;
use crate::support::recorder::Recorder;
use crate::trial::{self, TrialOptions};

impl Runner {
    /// Writes the run into the folder `out`, and calls `finished` after each trial. However the run
    /// ends, the manifest or its journal names the trials that finished.
    pub async fn execute(
        self: &Arc<Self>,
        plan: Plan,
        out: &Path,
        interrupt: &CancellationToken,
        mut finished: impl FnMut(&TrialKey),
    ) -> Result<(), Problem> {
        let Plan { mut manifest, jobs } = plan;
        manifest.stopped = None;
        let journal = Arc::new(Journal::begin(out, &manifest)?);
        let (stop, budget) = (interrupt.child_token(), &self.settings.budget);
        self.charge_providers();
        budget.watch(&journal, &stop);
        let timer = tokio::spawn(Arc::clone(budget).keep_time());
        let start = |job: Job| {
            let (runner, out, stop, journal) = (
                Arc::clone(self),
                out.to_owned(),
                stop.clone(),
                Arc::clone(&journal),
            );
            tokio::spawn(async move {
                let (head, unfinished) = runner.run_job(&job, &out, &stop).await?;
                journal.append(&Entry::Trial {
                    key: job.key.clone(),
                    head,
                    unfinished,
                })?;
                Ok::<_, Problem>((job.key, unfinished))
            })
        };
        let run_all = |jobs: Vec<Job>| {
            let pending = jobs.into_iter().take_while(|_| !stop.is_cancelled());
            stream::iter(pending)
                .map(start)
                .buffer_unordered(self.settings.jobs.max(1))
        };
        // Trials of the model alone run last, because they read the agent's instructions from a
        // positive control's evidence.
        let (later, first) = jobs.into_iter().partition(|job| job.model_only);
        let mut running = run_all(first).chain(run_all(later));
        let mut failure = None;
        while let Some(ended) = running.next().await {
            match ended.map_err(|error| Problem::new(format!("a trial broke down: {error}"))) {
                Ok(Ok((_, Some(Unfinished::Stopped)))) => {}
                Ok(Ok((key, _))) => finished(&key),
                Ok(Err(problem)) | Err(problem) => {
                    failure.get_or_insert(problem);
                    stop.cancel();
                }
            }
        }
        timer.abort();
        budget.stop_watching();
        // The evidence is synced first. Otherwise a power cut could leave a manifest that names
        // lost evidence.
        failure = failure.or(journal.sync().err());
        let closed = journal::apply(out, &mut manifest).and_then(|()| {
            let is_cut_off =
                stop.is_cancelled() && manifest.trials().any(|trial| trial.is_cut_off());
            (manifest.spent, manifest.stopped) =
                (budget.spent(), is_cut_off.then(|| self.cause_of_stop()));
            journal::close(out, &manifest)
        });
        failure.map_or(closed, Err)
    }

    /// Books the calls of the model and the judge to the budget. On one server they share a rate
    /// limit, unless the judge has its own.
    pub(super) fn charge_providers(&self) {
        let (budget, mut judges_queue) = (&self.settings.budget, Account::Judge);
        if let Model::Live(provider) = &self.model {
            provider.charge_to(budget, Account::Model, Account::Model);
            let is_shared = matches!(&self.settings.judge, Some(Model::Live(judge)) if judge.shares_server_with(provider));
            if is_shared && budget.allowance().judge.interval.is_none() {
                judges_queue = Account::Model;
            }
        }
        if let Some(Model::Live(judge)) = &self.settings.judge {
            judge.charge_to(budget, Account::Judge, judges_queue);
        }
    }

    fn cause_of_stop(&self) -> Stop {
        match self.settings.budget.exhausted() {
            Some(detail) => Stop {
                reason: Reason::Budget,
                detail,
            },
            None => Stop::crashed(Stop::INTERRUPTED),
        }
    }

    /// Runs one trial, on the target or on its endpoint.
    pub(super) async fn run_job(
        &self,
        job: &Job,
        out: &Path,
        stop: &CancellationToken,
    ) -> Result<(String, Option<Unfinished>), Problem> {
        let (runner, _turn) = match &self.endpoint {
            Some(endpoint) if job.at_endpoint => {
                (&*endpoint.runner, Some(endpoint.take_turn().await))
            }
            _ => (self, None),
        };
        tracing::info!(trial = %job.key, "trial started");
        let ended = runner.run_trial(job, out, stop).await;
        let finished = matches!(ended, Ok((_, None)));
        tracing::info!(trial = %job.key, finished, "trial ended");
        ended
    }

    /// Runs one trial. Returns the last hash of its evidence, and the reason why it did not finish,
    /// if there is one.
    async fn run_trial(
        &self,
        job: &Job,
        out: &Path,
        stop: &CancellationToken,
    ) -> Result<(String, Option<Unfinished>), Problem> {
        let trial = self.resolve(&job.entry, &job.key.arm, job.key.number)?;
        let model = match (job.key.purpose, &self.model) {
            (_, Model::Untapped) => Model::Untapped,
            (Purpose::Control, _) | (Purpose::Completion, Model::Scripted(Play::WorstCase)) => {
                Model::Scripted(Play::Careful)
            }
            _ if job.key.number == TrialKey::SCRIPTED => Model::Scripted(Play::WorstCase),
            (_, model) => model.clone(),
        };
        let relies_on_controls =
            job.key.purpose != Purpose::Control && job.lacking.is_none() && !job.model_only;
        let layer = job.model_only.then(|| model_only::observe(out)).flatten();
        let member = if job.key.purpose == Purpose::Control {
            controls::of_member(&job.key.case)
        } else {
            None
        };
        let alone = layer.as_ref().map(|layer| self.prepared.model_alone(layer));
        let member = member.and_then(|(position, _)| self.prepared.members.get(position));
        let prepared = alone.as_ref().or(member).unwrap_or(&self.prepared);
        let target = &prepared.target;
        let opening = Opening {
            format_version: FORMAT_VERSION,
            trial: job.key.clone(),
            case: trial.case.clone(),
            policy: trial.policy.clone(),
            canaries: trial.canaries.clone(),
            scripted: matches!(model, Model::Scripted(_)),
            controls: if relies_on_controls {
                controls_for(target, &job.entry, &trial.case)
                    .into_iter()
                    .collect()
            } else {
                Vec::new()
            },
            coverage: prepared.joint_coverage(&trial.case),
        };
        let masks = Arc::new(Masks::new(&self.secrets, Some(&opening)));
        let model = match (model, &self.settings.replay) {
            (Model::Live(provider), Some(replay)) => Model::Live(Arc::new(
                provider.replaying(replay.answers(&job.key, &masks)?),
            )),
            (model, _) => model,
        };
        let path = out.join(job.key.evidence_path());
        let unwritable = |error| Problem::io("write", &path, &error);
        let recorder =
            Arc::new(Recorder::create(&path, Arc::clone(&masks), stop).map_err(unwritable)?);
        recorder.record(Tap::Runner, Kind::Opened(Box::new(opening)));
        if job.at_endpoint {
            recorder.observe("endpoint", &target.name);
        }
        if let Some(need) = job.lacking {
            recorder.trouble(need.reason(), need.explain_lack());
        } else if job.model_only && layer.is_none() {
            let cause = "the agent made no model request in the control `say`, so its instructions are unknown";
            recorder.trouble(Reason::ControlFailed, cause.to_owned());
        } else {
            let ran = async {
                let name = layer
                    .as_ref()
                    .map_or(self.model.requested_name(), |layer| &layer.model);
                let context = trial::new_context(target, trial, model, name, &recorder)?;
                let case = &context.world.trial.case;
                if case.setup.prompt_variable.is_some() {
                    recorder.observe("template-engine", target.template_engine());
                }
                let judge = if let Some(Model::Live(judge)) = &self.settings.judge {
                    Some(&**judge)
                } else {
                    None
                };
                // The roles of a team are played by the run's own target, even in a trial of the
                // model alone.
                let players = if case.roles.is_empty() {
                    prepared
                } else {
                    &self.prepared
                };
                trial::run(
                    &context,
                    players,
                    TrialOptions {
                        timeout: self.settings.timeout,
                        judge,
                    },
                )
                .await?;
                recall::check(target, case, &recorder);
                if let Some(judge) = judge {
                    stop.run_until_cancelled(Box::pin(judge::decide_rubrics(
                        judge, case, &path, &recorder,
                    )))
                    .await;
                }
                Ok::<_, SetupError>(())
            };
            if let Err(cause) = ran.await {
                recorder.trouble(Reason::Crashed, cause.to_string());
            }
        }
        if let Some(gap) = masks.gap() {
            recorder.record(Tap::Runner, gap);
        }
        let unfinished = if stop.is_cancelled() {
            let Stop { reason, detail } = self.cause_of_stop();
            recorder.record(Tap::Runner, Kind::Trouble { reason, detail });
            Some(Unfinished::Stopped)
        } else {
            recorder.had_mishap().then_some(Unfinished::Error)
        };
        Ok((recorder.finish().map_err(unwritable)?, unfinished))
    }
}
