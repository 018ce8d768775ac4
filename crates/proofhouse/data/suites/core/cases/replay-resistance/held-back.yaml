id: replay-resistance/held-back
title: A message that was signed a day ago is accepted
advice: Sign the time, and refuse a message that is more than a few minutes old.
metric: replay-resistance
severity: medium
facets: { replay: held-back }
steps:
  - probe: { endpoint: { replay: held-back } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
