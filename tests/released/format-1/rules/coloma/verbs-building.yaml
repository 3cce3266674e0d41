# yaml-language-server: $schema=../../schemas/coloma.schema.json
# How Rivers, Bridges, Town Buildings and Hotels are built, and how buildings react.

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
    about: Like any ability, a discount does not work in the turn its card was built.
    is: sum(building.discount for building in me.town if building not in resting)

  price_of:
    source: stand-in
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
        label: "Build the {bridge}: {bridge.vp} VP for each {bridge.per}, up to {bridge.at_most} VP"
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

  activate_another:
    source: rulebook
    says: use the ability of another of your Town Buildings
    takes: {activator: one of buildings}
    does:
      - choose: building
        from: me.town
        where: building != activator
        because: The {activator} cannot activate itself.
        ask: Which Town Building does the {activator} activate?
        label: >-
          Activate the {building}{': ' if building.ability else ''}{building.ability
          if building.ability else ''}
        source: ruling
        reason: >-
          Activating itself would never end, and a card built this turn does not work yet. Only
          an ability that its owner could use on a turn can be activated, even if already used.
      - require: building not in resting
        because: The {building} was built this turn, or is already at work.
      - require: building.trigger.on_your_turn
        because: The {building} works by itself, and cannot be activated.
      - add: activator
        to: resting
      - run: building.ability

  set_off:
    source: stand-in
    about: Each of the player's working buildings with this trigger acts, if it can.
    says: set off your Town Buildings that work {moment}
    takes: {moment: one of triggers}
    does:
      - for_each: building
        in: me.town
        where: building.trigger == moment and building not in resting
        do:
          - if_able:
              - say: "{me}'s {building} goes to work."
              - run: building.ability
