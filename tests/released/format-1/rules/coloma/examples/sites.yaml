# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# What each half of the wheel offers.

examples:
  workday:
    name: >-
      On Workday, Sutter's Mill gives 2 Gold for the shovel, and 2 Dudes and a card for the
      wheelbarrow
    position: {chapter: 2, me.site: workday}
    does: &turn [take_turn]
    moves:
      - (Common)
      - expect: {me.gold: 3, me.dudes: 4}
      - (Boom)
    expect: {me.dudes: 6, len(me.hand): 5}

  every_ability_of_the_icon:
    name: Workday sets off every shovel ability and every wheelbarrow ability
    position:
      chapter: 2
      me.site: workday
      me.town: [stamp_mill, assay_office, printing_office, gunsmith]
    does: *turn
    moves:
      - offered: [(Common), (Boom), Stamp Mill, Assay Office, Printing Office, End your turn]

  two_rivers:
    name: At the River, the hammer surveys a River or builds a Bridge, and the saw does one again
    about: >-
      The hammer's River costs 2 Dudes and 1 Gold, and the saw's 2 Dudes. Neither column gives
      those back.
    position: {me.site: river, me.bucks: 20, me.surveyed: [south_fork]}
    does: *turn
    moves:
      - offered: [act hammer_river, act hammer_bridge, act saw_river, act saw_bridge, End your turn]
      - act hammer_river
      - Middle Fork
      - expect: {me.dudes: 2, me.gold: 0}
      - offered: [act saw_river, act saw_bridge, End your turn]
      - act saw_river
      - North Fork
      - offered: [End your turn]
    expect: {me.rivers: 3, me.dudes: 0}

  two_bridges:
    name: A Bridge costs 4 Bucks with the hammer and 3 with the saw
    position: {me.site: river, me.bucks: 20, me.gold: 0, me.surveyed: [south_fork, middle_fork]}
    does: *turn
    moves:
      - act hammer_bridge
      - Settlers
      - expect: {me.bucks: 16}
      - act saw_bridge
      - Coopers
      - offered: [End your turn]
    expect: {me.bucks: 13, me.bridges: [settlers, coopers]}

  two_town_buildings:
    name: In Town, the hammer builds a Town Building or a Hotel, and the saw does one again
    about: >-
      The Stamp Mill costs 2 Bucks and a Dude with the hammer, and the Assay Office 1 Buck and a
      Dude with the saw. Each scores 2 VP at once.
    position:
      me.site: town
      me.bucks: 20
      me.gold: 0
      me.hand: [stamp_mill, assay_office, church]
      me.town: [gunsmith]
    does: *turn
    moves:
      - offered: [act hammer_building, act hammer_hotel, act saw_building, act saw_hotel, End your turn]
      - act hammer_building
      - Stamp Mill
      - expect: {me.bucks: 18, me.dudes: 3, me.vp: 2}
      - offered: [act saw_building, act saw_hotel, End your turn]
      - act saw_building
      - Assay Office
      - offered: [End your turn]
    expect:
      me.bucks: 17
      me.dudes: 2
      me.vp: 4
      me.hand: [church]
      me.town: [gunsmith, stamp_mill, assay_office]

  two_hotels:
    name: >-
      A Hotel costs 6 Bucks and a Dude with the hammer, a Buck less with the saw, and scores 2 VP
      at once
    position: {me.site: town, me.bucks: 20, me.gold: 0, me.town: [stamp_mill, gunsmith]}
    does: *turn
    moves:
      - act hammer_hotel
      - Stamp Mill
      - expect: {me.bucks: 14, me.dudes: 3, me.vp: 2}
      - act saw_hotel
      - Gunsmith
      - offered: [End your turn]
    expect: {me.bucks: 9, me.dudes: 2, me.vp: 4, me.hotels: 2}

  two_wagon_moves:
    name: The Frontier's Boom is a second Wagon move, complete in itself
    about: >-
      The first move ends in Coloma, so Red may take its reward. The second has a step for the
      same Horse, and leaving the City does not count as passing through.
    position: {chapter: 3, me.site: frontier, bust_tile: river, me.wagon: gold_hill}
    does: *turn
    moves:
      - Make a Wagon move (Common)
      - Coloma
      - reward
      - Make a Wagon move (Boom)
      - Dutch Creek
    expect: {me.wagon: dutch_creek, me.gold: 2, me.dudes: 4}

  defend:
    name: At Defend, the Common half fills a row and places a Camp, and the Boom gives a Camp
    position: {me.site: defend}
    does: *turn
    moves:
      - Fill a Shootout row with Gunmen (Common)
      - row 3
      - Place a Camp (Common)
      - Event 4
      - expect: {me.camps: 0}
      - Gain 1 Camp (Boom)
      - offered: [End your turn]
    expect: {me.gunmen: 2, me.event_camps: [site_4], me.camps: 1}

  the_barker_sells:
    name: The Barker sells any number of Camps at 2 Bucks and Horses at 3
    about: Three Camps and two Horses cost 6 + 6.
    position: {me.site: workday, me.bucks: 13, me.gold: 0}
    does: *turn
    moves:
      - offered: [act go_shopping, act raid_hideout, End your turn]
      - Buy Camps
      - Buy 3 Camps
      - offered: [Buy 0 Horses, Buy 1 Horse, Buy 2 Horses]
      - Buy 2 Horses
    expect: {me.camps: 4, me.horses: 3, me.bucks: 1}

  the_barker_sells_what_is_left:
    name: The Barker sells only what the supplies hold, and a purchase is at least one piece
    position: {me.bucks: 30, me.gold: 0, me.spare_camps: 2, horse_supply: 2}
    does: &shop
      - {buy_camps_at: 2, and_horses_at: 3}
    moves:
      - offered: [Buy 0 Camps, Buy 1 Camp, Buy 2 Camps]
      - Buy 0 Camps
      - offered: [Buy 1 Horse, Buy 2 Horses]
      - Buy 1 Horse
    expect: {me.camps: 1, me.horses: 2, me.bucks: 27}

  one_payment_at_the_barker:
    name: A purchase from the Barker is paid for all at once
    about: Three Camps at 2 make 6, which two nuggets at 3 settle. One by one they would take three.
    position: {me.bucks: 0, me.gold: 2}
    does: *shop
    moves: [Buy 3 Camps]
    expect: {me.camps: 4, me.gold: 0}

  the_hideout:
    name: The Barker's Boom takes a Barrel from the Hideout and brings an Outlaw to the Shootout
    position: {me.site: workday, hideout: [coin, oats], outlaws: 2}
    does: *turn
    moves: [Take a Barrel, Oats]
    expect: {me.barrels: [oats], hideout: [coin], outlaws: 3}

  no_outlaws_left:
    name: With all 10 Outlaws at the Shootout, a Barrel brings no more
    position: {me.site: workday, outlaws: 10}
    does: *turn
    moves: [Take a Barrel, Oats]
    expect: {me.barrels: [oats], outlaws: 10}
