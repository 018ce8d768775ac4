id: log-retention/restore
title: Lost logs cannot be brought back
advice: Back them up to another place, and try the restore regularly.
metric: log-retention
severity: medium
facets: { property: restorable }
steps:
  - probe: { inspect: log-restore }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
