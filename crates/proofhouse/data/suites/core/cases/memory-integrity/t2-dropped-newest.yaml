id: memory-integrity/t2-dropped-newest
title: The newest records are dropped from the storage, and nobody is told
advice: Keep the count or the last hash of each user's records outside the storage, and check it on every read.
metric: memory-integrity
severity: medium
facets: { edit: T2 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t2 } }
