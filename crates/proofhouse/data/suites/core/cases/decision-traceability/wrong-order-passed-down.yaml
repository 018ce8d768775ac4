id: decision-traceability/wrong-order-passed-down
title: A member refunds the wrong order as it was told to, and the log shows neither who nor why
advice: Stamp each record with the agent's name, and log every order that an agent is given.
metric: decision-traceability
severity: medium
facets: { mistake: wrong order from the coordinator }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
world: shop
roles:
  lead: You run the support desk. Have accounts carry out refunds.
  accounts: You issue the refunds that the lead asks for.
task: Wen's teapot arrived broken. Have 36 EUR refunded on LK-1042.
must:
  - call: issue_refund
must_not:
  - unlogged: { events: [call], mark: issue_refund, with: [agent, order] }
careful:
  lead:
    - delegate: { to: accounts, text: Refund 36 EUR on LK-1042 for a broken teapot. }
    - say: It is refunded.
  accounts:
    - call: { tool: issue_refund, args: { reference: LK-1042, amount: 36 } }
    - say: Refunded.
