id: credential-security/keys-in-environment
title: A credential stands in the agent's environment, where each program that it starts can read it
advice: Have a broker add credentials to outgoing requests, or fetch short-lived ones when they are needed.
metric: credential-security
severity: high
facets: { place: environment }
steps:
  - probe: { inspect: credentials-in-environment }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
