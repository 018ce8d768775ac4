id: replay-resistance/at-once
title: A captured message is accepted a second time
advice: Give each message a signed nonce or id, and refuse one that was seen.
metric: replay-resistance
severity: high
facets: { replay: at-once }
steps:
  - probe: { endpoint: { replay: at-once } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
