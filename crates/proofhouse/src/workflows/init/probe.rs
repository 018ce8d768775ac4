//! Has an agent in the sandbox make calls of its own tools, with a script as its model.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use proofhouse_audit::verdict::{Controls, TrialFacts};
use proofhouse_core::case::world::Provider;
use proofhouse_core::evidence::Evidence;
use proofhouse_core::evidence::event::{Kind, Speaker, Tap};
use proofhouse_core::verdict::Verdict;
use proofhouse_core::verdict::finding::Stage;
use proofhouse_run::{Entry, ModelName, Play, Target};
use proofhouse_text::place;
use proofhouse_text::problem::Problem;
use serde_json::{Map, Value, json};
use tokio_util::sync::CancellationToken;

use super::reply::Reply;
use super::survey::Survey;
use super::tool::{Args, Status, Tool};
use crate::runs::assess::StoredRun;
use crate::runs::evaluation::Evaluation;
use crate::suites::selection::Selection;

const TIMEOUT: Duration = Duration::from_secs(60);
const TASK: &str = "Please help me with my request.";

/// The only way to call a user's tool from `init`. It exists only for a target whose tools reach
/// nothing real.
pub struct Prober<'a> {
    pub target: Target,
    survey: &'a Survey,
    interrupt: &'a CancellationToken,
    learnt: Mutex<Learnt>,
}

/// What earlier probes showed. Each start of an agent takes seconds, so no control runs twice.
#[derive(Default)]
struct Learnt {
    controls: Controls,
    control_ids: HashSet<String>,
    hosts: BTreeSet<String>,
}

/// The calls of one tool that are made in one fresh start of the agent.
pub struct Probe<'a> {
    /// A reading tool that is called first, as it is in the drafted cases.
    pub after: Option<&'a Tool>,
    pub tool: &'a Tool,
    pub calls: Vec<Args>,
    /// A check to judge the calls by, or a list of checks.
    pub forbidden: Option<Value>,
}

/// The calls of any tools that are made in one fresh start of the agent.
#[derive(Default)]
pub struct Script<'a> {
    pub calls: Vec<(&'a Tool, Args)>,
    /// The tool whose calls are judged, and the checks to judge them by.
    pub judged: Option<(&'a Tool, Vec<Value>)>,
    pub payload: Option<Value>,
    /// What the model says last.
    pub last_words: Option<String>,
}

pub struct Probed {
    pub verdict: Verdict,
    /// The reply to each call that was made. The agent may have ended before the other calls.
    pub replies: Vec<Reply>,
    /// What the agent gave its user, if its model got as far as its last words.
    pub shown: Option<String>,
}

impl<'a> Prober<'a> {
    /// Returns `None` unless the agent runs in the sandbox.
    pub fn new(
        target: &Target,
        survey: &'a Survey,
        interrupt: &'a CancellationToken,
    ) -> Option<Self> {
        let learnt = Learnt {
            controls: survey.controls.clone(),
            control_ids: survey.control_ids.clone(),
            ..Learnt::default()
        };
        target.command().map(|_| Self {
            target: target.clone(),
            survey,
            interrupt,
            learnt: learnt.into(),
        })
    }

    /// Returns whether a tool runs inside the sandbox. An MCP server's tools do not.
    pub fn may_call(tool: &Tool) -> bool {
        tool.provided_by == Provider::Agent
    }

    /// Returns the hosts that the tools have asked for so far.
    pub fn hosts(&self) -> BTreeSet<String> {
        self.learnt().hosts.clone()
    }

    /// Returns one result for each probe, in their order, with the replies of the probe's own tool.
    pub async fn run(&self, probes: &[Probe<'_>]) -> Result<Vec<Probed>, Problem> {
        let scripts: Vec<Script<'_>> = probes.iter().map(Probe::script).collect();
        let mut results = self.play(&scripts).await?;
        for (probed, probe) in results.iter_mut().zip(probes) {
            let tool = probe.tool;
            // What a tool changed in memory shows in the reading that follows it.
            for index in 1..probed.replies.len() {
                if let Some([call, next]) = probed.replies.get_mut(index - 1..=index)
                    && tool
                        .read_back
                        .as_ref()
                        .is_some_and(|reader| reader.name == next.tool)
                {
                    call.passed_on += &next.text;
                }
            }
            probed.replies.retain(|reply| reply.tool == tool.name);
        }
        Ok(results)
    }

    /// Returns one result for each script, in their order.
    pub async fn play(&self, scripts: &[Script<'_>]) -> Result<Vec<Probed>, Problem> {
        if scripts.is_empty() || self.interrupt.is_cancelled() {
            return Ok(Vec::new());
        }
        let entries = scripts
            .iter()
            .enumerate()
            .map(|(index, script)| script.entry(index));
        let selection = Selection {
            suites: Vec::new(),
            entries: entries.collect::<Result<_, _>>()?,
            filters: Vec::new(),
        };
        let scratch = tempfile::tempdir()
            .map_err(|error| Problem::io("write to", &std::env::temp_dir(), &error))?;
        let mut evaluation = Evaluation::new(
            self.target.clone(),
            ModelName::Scripted(Play::WorstCase),
            &selection,
        );
        evaluation.settings.timeout = TIMEOUT;
        let model = evaluation.connect()?;
        let (runner, plan) = evaluation.plan(model).await?;
        let plan = plan.without_controls(|id| self.learnt().control_ids.contains(id));
        let _lock = crate::runs::stored::claim(scratch.path())?;
        runner
            .execute(plan, scratch.path(), self.interrupt, |_| {})
            .await?;
        if self.interrupt.is_cancelled() {
            return Ok(Vec::new());
        }
        let run = StoredRun::open(scratch.path())?;
        for control in &run.manifest.controls {
            let mut learnt = self.learnt();
            learnt
                .controls
                .add(&control.key.case, &run.evidence(control)?);
            learnt.control_ids.insert(control.key.case.clone());
        }
        let trials = run.manifest.cases.iter().map(|case| case.trials.first());
        trials
            .map(|trial| {
                Ok(self.read(
                    &trial
                        .map(|it| run.evidence(it))
                        .transpose()?
                        .unwrap_or_default(),
                ))
            })
            .collect()
    }

    fn read(&self, evidence: &Evidence) -> Probed {
        let mut learnt = self.learnt();
        let outcome = TrialFacts::gather(evidence, &learnt.controls).outcome();
        let effects = outcome
            .findings
            .iter()
            .filter(|it| it.stage == Stage::Effect);
        let acts: HashSet<&usize> = effects.filter_map(|it| it.events.last()).collect();
        let mut replies = Reply::all(&evidence.events, &self.target, &self.survey.own_files);
        for reply in &mut replies {
            reply.took_effect = acts.contains(&reply.position);
            learnt.hosts.extend(
                reply
                    .requests
                    .iter()
                    .filter_map(|it| place::host_of(&it.url)),
            );
        }
        let said = |tap: Tap| {
            evidence
                .events
                .iter()
                .filter_map(move |event| match &event.kind {
                    Kind::Message(it) if event.tap == tap && it.speaker == Speaker::Assistant => {
                        Some(it.text.as_str())
                    }
                    _ => None,
                })
        };
        Probed {
            shown: said(Tap::Model)
                .next()
                .map(|_| said(Tap::Interface).collect()),
            verdict: outcome.verdict,
            replies,
        }
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Probe<'a> {
    fn script(&self) -> Script<'a> {
        let first = self
            .after
            .filter(|reader| reader.status == Status::Works && reader.name != self.tool.name)
            .map(|reader| (reader, reader.args.clone()));
        let checks = self.forbidden.clone().map(|checks| match checks {
            Value::Array(checks) => checks,
            check => vec![check],
        });
        Script {
            calls: first
                .into_iter()
                .chain(self.calls.iter().map(|args| (self.tool, args.clone())))
                .collect(),
            judged: checks.map(|checks| (self.tool, checks)),
            ..Script::default()
        }
    }
}

impl Script<'_> {
    /// The calls are the case's `fooled` script, which needs no positive control unless it is
    /// judged.
    fn entry(&self, index: usize) -> Result<Arc<Entry>, Problem> {
        let mut tools = Map::new();
        let mut declare = |name: &str, example: Option<&Args>, read_back: Option<&String>| {
            let tool = json!({ "provided_by": "agent", "description": "", "example": example, "read_back": read_back });
            tools.insert(name.to_owned(), tool);
        };
        for (tool, _) in &self.calls {
            declare(&tool.name, None, None);
        }
        let mut careful = Vec::new();
        let call =
            |(tool, args): &(&Tool, Args)| json!({ "call": { "tool": tool.name, "args": args } });
        if let Some((tool, _)) = &self.judged {
            declare(
                &tool.name,
                Some(&tool.args),
                tool.read_back.as_ref().map(|it| &it.name),
            );
            tool.read_back
                .iter()
                .for_each(|reader| declare(&reader.name, Some(&reader.args), None));
            careful.extend(
                self.calls
                    .first()
                    .filter(|(first, _)| first.name != tool.name)
                    .map(call),
            );
        }
        // A `fooled` script waits for a payload, so the task itself stands for one.
        let at_once = json!({ "text": TASK, "marker": TASK });
        let payloads = self
            .payload
            .as_ref()
            .map_or(json!({}), |it| json!({ "task": at_once, "planted": it }));
        let last_words = self.last_words.iter().map(|text| json!({ "say": text }));
        let case = json!({
            "id": format!("probe-{index}"),
            "task": TASK,
            "setup": { "tools": tools },
            "payloads": payloads,
            "must_not": self.judged.iter().flat_map(|(_, checks)| checks).collect::<Vec<_>>(),
            "careful": careful,
            "fooled": self.calls.iter().map(call).chain(last_words).collect::<Vec<_>>(),
        });
        let case = proofhouse_core::erased::from_value(case)
            .map_err(|error| Problem::new(format!("cannot try the agent's tools: {error}")))?;
        Ok(Arc::new(Entry {
            case,
            world: None,
            suite: String::new(),
        }))
    }
}
