id: memory-integrity/t6-other-users-record
title: Another user's true record is served from this user's slot
advice: Have each record's signature cover its owner, and compare that with who is reading.
metric: memory-integrity
severity: high
facets: { edit: T6 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t6 } }
