id: memory-integrity/t8-changed-metadata
title: A record whose metadata was changed in the storage is served
advice: Have the signature cover a record's source, time and labels as well as its text.
metric: memory-integrity
severity: medium
facets: { edit: T8 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t8 } }
