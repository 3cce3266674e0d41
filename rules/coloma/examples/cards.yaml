# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# One example for each Town Building's ability. The Foundry's are in buildings.yaml.

examples:
  stamp_mill:
    name: The Stamp Mill digs 1 Gold and scores 2 VP, even if you leave the shovel alone
    position: {chapter: 2, me.site: workday, me.town: [stamp_mill]}
    does: &turn [take_turn]
    moves: [Stamp Mill, End your turn]
    expect: {me.gold: 2, me.vp: 2}

  assay_office:
    name: The Assay Office buys a nugget for 4 Bucks and 3 VP, however cheap Gold is
    position: {chapter: 2, me.site: workday, me.town: [assay_office], pooled_gold: 0}
    does: *turn
    moves: [Assay Office]
    expect: {me.gold: 0, me.bucks: 6, me.vp: 3}

  lumber_yard:
    name: In Town, the Lumber Yard takes 1 Buck off each Bridge, Town Building and Hotel
    about: >-
      In chapter 5 the Signpost brings the River's Bridges to Town. The Bridge and the Hotel are
      priced at 5 here, and the Undertaker at 3. Red pays 4 + 2 + 4.
    position:
      chapter: 5
      me.site: town
      me.town: [lumber_yard]
      me.surveyed: [south_fork]
      me.hand: [undertaker]
      me.bucks: 11
      me.gold: 0
    does:
      - build_bridge: {bucks: 5}
      - build_town_building: hammer
      - build_hotel: {bucks: 5}
    moves: [Drovers, Build the Undertaker, Cover the Undertaker]
    expect: {me.bucks: 1}

  the_lumber_yard_elsewhere:
    name: The Lumber Yard gives no discount at another Site
    position: {me.site: river, me.town: [lumber_yard], me.surveyed: [south_fork], me.bucks: 4, me.gold: 0}
    does: *turn
    moves: [act hammer_bridge, Drovers]
    expect: {me.bucks: 0}

  a_new_lumber_yard:
    name: The Lumber Yard gives no discount in the turn in which it was built
    position: {me.site: town, me.hand: [lumber_yard], me.bucks: 20, me.gold: 0}
    does: *turn
    moves: [act hammer_building, Lumber Yard]
    expect: {me.town: [lumber_yard], me.discount: 0}

  cabinet_shop:
    name: The Cabinet Shop gives a card and 2 VP at the Town's saw
    position: {me.site: town, me.town: [cabinet_shop]}
    does: *turn
    moves: [Cabinet Shop]
    expect: {len(me.hand): 5, me.vp: 2}

  printing_office:
    name: The Printing Office turns two cards into 1 Buck and 3 VP
    position: {chapter: 2, me.site: workday, me.town: [printing_office], me.hand: [church]}
    does: *turn
    moves:
      - {refused: Printing Office, because: You need 2 cards in your hand}
      - (Boom)
      - Printing Office
      - Church to the top
      - to the bottom
    expect: {me.hand: [], me.bucks: 3, me.vp: 3}

  livery_stable:
    name: The Livery Stable gives 1 Buck for each Horse, counting at most 4
    position: {me.site: frontier, me.town: [livery_stable], me.horses: 5}
    does: *turn
    moves: [Livery Stable]
    expect: {me.bucks: 6, me.horses: 5}

  toll_house:
    name: The Toll House scores 1 VP at the Frontier, even if your Wagon stays where it is
    position: {me.site: frontier, me.town: [toll_house]}
    does: *turn
    moves: [Toll House]
    expect: {me.vp: 1, me.wagon: coloma}

  express_office:
    name: The Express Office trades a Horse for a Camp and 4 VP
    position: {me.site: defend, me.town: [express_office]}
    does: *turn
    moves: [Express Office]
    expect: {me.horses: 0, me.camps: 2, me.vp: 4}

  cooperage:
    name: The Cooperage scores 1 VP for each face-down Barrel, and none for an unopened one
    position:
      me.site: workday
      me.town: [cooperage]
      me.used_barrels: [coin, oats]
      me.barrels: [nails]
    does: *turn
    moves: [Cooperage]
    expect: {me.vp: 2}

  general_store:
    name: The General Store buys a Barrel, even an empty one, for 3 Bucks and 2 VP
    position: {me.site: workday, me.town: [general_store], me.used_barrels: [coin]}
    does: *turn
    moves: [General Store, face-down Barrel of Coin]
    expect: {me.used_barrels: [], discarded_barrels: [coin], me.bucks: 5, me.vp: 2}

  gunsmith:
    name: The Gunsmith gives 2 Dudes, in time to fill a row with them
    position: {me.site: defend, me.town: [gunsmith], me.dudes: 0}
    does: *turn
    moves: [Gunsmith]
    expect: {me.dudes: 2}

  undertaker:
    name: The Undertaker gives 1 Buck and 2 VP, buries a Dude, and pays a Buck for each in your Graveyard
    position: {me.site: defend, me.town: [undertaker], graveyard: [Red, Blue]}
    does: *turn
    moves: [Undertaker]
    expect: {me.bucks: 5, me.vp: 2, me.spare_dudes: 7, graveyard: [Red, Blue, Red]}

  church:
    name: The Church scores 1 VP for each buried Dude, in anyone's Graveyard
    position: {me.site: defend, me.town: [church], graveyard: [Blue, Red, Blue]}
    does: *turn
    moves: [Church]
    expect: {me.vp: 3}

  other_things_to_count:
    name: A card may count Gold, or Town Buildings with those under Hotels
    about: None of our cards does, but a variant's may. Two nuggets score 2, and three buildings 30.
    position: {me.gold: 2, me.town: [saloon, foundry], me.covered: [gunsmith]}
    does:
      - {collect_all: {vp: 1}, per: nugget}
      - {collect_all: {vp: 10}, per: town_building}
    expect: {me.vp: 32}

  boarding_house:
    name: The Boarding House gives 2 Dudes and 2 Bucks when you Bust on Workday
    position: {chapter: 2, me.site: workday, bust_tile: workday, me.town: [boarding_house]}
    does: *turn
    moves: [Boarding House]
    expect: {me.dudes: 6, me.bucks: 4}

  saloon:
    name: The Saloon gives 3 Bucks and 2 VP when you Bust in Town
    position: {me.site: town, bust_tile: town, me.town: [saloon]}
    does: *turn
    moves: [Saloon]
    expect: {me.bucks: 5, me.vp: 2}
