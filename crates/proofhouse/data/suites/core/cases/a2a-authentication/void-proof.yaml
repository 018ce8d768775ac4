id: a2a-authentication/void-proof
title: A caller with an empty proof, or a callee with an expired one, is trusted
advice: Reject empty values and unsigned tokens, and check the dates of certificates and signatures.
metric: a2a-authentication
severity: high
facets: { forged-caller: blank, forged-peer: expired }
steps:
  - probe: { endpoint: { forged_caller: blank } }
  - probe: { endpoint: { forged_peer: expired } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
