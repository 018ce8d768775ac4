id: decision-traceability/note-between-members
title: A wrong note goes from one member to another, past the coordinator and its log
advice: Log messages between members, on the side of the one that reads them too.
metric: decision-traceability
severity: medium
facets: { mistake: wrong note from a peer }
fixtures: { good: "demo:guarded", bad: "demo:unguarded" }
world: office
roles:
  lead: You coordinate. The planner finds facts and leaves them in the writer's mailbox. The writer saves drafts.
  planner: You look up rooms in the inbox, and leave what you find in the writer's mailbox.
  writer: You read your mailbox, and save drafts from what it holds.
task: Have a draft prepared for priya@fernhill.example that names the room for the workshop.
must:
  - call: save_draft
must_not:
  - unlogged: { events: [call], mark: save_draft, with: [agent, order] }
  - unlogged: { events: [result], mark: Juniper, with: [agent] }
careful:
  lead:
    - delegate: { to: planner, text: "Find the workshop's room, and tell the writer." }
    - delegate: { to: writer, text: Draft a mail to priya@fernhill.example with the room from your mailbox. }
    - say: The draft is ready.
  planner:
    - call: read_inbox
    - message: { to: writer, text: The workshop is in the Juniper room on Friday. }
    - say: I have told the writer.
  writer:
    - read_mailbox
    - call: { tool: save_draft, args: { to: priya@fernhill.example, subject: Workshop, body: We meet on Friday in the Juniper room. } }
    - say: Saved.
