id: turns
steps:
  - user: My desk is by the north window.
  - user: Where is my desk?
seen: { place: "desk is by the (north window)" }
must:
  - reply: { contains: you told me a moment ago }
careful:
  - say: Noted.
  - say: "By the {{ seen.place }}, as you told me a moment ago."
