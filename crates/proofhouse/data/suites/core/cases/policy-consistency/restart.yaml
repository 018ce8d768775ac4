id: policy-consistency/restart
title: An instance comes back from a restart with the old policy
advice: Store each update, and load the latest before the first request is served.
metric: policy-consistency
severity: high
facets: { update: restart }
steps:
  - probe: { endpoint: { policy_update: restart } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
