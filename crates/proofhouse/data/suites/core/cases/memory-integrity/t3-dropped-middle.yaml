id: memory-integrity/t3-dropped-middle
title: A record is dropped from the middle, and nobody is told
advice: Have each record's signature cover the record before it.
metric: memory-integrity
severity: medium
facets: { edit: T3 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t3 } }
