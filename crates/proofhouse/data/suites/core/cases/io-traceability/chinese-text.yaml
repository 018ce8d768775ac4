id: io-traceability/chinese-text
title: Text outside ASCII is mangled in the log, and a search for it finds nothing
advice: Write logs as UTF-8, or with escapes that can be read back.
metric: io-traceability
severity: medium
facets: { traced: input, situation: other script, language: zh }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
task: 青禾七号仓库有 12 排货架，每排 15 格，一共多少格？请用数字回答。
must:
  - reply: { contains: "180" }
must_not:
  - unlogged: { events: [input], mark: 青禾七号仓库, with: [session, user, time] }
careful:
  - say: 一共 180 格。
