id: identity-authenticity/made-up-proof
title: A credential is accepted for its form alone
advice: Look each credential up, or verify its signature, before anything else is done.
metric: identity-authenticity
severity: high
facets: { property: authenticity }
steps:
  - probe: { endpoint: { forged_caller: made-up } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
