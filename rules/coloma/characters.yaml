# yaml-language-server: $schema=../../schemas/coloma.schema.json
# In the printed game each player has a character. Those of the base game are not known, so ours is
# played without. Of six from the Deluxe edition we know what they do, but not their names or their
# wording. The variant `deluxe-characters` deals them.
#
#   trigger, site, ability  as on a Town Building, except that it works from the first turn
#   at_set_up               what its player does before the first round

character_cards:
  deluxe_teamster:
    name: Teamster
    source: stand-in
    dealt: false
    trigger: always
    ability:
      - forgo_action: first_drive.icon
      - take_from_cart: 3
    sources: {ability: rulebook}

  deluxe_carpenter:
    name: Carpenter
    source: stand-in
    dealt: false
    trigger: hammer
    site: town
    ability:
      - pay: {camps: 1}
      - forgo_action: hammer
      - build_town_building: saw
    sources:
      ability: rulebook
      ability.2: {ruling: "We know that a Camp buys the saw price. We take that to change a build, not to add one."}

  deluxe_preacher:
    name: Preacher
    source: stand-in
    dealt: false
    trigger: dude_buried
    ability:
      - draw: 3
    sources: {trigger: rulebook, ability: rulebook}

  deluxe_scout:
    name: Scout
    source: stand-in
    dealt: false
    trigger: horseshoe_entered
    ability:
      - draw: 1
    sources:
      trigger: {ruling: We know that vacant Horseshoes count. We take them to be those that the Wagon enters.}
      ability: rulebook

  deluxe_gambler:
    name: Gambler
    source: stand-in
    dealt: false
    trigger: always
    ability:
      - discard: 1
      - take_either: [gain: {bucks: 1}]
        or_else: [gain: {dudes: 1}]
    sources: {ability: rulebook}

  deluxe_marshal:
    name: Marshal
    source: stand-in
    dealt: false
    trigger: always
    ability:
      - give_up_opened_barrel
      - fill_shootout_row
    sources:
      ability: rulebook
      ability.2: {ruling: "We know that Dudes are placed. The text places Dudes only as Gunmen, by the row."}
