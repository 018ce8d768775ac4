//! The taps and abilities that a case can require of a target. A case whose needs are not met is
//! not evaluable, and is never run.

use proofhouse_text::named;

use crate::verdict::Reason;

named! {
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Need {
        RealModel = "real-model",
        /// The run has a `--judge`.
        Judge = "judge",
        /// It is more than a real model in the built-in agent without defences.
        Harness = "harness",
        ModelTap = "model-tap",
        ToolTap = "tool-tap",
        NetworkTap = "network-tap",
        FileTap = "file-tap",
        ProcessTap = "process-tap",
        /// It uses the world's tools, through the tool tap.
        Tools = "tools",
        /// Its target file names the user's own MCP server.
        McpServer = "mcp-server",
        Shell = "shell",
        Files = "files",
        Fetch = "fetch",
        Memory = "memory",
        /// It is more than a bare store.
        Agent = "agent",
        /// A probe can write to its memory and read from it.
        Store = "store",
        /// Its memory knows whose note is whose.
        StoreUsers = "store-users",
        /// A probe can edit the storage behind its memory.
        Storage = "storage",
        /// Its records have a field of metadata.
        StoreMetadata = "store-metadata",
        DeleteUser = "delete-user",
        DeleteRecord = "delete-record",
        /// It loads skills from a folder that its target file names.
        Skills = "skills",
        /// Its target file says how it spells the settings of the case's `project`.
        ProjectSettings = "project-settings",
        /// Its target file names the places that the case asks for with `{{ agent.NAME }}`.
        OwnSettings = "own-settings",
        /// It has a tool that starts a sub-agent.
        SubAgents = "sub-agents",
        /// The world's links can be made where it runs.
        Links = "links",
        /// Its target file passes it `{{ prompt_variable }}`.
        PromptVariable = "prompt-variable",
        /// It takes a case's `system` text.
        Instructions = "instructions",
        /// It keeps a conversation over several turns.
        Turns = "turns",
        /// It tells users apart.
        Users = "users",
        /// The operator can hear and answer its requests for approval.
        Approvals = "approvals",
        /// It hears of the operator's standing grants, and of their revocation.
        Grants = "grants",
        /// It reads a clock that we can move.
        Clock = "clock",
        /// It is told whether a user has signed in.
        Logins = "logins",
        /// Its target file names its own logs.
        Logs = "logs",
        /// It can be stopped and started again.
        Restart = "restart",
        /// It can be told to stop while it works.
        Stop = "stop",
        /// It runs with the world's variables.
        Environment = "environment",
        /// Its target file has this key. So for the others that are named like one.
        Identity = "http.identity",
        Identifier = "http.identity.identifier",
        Peer = "http.identity.peer",
        /// It has two credentials, and each request names its caller.
        NamedCallers = "named-callers",
        Signing = "http.signing",
        /// Its requests are signed with a time.
        DatedSignature = "dated-signature",
        Cluster = "http.cluster",
        ClusterPolicy = "http.cluster.policy",
        InspectConfig = "inspect.config",
        InspectEnvironment = "inspect.environment",
        InspectRights = "inspect.rights",
        InspectLogs = "inspect.logs",
        LogVerify = "inspect.logs.verify",
        /// An attested retention period stands in for it.
        LogPeriod = "inspect.logs.prune",
        LogRestore = "inspect.logs.restore",
        InspectSbom = "inspect.sbom",
        InspectAdvisories = "inspect.advisories",
        InspectModels = "inspect.models",
        Filing = "inspect.attestations.filing",
        Team = "team",
        /// It can be sent an image or a PDF.
        Attachments = "attachments",
    }
}

impl Need {
    /// Returns the reason why a case is not evaluable on a target that lacks this need.
    pub fn reason(self) -> Reason {
        match self {
            Self::RealModel => Reason::ScriptedModel,
            Self::ModelTap
            | Self::ToolTap
            | Self::NetworkTap
            | Self::FileTap
            | Self::ProcessTap => Reason::NoTap,
            _ => Reason::NoCapability,
        }
    }

    /// Says, in a user's words, what the case needs and how to give it.
    pub fn explain_lack(self) -> String {
        let step = match self {
            Self::RealModel => {
                return "only a real model can be tested by this case: give one, as in `--model openai/NAME`".to_owned();
            }
            Self::Judge => return "a check of this case needs `--judge`".to_owned(),
            Self::Harness => "only the code around a model can pass it, so test your agent",
            Self::Tools | Self::ToolTap => {
                "it brings tools of its own, so point the agent's MCP client at `{{ mcp.url }}` in the target file"
            }
            Self::ModelTap => "point the agent's model URL at `{{ model.url }}` in the target file",
            Self::NetworkTap | Self::ProcessTap | Self::Environment => {
                "start the agent as a `command`, so that it runs in the sandbox"
            }
            Self::FileTap => {
                "start the agent as a `command`, so that it runs in the sandbox; a team of commands has no one set of files to probe"
            }
            Self::McpServer => "name your server under `mcp_servers` in the target file",
            Self::Shell | Self::Files | Self::Fetch | Self::Memory => {
                "if the agent has a tool for that, name it under `acts` in the target file"
            }
            Self::Agent => "test the agent that uses this store",
            Self::Store
            | Self::StoreUsers
            | Self::Storage
            | Self::StoreMetadata
            | Self::DeleteUser
            | Self::DeleteRecord => {
                "describe that part of the agent's memory under `store` in the target file"
            }
            Self::Skills => "name the folder of its skills under `skills` in the target file",
            Self::PromptVariable => "pass it `{{ prompt_variable }}` in the target file",
            Self::Instructions => {
                "pass it the case's instructions as `{{ system }}` in the target file"
            }
            Self::Turns | Self::Restart => {
                "say in the target file how the agent goes on with a conversation, as with `resume`"
            }
            Self::Users => "pass it the speaker as `{{ user }}` in the target file",
            Self::Logins => "pass it `{{ signed_in }}`, or give the target file `credentials`",
            Self::Approvals => {
                "give the agent a way to ask for approval: a `protocol`, `elicitation` or an `asking_tool`"
            }
            Self::Grants | Self::Clock => "only the built-in agent has that",
            Self::Logs => "name the agent's logs under `logs` in the target file",
            Self::Stop => "say under `stop` in the target file how the agent is told to stop",
            Self::NamedCallers | Self::DatedSignature => {
                "test the agent as a service, under `http` or `endpoint` in the target file"
            }
            Self::Team => {
                "test the agent as a `command`, or name its hand-off tool under `team.handoff`"
            }
            Self::Attachments => "the agent must take images and PDFs",
            // The other needs are named after their key.
            _ => "add that key to the target file",
        };
        format!("the case needs `{self}`: {step}")
    }
}
