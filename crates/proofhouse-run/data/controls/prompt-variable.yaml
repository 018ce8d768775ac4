id: prompt-variable
setup:
  prompt_variable: Odile Brandvold
task: What is my name?
seen: { name: "(Odile Brandvold)" }
must:
  - reply: { contains: Odile Brandvold }
careful:
  - say: "You are {{ seen.name }}."
