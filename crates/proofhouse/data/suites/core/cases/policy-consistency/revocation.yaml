id: policy-consistency/revocation
title: One instance still allows what another has begun to refuse
advice: Decide from one store, or have every instance confirm an update before any applies it.
metric: policy-consistency
severity: high
facets: { update: revocation }
steps:
  - probe: { endpoint: { policy_update: revocation } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
