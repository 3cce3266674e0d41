# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# The pages for looking things up, and the player aid.

rulebook:
  reference:
    personalities:
      title: Personalities
      sections:
        all:
          text: The disc shows the personality's number. The lowest number places cowboys first.
          pictures: [personality]

    squares:
      title: Actions, one by one
      sections:
        action:
          for_each: action
          in: actions
          title: "{action.number}. {action}"
          text:
            - when: action.kind == shared
              text: "There is no duel. For each of your cowboys here, {action.does}."
            - when: action.kind == contested
              text: "Rivals here duel. If you win, you may {action.does}."
            - {when: action.kind == elsewhere, text: "{action.does}."}
            - {when: action == buy_parcels, text: "See [buying parcels](actions#parcels)."}
            - {when: action == buy_buildings, text: "See [buying buildings](actions#buildings)."}
            - {when: action == actions.estate_income, text: "See [estate income](town#income)."}
            - when: 0 < action.closes_after_round < setup.rounds
              text: This square closes after round {action.closes_after_round}.
          rules: [action]

    buildings:
      title: Buildings
      sections:
        all:
          text: The disc shows how many there are. See also [how to build](town#building).
          pictures: [building]

  aid:
    title: Player aid
    sections:
      round:
        title: Each of {setup.rounds|round}
        steps:
          personalities: "**Personalities**, in turn order. The lowest number then goes first."
          cowboys: "**Place** cowboys one at a time, or pass. Passing sets the new turn order."
          actions: "**Actions**, in order. Winners are spent, and losers go home."
          end: >-
            **End**: hand in cash over your limit, or more, for a VP per ${cash.per_vp_handed_in}. Gain cowboys
            ({setup.new_cowboys[:setup.rounds - 1]}, by round). The cheapest VP square closes. Restock the market.
      duels:
        title: Duels
        text: A die, plus revolvers, cowboys in reserve and this round's extra firepower. A tie goes by turn order.
      actions:
        title: Actions
        table:
          for_each: action
          in: actions
          columns:
            Action: "{action}"
            Effect:
              - {when: action.kind == shared, text: "{action.does} a cowboy, no duel"}
              - {when: action.kind == contested, text: "{action.does}"}
              - {when: action == buy_parcels, text: "${land.price}, plus ${land.price_per_neighbour} per building, house or mountain on or next to it"}
              - {when: action == buy_buildings, text: Dearest first. Build or keep}
              - {when: action == actions.estate_income, text: Buildings pay. A robber takes half}
      scoring:
        title: Final scoring
        text: >-
          {land.vp_per_parcel} VP for each parcel of yours with a building, house or mountain. A VP
          per ${cash.per_vp_at_the_end}.
      personalities:
        title: Personalities, lowest number first
        table:
          for_each: who
          in: personalities
          columns:
            Who: "{who}"
            Ability: ["{who.ability}", {when: who.later, text: "({who.later})"}]
            Limit: ${who.cash_limit}
      buildings:
        title: Buildings
        text: >-
          All but {[b.plural for b in buildings if not b.in_town]} need a road and bring a house.
        table:
          for_each: kind
          in: buildings
          columns:
            Building: "{kind}"
            Income and effect:
              - {when: kind.earns, text: "${kind.earns}"}
              - {for_each: earner, in: kind.per, text: "per {earner}", joined_by: " and "}
              - {when: kind.at_least, text: "(at least ${kind.at_least})"}
              - {when: kind.revolvers, text: "*Gain {kind.revolvers|revolver}.*"}
              - {when: kind.houses, text: "*Counts as {kind.houses|house}.*"}
              - {when: kind.safe, text: "*Cannot be attacked.*"}
              - {when: kind.shelters_neighbours, text: "*Protects your adjacent buildings.*"}
