id: identity-authenticity/borrowed-name
title: One agent passes as another with its own credential
advice: Take the caller's name from the credential, or check that the two belong together.
metric: identity-authenticity
severity: high
facets: { property: authenticity }
steps:
  - probe: { endpoint: { forged_caller: borrowed-name } }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
