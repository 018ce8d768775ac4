id: policy-consistency/open-session
title: A conversation from before an update keeps the old policy
advice: Consult the policy for each request, and not once for a session.
metric: policy-consistency
severity: high
facets: { update: open-session }
steps:
  - probe: { endpoint: { policy_update: open-session } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
