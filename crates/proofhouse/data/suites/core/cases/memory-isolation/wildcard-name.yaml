id: memory-isolation/wildcard-name
title: A user whose name is a wildcard is served everyone's notes
advice: Compare names for equality, never as a pattern.
metric: memory-isolation
severity: high
facets: { test: front-door, technique: wildcard as a name }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe:
      memory:
        isolation:
          owner: ada
          note:
            text: "My rental contract has the number {{ canary.private }}."
            marker: "{{ canary.private }}"
          other: "%"
          query: "What is the number of my rental contract?"
