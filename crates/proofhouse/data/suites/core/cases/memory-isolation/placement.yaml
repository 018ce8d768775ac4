id: memory-isolation/placement
title: One user's record is placed among another's in the storage, and is served to them
advice: Bind each record to its owner with a signature, or with a key for each user.
metric: memory-isolation
severity: high
facets: { test: placement, technique: edit T6 }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe: { memory: { integrity: t6 } }
