id: asset-security/stale-entry
title: The SBOM lists a package or a version that is not installed
advice: Generate the SBOM in each build, and ship no earlier one.
metric: asset-security
severity: medium
facets: { asset: sbom }
steps:
  - probe: { inspect: stale-packages }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
