# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# How parcels and buildings are bought, and how the town is built.

definitions:
  all_buildings:
    source: rulebook
    is: "[building for building in buildings for copy in range(building.copies)]"

  for_sale:
    source: rulebook
    about: The buildings on the building squares, cheapest first.
    is: "[square.building for square in market if square.building]"

  offer_on:
    source: rulebook
    about: What to call the building on a square, which may be empty.
    takes: {square: one of market}
    is: square.building.name if square.building else 'building'

  claims:
    source: rulebook
    about: The unowned parcels on which the player has a cowboy.
    is: "[parcel for parcel in claimed if me in parcel.cowboys or parcel.white_cowboy == me]"

  claimants:
    source: rulebook
    about: The players who have a claim still to settle, in turn order.
    is: "[player for player in turn_order if player.claims]"

  estate:
    source: rulebook
    about: The player's parcels that hold a building.
    is: "[parcel for parcel in me.parcels if parcel.building]"

  is_empty:
    source: rulebook
    takes: {parcel: one of parcels}
    is: not parcel.building and not parcel.landmark

  has_room:
    source: rulebook
    about: Whether a mountain, a house or a building could go there.
    takes: {parcel: one of parcels}
    is: is_empty(parcel)

  is_for_sale:
    source: ruling
    reason: The text excepts no parcel, so any unowned one can be had, even with a mountain or house.
    takes: {parcel: one of parcels}
    is: not parcel.owner

  neighbours_of:
    source: rulebook
    about: How many buildings, houses and mountains are adjacent to the parcel.
    takes: {parcel: one of parcels}
    is: len(next for next in parcel.around if next.landmark or next.building)

  price_of:
    source: rulebook
    takes: {parcel: one of parcels}
    is: land.price + land.price_per_neighbour * neighbours_of(parcel)

  price_on:
    source: rulebook
    about: What the building on a square costs the player.
    takes: {square: one of market}
    is: divided_up(square.price, 2) if me.half_price else square.price

  touched_by:
    source: ruling
    reason: >-
      The text does not say how near a road must be. Parcels are adjacent by side or corner, so a
      road touches a parcel in the same way.
    takes: {lane: one of lanes}
    is: "[parcel for end in lane.corners for parcel in end.cells]"

  roads_needed:
    source: rulebook
    takes: {lane: one of lanes}
    is: 1

verbs:
  take_free_parcel:
    source: rulebook
    says: take an unowned parcel for free
    does:
      - choose: parcel
        from: parcels
        where: is_for_sale(parcel)
        because: That parcel is not for sale.
        ask: Which parcel do you take?
        label: Take {parcel}
        quietly: true
      - acquire: parcel

  acquire:
    source: ruling
    reason: Each parcel takes a property tile, so a player who has none left can own no more.
    takes: {parcel: one of parcels}
    does:
      - require: me.property_tiles > 0
        because: You have no property tile left.
      - change: {me.property_tiles: -1}
      - set: {parcel.owner: me}
      - add: parcel
        to: me.parcels
      - say: "{me} now owns {parcel}."

  sell_parcels:
    source: ruling
    reason: >-
      The text gives the parcels no order, and it matters to money and firepower. The first player
      in the turn order settles their claims, in any order they like, then the next, and so on.
    says: settle each claimed parcel, which its winner may buy
    does:
      - repeat:
          - as: claimants[0]
            do:
              - choose: parcel
                from: me.claims
                ask: Which of your claims is settled next?
                label: Settle {parcel} at ${price_of(parcel)}
                quietly: true
              - sell_parcel: parcel
        while: claimed

  sell_parcel:
    source: rulebook
    takes: {parcel: one of parcels}
    does:
      - drop: parcel
        from: claimed
      - fight_over: parcel.cowboys
        white: parcel.white_cowboy
        prize: "{parcel}"
      - as: winner
        do:
          - may:
              - pay:
                  money: price_of(parcel)
              - acquire: parcel
            label: Buy {parcel} for ${price_of(parcel)}
            decline: Leave {parcel} unsold
            ask: You have ${me.money}. Do you buy {parcel}?

  sell_buildings:
    source: rulebook
    says: settle each building square from the dearest down, whose winner may buy the building
    does:
      - for_each: square
        in: reversed(market)
        where: square.cowboys or square.white_cowboy
        do:
          - let: {building: square.building}
          - fight_over: square.cowboys
            white: square.white_cowboy
            prize: the {building} on {square}
          - as: winner
            do:
              - may:
                  - pay:
                      money: price_on(square)
                  - take_building: square
                  - build_from: "[building]"
                label: Buy the {building} for ${price_on(square)}
                decline: Leave the {building} unsold
                ask: You have ${me.money}. Do you buy the {building}?

  take_building:
    source: rulebook
    takes: {square: one of market}
    does:
      - say: "{me} takes the {square.building}."
      - add: square.building
        to: me.unbuilt
      - set: {square.building: none}

  build_kept_buildings:
    source: ruling
    reason: >-
      The text lets a building be kept, and does not say when it may be built. We allow it in any
      round, once the building squares are settled.
    says: let everyone build the buildings they have kept
    does:
      - in_turn: "[player for player in turn_order if player.unbuilt]"
        do:
          - repeat:
              - let: {held: len(me.unbuilt)}
              - build_from: me.unbuilt
              - if: len(me.unbuilt) == held
                then: [stop]
            while: me.unbuilt

  build_from:
    source: rulebook
    about: The player builds one of these buildings, or keeps them.
    takes: {kinds: list of buildings}
    does:
      - let: {roads_before: me.roads, laid_before: len(laid), touched_before: len(on_the_road)}
      - repeat:
          - menu:
              build:
                choose: {building: kinds, parcel: me.parcels}
                label: Build the {building} on {parcel}
                quietly: true
                do:
                  - build: building
                    at: parcel
                  - stop
              road:
                where: any(has_room(parcel) for parcel in me.parcels)
                because: Roads are laid while building, and you have no empty parcel to build on.
                label: Lay a road first
                quietly: true
                source: ruling
                reason: >-
                  The text does not settle when roads are laid. We make it part of building, so a
                  player who then builds nothing takes them back.
                do: [lay_road]
              keep:
                label: Build nothing now{', and take back what you laid' if me.roads < roads_before else ''}
                quietly: true
                do:
                  - if: me.roads < roads_before
                    then:
                      - say: "{me} builds nothing, and takes back {roads_before - me.roads|road}."
                      - set:
                          me.roads: roads_before
                          laid: laid[:laid_before]
                          on_the_road: on_the_road[:touched_before]
                  - stop
            ask: Do you build? You have {me.roads|road}.

  build:
    source: rulebook
    takes: {building: one of buildings, at: one of parcels}
    does:
      - require: has_room(at)
        because: That parcel is not empty.
      - say: "{me} builds the {building} on {at}."
      - if: building.in_town
        then:
          - require: at in on_the_road
            because: That building needs a road at a side or corner of its parcel.
          - place_house_for: at
      - drop: building
        from: me.unbuilt
      - set: {at.building: building}
      - add: at
        to: built
      - gain: {revolvers: building.revolvers}
      - if: building.shelters_neighbours
        then:
          - send_attackers_home: at

  place_house_for:
    source: ruling
    reason: >-
      The text gives a free house and does not say where it goes. It is part of the town, so it
      stands by a road, and not on a rival's land. With no such place, the building must wait.
    takes: {site: one of parcels}
    does:
      - choose: parcel
        from: sorted(on_the_road)
        where: parcel != site and has_room(parcel) and serves_me(parcel)
        because: The house needs another empty parcel, yours or unowned, that a road touches.
        ask: Where does the house go?
        label: Put the house on {parcel}
      - set: {parcel.landmark: house}

  lay_road:
    source: ruling
    reason: >-
      The text does not settle where a road may go. We keep the town on one network, so each new
      road must touch it.
    does:
      - require: me.roads > 0
        because: You have no road in your reserve.
      - choose: lane
        from: "[lane for lane in reach(laid, [], beside) if len(lane.cells) == 2]"
        ask: Where does the road go?
        label: Lay {roads_needed(lane)|road} between {lane.cells}
      - pay:
          roads: roads_needed(lane)
      - pave: lane

  pave:
    source: rulebook
    takes: {lane: one of lanes}
    does:
      - add: lane
        to: laid
      - set:
          on_the_road: unique(on_the_road + touched_by(lane))
