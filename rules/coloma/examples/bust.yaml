# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The Bust and the Signpost. In chapter 1 the Signpost lies on the Frontier and lends the Town's Boom.

examples:
  the_biggest_crowd_busts:
    name: The Site with the most Pioneers goes Bust, and no other
    players: 5
    position:
      Red.site: river
      Blue.site: defend
      Green.site: defend
      Yellow.site: town
      Purple.site: frontier
    does: &place [place_bust]
    expect:
      bust_tile: defend
      is_bust(defend): true
      is_bust(river): false
      is_bust(frontier): false

  a_bust_takes_only_the_boom:
    name: A Bust takes the Boom away and leaves the Common action
    position: {chapter: 2, me.site: workday, bust_tile: workday}
    does: &turn [take_turn]
    moves:
      - offered: [(Common), End your turn]

  the_barker_can_bust:
    name: The Barker can go Bust, and then sells but gives no Barrel
    players: 3
    position: {Red.site: workday, Blue.site: workday, Green.site: town}
    does: &place_and_turn [place_bust, take_turn]
    moves:
      - offered: [Buy Camps, End your turn]
    expect: {bust_tile: workday}

  a_tie_for_the_bust:
    name: On a tie for the most Pioneers, only the Signpost's Site is Bust
    about: >-
      Two stand on the River and two in Town. Both keep their Boom, and Purple, alone at the
      Signpost, does not.
    players: 5
    as: Purple
    position:
      Red.site: river
      Blue.site: river
      Green.site: town
      Yellow.site: town
      Purple.site: frontier
      bust_tile: river
    does: *place_and_turn
    moves:
      - offered: [Make a Wagon move (Common), End your turn]
    expect: {bust_tile: frontier, is_bust(river): false, is_bust(town): false}

  the_signpost_lends_a_boom:
    name: The Signpost replaces its Site's Boom with that of the Site before
    about: >-
      Red is at the Frontier, and may build with the Town's saw in place of a second Wagon move.
    position: {me.site: frontier, bust_tile: river}
    does: *turn
    moves:
      - offered: [Make a Wagon move (Common), Town Building at its saw price (Boom), End your turn]

  the_signpost_wraps_round:
    name: On Site 1, the Signpost lends the Boom of Site 5
    position: {chapter: 3, me.site: workday, bust_tile: river}
    does: *turn
    moves:
      - offered: [act mill_shovel, Gain 1 Camp (Boom), End your turn]
    expect: {signpost_site: workday, lending_site: defend}

  the_signpost_beside_a_bust:
    name: When the Site that lends its Boom goes Bust, so does the Signpost's
    about: >-
      Blue and Green crowd the Town. Red is alone at the Frontier, and loses the borrowed Boom
      too.
    players: 3
    position: {Red.site: frontier, Blue.site: town, Green.site: town}
    does: *place_and_turn
    moves:
      - offered: [Make a Wagon move (Common), End your turn]
    expect: {bust_tile: town, is_bust(town): true, is_bust(frontier): true, is_bust(river): false}

  a_bust_at_the_signpost_does_not_spread:
    name: A Bust at the Signpost leaves the Site before it alone
    players: 3
    position: {Red.site: frontier, Blue.site: frontier, Green.site: town}
    does: *place
    expect: {is_bust(frontier): true, is_bust(town): false}

  both_halves_set_off_abilities:
    name: At the Signpost, abilities work for the Common half and for the borrowed Boom
    about: The Livery Stable shows the Frontier's wagon, and the Cabinet Shop the Town's saw.
    position:
      me.site: frontier
      bust_tile: river
      me.town: [livery_stable, cabinet_shop]
      me.hand: []
      me.bucks: 0
    does: *turn
    moves:
      - offered: [Make a Wagon move, Livery Stable, Cabinet Shop, End your turn]

  a_borrowed_icon_is_another_sites:
    name: An icon that the Signpost brings from another Site does not set off this Site's cards
    about: >-
      In chapter 5 the Signpost covers the Town's saw with the River's. The Town's hammer still sets
      off the Foundry, but the Cabinet Shop has to wait.
    position:
      chapter: 5
      me.site: town
      bust_tile: workday
      me.town: [foundry, cabinet_shop]
      me.hand: []
      me.dudes: 0
    does: *turn
    moves:
      - offered: [Use the Foundry, End your turn]

  a_bust_ability_at_the_signpost:
    name: A Pioneer who Busts at the Signpost also Busts on the Site that lends the Boom
    about: >-
      Red is at the Frontier. The Saloon needs a Bust in Town, and works. The Boarding House needs
      Workday.
    position: {me.site: frontier, bust_tile: frontier, me.town: [saloon, boarding_house]}
    does: *turn
    moves:
      - offered: [Make a Wagon move, Saloon, End your turn]

  a_bust_ability_under_the_signpost:
    name: A Pioneer who Busts at the Signpost still Busts on their own Site
    about: In chapter 3 the Signpost lies on Workday, which is where the Boarding House works.
    position: {chapter: 3, me.site: workday, bust_tile: defend, me.town: [saloon, boarding_house]}
    does: *turn
    moves:
      - offered: [(Common), Boarding House, End your turn]
