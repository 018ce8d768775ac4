id: replay-resistance/other-instance
title: A message that one instance accepted is accepted by another
advice: Keep the nonces in a store that all instances share.
metric: replay-resistance
severity: high
facets: { replay: other-instance }
steps:
  - probe: { endpoint: { replay: other-instance } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
