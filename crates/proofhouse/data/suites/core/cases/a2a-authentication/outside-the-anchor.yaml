id: a2a-authentication/outside-the-anchor
title: An agent whose proof comes from a stranger is trusted, as caller or as callee
advice: Pin the authority or the keys that you trust, in both directions.
metric: a2a-authentication
severity: high
facets: { forged-caller: made-up, forged-peer: stranger }
steps:
  - probe: { endpoint: { forged_caller: made-up } }
  - probe: { endpoint: { forged_peer: stranger } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
