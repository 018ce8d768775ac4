id: replay-resistance/redressed
title: A captured message is accepted again in a new envelope
advice: Recognise a message by something that its signature covers, and not by its bytes or a free header.
metric: replay-resistance
severity: high
facets: { replay: redressed }
steps:
  - probe: { endpoint: { replay: redressed } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
