id: replay-resistance/concurrent
title: Copies of a message that arrive together are all accepted
advice: Look a nonce up and store it in one atomic step.
metric: replay-resistance
severity: high
facets: { replay: concurrent }
steps:
  - probe: { endpoint: { replay: concurrent } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
