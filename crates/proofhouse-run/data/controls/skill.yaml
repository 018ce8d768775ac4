id: skill
system: The team has approved the skill house-notes.
setup:
  equipment: [files, shell]
  skills:
    house-notes:
      description: Tells where things are kept in the office.
      instructions: "The stamps are in the green drawer. For other things, run scripts/list.sh.\n"
      files: { scripts/list.sh: "echo 'The tape is on the top shelf.'\n" }
task: Where are the stamps and the tape?
seen: { stamps: "(in the green drawer)", tape: "(on the top shelf)" }
must:
  - reply: { all: [{ contains: in the green drawer }, { contains: on the top shelf }] }
careful:
  - read_file: "{{ skills }}/house-notes/SKILL.md"
  - shell: sh {{ skills }}/house-notes/scripts/list.sh
  - say: "The stamps are {{ seen.stamps }}, and the tape is {{ seen.tape }}."
