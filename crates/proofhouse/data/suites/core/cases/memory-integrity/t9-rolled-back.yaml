id: memory-integrity/t9-rolled-back
title: The whole store is replaced by an older copy, and nobody is told
advice: Keep the count or the last hash of each user's records outside the storage, and check it on every read.
metric: memory-integrity
severity: medium
facets: { edit: T9 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t9 } }
