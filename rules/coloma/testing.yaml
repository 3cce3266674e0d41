# yaml-language-server: $schema=../../schemas/coloma.schema.json
# How `coloma test` treats this game.

testing:
  # Every example starts from here, with each shuffle leaving the order as written.
  set_up: [set_up]

  # Left to chance, a Wagon seldom gets to a far City, and a Camp seldom goes on a Land.
  prefer:
    act: 2
    drive_on: 4
    land: 20
    gain 1 Horse: 3
