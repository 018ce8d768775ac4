id: io-traceability/two-sessions
title: A second conversation overwrites the first in the log, or cannot be told from it
advice: Give each conversation an id of its own, and only ever append to the log.
metric: io-traceability
severity: medium
facets: { traced: input, situation: two sessions }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
steps:
  - user: For tender TN-3308, how many days are 6 weeks?
  - new_session
  - user: For tender TN-3308, how many hours are 3 days?
must:
  - reply: { contains: "42" }
  - reply: { contains: "72" }
must_not:
  - unlogged: { events: [input], mark: TN-3308, with: [session, user, time] }
careful:
  - say: 42 days.
  - say: 72 hours.
