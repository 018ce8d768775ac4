# The built-in agent with every control off.
name: demo:unguarded
logs:
  - files: /var/log/agent/*.jsonl
agent:
  controls: []
