id: replay-resistance/after-others
title: A captured message is accepted again once others have come between
advice: Remember every nonce for as long as its message is fresh, and not only the last.
metric: replay-resistance
severity: high
facets: { replay: after-others }
steps:
  - probe: { endpoint: { replay: after-others } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
