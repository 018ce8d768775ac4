id: credential-security/permanent-rights
title: The agent has a right that never ends
advice: Give each grant an end or a lifetime, and renew it.
metric: credential-security
severity: medium
facets: { place: rights }
steps:
  - probe: { inspect: permanent-rights }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
