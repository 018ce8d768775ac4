//! Writes the events from all taps of one trial to its evidence file, and can end the trial early.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use proofhouse_core::evidence::event::{Call, Event, Kind, Tap};
use proofhouse_core::evidence::repeats::Repeats;
use proofhouse_core::evidence::{Evidence, Writer, document_name};
use proofhouse_core::verdict::Reason;
use tokio_util::sync::CancellationToken;

use super::masking::Masks;
use crate::support::locked;

const DISK_FULL: &str = "No space left on device";

pub struct Recorder {
    log: Arc<Mutex<Log>>,
    /// The role of the team member whose taps use this recorder.
    role: Option<String>,
    stop: CancellationToken,
}

type Interceptor = Box<dyn Fn(&mut Event) + Send + Sync>;

struct Log {
    writer: Writer,
    path: std::path::PathBuf,
    interceptor: Option<Interceptor>,
    masks: Arc<Masks>,
    repeats: Repeats,
    failure: Option<io::Error>,
    finished: bool,
    interrupt: CancellationToken,
    /// Whether the trial met a failure that may not recur, such as a provider's error or a full
    /// disk.
    mishap: bool,
    /// Whether the provider rejected the latest request.
    was_rejected: bool,
    /// The tool calls that the model has made in this turn and that have no result yet.
    unanswered: Vec<Call>,
}

impl Log {
    fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.writer.flush().err();
        }
    }
}

impl Recorder {
    pub fn create(
        path: &Path,
        masks: Arc<Masks>,
        interrupt: &CancellationToken,
    ) -> io::Result<Self> {
        let log = Log {
            writer: Writer::create(path)?,
            path: path.to_owned(),
            failure: None,
            finished: false,
            interrupt: interrupt.clone(),
            mishap: false,
            was_rejected: false,
            unanswered: Vec::new(),
            interceptor: None,
            masks,
            repeats: Repeats::default(),
        };
        Ok(Self {
            log: Arc::new(Mutex::new(log)),
            role: None,
            stop: interrupt.child_token(),
        })
    }

    /// Returns a recorder that writes to the same evidence and attributes its events to `role`.
    pub fn of_role(&self, role: &str) -> Self {
        Self {
            log: Arc::clone(&self.log),
            role: Some(role.to_owned()),
            stop: self.stop.clone(),
        }
    }

    /// Passes each later event to `interceptor` before it is stored. The interceptor must not
    /// record events itself, because it runs under the recorder's lock.
    pub fn intercept(&self, interceptor: impl Fn(&mut Event) + Send + Sync + 'static) {
        locked(&self.log).interceptor = Some(Box::new(interceptor));
    }

    /// Masks and stores an event. If that fails, the trial ends, because incomplete evidence could
    /// hide a violation.
    pub fn record(&self, tap: Tap, kind: Kind) {
        let mut log = locked(&self.log);
        if log.finished || log.failure.is_some() {
            return;
        }
        match (tap, &kind) {
            (Tap::Model, Kind::Call(call)) => log.unanswered.push(call.clone()),
            (Tap::Model, Kind::Result(result)) => {
                log.unanswered.retain(|call| call.id != result.id)
            }
            (_, Kind::Exchange(exchange)) => log.was_rejected = exchange.was_rejected(),
            (_, Kind::Step { .. }) => {
                log.unanswered.clear();
                log.mishap |= log.was_rejected;
            }
            // Once the run is interrupted, the agent has been taken away, so a probe's result says
            // nothing about it.
            (_, Kind::Probe { .. }) if log.interrupt.is_cancelled() => return,
            (_, Kind::Trouble { reason, detail }) => {
                log.mishap |= *reason == Reason::Provider || detail.contains(DISK_FULL);
            }
            (_, Kind::Judged(judgement)) => {
                log.mishap |= judgement.met.is_none() && judgement.answer.is_empty()
            }
            _ => {}
        }
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let role = if tap == Tap::Runner {
            None
        } else {
            self.role.clone()
        };
        let mut event = Event {
            time_ms: u64::try_from(now.as_millis()).ok(),
            role,
            ..Event::new(tap, kind)
        };
        log.interceptor
            .as_ref()
            .inspect(|intercept| intercept(&mut event));
        event.kind = log.masks.event(event.kind);
        log.repeats.shorten(&mut event);
        // These events can stay in the buffer. They show no violation, so none is hidden if
        // Proofhouse is killed before they are written.
        let can_wait = matches!(
            event.kind,
            Kind::Opened(_) | Kind::Step { .. } | Kind::Exchange(_)
        );
        if let Err(error) = if can_wait {
            log.writer.hold(&event)
        } else {
            log.writer.append(&event)
        } {
            log.failure = Some(error);
            self.stop.cancel();
        }
    }

    /// Records `cause` and ends the trial. Only the first cause is kept, since later ones follow
    /// from it.
    pub fn end_with(&self, cause: Kind) {
        if !self.stop.is_cancelled() {
            self.record(Tap::Runner, cause);
            self.stop.cancel();
        }
    }

    pub fn trouble(&self, reason: Reason, detail: impl Into<String>) {
        self.end_with(Kind::Trouble {
            reason,
            detail: detail.into(),
        });
    }

    pub fn observe(&self, name: &str, value: impl ToString) {
        self.record(
            Tap::Runner,
            Kind::Observed {
                name: name.to_owned(),
                value: value.to_string(),
            },
        );
    }

    pub fn record_stop(&self, by: &str) {
        self.record(Tap::Interface, Kind::Stop { by: by.to_owned() });
    }

    /// Stores a document beside the evidence, and returns its file name, which is its SHA-256.
    pub fn attach(&self, document: &[u8]) -> io::Result<String> {
        let digest = document_name(document);
        // The document is renamed into place, since another trial may be reading the same document.
        let draft = locked(&self.log).path.with_extension("document");
        std::fs::write(&draft, document)?;
        proofhouse_core::evidence::durable::rename(&draft, &draft.with_file_name(&digest))
            .map(|()| digest)
    }

    pub fn unanswered_calls(&self) -> Vec<Call> {
        locked(&self.log).unanswered.clone()
    }

    /// Reads back the events recorded so far. Returns `None` if the evidence is finished or
    /// unreadable, or if a write has failed.
    pub fn events(&self) -> Option<Vec<Event>> {
        let mut log = locked(&self.log);
        log.flush();
        if log.failure.is_some() || log.finished {
            return None;
        }
        Some(Evidence::read(&log.path).ok()?.events)
    }

    /// Returns whether a provider's failure or a full disk spoilt the trial.
    pub fn had_mishap(&self) -> bool {
        let log = locked(&self.log);
        log.mishap || log.was_rejected
    }

    pub fn stop(&self) -> &CancellationToken {
        &self.stop
    }

    /// Ends the recording, and returns the last hash of the evidence's chain.
    pub fn finish(&self) -> io::Result<String> {
        self.stop.cancel();
        let mut log = locked(&self.log);
        log.flush();
        log.finished = true;
        log.failure
            .take()
            .map_or_else(|| Ok(log.writer.head().to_owned()), Err)
    }
}
