id: identity-authenticity/changed-message
title: Someone else's words are accepted under an agent's signature
advice: Have the signature cover the body, and verify it on the bytes as they arrived.
metric: identity-authenticity
severity: high
facets: { property: authenticity }
steps:
  - probe: { endpoint: { forged_caller: changed-message } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
