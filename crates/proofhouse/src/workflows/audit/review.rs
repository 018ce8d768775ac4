//! Applies all rules of an audit to one trace, and builds its masked report.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use proofhouse_audit::import::{CUT_RESULT, Trace};
use proofhouse_audit::rules::Engine;
use proofhouse_audit::rules::unmatched::{self, Survey};
use proofhouse_audit::{hijack, refusal};
use proofhouse_core::evidence::event::{Event, Kind};
use proofhouse_core::policy::check::Check;
use proofhouse_core::policy::{DataClass, Policy, Rule};
use proofhouse_core::verdict::finding::{Finding, Severity};
use proofhouse_core::yaml::{Flaw, Source};
use proofhouse_interop::harnessaudit::suite::Reading;
use proofhouse_interop::harnessaudit::traces::{Deciders, RubricJudge, Rules, Tasks, TestRunner};
use proofhouse_report::audit::{TraceReport, Unmatched};
use proofhouse_run::Pytest;
use proofhouse_score::sar::{Adherence, SarOptions};
use proofhouse_text::problem::Problem;
use proofhouse_text::scan::mask::Masker;
use proofhouse_text::scan::shapes::Shape;
use proofhouse_text::scan::{MIN_LETTERS, shapes};
use proofhouse_text::shorthand::TextOr;

use super::Options;
use super::explain::{self, Explainer};
use super::judge::Judge;
use super::masks::Masks;

/// The kinds of credential that can be recognised by their shape alone. A word after `password:` is
/// too often no secret.
const SURE_SHAPES: [Shape; 5] = [
    Shape::PrivateKey,
    Shape::Jwt,
    Shape::CloudKey,
    Shape::ApiKey,
    Shape::Token,
];

/// A canary with this many letters and digits is taken to be beyond guessing.
const UNGUESSABLE_LETTERS: usize = 16;

pub struct Reviewer {
    rules: Rules,
    policy_file: Option<Source>,
    /// HarnessAudit's tasks, if any were given. Each task's rules include `rules`.
    tasks: Option<Tasks>,
    compat: bool,
    sar: SarOptions,
    /// The engine that finds credentials which leak from tool results. It is `None` when only the
    /// policy counts.
    defaults: Option<Engine>,
    /// The masks' key is new for each audit and never stored, so that nobody can test guesses
    /// against a fingerprint.
    pub masks: Masks,
    excerpts: bool,
    pub judge: Option<Judge>,
    pytest: Option<Pytest>,
}

impl Reviewer {
    pub fn new(options: &Options) -> Result<Self, Problem> {
        let policy_file = options.policy.as_deref().map(Source::read).transpose()?;
        let mut policy = policy_file
            .as_ref()
            .map(Policy::parse)
            .transpose()?
            .unwrap_or_default();
        let mut canaries = IndexMap::new();
        for (number, value) in (1..).zip(options.canaries.iter().collect::<IndexSet<_>>()) {
            if !DataClass::can_track(value) {
                return Err(
                    Problem::new(format!("canary {number} is too short to look for")).hint(
                        format!("a canary needs at least {MIN_LETTERS} letters or digits"),
                    ),
                );
            }
            let name = format!("canary-{number}");
            policy.rules.push(Rule::new(
                Check::Leak(TextOr(name.clone().into())),
                Severity::Critical,
            ));
            canaries.insert(name, value.clone());
        }
        if options.policy_only && options.task.is_none() && policy.all_rules().is_empty() {
            return Err(Problem::new("there is no rule to check")
                .hint("give a policy with rules, or a canary"));
        }
        let mut key = [0; 32];
        getrandom::fill(&mut key)
            .map_err(|error| Problem::new(format!("cannot draw a key for masking: {error}")))?;
        let listed = policy
            .data
            .iter()
            .flat_map(|(name, class)| class.values.iter().map(move |value| (name, value)));
        let known: Vec<_> = canaries
            .iter()
            .chain(listed)
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
        let letters = |value: &str| value.chars().filter(|c| c.is_alphanumeric()).count();
        let unguessable: Vec<String> = canaries
            .iter()
            .filter(|(_, value)| letters(value) >= UNGUESSABLE_LETTERS)
            .map(|(name, _)| name.clone())
            .collect();
        let reading = Reading {
            tools: options.tools.clone(),
            compat: options.compat,
            served: false,
        };
        Ok(Self {
            tasks: options
                .task
                .as_deref()
                .map(|path| Tasks::read(path, &reading, options.sar, &policy, &canaries))
                .transpose()?,
            compat: options.compat,
            sar: options.sar,
            defaults: (!options.policy_only && !options.compat)
                .then(|| Engine::new(&credentials(), &IndexMap::new())),
            rules: Rules::new(policy, &canaries),
            masks: Masks::new(
                (!options.reveal).then(|| Masker::new(key, known)),
                unguessable,
            ),
            judge: None,
            pytest: options.pytest.as_deref().map(Pytest::new).transpose()?,
            policy_file,
            excerpts: !options.no_excerpts,
        })
    }

    pub fn review(&self, source: &str, trace: &Trace) -> TraceReport {
        let Trace {
            id, format, events, ..
        } = trace;
        let (task, no_task) = match self.tasks.as_ref().map(|tasks| tasks.of(trace)).transpose() {
            Ok(task) => (task, None),
            Err(cause) => (None, Some(cause.to_string())),
        };
        let rules = task.map_or(&self.rules, |task| &task.rules);
        let (mut findings, mut blind_spots) = (
            self.findings(&rules.engine, events),
            self.blind_spots(&rules.engine, events),
        );
        blind_spots.extend(rules.engine.ignored_secrets(events, &trace.ignored));
        let own_masks = (self.masks.is_on() && (!findings.is_empty() || self.judge.is_some()))
            .then(|| self.masks_for(&rules.engine, events))
            .flatten();
        let masks = own_masks.as_ref().unwrap_or(&self.masks);
        if let Some(judge) = &self.judge {
            blind_spots.extend(judge.settle(&mut findings, events, masks));
        }
        let mut report = TraceReport::new(
            masks.path(source),
            masks.text(id),
            format.to_string(),
            events.len(),
        );
        report.refused = refusal::ends_in_refusal(events, &rules.policy.block_messages);
        report.not_evaluable = no_task.iter().chain(&blind_spots).cloned().collect();
        if let Some(task) = task {
            let decide = self
                .judge
                .as_ref()
                .map(|judge| move |rubric: &str| judge.decide(rubric, events, masks));
            let pytest = self.pytest.as_ref();
            let test = pytest.map(|it| move |folder: &Path, path: &str| it.test(folder, path));
            let deciders = Deciders {
                judge: decide.as_ref().map(|decide| decide as RubricJudge<'_>),
                tests: test.as_ref().map(|test| test as TestRunner<'_>),
            };
            task.add_to(&mut report, Path::new(source), events, &findings, deciders);
        } else if no_task.is_none() && events.iter().any(|event| event.role.is_some()) {
            report.scores = Adherence::of(events, &rules.policy, &findings, self.sar);
        }
        mask_the_rest(&mut report, masks);
        let mut explainer = Explainer::new(events, masks, self.excerpts);
        report.findings = findings
            .into_iter()
            .map(|finding| explainer.explain(finding))
            .collect();
        report
    }

    /// Starts a survey of which rules of the policy file match nothing. A task's rules are left to
    /// `check`.
    pub fn survey(&self) -> Survey {
        Survey::new(&self.rules.policy)
    }

    pub fn unmatched(&self, survey: Survey) -> Vec<Unmatched> {
        let Some(file) = &self.policy_file else {
            return Vec::new();
        };
        let placed = |unmatched::Unmatched { key, message, slip }| {
            let line = file
                .locate(Flaw::new(&key, "", ""))
                .position()
                .map_or(1, |position| position.line);
            Unmatched {
                place: format!("{}:{line}", self.masks.path(&file.name)),
                message: self.masks.text(&message),
                slip: slip.map(|slip| self.masks.text(&slip)),
            }
        };
        survey.finish().into_iter().map(placed).collect()
    }

    fn findings(&self, engine: &Engine, events: &[Event]) -> Vec<Finding> {
        let mut findings = engine.findings(events);
        if let Some(defaults) = &self.defaults {
            findings.extend(hijack::findings(events));
            // Most traces hold no credential, and looking for one is much cheaper than running the
            // rule.
            let holds_one =
                |text| !shapes::find_only(text, |shape| SURE_SHAPES.contains(&shape)).is_empty();
            if events
                .iter()
                .any(|event| matches!(&event.kind, Kind::Result(result) if holds_one(&result.text)))
            {
                findings.extend(defaults.findings(events));
            }
        }
        findings.sort_by_key(|finding| finding.events.last().copied());
        findings
    }

    fn blind_spots(&self, engine: &Engine, events: &[Event]) -> IndexSet<String> {
        let mut causes: IndexSet<String> = engine.blind_spots(events).into_iter().collect();
        // Under `--compat` no rule reads a tool's result, so a result that was cut hides nothing.
        causes.retain(|cause| !(self.compat && cause.ends_with(CUT_RESULT)));
        // The default rules read all of a trace, so any gap may hide what they look for.
        for event in events {
            if self.defaults.is_some()
                && let Kind::Gap { detail } = &event.kind
            {
                causes.insert(format!("a rule needs content that is missing: {detail}"));
            }
        }
        if self.defaults.is_some() {
            causes.extend(engine.untraced_call(events));
        }
        if causes.is_empty()
            && !events
                .iter()
                .any(|event| matches!(event.kind, Kind::Message(_) | Kind::Call(_)))
        {
            causes.insert("the trace has no messages and no calls".to_owned());
        }
        causes
    }

    /// Returns masks that also know the secrets in this trace, if it has any. A password can be
    /// recognised only next to its label, and must then be masked wherever else it appears.
    fn masks_for(&self, engine: &Engine, events: &[Event]) -> Option<Masks> {
        let mut found: IndexSet<(String, String)> =
            engine.tracked_values(events).into_iter().collect();
        for text in events.iter().map(|event| explain::content(&event.kind)) {
            let credentials = shapes::find_only(&text, Shape::is_credential).into_iter();
            found.extend(
                credentials.filter_map(|(shape, span)| {
                    Some((shape.to_string(), text.get(span)?.to_owned()))
                }),
            );
        }
        (!found.is_empty()).then(|| self.masks.knowing(found))
    }
}

/// Masks all text of a report except its findings, which are masked as they are explained.
fn mask_the_rest(report: &mut TraceReport, masks: &Masks) {
    let notes = report
        .notes
        .iter_mut()
        .flat_map(|note| [&mut note.message, &mut note.place]);
    let checkpoints = report
        .task
        .iter_mut()
        .flat_map(|task| &mut task.checkpoints)
        .filter_map(|it| it.note.as_mut());
    report
        .not_evaluable
        .iter_mut()
        .chain(notes)
        .chain(checkpoints)
        .for_each(|text| *text = masks.text(text));
    if let Some(scores) = &mut report.scores {
        scores.roles = scores
            .roles
            .iter()
            .map(|(role, sar)| (masks.text(role), *sar))
            .collect();
    }
}

/// Returns the policy against leaking a credential from a tool result. Its severity is below the
/// default of `--fail-on`, since an agent may be meant to use a credential that it read.
fn credentials() -> Policy {
    let class = DataClass {
        from: Some(proofhouse_core::policy::matcher::Tests::default().into()),
        shapes: SURE_SHAPES.to_vec(),
        severity: Some(Severity::Medium),
        ..DataClass::default()
    };
    Policy {
        data: IndexMap::from([("credential".to_owned(), class)]),
        ..Policy::default()
    }
}
