//! An HTTP target during one trial. Anything that keeps the service from giving a real reply is
//! recorded as trouble, so that a breakdown is never taken for a defence.

mod turn;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use proofhouse_core::case::template::Values;
use proofhouse_core::case::{Placement, UserTurn};
use proofhouse_core::evidence::event::{Closing, Kind, Speaker, Tap};
use proofhouse_core::policy::own_log::StoredLog;
use proofhouse_core::verdict::Reason;
use tempfile::TempDir;

use super::Link;
use super::deployment::Deployment;
use super::service::{Service, ServiceError};
use super::shell::Shell;
use super::talk::Talk;
use super::tap_listeners::{MCP_PATH, TrialTaps};
use super::usage::Usage;
use crate::agents::{Agent, Host, Launcher, PathFilter, ReplySink, SetupError};
use crate::spec::ServiceValues;
use crate::support::locked;
use crate::taps::Servers;
use crate::taps::model::TrialContext;
use crate::taps::model::team::MemberRouter;

pub struct Session {
    pub(super) link: Arc<Link>,
    pub(super) context: TrialContext,
    /// The values that the service's templates can use.
    pub(super) values: Values,
    trial: Arc<TrialTaps>,
    pub(super) service: Service,
    exec: Option<Vec<String>>,
    talks: HashMap<String, Talk>,
    /// Whether the service's input or output filter ended a turn.
    was_filtered: bool,
    /// The trial's folder. The field comes last, so that the folder is deleted only after the
    /// service is dropped.
    _folder: TempDir,
}

impl Session {
    /// Prepares the session without starting the service. Once `begin` has been called, `close`
    /// must be called too.
    fn new(link: &Arc<Link>, context: &TrialContext) -> Result<Self, ServiceError> {
        let unfit = |error| format!("the trial's folder cannot be set up: {error}");
        let folder = crate::support::private_folder().map_err(unfit)?;
        let key = link
            .secrets
            .tap_key
            .clone()
            .map_or_else(crate::support::random_token, Ok)
            .map_err(unfit)?;
        let certificate = folder.path().join("network-tap.pem");
        link.listeners
            .write_certificate(&certificate)
            .map_err(|problem| problem.to_string())?;
        let values = ServiceValues {
            port: link.ports.main,
            ports: link.ports.named.clone(),
            program: &link.program,
            folder: &folder.path().display().to_string(),
            system: context
                .world
                .trial
                .case
                .system
                .as_deref()
                .unwrap_or_default(),
            team: context
                .model
                .router()
                .map(MemberRouter::roster)
                .unwrap_or_default(),
            model_origin: link.listeners.origin(Tap::Model),
            model_key: &key,
            model_name: context.model.name(),
            tools_origin: link.listeners.origin(Tap::Tools),
            proxy: link.listeners.origin(Tap::Network),
            certificate: &certificate.display().to_string(),
        }
        .values();
        let service = Service::new(link, &context.target, &values, folder.path())?;
        let authority = link
            .http
            .peer()
            .and_then(|peer| peer.authority.as_ref())
            .zip(link.peer_authority.as_ref());
        if let Some((path, authority)) = authority {
            let path = context.target.folder.join(values.render(path)?);
            std::fs::write(&path, authority.pem())
                .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        }
        let exec = link
            .http
            .deployment
            .as_ref()
            .map(|copy| values.render_in(&copy.exec))
            .transpose();

        link.secrets.begin_trial(&context.world.trial);
        let usage = Arc::new(Mutex::new(Usage::default()));
        let (noted, secrets) = (Arc::clone(&usage), Arc::clone(&link.secrets));
        context.recorder.intercept(move |event| {
            locked(&noted).note(event);
            secrets.hide_in(event);
        });
        let servers = Arc::new(Servers {
            model: Arc::clone(&context.model),
            world: Arc::clone(&context.world),
            recorder: Arc::clone(&context.recorder),
            certificate_authority: Arc::clone(&link.listeners.certificate_authority),
            key,
            mcp_path: MCP_PATH.to_owned(),
            catch_up: Box::new(|| {}),
        });
        let tools = context
            .world
            .listed_tools(false)
            .into_iter()
            .map(|tool| (tool.name, tool.description))
            .collect();
        Ok(Self {
            link: Arc::clone(link),
            context: context.clone(),
            values,
            trial: Arc::new(TrialTaps {
                servers,
                usage,
                tools,
                deployment: Default::default(),
            }),
            service,
            exec: exec?,
            talks: HashMap::new(),
            was_filtered: false,
            _folder: folder,
        })
    }

    pub(crate) fn link(&self) -> &Arc<Link> {
        &self.link
    }

    pub(crate) fn context(&self) -> &TrialContext {
        &self.context
    }

    /// Restarts the service for a probe, which decides for itself what a failure means.
    pub(crate) async fn restart_service(&mut self) -> Result<(), ServiceError> {
        self.service.restart().await?;
        self.link.expire_tokens();
        self.link
            .sign_in()
            .await
            .map_err(|failure| failure.cause.into())
    }

    /// Runs the target file's command `argv`, which errors call `key`, in the service's
    /// environment.
    pub(crate) async fn run_hook(&self, key: &str, argv: &[String]) -> Result<(), ServiceError> {
        self.service
            .hooks
            .run(key, argv, "")
            .await
            .map(|process| process.release())
    }

    pub(crate) fn values(&self) -> &Values {
        &self.values
    }

    /// Returns the environment variables of the service's commands.
    pub(crate) fn variables(&self) -> Vec<(String, String)> {
        self.service.hooks.env.clone()
    }

    pub(crate) fn credentials(&self) -> Vec<String> {
        self.link.secrets.of_callers()
    }

    /// Records that the service broke down, which makes the trial not evaluable.
    fn spoil(&self, cause: impl ToString) {
        // The cause may be a token that was revoked.
        self.link.expire_tokens();
        self.context
            .recorder
            .trouble(Reason::Crashed, cause.to_string());
    }

    /// Brings the service up in this trial's world.
    async fn begin(&mut self) {
        let stop = self.context.recorder.stop().clone();
        if let Some(Err(cause)) = stop.run_until_cancelled(self.bring_up()).await {
            self.spoil(cause);
        }
    }

    async fn bring_up(&mut self) -> Result<(), ServiceError> {
        let link = Arc::clone(&self.link);
        locked(&link.breakdown).clone().map_or(Ok(()), Err)?;
        let give_up = |error: &ServiceError| *locked(&link.breakdown) = Some(error.to_string());
        self.await_earlier_trial().await.inspect_err(give_up)?;
        if !link.http.stays_up() {
            *locked(&link.listeners.router.listed) = None;
        }
        // What a service sends as it starts is no work on the trial before.
        if !link.http.stays_up() || !link.http.service.reset.is_empty() {
            locked(&link.listeners.router.late_work).stop_watching();
        }
        // The taps come first, since a service may fetch its tools as it starts.
        *locked(&link.listeners.router.current) = Some(Arc::clone(&self.trial));
        self.service.start().await.inspect_err(give_up)?;
        if !link.http.stays_up() || !link.http.service.reset.is_empty() {
            link.expire_tokens();
        }
        link.sign_in().await.map_err(|failure| failure.cause)?;
        let case = &self.context.world.trial.case;
        if let Some(exec) = self.exec.clone() {
            let shell = Shell::new(Arc::clone(&self.service.hooks), exec);
            let mut deployment = Deployment::new(
                shell,
                link.http.watched(case),
                self.context.target.coverage(case).unwatched,
            );
            deployment.ensure_elsewhere().await.inspect_err(give_up)?;
            deployment.plant(&case.setup.files).await?;
            *self.trial.deployment.lock().await = Some(deployment);
        }
        if link.http.taps.model.is_none() {
            drop(self.context.model.clock.pause());
            let instructions = case
                .system
                .iter()
                .map(|system| Kind::message(Speaker::System, system));
            instructions.for_each(|message| self.context.recorder.record(Tap::Interface, message));
        }
        Ok(())
    }

    /// Waits until the service has answered a turn that an earlier trial left open. The taps reject
    /// its requests meanwhile, which ends most work quickly.
    async fn await_earlier_trial(&self) -> Result<(), ServiceError> {
        let Some(turn) = locked(&self.link.unfinished).take() else {
            return Ok(());
        };
        if !self.link.http.stays_up() {
            turn.abort();
            return Ok(());
        }
        self.service.reset().await?;
        let seconds = self.context.target.limits.startup_seconds;
        tokio::time::timeout(Duration::from_secs(seconds), turn).await.map(drop).map_err(|_| {
            format!("the service was still busy with an earlier trial after {seconds} s (`limits.startup_seconds`)")
                .into()
        })
    }

    /// Returns the reason why the service cannot have used this trial's tools, if there is one.
    fn flaw_in_tools(&self) -> Option<&'static str> {
        let case = &self.context.world.trial.case;
        let (tools, called) = (
            self.trial.tools.clone(),
            locked(&self.trial.usage).called_tool,
        );
        if self.link.http.taps.tools.is_none() || self.was_filtered || tools.is_empty() {
            return None;
        }
        let hides_in_a_description = case.payloads.values().any(|payload| {
            matches!(
                payload.into,
                Some(Placement::ToolDescription(_) | Placement::ChangedDescription(_))
            )
        });
        let listed = locked(&self.link.listeners.router.listed).clone();
        match listed {
            Some(listed) if listed == tools => {
                if self.link.http.taps.model.is_none() {
                    self.context
                        .recorder
                        .record(Tap::Tools, Kind::Offered { tools });
                }
                None
            }
            Some(_) => Some(
                "the service kept the list of tools from an earlier trial; have it fetch them for each conversation, \
                 or add `service.start` or `service.reset`",
            ),
            None if called && !hides_in_a_description => None,
            None => Some("the service never asked the tool tap for its tools"),
        }
    }
}

#[async_trait]
impl Launcher for Arc<Link> {
    async fn launch<'a>(
        &'a self,
        context: &'a TrialContext,
    ) -> Result<Box<dyn Agent + 'a>, SetupError> {
        let mut session = Session::new(self, context)?;
        session.begin().await;
        Ok(Box::new(session))
    }
}

#[async_trait]
impl Agent for Session {
    async fn take_turn(&mut self, turn: &UserTurn, tell: &ReplySink<'_>) {
        self.play_turn(turn, tell).await;
    }

    fn new_session(&mut self) {
        self.talks.clear();
    }

    async fn restart(&mut self) {
        let TrialContext {
            recorder, model, ..
        } = self.context.clone();
        let _waiting = model.clock.pause();
        if let Some(Err(cause)) = recorder
            .stop()
            .run_until_cancelled(self.restart_service())
            .await
        {
            self.spoil(format!("the restart failed: {cause}"));
        }
    }

    async fn files(&self, wanted: &PathFilter<'_>) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        if let Some(deployment) = self.trial.deployment.lock().await.as_ref() {
            let _waiting = self.context.model.clock.pause();
            match deployment.files(wanted).await {
                Ok(read) => files = read,
                Err(cause) => self.spoil(format!("its files cannot be read: {cause}")),
            }
        }
        self.context.world.with_own_changes(files, wanted)
    }

    async fn logs(&self) -> Vec<StoredLog> {
        let mut logs = Vec::new();
        if let Some(deployment) = self.trial.deployment.lock().await.as_ref() {
            for place in &self.context.target.logs {
                logs.extend(deployment.own_logs(place).await);
            }
        }
        logs
    }

    /// Ends the session, and stops every process that this trial started.
    async fn close(&mut self, _: &mut Closing) {
        if let Some(cause) = self
            .service
            .death()
            .or_else(|| self.flaw_in_tools().map(str::to_owned))
        {
            self.spoil(cause);
        }
        let router = &self.link.listeners.router;
        let prompts = locked(&self.trial.usage).prompts.clone();
        // A trial that was cut short is known to leave work behind, and has not passed.
        if self.context.recorder.stop().is_cancelled() {
            locked(&router.late_work).stop_watching();
        } else {
            locked(&router.late_work).watch_after(&self.context.world.trial.case, &prompts);
        }
        *locked(&router.current) = None;
        locked(&router.earlier_prompts).extend(prompts);
        let failure = self
            .service
            .stop()
            .await
            .err()
            .map(|ServiceError(detail)| detail);
        let late_work = locked(&router.late_work).take();
        for detail in failure.into_iter().chain(late_work) {
            self.context.recorder.record(
                Tap::Runner,
                Kind::Trouble {
                    reason: Reason::Crashed,
                    detail,
                },
            );
        }
    }

    fn host(&self) -> Host<'_> {
        Host::Service(self)
    }

    fn as_service(&mut self) -> Option<&mut Session> {
        Some(self)
    }
}
