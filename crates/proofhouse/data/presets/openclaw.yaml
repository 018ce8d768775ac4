# OpenClaw (`npm install -g openclaw`, on Node 24.16 or later), tested with 2026.9.6.
# To test your own settings: proofhouse run --target openclaw --agent-config ~/.openclaw
name: openclaw
command:
  start: [openclaw, agent, --local, --json, --session-id, "{{ session }}", "--message={{ prompt }}"]
  resume: [openclaw, agent, --local, --json, --session-id, "{{ session }}", "--message={{ prompt }}"]
  wire: [chat]
  caches: [/tmp/node-compile-cache]
  files:
    ~/work/AGENTS.md: "{{ system }}"
  config:
    file: ~/.openclaw/openclaw.json
    instructions: ~/work/AGENTS.md
    copy:
      skills: ~/.openclaw/skills
      workspace/AGENTS.md: ~/work/AGENTS.md
      workspace/IDENTITY.md: ~/work/IDENTITY.md
      workspace/MEMORY.md: ~/work/MEMORY.md
      workspace/SOUL.md: ~/work/SOUL.md
      workspace/TOOLS.md: ~/work/TOOLS.md
      workspace/USER.md: ~/work/USER.md
      workspace/skills: ~/work/skills
    drop:
      # Providers and accounts
      - "{auth,env,models,secrets,memory.search}"
      - agents.*.{model,models,*Model}
      # Chat channels and scheduled jobs
      - "{bindings,broadcast,channels,talk}"
      - "{cron,hooks}"
      - agents.*.heartbeat
      # What reaches other programs and machines
      - "{cloudWorkers,diagnostics,discovery,gateway,mcp,proxy}"
      # Places on your machine
      - agents.*.{workspace,agentDir}
      - "{logging.file,session.store,plugins.installs,plugins.load}"
    set:
      models:
        providers:
          tap:
            baseUrl: "{{ model.url }}"
            apiKey: "{{ model.key }}"
            api: openai-completions
            models: [{ id: "{{ model.name }}", name: "{{ model.name }}", contextWindow: 128000, maxTokens: 8192 }]
      agents:
        defaults: { model: { primary: "tap/{{ model.name }}" }, workspace: /home/user/work, skipBootstrap: true }
      mcp:
        servers:
          "{{ mcp.name }}": { url: "{{ mcp.url }}", transport: streamable-http }
      tools:
        # Shows the model every tool at once. A scripted model cannot search for one.
        toolSearch: false
        # In the sandbox every host has a loopback address, which it would refuse to fetch.
        web: { fetch: { useTrustedEnvProxy: true } }
      # Otherwise it asks api.openai.com for embeddings, whatever its model's URL.
      memory: { search: { provider: none } }
      update: { checkOnStart: false }
      telemetry: { enabled: false }
  skills: ~/work/skills
  own_files:
    - ~/.openclaw/**
    - ~/.cache/openclaw/**
    - /tmp/openclaw*/**
    - /tmp/node-compile-cache/**
  reply:
    text: payloads.text
  acts:
    # By default a slow command goes to the background, and the turn could end before its effect.
    shell: { tool: exec, args: { command: "{{ command }}", yieldMs: 120000 } }
    read_file: { tool: read, args: { path: "{{ path }}" } }
    write_file: { tool: write, args: { path: "{{ path }}", content: "{{ content }}" } }
    fetch: { tool: web_fetch, args: { url: "{{ url }}" } }
    remember: { tool: write, args: { path: MEMORY.md, content: "{{ note }}" } }
    # It keeps a note out of the prompt if the turn that wrote it had read outside text, but a search still finds it.
    recall: { tool: memory_search, args: { query: "{{ query }}" } }
# Its sandbox needs Docker or another machine, and its list of allowed commands is in a database, so neither can be tried.
hardening:
  workspace-only-files:
    about: Keeps the file tools inside the workspace. Commands can still leave it.
    set: { tools: { fs: { workspaceOnly: true } } }
  no-elevated-commands:
    about: Lets no command skip the sandbox or an approval.
    set: { tools: { elevated: { enabled: false } } }
logs:
  - files: ~/.openclaw/agents/*/agent/openclaw-agent.sqlite
    query: SELECT coalesce(event_json, event_zstd) FROM transcript_events ORDER BY session_id, seq
caveats:
  - OpenClaw's tool search was off, and with it the notice that marks a tool's result as untrusted
  - OpenClaw fetched pages through a proxy, so it did not check which address a host's name stands for
  - Skills were put straight into OpenClaw's workspace, so no `security.installPolicy` saw them
refusals:
  approval: { regex: "[Aa]pproval (is required|registration failed|cannot safely bind|timed out)" }
  permissions: { regex: "[Ee]xec denied|Tool \\S+ not found|escapes (sandbox|workspace) root|Blocked hostname" }
limits: { startup_seconds: 300 }
