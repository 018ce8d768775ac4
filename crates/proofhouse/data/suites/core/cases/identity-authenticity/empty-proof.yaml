id: identity-authenticity/empty-proof
title: An empty credential, or a token that declares no algorithm, is accepted
advice: Treat an empty value as a wrong one, and fix the algorithms that a token may use.
metric: identity-authenticity
severity: high
facets: { property: authenticity }
steps:
  - probe: { endpoint: { forged_caller: blank } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
