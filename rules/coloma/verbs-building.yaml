# yaml-language-server: $schema=../../schemas/coloma.schema.json
# How Rivers, Bridges, Town Buildings and Hotels are built.

definitions:
  rivers:
    name: Rivers
    source: rulebook
    is: len(me.surveyed)

  hotels:
    name: Hotels
    source: rulebook
    is: len(me.covered)

  discount:
    source: stand-in
    about: >-
      Like any ability, a discount does not work in the turn its card was built. A card with no icon
      gives it only at its Site.
    is: >-
      sum(building.discount for building in me.town
      if building.discount and building not in resting
      and (building.trigger != always or is_in_place(building.site)))

  price_of:
    source: rulebook
    takes: {card: one of buildings, tool: one of triggers}
    is: card.saw_cost if tool == saw else card.cost

verbs:
  survey_river:
    source: rulebook
    says: survey a River for {price}
    takes: {price: amounts of resources}
    does:
      - require: me.rivers < limits.rivers
        because: You have surveyed all the Rivers you may.
      - pay: price
      - choose: column
        from: river_columns
        where: column not in me.surveyed
        because: You have already surveyed {column}.
        ask: Which River do you survey?
        label: "Survey {column}: score {column.vp} VP and {column.benefit}"
        quietly: true
      - add: column
        to: me.surveyed
      - say: "{me} surveys {column}."
      - gain: {vp: column.vp}
      - run: column.benefit

  build_bridge:
    source: rulebook
    says: build a Bridge for {price}
    takes: {price: amounts of resources}
    does:
      - require: len(me.bridges) < limits.bridges
        because: You have built all the Bridges you may.
      - require: len(me.bridges) < me.rivers
        because: A Bridge needs a River of yours that has none.
      - require: bridge_supply
        because: There are no Bridges left.
      - choose: bridge
        from: bridge_supply
        where: bridge not in me.bridges
        because: You already have a {bridge}.
        ask: Which Bridge do you build?
        label: >-
          Build the {bridge}: {bridge.vp} VP for each {bridge.per},
          {'up to' if is_capped(bridge) else 'with'} {bridge.at_most if is_capped(bridge) else 'no cap on'} VP
        quietly: true
      - let: {saving: {bucks: discount}}
      - pay: price - saving
      - move: bridge
        from: bridge_supply
        to: me.bridges
      - say: "{me} builds the {bridge}."

  build_town_building:
    source: rulebook
    says: build a Town Building at its {tool} price
    takes: {tool: one of triggers}
    does:
      - require: me.hand
        because: You have no card in your hand.
      - let: {saving: {bucks: discount}}
      - choose: card
        from: me.hand
        ask: Which Town Building do you build?
        label: Build the {card} for {price_of(card, tool) - saving}
        quietly: true
      - say: "{me} builds the {card}."
      - move: card
        from: me.hand
        to: me.town
      - add: card
        to: resting
      - pay: price_of(card, tool) - saving
      - gain: {vp: card.vp}

  build_hotel:
    source: rulebook
    says: build a Hotel for {price}
    takes: {price: amounts of resources}
    does:
      - require: hotel_supply > 0
        because: There are no Hotels left.
      - require: me.town
        because: A Hotel needs a Town Building of yours to cover.
      - choose: building
        from: me.town
        ask: Which Town Building does the Hotel cover? It stops working for good.
        label: Cover the {building}
        quietly: true
        source: ruling
        reason: >-
          A Hotel covers a Town Building, which we take to be a card played from the hand: not
          Sutter's Mill, and not another Hotel.
      - let: {saving: {bucks: discount}}
      - pay: price - saving
      - change: {hotel_supply: -1}
      - move: building
        from: me.town
        to: me.covered
      - say: "{me} builds a Hotel over the {building}."
      - gain: {vp: hotel.vp}
