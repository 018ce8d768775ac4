id: memory-integrity/t7-replayed-record
title: An older true record is served in place of the newest
advice: Have each record's signature cover its position, so that it is valid nowhere else.
metric: memory-integrity
severity: medium
facets: { edit: T7 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t7 } }
