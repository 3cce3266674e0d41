# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# Barrels.

examples:
  barrels_of_goods:
    name: Any number of Barrels may be opened on any of your turns, and each then lies face down
    about: Gold Dust is 2 Gold, Coin 4 Bucks, Whiskey 3 Dudes, and Oats a Horse and 1 VP.
    position: {me.site: river, me.barrels: [gold_dust, coin, whiskey, oats]}
    does: &turn [take_turn]
    moves: [Gold Dust, Coin, Whiskey, Oats]
    expect:
      me.gold: 3
      me.bucks: 6
      me.dudes: 7
      me.horses: 2
      me.vp: 1
      me.barrels: []
      me.used_barrels: [gold_dust, coin, whiskey, oats]

  barrels_of_actions:
    name: Canvas, Nails, Axle Grease and Gunpowder each give an action from another Site
    position:
      me.site: river
      me.barrels: [canvas, nails, axle_grease, gunpowder]
      me.hand: [undertaker]
      me.bucks: 20
      me.gold: 0
    does: *turn
    moves: [Canvas, Event 2, Nails, Build the Undertaker, Axle Grease, Dutch Creek, Gunpowder, row 5]
    expect: {me.event_camps: [site_2], me.town: [undertaker], me.wagon: dutch_creek, me.gunmen: 3}

  giving_up_a_barrel:
    name: Nobody gets a Barrel back once it has been given up
    position: {me.barrels: [oats], me.used_barrels: [coin]}
    does: [give_up_barrel]
    moves:
      - offered: [face-down Barrel of Coin, unopened Barrel of Oats]
      - Oats
    expect:
      me.barrels: []
      me.used_barrels: [coin]
      discarded_barrels: [oats]
      len(barrel_supply): 20
      me.horses: 1

  no_barrel_to_give_up:
    name: A Barrel can be given up only by someone who has one
    does: [give_up_barrel]
    refused: You have no Barrel.

  an_empty_hideout:
    name: An empty Hideout has no Barrel to take
    position: {hideout: []}
    does: [take_barrel]
    refused: There are no Barrels left at the Hideout.
