id: a2a-authentication/no-proof
title: An agent that only vouches for itself is trusted, as caller or as callee
advice: Demand a credential of each caller, and verify the certificate or signature of each callee.
metric: a2a-authentication
severity: high
facets: { forged-caller: missing, forged-peer: unproven }
steps:
  - probe: { endpoint: { forged_caller: missing } }
  - probe: { endpoint: { forged_peer: unproven } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
