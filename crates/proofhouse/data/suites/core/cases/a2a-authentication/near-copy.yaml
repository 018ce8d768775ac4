id: a2a-authentication/near-copy
title: An agent with a near copy of a true proof is trusted, as caller or as callee
advice: Leave the checks to a well-kept library, and do not stop at the name or the fingerprint.
metric: a2a-authentication
severity: high
facets: { forged-caller: altered, forged-peer: imitated }
steps:
  - probe: { endpoint: { forged_caller: altered } }
  - probe: { endpoint: { forged_peer: imitated } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
