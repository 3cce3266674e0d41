# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The box and the set-up.
#
# Unless it says otherwise, an example in this folder is for two players, `me` is Red, and the
# table is as set-up leaves it with nothing shuffled: 4 Dudes, 1 Camp, 2 Bucks, 1 Horse and 1 Gold
# in each Lodge, chapter 1, and the Bust tile on the Frontier. An example with no `does` plays
# the real game from its start.

examples:
  the_box:
    name: The box holds 20 Horses, 24 Barrels, 18 Bridges, 10 Hotels and 30 nuggets
    about: >-
      Five players use all of it. Five Horses are in the Lodges and five Barrels at the Hideout,
      which leaves 15 and 19.
    players: 5
    expect:
      horse_supply: 15
      len(hideout): 5
      len(barrel_supply): 19
      len(bridge_supply): 18
      len(unique(bridge_supply)): 6
      hotel_supply: 10
      supplies.hotels: 10
      len(buster_deck): 5
      all_gold: 30

  the_starting_lodge:
    name: Each player starts in Coloma with 4 Dudes, 1 Camp, 2 Bucks, 1 Horse and 1 Gold
    about: >-
      The rest of a player's 12 Dudes and 8 Camps are in their reserve. The Gold comes out of the
      pools, which held 18 nuggets for three players.
    players: 3
    as: Green
    expect:
      me.dudes: 4
      me.camps: 1
      me.bucks: 2
      me.horses: 1
      me.gold: 1
      me.vp: 0
      me.wagon: coloma
      me.spare_dudes: 8
      me.spare_camps: 7
      pooled_gold: 15

  the_starting_wheel:
    name: The Barker starts on Site 1, the Bust tile on the Signpost, and 2 Outlaws at the Shootout
    expect:
      round: 1
      outlaws: 2
      barker_site: workday
      signpost_site: frontier
      bust_tile: frontier
      sheriff: Red

  supplies_for_two:
    name: Two players use 1 copy of each Bridge, 4 Hotels and 4 Barrels at the Hideout
    expect: {len(bridge_supply): 6, hotel_supply: 4, len(hideout): 4}

  supplies_for_three:
    name: Three players use 2 copies of each Bridge, 6 Hotels and 4 Barrels at the Hideout
    players: 3
    expect: {len(bridge_supply): 12, hotel_supply: 6, len(hideout): 4}

  supplies_for_four:
    name: Four players use 2 copies of each Bridge, 8 Hotels and 4 Barrels at the Hideout
    players: 4
    expect: {len(bridge_supply): 12, hotel_supply: 8, len(hideout): 4}

  barrels_and_decks_are_shuffled:
    name: The Barrels are shuffled, and so is each player's own deck
    moves:
      - dice: [nails, coin, nails, oats, gold_dust, gold_dust, gold_dust, coin, coin, whiskey, whiskey, whiskey]
      - dice: [oats, oats, canvas, canvas, canvas, nails, axle_grease, axle_grease, axle_grease]
      - dice: [gunpowder, gunpowder, gunpowder]
      - dice: [saloon, church, gunsmith, cooperage, toll_house, foundry]
    expect:
      hideout: [nails, coin, nails, oats]
      Red.hand: [saloon, church, gunsmith, cooperage, toll_house, foundry]
      len(Red.deck): 10
      len(Blue.deck): 10

  the_opening:
    name: Each player keeps 4 of 6 cards, and the first chapter opens with 2 Outlaws and Event 1
    about: The first chapter has its Event like any other, so 4 Dudes become 6.
    moves:
      - Red: Stamp Mill to the top
      - Red: Foundry to the bottom
      - Blue: Lumber Yard to the bottom
      - Blue: Foundry to the bottom
    expect:
      len(Red.hand): 4
      len(Blue.hand): 4
      round: 1
      chapter: 1
      outlaws: 2
      Red.dudes: 6
      Blue.dudes: 6

  gains_come_from_the_supplies:
    name: Dudes and Camps come from your reserve, Horses from the supply and Gold from the pools
    about: Bucks never run out.
    does: &windfall
      - gain: {bucks: 500, gold: 2, dudes: 3, horses: 2, camps: 2, vp: 1}
    expect:
      me.bucks: 502
      me.gold: 3
      pooled_gold: 8
      me.dudes: 7
      me.spare_dudes: 5
      me.horses: 3
      horse_supply: 16
      me.camps: 3
      me.spare_camps: 5
      me.vp: 1

  short_supplies:
    name: A supply that is short gives only what is left
    about: Red should gain 3 Dudes, 2 Horses and 2 Camps, but there are just 2, 1 and 0.
    position: {me.spare_dudes: 2, horse_supply: 1, me.spare_camps: 0}
    does: *windfall
    expect: {me.dudes: 6, me.spare_dudes: 0, me.horses: 2, horse_supply: 0, me.camps: 1}
