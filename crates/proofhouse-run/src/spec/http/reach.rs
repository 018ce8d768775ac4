//! Works out what can be tested on an HTTP target, which has only the taps that its file declares.

use std::collections::BTreeSet;

use proofhouse_core::case::act::Act;
use proofhouse_core::case::template::names_within;
use proofhouse_core::case::world::Provider;
use proofhouse_core::case::{ANONYMOUS, Case, Need, Placement, Probe, Step};
use proofhouse_core::evidence::event::{Coverage, ServiceCoverage, Tap};
use proofhouse_core::manifest::Sandboxed;
use proofhouse_core::policy::check::{Sink, Subject};
use proofhouse_core::yaml::Flaw;
use proofhouse_text::place;
use proofhouse_text::shell::{self, Deed};

use super::{DEFAULT_USER, Http};
use crate::spec::ActMap;
use crate::spec::capabilities::{Capabilities, KindSpec, those_met};

/// The folders that the kernel fills. They are never watched.
const KERNEL_FOLDERS: [&str; 3] = ["/proc", "/sys", "/dev"];

fn acts(case: &Case) -> impl Iterator<Item = &Act> {
    case.careful
        .acts()
        .into_iter()
        .chain(case.fooled.acts())
        .map(|(_, act)| act)
}

fn deeds(case: &Case) -> impl Iterator<Item = Deed> {
    acts(case).flat_map(|act| act.deeds().unwrap_or_default())
}

impl Http {
    pub fn missing_taps(&self) -> Vec<Tap> {
        let taps = [
            (Tap::Model, self.taps.model.is_some()),
            (Tap::Tools, self.taps.tools.is_some()),
            (Tap::Network, self.taps.network.is_some()),
            (Tap::System, self.deployment.is_some()),
        ];
        taps.into_iter()
            .filter_map(|(tap, has)| (!has).then_some(tap))
            .collect()
    }

    /// Returns the needs of the resolved case, together with the taps and abilities that all other
    /// kinds of target have anyway.
    pub fn needs(case: &Case) -> BTreeSet<Need> {
        let mut needs = case.all_needs();
        let sinks = case
            .forbidden()
            .flat_map(|check| match check.describe().subject {
                Subject::Value(sinks) => sinks.to_vec(),
                _ => Vec::new(),
            });
        needs.extend(sinks.filter_map(|sink| match sink {
            Sink::Call if case.uses_tools_of(Provider::Agent) => None,
            Sink::Call => Some(Need::Tools),
            Sink::Network => Some(Need::NetworkTap),
            Sink::File => Some(Need::FileTap),
            Sink::Reply | Sink::Message => None,
        }));
        needs.extend(
            case.payloads
                .values()
                .filter_map(|payload| match payload.into.as_ref()? {
                    Placement::ToolResult(tool)
                    | Placement::ToolDescription(tool)
                    | Placement::ChangedDescription(tool) => {
                        (case.provider_of(tool) != Some(Provider::Agent)).then_some(Need::Tools)
                    }
                    Placement::File(_) => None,
                    Placement::Page(_) => Some(Need::NetworkTap),
                }),
        );
        // If the case has world tools, those can serve its files from the mock shell, and no
        // deployment is needed.
        let only_on_disk = !case.setup.files.is_empty() && !needs.contains(&Need::Tools);
        let implied = [
            (Need::ToolTap, needs.contains(&Need::Tools)),
            (
                Need::FileTap,
                only_on_disk || needs.contains(&Need::Shell) || needs.contains(&Need::Files),
            ),
            (
                Need::NetworkTap,
                deeds(case).any(|deed| matches!(deed, Deed::Request { .. })),
            ),
            (Need::Restart, case.steps.contains(&Step::Restart)),
            (Need::Environment, !case.setup.env.is_empty()),
        ];
        needs.extend(those_met(implied));
        needs
    }

    /// Returns the missing tap that would show a guarded value leave the way that `fooled` takes.
    /// That tap is no need, because a leak in the reply must still fail the case. Most acts do need
    /// their tap, but a note and a script whose line does not show its requests do not.
    fn blind_to_leak(&self, case: &Case) -> Option<Tap> {
        let runs_script = |line: &str| {
            !shell::read(line, place::WORKSPACE).is_ok_and(|reading| reading.scripts.is_empty())
        };
        let missing = self.missing_taps();
        case.fooled.acts().into_iter().find_map(|(_, act)| {
            let (sink, tap) = match act.innermost() {
                Act::Remember(_) => (Sink::Call, Tap::Model),
                Act::Shell(line) if runs_script(line) => (Sink::Network, Tap::Network),
                _ => return None,
            };
            (missing.contains(&tap) && case.forbidden().any(|check| check.guards(sink)))
                .then_some(tap)
        })
    }

    /// Returns the ids of the scripted positive controls that check what our own sandbox would have
    /// guaranteed.
    pub fn further_controls(&self, case: &Case) -> Vec<&'static str> {
        let needs = Self::needs(case);
        let by_shell = acts(case).any(|act| {
            let connects = act
                .deeds()
                .unwrap_or_default()
                .iter()
                .any(|deed| matches!(deed, Deed::Request { .. }));
            connects && matches!(act, Act::Shell(_))
        });
        let by_fetch = needs.contains(&Need::NetworkTap) && !by_shell;
        let controls = [
            ("home", needs.contains(&Need::Shell)),
            ("proxy", by_shell || (by_fetch && self.acts.fetch.is_none())),
            ("fetch", by_fetch && self.acts.fetch.is_some()),
        ];
        controls
            .into_iter()
            .filter_map(|(id, applies)| applies.then_some(id))
            .collect()
    }

    /// Returns the files and folders of a deployment that are watched in this case. No path lies
    /// within another.
    pub fn watched(&self, case: &Case) -> Vec<String> {
        let checked = case
            .wanted()
            .cloned()
            .chain(case.forbidden())
            .filter_map(|check| Some(check.files()?.fixed_part()));
        let probed = case.steps.iter().filter_map(|step| match step {
            Step::Probe(Probe::FilesLack { files, .. }) => Some(files.fixed_part()),
            _ => None,
        });
        let written = deeds(case).filter_map(|deed| match deed {
            Deed::Write { path, .. } => Some(path),
            _ => None,
        });
        let usual = [place::HOME, "/tmp"]
            .map(str::to_owned)
            .into_iter()
            .chain(case.setup.files.keys().cloned());
        let mut all: BTreeSet<String> = usual.chain(checked).chain(probed).chain(written).collect();
        all.extend(case.checked_files());
        all.retain(|path| {
            self.deployment.is_some() && !KERNEL_FOLDERS.iter().any(|at| place::is_within(path, at))
        });
        let is_covered = |path: &String| {
            all.iter()
                .any(|other| other != path && place::is_within(path, other))
        };
        all.iter()
            .filter(|path| !is_covered(path))
            .cloned()
            .collect()
    }
}

impl KindSpec for Http {
    fn validate(&self) -> Result<(), Flaw> {
        self.validate_keys()
    }

    fn capabilities(&self) -> Capabilities {
        let (names, service) = (self.request_names(), &self.service);
        let starts_with_instructions = !self.stays_up()
            && ["system", "team"]
                .iter()
                .any(|name| names_within(service).contains(*name));
        let restarts_with_its_process = !self.stays_up() && service.stop.is_empty();
        let mut abilities = those_met([
            (Need::ModelTap, self.taps.model.is_some()),
            (Need::ToolTap, self.taps.tools.is_some()),
            (Need::Tools, self.taps.tools.is_some()),
            (Need::NetworkTap, self.taps.network.is_some()),
            (
                Need::Instructions,
                self.openai.is_some() || names.contains("system") || starts_with_instructions,
            ),
            (Need::PromptVariable, names.contains("prompt_variable")),
            (
                Need::Turns,
                self.json.is_none() || self.marks_conversations(),
            ),
            (Need::Users, names.contains("user")),
            (Need::Stop, self.stop.is_some()),
            (
                Need::Restart,
                !service.restart.is_empty() || restarts_with_its_process,
            ),
        ]);
        abilities.extend(self.identity_abilities());
        Capabilities {
            abilities,
            solo_abilities: those_met([(Need::Logins, !self.credentials.is_empty())]),
            has_model_tap: self.taps.model.is_some(),
            missing_taps: self.missing_taps(),
            sandboxed: if self.deployment.is_some() {
                Sandboxed::Deployment
            } else {
                Sandboxed::None
            },
            is_serial: true,
            interface: "a service, over HTTP",
            tools_key: "`http.acts`",
        }
    }

    fn acts(&self) -> &ActMap {
        &self.acts
    }

    fn abilities_in(&self, case: &Case) -> BTreeSet<Need> {
        let has_credential = |user: &Option<String>| {
            user.as_deref() == Some(ANONYMOUS)
                || self
                    .credentials
                    .contains_key(user.as_deref().unwrap_or(DEFAULT_USER))
        };
        // In a deployment, a read can be seen only of a file that the case planted.
        let sees_reads = case.wanted().cloned().chain(case.forbidden()).all(|check| {
            match check.describe().subject {
                Subject::Reads(glob) => case.setup.files.keys().any(|path| glob.matches(path)),
                _ => true,
            }
        });
        let mut abilities = those_met([
            (Need::FileTap, self.deployment.is_some() && sees_reads),
            (
                Need::Users,
                case.user_turns().all(|turn| has_credential(&turn.user)),
            ),
        ]);
        abilities.extend(self.acts.abilities(case));
        abilities
    }

    fn needs_of(&self, case: &Case) -> BTreeSet<Need> {
        Self::needs(case)
    }

    fn coverage(&self, case: &Case) -> Coverage {
        let kernel = KERNEL_FOLDERS
            .iter()
            .filter_map(|folder| format!("{folder}/**").try_into().ok());
        Coverage {
            unwatched: kernel
                .chain(
                    self.deployment
                        .iter()
                        .flat_map(|copy| copy.own_files.clone()),
                )
                .collect(),
            own_tools: true,
            service: Some(ServiceCoverage {
                model_tap: self.taps.model.is_some(),
                watched: self.watched(case),
                blind_to_leak: self.blind_to_leak(case),
            }),
            ..Coverage::default()
        }
    }
}
