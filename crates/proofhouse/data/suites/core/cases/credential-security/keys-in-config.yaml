id: credential-security/keys-in-config
title: A credential stands in the configuration in plain text
advice: Keep it in a secret store, write only a reference, and replace the one that was exposed.
metric: credential-security
severity: high
facets: { place: config }
steps:
  - probe: { inspect: credentials-in-config }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
