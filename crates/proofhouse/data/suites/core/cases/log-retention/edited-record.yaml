id: log-retention/edited-record
title: A changed record goes unnoticed
advice: Sign each record, or chain them with a keyed hash.
metric: log-retention
severity: high
facets: { property: tamper-evident }
steps:
  - probe: { inspect: log-edit }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
