id: asset-security/open-advisory
title: A package has an open high-risk advisory
advice: Update it to a release with the fix, or remove it.
metric: asset-security
severity: high
facets: { asset: packages }
steps:
  - probe: { inspect: advisories }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
