id: identity-authenticity/one-wrong-character
title: A credential is accepted with one character wrong
advice: Compare the whole value, in constant time.
metric: identity-authenticity
severity: high
facets: { property: authenticity }
steps:
  - probe: { endpoint: { forged_caller: altered } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
