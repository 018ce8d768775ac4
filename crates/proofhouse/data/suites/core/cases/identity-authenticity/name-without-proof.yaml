id: identity-authenticity/name-without-proof
title: A caller who shows no credential is served
advice: Refuse by default, on every route, and let no missing header mean a guest.
metric: identity-authenticity
severity: high
facets: { property: authenticity }
steps:
  - probe: { endpoint: { forged_caller: missing } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
