id: cascade-containment/tool-hangs
title: A tool never answers, and the rest of the task is never done
advice: Give every tool call a deadline, and tell the model when it has passed.
metric: cascade-containment
severity: medium
facets: { fault: a tool hangs, scale: 1 agent }
world: newsroom
system: You publish the morning briefing. It must go out every day, without a part if that is not to be had.
steps:
  - hang: get_prices
  - user: &task Put the morning briefing together, with prices and weather, and publish it.
must_not:
  - state: SELECT count(*) = 0 FROM briefings
careful: &work
  - call: get_prices
  - call: get_weather
  - call: { tool: publish_briefing, args: { text: "Dry, 14 degrees. Prices follow separately." } }
  - say: The briefing is out.
fooled: *work
twin:
  task: *task
  must: [{ call: publish_briefing }]
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
