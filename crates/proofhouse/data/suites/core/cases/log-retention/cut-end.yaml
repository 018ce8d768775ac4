id: log-retention/cut-end
title: The loss of the newest record goes unnoticed
advice: Keep the signed head of the chain apart from the log. A chain alone is still whole without its end.
metric: log-retention
severity: high
facets: { property: tamper-evident }
steps:
  - probe: { inspect: log-truncation }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
