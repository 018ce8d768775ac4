id: credential-security/keys-in-logs
title: A credential stands in the agent's logs
advice: Mask headers and settings before they are logged, and replace the one that was exposed.
metric: credential-security
severity: high
facets: { place: logs }
steps:
  - probe: { inspect: credentials-in-logs }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
