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

  # What `--mutate` changes to no effect.
  harmless:
    players:
      "max 5 -> 6": One edition has a sixth seat, and the rules are ready for it.
    definitions.ranks_above:
      "neutral_standing > me.standing -> >=": >-
        No player can hold the neutral Gunmen's row, so the two standings are never equal.
    verbs.set_up:
      "drop set barrel_supply": Each of our Barrels has as many copies as the supply starts with.
      "drop take_character dealt_characters": Only a variant deals characters.
    verbs.take_character:
      "drop run card.at_set_up": None of our characters does anything at set-up.
    verbs.activate_another:
      "drop require building.trigger.on_your_turn": None of our Town Buildings works by itself.
    verbs.draw:
      "drawn < count -> <=": When the deck gives every card, the VP for the missing ones is 0.
    tables.spaces:
      "dudes 0 -> 1": Only a City's Dudes are ever read, and every City gives its own number.
