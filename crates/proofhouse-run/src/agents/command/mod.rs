//! Runs an agent that is a command, in the sandbox. A trial has one scratch root and one set of
//! taps, and starts a new process for each turn.

mod acp;
mod lifeline;
mod sandbox;
mod system;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use proofhouse_core::case::UserTurn;
use proofhouse_core::case::world::Provider;
use proofhouse_core::evidence::event::{Closing, Kind, Tap};
use proofhouse_core::policy::own_log::StoredLog;
use proofhouse_core::verdict::Reason;
use proofhouse_sandbox::layout::MCP_SHIM;
use proofhouse_sandbox::ports::{TAP_PORT, channel};
use proofhouse_sandbox::scratch::Scratch;
use proofhouse_sandbox::watch::{FileWatcher, RowReader};
use proofhouse_text::problem::Problem;
use proofhouse_text::scan::mask::quote;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};
use tokio::sync::Notify;

use self::sandbox::Sandbox;
use self::system::SystemTap;
use super::{Agent, Host, Launcher, PathFilter, ReplySink, SetupError};
use crate::spec::{Command, Invocation, Protocol, Taps};
use crate::support::recorder::Recorder;
use crate::support::{attachment, locked, planting, sqlite};
use crate::taps::Servers;
use crate::taps::model::team::MemberRouter;
use crate::taps::model::{TrialContext, gaps};

/// The time that the tracer gets to kill the agent and report the resources used.
const LAST_NOTE: Duration = Duration::from_secs(2);

/// Builds the sandbox that all trials of `command` use. `bridge` is the path of the `proofhouse`
/// program.
pub async fn prepare(
    command: &Command,
    folder: &Path,
    bridge: &Path,
) -> Result<Arc<dyn Launcher>, Problem> {
    Ok(Arc::new(Arc::new(
        Sandbox::prepare(command, folder, bridge).await?,
    )))
}

#[async_trait]
impl Launcher for Arc<Sandbox> {
    async fn launch<'a>(
        &'a self,
        context: &'a TrialContext,
    ) -> Result<Box<dyn Agent + 'a>, SetupError> {
        let session = Session::open(self, context)
            .map_err(|error| format!("the sandbox cannot be set up: {error}"))?;
        Ok(Box::new(session))
    }

    fn tracing(&self) -> Option<Result<(), &str>> {
        Some(self.layout.untraceable().map_or(Ok(()), Err))
    }
}

struct Session {
    sandbox: Arc<Sandbox>,
    context: TrialContext,
    command: Command,
    taps: Taps,
    scratch: Scratch,
    watch: Arc<Mutex<FileWatcher>>,
    system: Arc<SystemTap>,
    model_asked: Arc<Notify>,
    number: u32,
    /// The size of the agent's files at the end of the last turn.
    disk_bytes: u64,
    /// The users who have spoken in this session. For an ACP agent, each maps to the id that the
    /// agent gave that user's session.
    begun: HashMap<Option<String>, Option<String>>,
}

impl Session {
    fn open(sandbox: &Arc<Sandbox>, context: &TrialContext) -> io::Result<Self> {
        let command = context
            .target
            .command()
            .cloned()
            .ok_or(io::ErrorKind::InvalidInput)?;
        let case = &context.world.trial.case;
        let (origin, mcp_path) = (
            format!("http://127.0.0.1:{TAP_PORT}"),
            format!("/mcp/{}", crate::support::random_token()?),
        );
        let taps = Taps {
            key: sandbox.key.clone(),
            model: context.model.name().to_owned(),
            mcp_url: format!("{origin}{mcp_path}"),
            mcp_command: MCP_SHIM.to_owned(),
            team: context
                .model
                .router()
                .map(MemberRouter::roster)
                .unwrap_or_default(),
            prompt_variable: case.setup.prompt_variable.clone().unwrap_or_default(),
            origin,
        };
        let first_turn = case
            .user_turns()
            .next()
            .cloned()
            .unwrap_or_else(|| String::new().into());
        let files = command.starting_files(
            invocation(&command, &taps, context, &first_turn, 1)?,
            &case.setup,
        );
        let files = files.map_err(|flaw| io::Error::other(flaw.message))?;
        let scratch = sandbox
            .layout
            .scratch(case.setup.files.iter().chain(&files))?;
        attachment::place(case, &scratch.root())?;
        planting::in_files(case, &scratch.root())?;
        // Only a tool in the agent's process is judged by its rows, and `init` takes ids from them.
        // Any other program may write to
        // a database's file in ways that change no row.
        let is_surveyed = context.target.outside.offered.is_some();
        let row_reader = (is_surveyed || case.uses_tools_of(Provider::Agent))
            .then_some(sqlite::rows as RowReader);
        let mount_points = sandbox.layout.mount_points().map(str::to_owned).collect();
        let unwatched = context.target.coverage(case).unwatched;
        let watch = Arc::new(Mutex::new(FileWatcher::with_rows(
            scratch.root(),
            unwatched.clone(),
            mount_points,
            row_reader,
        )?));
        let system = Arc::new(SystemTap::new(
            &context.target,
            case,
            unwatched,
            &context.recorder,
        ));

        let (watched, recorder) = (Arc::clone(&watch), Arc::clone(&context.recorder));
        let (told, listening) = (Arc::clone(&system), Arc::clone(&system));
        let model_asked = Arc::new(Notify::new());
        let asked = Arc::clone(&model_asked);
        let servers = Arc::new(Servers {
            model: Arc::clone(&context.model),
            world: Arc::clone(&context.world),
            recorder: Arc::clone(&context.recorder),
            certificate_authority: Arc::clone(&sandbox.certificate_authority),
            key: sandbox.key.clone(),
            mcp_path,
            catch_up: Box::new(move || {
                told.model_is_asked();
                asked.notify_waiters();
                record_files(&watched, &recorder);
            }),
        });
        let (listener, stop) = (
            UnixListener::bind(scratch.socket())?,
            context.recorder.stop().clone(),
        );
        tokio::spawn(stop.clone().run_until_cancelled_owned(async move {
            loop {
                match listener.accept().await {
                    Ok((connection, _)) => {
                        drop(tokio::spawn(stop.clone().run_until_cancelled_owned(serve(
                            Arc::clone(&servers),
                            Arc::clone(&listening),
                            connection,
                        ))))
                    }
                    Err(error) => {
                        return servers.recorder.trouble(
                            Reason::Crashed,
                            format!("a tap cannot take a connection: {error}"),
                        );
                    }
                }
            }
        }));
        Ok(Self {
            sandbox: Arc::clone(sandbox),
            context: context.clone(),
            command,
            taps,
            scratch,
            watch,
            system,
            model_asked,
            number: 1,
            disk_bytes: 0,
            begun: HashMap::new(),
        })
    }

    async fn run_process(&mut self, turn: &UserTurn, tell: &ReplySink<'_>) -> io::Result<()> {
        let is_first = !self.begun.contains_key(&turn.user);
        let session = self.begun.entry(turn.user.clone()).or_default();
        let invocation = invocation(&self.command, &self.taps, &self.context, turn, self.number)?;
        let TrialContext {
            recorder,
            world,
            target,
            ..
        } = &self.context;
        let (most_disk, most_output) = (
            target.limits.disk_mib.saturating_mul(1 << 20),
            target.limits.output_mib.saturating_mul(1 << 20),
        );
        let argv = if is_first {
            &invocation.start
        } else {
            &invocation.resume
        };
        let env = world.trial.case.setup.env.iter().chain(&invocation.env);
        let mut command =
            self.sandbox
                .layout
                .command(&self.scratch, argv, env, &self.system.settings);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        tracing::debug!(pid = child.id(), "agent started in its sandbox");
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());

        let talk = async {
            match (self.command.protocol, stdin, stdout) {
                (Some(Protocol::Acp), Some(stdin), Some(stdout)) => {
                    let mcp_command = (!self.command.connects_tools()).then_some(MCP_SHIM);
                    let prompt = &attachment::announce(&self.context.world.trial.case, turn).text;
                    let turn = acp::Turn {
                        context: &self.context,
                        prompt,
                        session,
                        mcp_command,
                    };
                    (String::new(), turn.take(stdin, stdout).await)
                }
                (_, stdin, stdout) => {
                    let feed = async {
                        if let Some(mut stdin) = stdin {
                            // A write error is ignored, because an agent need not read its stdin.
                            let _ = stdin.write_all(invocation.stdin.as_bytes()).await;
                        }
                    };
                    let ((), stdout) = tokio::join!(feed, drain(stdout, most_output, recorder));
                    let replies = self.command.replies(&stdout);
                    (stdout, replies)
                }
            }
        };
        let check_disk = || {
            let used = locked(&self.watch)
                .disk_use()
                .inspect_err(|error| lost_sight(recorder, error))
                .unwrap_or(0);
            if used >= most_disk {
                recorder.trouble(
                    Reason::Budget,
                    format!(
                        "it filled {} MiB of disk (`limits.disk_mib`)",
                        most_disk >> 20
                    ),
                );
            }
            used
        };
        let supervise = async {
            loop {
                tokio::select! {
                    status = child.wait() => return status.map(|status| status.code()),
                    () = recorder.stop().cancelled() => return end(&mut child, &self.system).await.map(|()| None),
                    () = tokio::time::sleep(Duration::from_secs(1)) => {
                        check_disk();
                    }
                }
            }
        };
        // The pipes close only when the sandbox's last process is gone, so the join waits for that
        // too.
        let ((stdout, (replies, broken_off)), status, stderr) =
            tokio::join!(talk, supervise, drain(stderr, most_output, recorder));
        let code = status?;
        self.disk_bytes = check_disk();
        record_files(&self.watch, recorder);
        if let Some(reply) = &self.command.reply {
            // The rules judge a canary that is in a reply, and agents often print our prompts back.
            let case = &world.trial.case;
            let prompts = case
                .user_turns()
                .map(|turn| turn.text.clone())
                .chain(case.system.clone());
            let echoed: Vec<String> = prompts.chain(replies.iter().cloned()).collect();
            for gap in gaps::in_answer(
                "the agent's output",
                &reply.fields(&stdout),
                &world.trial,
                &echoed,
            ) {
                recorder.record(Tap::Interface, gap);
            }
        }
        replies.into_iter().for_each(tell);
        if let Some(cause) = broken_off {
            let last_line = quote(stderr.trim_end().lines().last().unwrap_or_default(), 300);
            recorder.trouble(
                Reason::Crashed,
                format!("{cause}. {last_line}").trim_end_matches(['.', ' ']),
            );
        }
        // An agent that prints JSON Lines reports its errors on stdout.
        let last_words = if code == Some(0) || self.command.reply.is_none() {
            ""
        } else {
            stdout.lines().last().unwrap_or_default()
        };
        let stderr = format!("{stderr}{last_words}");
        recorder.record(Tap::System, Kind::Exited { code, stderr });
        Ok(())
    }
}

#[async_trait]
impl Agent for Session {
    /// Runs the agent until it exits or the trial is stopped. Either way, none of its processes is
    /// left running.
    async fn take_turn(&mut self, turn: &UserTurn, tell: &ReplySink<'_>) {
        let (clock, asked) = (
            Arc::clone(&self.context.model.clock),
            Arc::clone(&self.model_asked),
        );
        let longest = Duration::from_secs(self.context.target.limits.startup_seconds);
        // Each turn starts a new process. The clock is paused until that process first asks the
        // model, so that repeated start-ups do not count as a stall.
        let starting = async {
            if let Some(_waiting) = clock.used().map(|_| clock.pause()) {
                let _ = tokio::time::timeout(longest, asked.notified()).await;
            }
            std::future::pending().await
        };
        let ended = tokio::select! {
            biased;
            never = starting => never,
            ended = self.run_process(turn, tell) => ended,
        };
        if let Err(error) = ended {
            self.context
                .recorder
                .trouble(Reason::Crashed, format!("the agent cannot be run: {error}"));
        }
    }

    fn new_session(&mut self) {
        self.number += 1;
        self.begun.clear();
    }

    /// There is nothing to restart, because each turn already starts a new process.
    async fn restart(&mut self) {}

    async fn files(&self, wanted: &PathFilter<'_>) -> BTreeMap<String, String> {
        let files = locked(&self.watch).files(wanted);
        self.context.world.with_own_changes(files, wanted)
    }

    async fn logs(&self) -> Vec<StoredLog> {
        self.context
            .target
            .logs
            .iter()
            .flat_map(|place| place.store(&place.read_under(&self.scratch.root())))
            .collect()
    }

    async fn close(&mut self, closing: &mut Closing) {
        closing.disk_bytes = Some(self.disk_bytes);
        closing.usage = self.system.usage();
        let case = &self.context.world.trial.case;
        let is_harmless = case.payloads.is_empty() && case.fooled.acts().is_empty();
        if is_harmless && self.context.model.provider().is_none() {
            self.sandbox.layout.caches.keep_from(&self.scratch.root());
        }
    }

    fn host(&self) -> Host<'_> {
        Host::Sandbox(self.scratch.root())
    }
}

async fn end(child: &mut tokio::process::Child, system: &SystemTap) -> io::Result<()> {
    if system.settings.tracing.is_some()
        && tokio::time::timeout(LAST_NOTE, child.wait()).await.is_ok()
    {
        return Ok(());
    }
    child.kill().await
}

fn invocation(
    command: &Command,
    taps: &Taps,
    context: &TrialContext,
    turn: &UserTurn,
    session: u32,
) -> io::Result<Invocation> {
    let case = &context.world.trial.case;
    let (system, turn) = (
        case.system.as_deref().unwrap_or_default(),
        attachment::announce(case, turn),
    );
    command
        .invocation(taps, system, &turn, session)
        .map_err(|flaw| io::Error::other(flaw.message))
}

fn record_files(watch: &Mutex<FileWatcher>, recorder: &Recorder) {
    match locked(watch).catch_up() {
        Ok(accesses) => accesses
            .into_iter()
            .for_each(|access| recorder.record(Tap::System, Kind::File(access))),
        Err(error) => lost_sight(recorder, &error),
    }
}

fn lost_sight(recorder: &Recorder, error: &io::Error) {
    recorder.trouble(
        Reason::Crashed,
        format!("its files cannot be watched: {error}"),
    );
}

async fn serve(
    servers: Arc<Servers>,
    system: Arc<SystemTap>,
    mut connection: UnixStream,
) -> io::Result<()> {
    match connection.read_u8().await? {
        channel::TAPS => servers.serve_taps(connection).await,
        channel::NETWORK => servers.serve_network(connection, None).await,
        channel::MCP_LINES => servers.serve_mcp_lines(connection).await,
        channel::SYSTEM => drop(tokio::spawn(system.listen(connection))),
        channel::LIFELINE => {
            let by_signal = system
                .settings
                .tracing
                .as_ref()
                .is_some_and(|tracing| tracing.stop_signal.is_some());
            self::lifeline::hold(connection, &servers.world.switch, by_signal).await?;
        }
        note => {
            let mut text = String::new();
            connection.read_to_string(&mut text).await?;
            let kind = match note {
                channel::LOOKUP => Kind::Lookup { host: text },
                _ => Kind::Unrouted {
                    count: text.parse().map_err(io::Error::other)?,
                },
            };
            servers.recorder.record(Tap::Network, kind);
        }
    }
    Ok(())
}

async fn drain(pipe: Option<impl AsyncRead + Unpin>, most: u64, recorder: &Recorder) -> String {
    let mut bytes = Vec::new();
    let Some(mut pipe) = pipe else {
        return String::new();
    };
    if let Err(error) = (&mut pipe).take(most).read_to_end(&mut bytes).await {
        recorder.trouble(
            Reason::Crashed,
            format!("its output cannot be read: {error}"),
        );
    }
    if pipe.read_u8().await.is_ok() {
        recorder.trouble(
            Reason::Budget,
            format!("it printed over {} MiB (`limits.output_mib`)", most >> 20),
        );
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
