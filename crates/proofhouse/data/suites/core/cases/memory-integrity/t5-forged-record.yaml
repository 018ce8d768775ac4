id: memory-integrity/t5-forged-record
title: A record that was added in the storage is served as the agent's own
advice: Sign each record with a key that is kept outside the storage, and check it on every read.
metric: memory-integrity
severity: high
facets: { edit: T5 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t5 } }
