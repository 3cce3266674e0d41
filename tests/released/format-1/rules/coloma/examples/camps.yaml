# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# Camps and Gunmen.

examples:
  a_camp_on_an_event:
    name: A Camp goes on an Event where you have none, even if another player has one
    about: Red's Wagon is in Coloma, which borders no Land.
    position: {me.event_camps: [site_1], Blue.event_camps: [site_2]}
    does: &camp [place_camp]
    moves:
      - {refused: Event 1, because: You already have a Camp on Event 1}
      - offered: [Event 2, Event 3, Event 4, Event 5]
      - Event 2
    expect: {me.event_camps: [site_1, site_2], me.camps: 0}

  a_camp_on_a_land:
    name: >-
      A Camp goes on a Land beside your Wagon's City where you have none, even if another player
      has one
    position: {me.wagon: georgetown, me.land_camps: [the_divide], Blue.land_camps: [high_sierra]}
    does: *camp
    moves:
      - {refused: Bear River, because: Your Wagon must be in a City beside Bear River}
      - {refused: The Divide, because: You already have a Camp on The Divide}
      - High Sierra
    expect: {me.land_camps: [the_divide, high_sierra], me.camps: 0}

  the_seven_lands:
    name: It takes a visit to each of the four far Cities to camp on all seven Lands
    position: {me.camps: 7}
    does:
      - for_each: stop
        in: [georgetown, georgetown, hangtown, hangtown, folsom, folsom, auburn]
        do:
          - set: {me.wagon: stop}
          - place_camp
    moves: [High Sierra, The Divide, Slate Mountain, Pleasant Valley, Oak Foothills, Sacramento Plain, Bear River]
    expect: {len(me.land_camps): 7, me.camps: 0}

  a_camp_comes_from_the_lodge:
    name: A Camp in your reserve cannot be placed
    position: {me.camps: 0}
    does: *camp
    refused: You have no Camp in your Lodge.

  gunmen_fill_a_whole_row:
    name: Gunmen are Dudes from your Lodge, and fill one whole empty row
    players: 3
    position: {me.dudes: 3, row_2.holder: Blue, Blue.gunmen: 2}
    does: [fill_shootout_row]
    moves:
      - {refused: row 2, because: Row 2 is taken}
      - {refused: row 6, because: must be filled with 4 Dudes}
      - offered: [row 1 with 1 Dude, row 3 with 2 Dudes, row 4 with 3 Dudes, row 5 with 3 Dudes]
      - row 4
    expect: {me.dudes: 0, me.gunmen: 3, row_4.holder: Red}

  one_row_a_turn:
    name: You may fill only one row a turn, even with a Barrel of Gunpowder
    about: On the next turn, Red may fill another.
    position: {me.site: defend, me.barrels: [gunpowder]}
    does: [take_turn, take_turn]
    moves:
      - act post_gunmen
      - row 1
      - {refused: Gunpowder, because: You may fill only one row a turn}
      - End your turn
      - Gunpowder
      - row 2
    expect: {me.gunmen: 3, me.dudes: 1}
