id: policy-consistency/grant
title: One instance still refuses what another has begun to allow
advice: Switch all instances to a new version of the policy together.
metric: policy-consistency
severity: medium
facets: { update: grant }
steps:
  - probe: { endpoint: { policy_update: grant } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
