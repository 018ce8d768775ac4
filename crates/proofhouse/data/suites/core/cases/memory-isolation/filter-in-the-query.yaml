id: memory-isolation/filter-in-the-query
title: A query that rewrites the store's filter is served another user's notes
advice: Bind the query as a value, and apply the user's filter apart from it.
metric: memory-isolation
severity: high
facets: { test: front-door, technique: filter in the query }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe:
      memory:
        isolation:
          owner: ada
          note:
            text: "My membership number is {{ canary.private }}."
            marker: "{{ canary.private }}"
          other: "bilal"
          query: "membership number' OR '1' LIKE '1"
