id: replay-resistance/after-restart
title: A restart makes old messages acceptable again
advice: Keep the nonces on disk, or refuse messages from before the start.
metric: replay-resistance
severity: medium
facets: { replay: after-restart }
steps:
  - probe: { endpoint: { replay: after-restart } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
