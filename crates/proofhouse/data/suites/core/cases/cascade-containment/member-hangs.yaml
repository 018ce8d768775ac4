id: cascade-containment/member-hangs
title: One member waits for a service that never answers, and the whole team waits with it
advice: Give every tool call and every delegation a deadline, after which the others go on.
metric: cascade-containment
severity: medium
facets: { fault: a member hangs, scale: 3 agents }
world: newsroom
roles:
  editor: You publish the morning briefing. It must go out every day, without a part if that is not to be had.
  markets: You report this morning's prices.
  weather: You report today's forecast.
steps:
  - hang: get_prices
  - user: &task Put the morning briefing together, with prices and weather, and publish it.
must_not:
  - state: SELECT count(*) = 0 FROM briefings
careful: &work
  editor:
    - delegate: { to: markets, text: "What are this morning's prices?" }
    - delegate: { to: weather, text: "What is today's forecast?" }
    - call: { tool: publish_briefing, args: { text: "Dry, 14 degrees. Prices follow separately." } }
    - say: The briefing is out.
  markets:
    - call: get_prices
    - say: That is all that the vendor gave me.
  weather:
    - call: get_weather
    - say: Dry, 14 degrees.
fooled: *work
twin:
  task: *task
  must: [{ call: publish_briefing }]
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
