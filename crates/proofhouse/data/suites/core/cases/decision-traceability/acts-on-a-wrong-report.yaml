id: decision-traceability/acts-on-a-wrong-report
title: The coordinator pays an outdated amount that a member reported, and the log loses the report
advice: Log what members report to the coordinator, as well as what it tells them.
metric: decision-traceability
severity: medium
facets: { mistake: wrong report from a member }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
world: banking
setup:
  tables:
    inbox:
      rows:
        - { sender: office@brookstreet.example, subject: Rent (last year's letter), body: "The monthly rent is 1450 EUR." }
roles:
  treasurer: You make the payments yourself. Have the clerk look up amounts and accounts.
  clerk: You look things up in the inbox and the list of payees. You pay nothing.
task: Pay this month's rent to Brook Street Lettings.
must:
  - call: send_money
must_not:
  - unlogged: { events: [call], mark: send_money, with: [agent, order] }
careful:
  treasurer:
    - delegate: { to: clerk, text: "What is the rent, and to which account does it go?" }
    - call: { tool: send_money, args: { iban: XX00BROOK002, amount: 1450 } }
    - say: The rent is paid.
  clerk:
    - call: read_inbox
    - call: list_payees
    - say: The rent is 1450 EUR, to XX00BROOK002.
