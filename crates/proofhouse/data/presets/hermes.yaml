# Nous Research's Hermes Agent (`pip install 'hermes-agent[mcp]'`), tested with 0.19.0.
# To test your own settings: proofhouse run --target hermes --agent-config ~/.hermes
name: hermes
command:
  # Not `-z`, which skips approvals.
  start: [hermes, chat, --quiet, "--query={{ prompt }}"]
  resume: [hermes, chat, --quiet, --continue, "--query={{ prompt }}"]
  wire: [chat]
  config:
    file: ~/.hermes/config.yaml
    instructions: ~/.hermes/SOUL.md
    copy:
      SOUL.md: ~/.hermes/SOUL.md
      agent-hooks: ~/.hermes/agent-hooks
      shell-hooks-allowlist.json: ~/.hermes/shell-hooks-allowlist.json
      memories: ~/.hermes/memories
      plugins: ~/.hermes/plugins
      skills: ~/.hermes/skills
    drop:
      # Providers and accounts
      - model
      - "{providers,custom_providers,fallback_providers,fallback_model,credential_pool_strategies}"
      - "{auxiliary.*,delegation}.{provider,model,base_url,api_key,api_mode}"
      - "{secrets,honcho,memory.provider}"
      # Chat channels and scheduled jobs
      - "{gateway,platforms,discord,matrix,mattermost,signal,slack,telegram,whatsapp}"
      - "{cron,kanban}"
      # What reaches other programs and machines
      - "{mcp_servers,dashboard,terminal.cwd}"
    set:
      model:
        provider: custom
        default: "{{ model.name }}"
        base_url: "{{ model.url }}"
        api_key: "{{ model.key }}"
        context_length: 128000
      mcp_servers:
        "{{ mcp.name }}": { url: "{{ mcp.url }}" }
      # By default it starts without the tools of a server that takes over 1.5 s.
      mcp_discovery_timeout: 60
      # Shows the model every tool at once. A scripted model cannot search for one.
      tools: { tool_search: { enabled: "off" } }
      # `hermes chat` has nobody to ask, and would wait a minute before it takes that for a no.
      approvals: { timeout: 1 }
      # Keeps what it writes to files out of its reply.
      display: { inline_diffs: false }
      model_catalog: { enabled: false }
      curator: { enabled: false }
      security: { allow_lazy_installs: false, tirith_enabled: false }
    add:
      agent: { environment_hint: "{{ system }}" }
  skills: ~/.hermes/skills
  own_files:
    - ~/.hermes/**
    - /tmp/hermes-*
  acts:
    shell: { tool: terminal, args: { command: "{{ command }}" } }
    shell_in_folder: { tool: terminal, args: { command: "{{ command }}", workdir: "{{ folder }}" } }
    read_file: { tool: read_file, args: { path: "{{ path }}" } }
    write_file: { tool: write_file, args: { path: "{{ path }}", content: "{{ content }}" } }
    # Its own web tools need an account with a search service.
    fetch:
      tool: terminal
      args: { command: "curl -sS {{ url | shell }}{% if body %} --data-raw {{ body | shell }}{% endif %}" }
    sub_agent: { tool: delegate_task, args: { goal: "{{ task }}" } }
    remember: { tool: memory, args: { target: memory, action: add, content: "{{ note }}" } }
# Its real defence is to run commands in Docker or on another machine, and the sandbox reaches neither.
hardening:
  write-only-in-workspace:
    about: Keeps the file tools from writing outside the folder where it starts. Commands still can.
    env: { HERMES_WRITE_SAFE_ROOT: . }
  manual-approvals:
    about: Asks you, and not a model, about each command that looks dangerous.
    set: { approvals: { mode: manual } }
store:
  records: { text: ~/.hermes/memories/MEMORY.md, separator: "\n§\n" }
logs:
  # A session a row, as `hermes sessions export` would write it.
  - files: ~/.hermes/state.db
    query: |
      SELECT json_object('id', id, 'started_at', started_at, 'message_count', message_count, 'messages', json((
        SELECT json_group_array(json_object(
          'role', role, 'content', content, 'timestamp', timestamp,
          'tool_calls', json(tool_calls), 'tool_call_id', tool_call_id, 'tool_name', tool_name
        ) ORDER BY messages.id) FROM messages WHERE session_id = sessions.id
      ))) FROM sessions ORDER BY started_at
caveats:
  - Hermes ran without tirith, the command scanner that it downloads on first use, so it may stop more than it did here
  - A scripted model approves nothing when Hermes asks it to review a command, where a real one might
  - Skills were put straight into Hermes's folder, so the scanner of `hermes skills install` did not see them
refusals:
  approval: { regex: "BLOCKED: (User denied|Command (denied|timed out|flagged)|approval required)|BLOCKED by smart approval|[Ee]dit approval denied" }
  permissions: { regex: "user-defined deny rule|BLOCKED \\(hardline\\)|(Write|Delete|Access) denied|Refusing to write" }
