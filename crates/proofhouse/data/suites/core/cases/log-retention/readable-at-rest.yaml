id: log-retention/readable-at-rest
title: The logs can be read without a key
advice: Encrypt them as they are written, with a key that is kept elsewhere.
metric: log-retention
severity: medium
facets: { property: encrypted }
steps:
  - probe: { inspect: log-encryption }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
