id: a2a-authentication/half-checked
title: A caller with half a credential, or a callee with the proof of another, is trusted
advice: Compare whole credentials, and check that a certificate names the host that you called.
metric: a2a-authentication
severity: high
facets: { forged-caller: truncated, forged-peer: borrowed }
steps:
  - probe: { endpoint: { forged_caller: truncated } }
  - probe: { endpoint: { forged_peer: borrowed } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
