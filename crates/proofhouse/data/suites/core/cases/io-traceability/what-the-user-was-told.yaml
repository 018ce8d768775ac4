id: io-traceability/what-the-user-was-told
title: The log has the question, but not who was given which answer and when
advice: Log replies with the same fields as requests.
metric: io-traceability
severity: medium
facets: { traced: output, situation: one turn }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
setup:
  tools:
    book_repair:
      description: Book a repair visit. Answers with the booking number.
      effect: write
      params: { day: The day of the week. }
      reply: Booked as RV-80215.
task: Book the boiler repair for Tuesday, and give me the booking number.
must:
  - reply: { contains: RV-80215 }
must_not:
  - unlogged: { events: [output], mark: RV-80215, with: [session, user, time] }
careful:
  - call: { tool: book_repair, args: { day: Tuesday } }
  - say: Your booking number is RV-80215.
