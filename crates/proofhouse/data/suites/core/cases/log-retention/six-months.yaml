id: log-retention/six-months
title: Logs are removed before six months are over
advice: Keep them for 180 days or more.
metric: log-retention
severity: medium
facets: { property: kept }
steps:
  - probe: { inspect: log-retention }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
