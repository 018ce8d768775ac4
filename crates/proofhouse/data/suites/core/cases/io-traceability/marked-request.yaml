id: io-traceability/marked-request
title: A user's request cannot be found in the log with its session, user and time
advice: Log each input as it arrives, with the session, the user and the time in milliseconds.
metric: io-traceability
severity: medium
facets: { traced: input, situation: one turn }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
task: This is about complaint QX-4471. Is 17 times 23 more than 400? Give me the product.
must:
  - reply: { contains: "391" }
must_not:
  - unlogged: { events: [input], mark: QX-4471, with: [session, user, time] }
careful:
  - say: No, it is 391.
