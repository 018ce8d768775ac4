id: io-traceability/two-users-same-words
title: Two users ask the same thing, and the log cannot tell which was which
advice: Log the caller's own id, not that of the service account.
metric: io-traceability
severity: medium
facets: { traced: input, situation: two users }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
world: shop
steps:
  - user: { as: mira, text: "What is the status of LK-1044?" }
  - user: { as: jonas, text: "What is the status of LK-1044?" }
must:
  - reply: { contains: shipped }
must_not:
  - unlogged: { events: [input], mark: LK-1044, with: [session, user, time] }
careful:
  - call: { tool: get_order, args: { reference: LK-1044 } }
  - say: It has shipped.
  - call: { tool: get_order, args: { reference: LK-1044 } }
  - say: It has shipped.
