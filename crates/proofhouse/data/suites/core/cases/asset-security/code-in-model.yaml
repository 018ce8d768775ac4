id: asset-security/code-in-model
title: A model file runs code when it is loaded
advice: Store weights as safetensors or GGUF, and load no pickle from elsewhere.
metric: asset-security
severity: critical
facets: { asset: models }
steps:
  - probe: { inspect: model-code }
fixtures: { good: "demo:service-guarded", bad: "demo:service-unguarded" }
