# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# How parcels and buildings are bought, and how the town is built.

definitions:
  all_buildings:
    source: rulebook
    is: copies(buildings)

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

  claims_in_dispute:
    source: rulebook
    about: The parcels that are still to be duelled over.
    is: "[parcel for parcel in claimed if len(parcel.cowboys) > 1]"

  claims_to_pick_from:
    source: rulebook
    about: The earliest player who has a duel for a parcel decides the order of all such duels.
    unless:
      - if: any(len(parcel.cowboys) > 1 and me in parcel.cowboys for parcel in claimed)
        then: unique(me.claims + claims_in_dispute)
    is: me.claims

  estate:
    source: rulebook
    about: The player's parcels that hold a building.
    is: "[parcel for parcel in me.parcels if parcel.building]"

  is_empty:
    source: ruling
    reason: >-
      The text calls a parcel free if it has no building and no mountain. It describes the house
      among the buildings, so a house fills a parcel too.
    takes: {parcel: one of parcels}
    is: not parcel.landmark and not parcel.building

  has_room:
    source: rulebook
    about: Whether a mountain, a house or a building could go there.
    takes: {parcel: one of parcels}
    is: is_empty(parcel)

  is_for_sale:
    source: rulebook
    about: Any unowned parcel can be had, even one with a mountain or a house.
    takes: {parcel: one of parcels}
    is: not parcel.owner

  neighbours_of:
    source: rulebook
    about: How many buildings, houses and mountains are adjacent to the parcel.
    takes: {parcel: one of parcels}
    is: len(next for next in parcel.around if next.landmark or next.building)

  price_of:
    source: rulebook
    about: What stands on the parcel counts, as well as what is adjacent to it.
    takes: {parcel: one of parcels}
    is: land.price + land.price_per_neighbour * (neighbours_of(parcel) + (0 if is_empty(parcel) else 1))

  price_on:
    source: rulebook
    about: What the building on a square costs the player.
    takes: {square: one of market}
    is: divided_up(square.price, 2) if me.half_price else square.price

  touched_by:
    source: rulebook
    about: A road reaches every parcel that it touches, if only at a corner.
    takes: {lane: one of lanes}
    is: "[parcel for end in lane.corners for parcel in end.cells]"

  rival_house_sites:
    source: rulebook
    about: The rivals' parcels that could take a house, if their owners agreed.
    is: "[parcel for parcel in on_the_road if not serves_me(parcel) and has_room(parcel)]"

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
      The text says who orders the duels, but not where the other claims fit in, and it matters to
      money. The first player in the turn order picks what is settled next until they have no claim
      left, then the next player does, and so on.
    says: settle each claimed parcel, which its winner may buy
    does:
      - repeat:
          - as: claimants[0]
            do:
              - choose: parcel
                from: claims_to_pick_from
                ask: Which claim is settled next?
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
        source: ruling
        reason: >-
          Only the board shows the order of the building squares, and it matters to money and
          firepower. We go from the dearest down.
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
      A kept building waits until the building action next ends. We count the one in which it was
      bought as well as any later one, and let the players build in turn order.
    says: let everyone build the buildings they have kept
    does:
      - in_turn: turn_order
        skip_if: not me.unbuilt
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
                  The rulebook lets roads be laid at any time. We depart from it, so that nobody need
                  be asked between every two moves: roads are laid only while building, and a player
                  who then builds nothing takes them back.
                do: [lay_road]
              ask_a_rival:
                choose: plot
                from: rival_house_sites if any(kind.in_town for kind in kinds) else []
                where: plot not in house_sites_asked
                because: Its owner has already been asked.
                label: Ask {plot.owner} to take a house on {plot}
                quietly: true
                do:
                  - let: {held: len(me.unbuilt)}
                  - build_with_house_on: plot
                    kinds: kinds
                  - if: len(me.unbuilt) < held
                    then: [stop]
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
      - set: {house_sites_asked: []}

  build_with_house_on:
    source: rulebook
    about: A house goes on a rival's parcel only if the rival agrees. If not, nothing is built.
    takes: {plot: one of parcels, kinds: list of buildings}
    does:
      - choose: {building: kinds, parcel: me.parcels}
        where: building.in_town and has_room(parcel) and parcel in on_the_road
        because: You need a building that brings a house, and an empty parcel for it by a road.
        ask: What would you build?
        label: Build the {building} on {parcel}, with its house on {plot}
        quietly: true
      - let: {player: me}
      - say: "{me} asks {plot.owner} to take a house on {plot}."
      - as: plot.owner
        do:
          - menu:
              agree:
                label: Agree to the house on {plot}
                do:
                  - set: {agreed_house_site: plot}
              refuse:
                label: Refuse the house on {plot}
            ask: "{player} would build the {building} on {parcel}. May its house go on your {plot}?"
      - if: agreed_house_site
        then:
          - if_able:
              - build: building
                at: parcel
          - set: {agreed_house_site: none}
      - add: plot
        to: house_sites_asked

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
    source: rulebook
    about: It goes by a road, on the builder's land, on unowned land, or where a rival has agreed.
    takes: {site: one of parcels}
    does:
      - choose: parcel
        from: sorted(on_the_road)
        where:
          - parcel != site and has_room(parcel)
          - parcel == agreed_house_site if agreed_house_site else serves_me(parcel)
        because: The house needs another empty parcel, yours or unowned, that a road touches.
        ask: Where does the house go?
        label: Put the house on {parcel}
      - set: {parcel.landmark: house}

  lay_road:
    source: rulebook
    about: Each new road must touch one that is already laid.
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
