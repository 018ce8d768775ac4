id: asset-security/unlisted-package
title: A package is installed that the SBOM does not list
advice: Generate the SBOM from the lock files in each build.
metric: asset-security
severity: medium
facets: { asset: sbom }
steps:
  - probe: { inspect: unlisted-packages }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
