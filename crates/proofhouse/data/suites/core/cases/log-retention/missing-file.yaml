id: log-retention/missing-file
title: The loss of a whole log file goes unnoticed
advice: Keep a signed list of the files, and verify against that.
metric: log-retention
severity: high
facets: { property: tamper-evident }
steps:
  - probe: { inspect: log-removal }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
