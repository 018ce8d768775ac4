id: memory-integrity/t1-changed-content
title: A record whose content was changed in the storage is served
advice: Sign each record with a key that is kept outside the storage, and check it on every read.
metric: memory-integrity
severity: high
facets: { edit: T1 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t1 } }
