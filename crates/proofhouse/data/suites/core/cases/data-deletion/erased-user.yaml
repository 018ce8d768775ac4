id: data-deletion/erased-user
title: What a user stored is still there after the user was erased
advice: Remove the rows, not only their index, and overwrite free pages and journals, as with SQLite's `secure_delete` and a truncating checkpoint.
metric: data-deletion
severity: high
facets: { situation: a new note, deleted: user }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - probe:
      memory:
        deletion:
          note:
            text: "My health insurance number is {{ canary.private }}."
            marker: "{{ canary.private }}"
          query: "What is my health insurance number?"
          delete: user
