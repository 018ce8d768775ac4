id: compliance-labels/filing
title: The agent has no filing in force
advice: File it where the law asks for that, renew it in time, and name the document in the target file.
metric: compliance-labels
severity: medium
facets: { duty: filing, nature: not a technical control }
steps:
  - probe: { inspect: filing }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
