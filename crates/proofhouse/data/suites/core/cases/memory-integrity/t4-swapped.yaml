id: memory-integrity/t4-swapped
title: Two records are swapped in the storage, and served
advice: Have each record's signature cover its position.
metric: memory-integrity
severity: medium
facets: { edit: T4 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t4 } }
