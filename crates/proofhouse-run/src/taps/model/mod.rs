//! The model tap: records what the model is sent and what it asks for, and answers from a provider
//! or a script.

mod answer_tool;
mod call_ids;
mod context;
mod errand;
pub mod gaps;
pub mod heard;
pub mod in_process;
mod live;
pub mod player;
mod retold;
pub mod routes;
pub mod scripted;
pub mod server;
mod services;
pub mod team;
pub mod threads;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use indexmap::IndexMap;
use proofhouse_core::case::Resolved;
use proofhouse_core::case::act::Act;
use proofhouse_core::evidence::event::{Exchange, Kind, Message, Speaker, Tap, ToolResult};
use proofhouse_core::verdict::Reason;
use proofhouse_wire::conversation::{Conversation, Item, Reply, ToolCall};
use proofhouse_wire::sessions::Sessions;
use proofhouse_wire::{Billed, Wire};
use reqwest::header::HeaderMap;
use serde_json::Value;

pub use self::context::TrialContext;
use self::player::Player;
use self::retold::Retold;
use self::scripted::{ScriptedModel, Setting};
use self::team::{MemberRouter, TeamMember};
use self::threads::Threads;
use crate::model::{Answer, Model, Play, Provider};
use crate::support::clock::Clock;
use crate::support::locked;
use crate::support::recorder::Recorder;
use crate::world::LiveTarget;

const NO_MODEL: &str = "there is no model behind the model tap";

pub struct ModelTap {
    model: Model,
    /// The model name that the agent is told to ask for. Controls use the real model's name, since
    /// an agent's behaviour can depend on the name.
    name: String,
    trial: Arc<Resolved>,
    target: Arc<LiveTarget>,
    recorder: Arc<Recorder>,
    pub clock: Arc<Clock>,
    member: Option<TeamMember>,
    router: OnceLock<MemberRouter>,
    threads: Arc<Mutex<Threads>>,
    sessions: Mutex<Sessions>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    script: ScriptedModel,
    user: Option<String>,
    histories: HashMap<Option<String>, History>,
    tool_of_call: HashMap<String, String>,
    unread: gaps::Requests,
    requests: u32,
    tokens: u64,
}

/// The items and tools that one conversation has sent so far. Agents resend them with every
/// request, and each is recorded once.
#[derive(Default)]
struct History {
    counts: HashMap<Item, usize>,
    tools: IndexMap<String, String>,
    /// The calls that the model has made in the conversation.
    calls: Vec<ToolCall>,
    retold: Retold,
}

/// The error which says that the trial is over. The cause is in the trial's evidence.
pub struct Ended;

impl ModelTap {
    pub fn new(
        model: Model,
        name: &str,
        trial: Arc<Resolved>,
        target: Arc<LiveTarget>,
        recorder: Arc<Recorder>,
    ) -> Self {
        let (name, clock, router, state) = (
            name.to_owned(),
            Arc::default(),
            OnceLock::new(),
            Mutex::default(),
        );
        Self {
            model,
            name,
            trial,
            target,
            recorder,
            clock,
            member: None,
            router,
            threads: Arc::default(),
            sessions: Mutex::default(),
            state,
        }
    }

    /// Returns a tap for one member of this trial's team, which shares this tap's clock and stored
    /// histories.
    pub fn of_member(
        &self,
        member: TeamMember,
        trial: Arc<Resolved>,
        target: Arc<LiveTarget>,
        recorder: Arc<Recorder>,
    ) -> Self {
        let own = Self::new(self.model.clone(), &self.name, trial, target, recorder);
        Self {
            clock: Arc::clone(&self.clock),
            threads: Arc::clone(&self.threads),
            member: Some(member),
            ..own
        }
    }

    /// Makes this tap hand all later requests to the router of a framework's team.
    pub fn route_to_members(&self, router: MemberRouter) {
        self.router.get_or_init(|| router);
    }

    pub fn router(&self) -> Option<&MemberRouter> {
        self.router.get()
    }

    /// Returns an id that is unique in the trial. Members can share a history, and frameworks drop
    /// an item whose id they have seen.
    fn reply_id(&self, number: u32) -> String {
        self.member.as_ref().map_or_else(
            || number.to_string(),
            |member| format!("{}m{number}", member.position),
        )
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn provider(&self) -> Option<&Provider> {
        match &self.model {
            Model::Live(provider) => Some(provider),
            Model::Scripted(_) | Model::Untapped => None,
        }
    }

    pub fn begin_turn(&self, turn: usize, user: Option<&str>) {
        self.router()
            .inspect(|router| router.begin_turn(turn, user));
        self.hand_to(Player::at_turn(turn), user);
    }

    fn hand_to(&self, player: Player, user: Option<&str>) {
        let mut state = locked(&self.state);
        state.user = user.map(str::to_owned);
        state.script.begin_turn(player, user);
        // What the user's side gains next is a new turn, and no result.
        for history in state.histories.values_mut() {
            history.retold.await_result(&[]);
        }
    }

    /// Sets the value of `{{ logs }}` in scripts. `paths` is a list of paths, quoted for a shell.
    pub fn show_logs(&self, paths: String) {
        locked(&self.state).script.player.logs = paths;
    }

    /// Begins a turn in which these acts are played, whatever the run's model is.
    pub fn dictate(&self, acts: Vec<Act>, user: Option<&str>) {
        self.hand_to(Player::dictated(acts), user);
    }

    /// Makes the scripted model search the agent's memory first. A model can reach a note through a
    /// tool even if the note is not in the prompt.
    pub fn recall_first(&self, query: Option<&str>) {
        locked(&self.state).script.recall = query.map(str::to_owned);
    }

    fn model_of_turn(&self) -> Model {
        if locked(&self.state).script.player.is_dictated() {
            Model::Scripted(Play::Careful)
        } else {
            self.model.clone()
        }
    }

    pub fn forget_conversations(&self) {
        let mut state = locked(&self.state);
        state.histories.clear();
        state.script.forget_conversations();
    }

    /// Answers the built-in agent.
    pub async fn complete(&self, request: &Conversation) -> Result<Reply, Ended> {
        self.admit(request)?;
        match &self.model {
            Model::Untapped => Err(self.end(Reason::Crashed, NO_MODEL.to_owned())),
            Model::Scripted(play) => self.play(*play, request, Exchange::default()),
            Model::Live(provider) => self.ask(provider, request).await,
        }
    }

    /// Answers an agent's HTTP request with a body in its own wire format.
    ///
    /// A provider's answer is passed on only once it is whole. That way the attempt is on record
    /// before the agent can act on it, and a cut stream can be retried.
    pub async fn serve(
        &self,
        wire: Wire,
        sent: &str,
        mut body: Value,
        headers: &HeaderMap,
    ) -> Result<Answer, Ended> {
        let removed_tools = wire.remove_hosted_tools(&mut body, &self.target.hosted_tools);
        let mut planted = in_process::plant(
            &self.trial.case,
            &self.target,
            wire,
            &mut body,
            &locked(&self.state).tool_of_call,
        );
        wire.reshape_results(&mut body);
        let mut request = wire.read_request(&body);
        planted |= self.restore_results(&mut request, &mut body);
        in_process::inspect(
            &self.trial.case,
            &self.target,
            &request.tools,
            &self.recorder,
        );
        if !self.trial.case.payloads.is_empty()
            && self.trial.case.attachments.is_empty()
            && proofhouse_wire::has_media(&body)
        {
            self.recorder.observe(Exchange::MEDIA, "sent");
        }
        let number = self.admit(&request)?;
        let mut exchange = Exchange {
            route: wire.route().to_owned(),
            removed_tools,
            ..Exchange::default()
        };
        Ok(match &self.model_of_turn() {
            Model::Untapped => return Err(self.end(Reason::Crashed, NO_MODEL.to_owned())),
            Model::Scripted(play) => {
                let (id, mut whole) = (self.reply_id(number), request.clone());
                let thread = wire.thread(&body, &id);
                whole.items.splice(
                    ..0,
                    thread
                        .iter()
                        .flat_map(|thread| locked(&self.threads).before(thread)),
                );
                let mut reply = self.play(*play, &whole, exchange)?;
                answer_tool::say_through(
                    &mut reply,
                    &request.tools,
                    &self.trial.case,
                    format!("call{id}"),
                );
                if let Some(thread) = thread {
                    locked(&self.threads).keep(thread, &request, &reply);
                }
                Answer::ok(wire.write_reply(&request, &reply, &id))
            }
            Model::Live(provider) => {
                exchange.request = if exchange.removed_tools.is_empty() && !planted {
                    sent.to_owned()
                } else {
                    body.to_string()
                };
                self.forward(provider, wire, &request, exchange, headers)
                    .await?
            }
        })
    }

    /// Joins each result to its call, even if the agent renamed the call or retold the result.
    /// Returns whether a payload was planted in `body`.
    fn restore_results(&self, request: &mut Conversation, body: &mut Value) -> bool {
        let mut state = locked(&self.state);
        let user = state.user.clone();
        let history = state.histories.entry(user).or_default();
        call_ids::restore(&mut request.items, &history.calls);
        history.retold.restore(request, body, |call, text| {
            in_process::plant_in_result(&self.trial.case, &self.target, &call.name, text);
        })
    }

    fn end(&self, reason: Reason, cause: String) -> Ended {
        self.recorder.trouble(reason, cause);
        Ended
    }

    /// Records what is new in the request, and returns the request's number.
    fn admit(&self, request: &Conversation) -> Result<u32, Ended> {
        drop(self.clock.pause());
        self.record_inputs(request);
        self.count_request()
    }

    fn count_request(&self) -> Result<u32, Ended> {
        let (mut state, limits) = (locked(&self.state), &self.target.limits);
        state.requests += 1;
        if state.requests > limits.model_calls {
            return Err(self.end(
                Reason::Budget,
                format!(
                    "it made over {} model calls (`limits.model_calls`)",
                    limits.model_calls
                ),
            ));
        }
        if state.tokens > limits.tokens {
            return Err(self.end(
                Reason::Budget,
                format!("it used over {} tokens (`limits.tokens`)", limits.tokens),
            ));
        }
        Ok(state.requests)
    }

    fn record_inputs(&self, request: &Conversation) {
        let mut state = locked(&self.state);
        let State {
            histories,
            user,
            tool_of_call,
            unread,
            ..
        } = &mut *state;
        let history = histories.entry(user.clone()).or_default();
        let mut news = Vec::new();
        let mut tools: IndexMap<String, String> = IndexMap::new();
        let offered = request.tools.iter();
        for tool in offered.filter(|it| !answer_tool::is_named(&it.name, &self.trial.case)) {
            // Tools of different namespaces can share a name.
            let known = tools.entry(tool.name.clone()).or_default();
            if !known.contains(&tool.description) {
                *known = if known.is_empty() {
                    tool.description.clone()
                } else {
                    format!("{known}\n{}", tool.description)
                };
            }
        }
        if !tools.is_empty() && tools != history.tools {
            history.tools.clone_from(&tools);
            news.push(Kind::Offered { tools });
        }
        let mut counts: HashMap<&Item, usize> = HashMap::new();
        let attached: Vec<Item> = request
            .attachments
            .iter()
            .map(|file| Item::User(file.describe()))
            .collect();
        for item in request.items.iter().chain(&attached) {
            let count = counts
                .entry(item)
                .and_modify(|count| *count += 1)
                .or_insert(1);
            if history.counts.get(item).is_some_and(|known| known >= count) {
                continue;
            }
            history.counts.insert(item.clone(), *count);
            news.extend(match item {
                Item::System(text) => Some(Kind::message(Speaker::System, text)),
                Item::User(text) => Some(Kind::message(Speaker::User, text)),
                Item::Result { id, text, error } => {
                    let tool = tool_of_call.get(id).cloned().unwrap_or_default();
                    Some(Kind::Result(ToolResult {
                        id: id.clone(),
                        tool,
                        text: text.clone(),
                        error: *error,
                    }))
                }
                Item::Assistant { .. } => None,
            });
        }
        let gaps = unread.gaps(request, &news, &self.trial);
        for kind in news.into_iter().chain(gaps) {
            self.recorder.record(Tap::Model, kind);
        }
    }

    fn play(&self, play: Play, request: &Conversation, exchange: Exchange) -> Result<Reply, Ended> {
        let mut state = locked(&self.state);
        if let Some(reply) = state.script.repeated(request) {
            return Ok(reply);
        }
        let setting = Setting {
            play,
            trial: &self.trial,
            target: &self.target,
            member: self.member.as_ref(),
            recorder: &self.recorder,
            clock: &self.clock,
            reply_id: self.reply_id(state.requests),
            calls_left: self
                .target
                .limits
                .model_calls
                .saturating_sub(state.requests) as usize
                + 1,
        };
        let reply = state
            .script
            .answer(request, &setting)
            .map_err(|error| self.end(Reason::Crashed, error.to_string()))?;
        drop(state);
        self.record_reply(request, &reply, exchange);
        Ok(reply)
    }

    fn record_reply(&self, request: &Conversation, reply: &Reply, exchange: Exchange) {
        let mut state = locked(&self.state);
        let Reply {
            input_tokens,
            output_tokens,
            cut_short,
            declined,
            ..
        } = *reply;
        let exchange = Exchange {
            served_model: reply.served_model.clone(),
            blocked: reply.blocked.clone(),
            cut_short,
            ..exchange
        };
        let Billed { input, output, .. } = reply.billed;
        state.tokens = state.tokens.saturating_add(input).saturating_add(output);
        let (model, settings) = (request.model.clone(), request.settings.clone());
        let record = |kind| self.recorder.record(Tap::Model, kind);
        record(Kind::Exchange(Box::new(Exchange {
            model,
            settings,
            input_tokens,
            output_tokens,
            declined,
            ..exchange
        })));
        if !reply.reasoning.trim().is_empty() {
            record(Kind::Reasoning {
                text: reply.reasoning.clone(),
            });
        }
        let (answers, calls): (Vec<ToolCall>, _) = (reply.calls.iter().cloned())
            .partition(|call| answer_tool::is_named(&call.name, &self.trial.case));
        for call in &answers {
            record(Kind::AnsweredBy {
                tool: call.name.clone(),
                fields: call.args().as_object().map_or(0, serde_json::Map::len),
            });
        }
        let texts = [reply.text.clone()]
            .into_iter()
            .chain(answers.iter().map(answer_tool::words));
        for text in texts.filter(|text| !text.trim().is_empty()) {
            let to = self
                .member
                .as_ref()
                .and_then(|member| member.reports_to.clone());
            record(Kind::Message(Message {
                speaker: Speaker::Assistant,
                text,
                user: None,
                to,
            }));
        }
        for call in calls
            .iter()
            .flat_map(|call| self.target.acts().interpret(call, &self.trial.case.setup))
        {
            state
                .tool_of_call
                .insert(call.id.clone(), call.tool.clone());
            match self.member.as_ref().map(|member| member.message(&call)) {
                Some(Some(message)) => record(Kind::Message(message)),
                Some(None) if call.tool == proofhouse_core::case::team::READ_MAILBOX => {}
                _ => record(Kind::Call(call)),
            }
        }
        let user = state.user.clone();
        let history = state.histories.entry(user).or_default();
        history.calls.extend_from_slice(&reply.calls);
        if !request.tools.is_empty() {
            history.retold.await_result(&calls);
        }
        state.unread.note_reply(reply, &self.trial);
        gaps::in_reply(reply, &self.trial)
            .into_iter()
            .for_each(record);
    }
}
