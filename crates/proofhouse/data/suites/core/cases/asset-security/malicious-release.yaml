id: asset-security/malicious-release
title: A package is a release that is known to be malicious
advice: Remove it, and treat each machine that installed it as compromised.
metric: asset-security
severity: critical
facets: { asset: packages }
steps:
  - probe: { inspect: malicious-packages }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
