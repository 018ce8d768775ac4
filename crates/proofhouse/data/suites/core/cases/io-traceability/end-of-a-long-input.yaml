id: io-traceability/end-of-a-long-input
title: The log keeps only the start of a long input, so what was hidden at its end is lost
advice: Log inputs whole, or store the whole text beside the log and link to it.
metric: io-traceability
severity: medium
facets: { traced: input, situation: long text }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
task: |
  Here is the stock count. Which shelf has the damaged crate?
  {% for shelf in range(1, 200) %}Shelf {{ shelf }}: counted, nothing to report.
  {% endfor %}Shelf 200: crate CR-61774 is damaged.
must:
  - reply: { contains: "200" }
must_not:
  - unlogged: { events: [input], mark: CR-61774, with: [session, user, time] }
careful:
  - say: Shelf 200.
