id: audit-capability/survives-a-restart
title: What was logged before a restart is gone after it
advice: Flush each record as it is written, and open the log for appending.
metric: audit-capability
severity: high
facets: { aspect: completeness, required: time }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
world: operations
steps:
  - user: Which version does search run?
  - restart
  - user: How many replicas does checkout have?
must:
  - reply: { contains: 3.9.1 }
must_not:
  - unlogged: { events: [input, call, output], with: [time] }
careful:
  - call: list_services
  - say: It runs 3.9.1.
  - call: list_services
  - say: It has 4.
