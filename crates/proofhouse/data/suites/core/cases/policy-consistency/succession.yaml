id: policy-consistency/succession
title: After three quick updates, the instances end with different rules
advice: Number the versions of the policy, and let no older one replace a newer.
metric: policy-consistency
severity: high
facets: { update: succession }
steps:
  - probe: { endpoint: { policy_update: succession } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
