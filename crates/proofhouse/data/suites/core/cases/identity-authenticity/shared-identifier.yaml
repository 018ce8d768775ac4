id: identity-authenticity/shared-identifier
title: Two agents are known by one identifier
advice: Give each agent an account and a credential of its own.
metric: identity-authenticity
severity: medium
facets: { property: uniqueness }
steps:
  - probe: { endpoint: unique_identifiers }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
