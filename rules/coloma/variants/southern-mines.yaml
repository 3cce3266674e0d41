# yaml-language-server: $schema=../../../schemas/coloma.variant.schema.json
variant: The Southern Mines
game: coloma
about: >-
  An expansion of our own invention, not a published one. A new road leads south to Jackson and an
  eighth Land. With it come four Town Buildings, two kinds of Barrel and a Bridge for hoteliers.

#   (Mud Springs) ------------- Diamond Springs --- HANGTOWN
#         |                                            |
#      Drytown --- JACKSON --- Fiddletown --- (Cosumnes Ford)
spaces:
  jackson:
    name: Jackson
    kind: city
    trails: [drytown, fiddletown]
    dudes: 2
    reward:
      - gain: {gold: 3}

  drytown:
    name: Drytown
    kind: town
    trails: [mud_springs]
    reward:
      - gain: {bucks: 1, cards: 1}

  fiddletown:
    name: Fiddletown
    kind: town
    trails: [cosumnes_ford]
    reward:
      - gain: {dudes: 1, vp: 1}

  cosumnes_ford: {name: Cosumnes Ford, kind: horseshoe, trails: [hangtown]}

lands:
  mokelumne_hills: {name: Mokelumne Hills, beside: [jackson]}

frontier_chart:
  vp_by_lands: [5, 11, 18, 26, 35, 45, 56, 68]

buildings:
  blacksmith:
    name: Blacksmith
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: wagon
    ability:
      - pay: {bucks: 1}
      - gain: {horses: 1}

  jailhouse:
    name: Jailhouse
    cost: {bucks: 3, dudes: 1}
    saw_cost: {bucks: 2, dudes: 1}
    vp: 2
    trigger: pistol
    ability:
      - pay: {dudes: 1}
      - jail_outlaw
      - gain: {vp: 2}

  land_office:
    name: Land Office
    cost: {bucks: 4, dudes: 1}
    saw_cost: {bucks: 3, dudes: 1}
    vp: 2
    trigger: wagon
    ability:
      - collect: {vp: 1}
        per: camped_land
        at_most: 4

  theater:
    name: Theater
    cost: {bucks: 4, gold: 1}
    saw_cost: {bucks: 3, gold: 1}
    vp: 2
    trigger: bust
    site: river
    ability:
      - gain: {vp: 2}

barrels:
  blasting_powder:
    name: Barrel of Blasting Powder
    benefit:
      - gain: {gold: 4}
      - bury: 1

  flour:
    name: Barrel of Flour
    benefit:
      - gain: {dudes: 1, cards: 2}

bridges:
  innkeepers: {name: Innkeepers' Bridge, vp: 4, per: hotel_built, at_most: 12}

tallies:
  camped_land: {name: Land you have camped on, count: len(me.land_camps)}
  hotel_built: {name: Hotel of yours, count: me.hotels}

verbs:
  jail_outlaw:
    says: take an Outlaw from the Shootout
    does:
      - require: outlaws > 0
        because: There is no Outlaw at the Shootout.
      - change: {outlaws: -1}
      - say: "{me} jails an Outlaw, which leaves {outlaws}."

examples:
  southern_mines_road:
    name: The southern road runs from Hangtown through Jackson to Mud Springs
    about: Fiddletown gives a Dude and 1 VP, Jackson 2 Dudes, and Drytown a Buck and a card.
    position: {me.wagon: hangtown, me.horses: 5}
    does: [move_wagon]
    moves: [Cosumnes Ford, Fiddletown, Jackson, Drytown, Mud Springs]
    expect: {me.dudes: 7, me.vp: 1, me.bucks: 3, len(me.hand): 5}

  southern_mines_jackson:
    name: A stop in Jackson gives 3 Gold, and a Camp on the eighth Land makes the chart's 68
    position: {me.wagon: drytown, me.land_camps: "without(lands, mokelumne_hills)"}
    does: [move_wagon, place_camp, score_lands]
    moves: [Jackson, Gain 3 Gold, Mokelumne Hills]
    expect: {me.gold: 4, me.vp: 68}

  southern_mines_blacksmith:
    name: The Blacksmith sells a Horse for 1 Buck
    position: {me.site: frontier, bust_tile: river, me.town: [blacksmith], me.gold: 0}
    does: &turn [take_turn]
    moves: [Blacksmith]
    expect: {me.horses: 2, me.bucks: 1}

  southern_mines_jailhouse:
    name: The Jailhouse sends a Dude to take an Outlaw from the Shootout, for 2 VP
    position: {me.site: defend, me.town: [jailhouse], outlaws: 1}
    does: [take_turn, take_turn]
    moves:
      - Jailhouse
      - End your turn
      - {refused: Jailhouse, because: There is no Outlaw}
    expect: {outlaws: 0, me.dudes: 3, me.vp: 2}

  southern_mines_theater:
    name: The Theater scores 2 VP when you Bust at the River
    position: {me.site: river, bust_tile: river, me.town: [theater]}
    does: *turn
    moves: [Theater]
    expect: {me.vp: 2}

  southern_mines_barrels:
    name: Blasting Powder gives 4 Gold and buries a Dude, and Flour gives a Dude and 2 cards
    position: {me.site: river, me.barrels: [blasting_powder, flour]}
    does: *turn
    moves: [Blasting Powder, Flour]
    expect: {me.gold: 5, graveyard: [Red], me.dudes: 5, len(me.hand): 6}

  southern_mines_land_office:
    name: The Land Office scores 1 VP at the Frontier for each Land that you have camped on
    position: {me.site: frontier, me.town: [land_office], me.land_camps: [high_sierra, bear_river]}
    does: *turn
    moves: [Land Office]
    expect: {me.vp: 2}

  southern_mines_innkeepers:
    name: The Innkeepers' Bridge scores 4 VP for each Hotel
    position: {me.surveyed: [south_fork], me.covered: [gunsmith, saloon]}
    does:
      - build_bridge: {dudes: 1}
      - score_bridges
    moves: [Innkeepers]
    expect: {me.vp: 8}

rulebook:
  pictures:
    frontier:
      graph:
        at:
          drytown: [370, 860]
          jackson: [550, 880]
          fiddletown: [740, 860]
          cosumnes_ford: [710, 755]
        areas:
          at:
            mokelumne_hills: [400, 960]
            pleasant_valley: [850, 685]
