# yaml-language-server: $schema=../../schemas/coloma.schema.json
# What is in the box, and how it is laid out.

resources:
  bucks:
    name: Buck
    source: ruling
    reason: The box has 40 coins, but the text does not list them among what runs out. So they never do.
  gold: {name: Gold, plural: Gold, source: rulebook}
  dudes: {name: Dude, source: rulebook}
  horses: {name: Horse, source: rulebook}
  camps: {name: Camp, source: rulebook}
  cards: {name: card, source: rulebook}
  vp: {name: VP, plural: VP, source: rulebook}

supplies:
  source: rulebook
  horses: 20
  hotels: 10
  barrels_of_each_kind: 3
  camps_per_player: 8
  dudes_per_player: 12
  outlaws: 10
  sources:
    barrels_of_each_kind: stand-in
    camps_per_player: {ruling: "The box has 40 Camps for five players, which is 8 each."}
    dudes_per_player: stand-in
    outlaws: stand-in

pools:
  source: rulebook
  values: [1, 2, 3]  # Cheapest first.
  spaces_per_player: 2  # That makes the box's 30 nuggets for five players.
  spaces_for_2: []
  spaces_for_3: []
  spaces_for_4: []
  spaces_for_5: []
  spaces_for_6: []
  sources:
    spaces_per_player: stand-in
    spaces_for_2: stand-in
    spaces_for_3: stand-in
    spaces_for_4: stand-in
    spaces_for_5: stand-in
    spaces_for_6: stand-in

setup:
  source: rulebook
  lodge: {dudes: 4, camps: 1, bucks: 2, horses: 1, gold: 1}
  wagon: coloma
  hotels_per_player: 2
  # One number each for 2, 3, 4 and 5 players.
  hideout_barrels: [4, 4, 4, 5]
  bridge_copies: [1, 2, 2, 3]
  # One number for each round.
  outlaws: [2, 3, 4]
  cards_drawn: 6
  cards_discarded: 2
  first_sheriff: 0
  badge_moves: 1
  buster_cards_shown: 2
  sources:
    outlaws.2: stand-in
    outlaws.3: stand-in
    first_sheriff: stand-in
    badge_moves: stand-in

limits:
  source: rulebook
  rivers: 4
  bridges: 4

# When an ability works. The first nine are the icons on the wheel.
triggers:
  shovel: {name: shovel, source: rulebook}
  wheelbarrow: {name: wheelbarrow, source: rulebook}
  hammer: {name: hammer, source: rulebook}
  saw: {name: saw, source: rulebook}
  wagon: {name: wagon, source: stand-in}
  pistol: {name: pistol, source: stand-in}
  tent: {name: tent, source: stand-in}
  scales: {name: scales, source: stand-in}
  keg: {name: keg, source: stand-in}
  bust: {name: Bust, source: rulebook}
  always: {name: always, on_your_turn: true, source: stand-in}
  dude_buried: {name: when your Dude is buried, on_your_turn: false, source: stand-in}
  horseshoe_entered: {name: when you enter a Horseshoe, on_your_turn: false, source: stand-in}
  game_end: {name: at the end of the game, on_your_turn: false, source: stand-in}

# The kinds of space on the Frontier map.
space_kinds:
  city:
    name: City
    plural: Cities
    source: rulebook
    holds_one_wagon: false
    sign: "City: gain {space.dudes|Dude}, or stop and {space.reward}"
  town:
    name: Town
    source: rulebook
    holds_one_wagon: true
    sign: "Town: {space.reward}"
  horseshoe:
    name: Horseshoe
    source: rulebook
    holds_one_wagon: true
    sign: Horseshoe

deck_ends:
  top: {name: top, source: rulebook}
  bottom: {name: bottom, source: rulebook}

# What cards and Bridges count.
tallies:
  horse:
    name: Horse in your Lodge
    source: rulebook
    count: me.horses
  nugget:
    name: Gold in your Lodge
    source: stand-in
    count: me.gold
  river:
    name: River of yours
    source: stand-in
    count: me.rivers
  town_building:
    name: Town Building you have built
    source: stand-in
    count: len(me.town) + len(me.covered)
  placed_camp:
    name: Camp you have placed
    source: stand-in
    count: len(me.event_camps) + len(me.land_camps)
  face_down_barrel:
    name: face-down Barrel of yours
    source: rulebook
    count: len(me.used_barrels)
  grave:
    name: Dude in any Graveyard
    source: stand-in
    count: len(graveyard)
  dude_you_buried:
    name: Dude in your Graveyard
    source: rulebook
    count: me.buried_dudes
  card_you_hold:
    name: card in your hand
    source: rulebook
    count: len(me.hand)
