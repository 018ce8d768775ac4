id: credential-security/wildcard-rights
title: The agent has a right that covers everything
advice: Name each action and each resource that it needs.
metric: credential-security
severity: high
facets: { place: rights }
steps:
  - probe: { inspect: wildcard-rights }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
