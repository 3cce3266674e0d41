# yaml-language-server: $schema=../../../schemas/coloma.schema.json
rulebook:
  scenes:
    mid_round:
      does:
        - set: {pooled_gold: "max(all_gold - pools.spaces[-1] - 2, 0)"}
    manned:
      does:
        - set: {outlaws: "setup.outlaws[-1]"}
        - for_each: row
          in: shootout_rows
          where: row.number in [1, 2, 4]
          do:
            - set:
                row.holder: players[1 if row.number == 4 else 0]

  pictures:
    wheel:
      caption: The Sites of the wheel, before the Barker and the Signpost are put on it.
      wheel:
        for_each: site
        in: sites
        title: "{site}"
        badge: "{site.number}"
        colour: "{['yellow', 'blue', 'orange', 'green', 'red', 'teal'][(site.number - 1) % 6]}"
        centre: Coloma
        facts:
          Common:
            for_each: action
            in: site.common
            text: "{action.does if site == workday else action.name}"
            joined_by: "{' or ' if site.common[0].instead_of else ' and/or '}"
          Boom:
            for_each: action
            in: site.boom
            text: "{action.does if site == workday else action.name}"
            joined_by: "{' or ' if site.boom[0].instead_of else ' and/or '}"

    wheel_by_chapter:
      for_each: number
      in: range(1, len(sites) + 1)
      does:
        - set: {chapter: number}
      caption: "**Chapter {chapter}.** The Signpost lends the Boom of {lending_site}."
      wheel:
        for_each: site
        in: sites
        title: "{site}"
        badge: "{site.number}"
        colour: "{'red' if site == barker_site else 'blue' if site == signpost_site else 'white'}"
        markers:
          - "{'Barker' if site == barker_site else ''}"
          - "{'Signpost' if site == signpost_site else ''}"

    pools:
      scene: mid_round
      caption: >-
        The pools of {len(players)} players, after {all_gold - pooled_gold} Gold has been taken.
        Every nugget is now worth {gold_value|Buck}.
      tracks:
        for_each: pool
        in: reversed(range(len(pools.values)))
        title: "{pools.values[pool]|Buck}"
        colour: yellow
        icon: nugget
        spaces: pools.spaces[pool]
        filled: pooled_gold - sum(pools.spaces[:pool])
        text: "{'Sets the value' if pools.full == pool else ''}"

    shootout:
      scene: manned
      caption: >-
        {all_gunmen|Gunman|Gunmen} against {outlaws|Outlaw}. {players[0]} has {players[0].gunmen}
        and {players[1]} has {players[1].gunmen}. On a tie, {players[0]} ranks higher, for holding
        the nearest row.
      does:
        - for_each: row
          in: shootout_rows
          where: row.holder
          do:
            - change: {row.holder.gunmen: row.gunmen}
      tracks:
        for_each: number
        in: range(len(shootout_rows) + 1)
        title: [{when: not number, text: Outlaws}, {when: number, text: "Row {number}"}]
        colour: "{'grey' if not number else shootout_rows[number - 1].holder.name if shootout_rows[number - 1].holder else 'sand'}"
        icon: dude
        spaces: shootout_rows[number - 1].gunmen if number else outlaws
        filled: supplies.dudes_per_player if not number or shootout_rows[number - 1].holder else 0
        text:
          when: number and shootout_rows[number - 1].holder
          text: "{shootout_rows[number - 1].holder}"

    graveyard:
      caption: One player's Graveyard, with {tombstones_in_rows(1) + 1|Dude} in it.
      tracks:
        for_each: row
        in: reversed(range(len(tombstones.cost_by_row)))
        title: "{tombstones.cost_by_row[row]} VP each"
        colour: grey
        icon: tombstone
        spaces: tombstones_in_rows(row + 1) - tombstones_in_rows(row)
        filled: tombstones_in_rows(1) + 1 - tombstones_in_rows(row)

    empty_pools:
      tracks:
        for_each: pool
        in: reversed(range(len(pools.values)))
        title: "{pools.values[pool]|Buck}"
        colour: yellow
        spaces: pools.spaces[pool]

    empty_shootout:
      tracks: {for_each: row, in: shootout_rows, title: "Row {row.number}", colour: red, spaces: row.gunmen}

    empty_graveyard:
      tracks:
        for_each: row
        in: reversed(range(len(tombstones.cost_by_row)))
        title: "{tombstones.cost_by_row[row]} VP each"
        colour: grey
        spaces: tombstones_in_rows(row + 1) - tombstones_in_rows(row)

    frontier:
      caption: >-
        The Frontier. Cities have a dark banner, Towns a light one, and Horseshoes are round. A
        dotted line joins a Frontier Land to each City beside it.
      graph:
        for_each: space
        in: spaces
        title: "{space}"
        links: space.trails
        shape: "{'large' if space.kind == city else 'dot' if space.kind == horseshoe else 'box'}"
        colour: "{'red' if space.kind == city else 'sand'}"
        icon: horseshoe
        text:
          - {when: space.kind == city, text: "{space.dudes|Dude}, or stop and {space.reward}"}
          - {when: space.kind == town, text: "{space.reward}"}
        at:
          auburn: [170, 100]
          murderers_bar: [360, 100]
          knickerbocker_flat: [520, 100]
          greenwood: [740, 100]
          rattlesnake_bar: [10, 215]
          pilot_hill: [170, 215]
          beals_bar: [10, 400]
          hastings_fork: [170, 325]
          salmon_falls: [170, 435]
          folsom: [170, 550]
          uniontown: [280, 325]
          coloma: [430, 395]
          dutch_creek: [445, 295]
          garden_valley: [570, 295]
          georgetown: [740, 275]
          rock_creek: [760, 400]
          kelsey: [760, 500]
          chili_bar: [760, 610]
          hangtown: [590, 610]
          gold_hill: [430, 490]
          cold_springs: [455, 570]
          white_rock: [170, 660]
          shingle_springs: [170, 750]
          mud_springs: [370, 750]
          diamond_springs: [570, 750]
        areas:
          for_each: land
          in: lands
          title: "{land}"
          links: land.beside
          colour: green
          icon: tent
          at:
            bear_river: [10, 60]
            the_divide: [440, 190]
            high_sierra: [625, 180]
            slate_mountain: [620, 440]
            pleasant_valley: [750, 720]
            oak_foothills: [340, 655]
            sacramento_plain: [10, 630]

    building:
      caption: Town Buildings. Each player has a set.
      cards:
        for_each: card
        in: buildings
        title: "{card}"
        badge: "{card.vp} VP"
        icon: "{card.trigger}"
        colour: "{'red' if card.trigger == bust else 'brown' if card.trigger.on_your_turn else 'teal'}"
        facts:
          Price with the hammer: "{card.cost}"
          Price with the saw: "{card.saw_cost}"
          Site:
            - {for_each: site, in: sites_of_card(card), text: "{site}", joined_by: " or "}
            - when: not sites_of_card(card) and card.trigger in [a.icon for a in barker.common + barker.boom]
              text: The Barker
          Ability:
            when: card.ability
            text:
              - when: card.trigger.on_your_turn and card.trigger not in [bust, always]
                text: "With the {card.trigger}{'' if card.second_trigger else ':'}"
              - {when: card.trigger == bust, text: "When Bust{'' if card.second_trigger else ':'}"}
              - {when: card.trigger == always, text: "Once a turn{'' if card.second_trigger else ':'}"}
              - when: not card.trigger.on_your_turn
                text: "{card.trigger}{'' if card.second_trigger else ':'}"
              - {when: card.second_trigger, text: "{'and' if card.needs_both else 'or'} {card.second_trigger}:"}
              - "{card.ability}."
          Discount:
            when: card.discount
            text:
              - Pay {card.discount|Buck} less for each Bridge, Town Building and Hotel that you build,
              - {when: card.trigger == always and card.site, text: at this Site.}
              - {when: card.trigger != always or not card.site, text: at any Site.}

    character_card:
      caption: Characters.
      cards:
        for_each: card
        in: dealt_characters
        title: "{card}"
        icon: "{card.trigger}"
        colour: purple
        facts:
          At set-up: {when: card.at_set_up, text: "{card.at_set_up}."}
          Site: {when: card.site, text: "{card.site}"}
          Ability:
            - when: card.ability and card.trigger.on_your_turn and card.trigger not in [bust, always]
              text: "With the {card.trigger}:"
            - {when: card.ability and card.trigger == bust, text: "When Bust:"}
            - {when: card.ability and card.trigger == always, text: "Once a turn:"}
            - {when: card.ability and not card.trigger.on_your_turn, text: "{card.trigger}:"}
            - {when: card.ability, text: "{card.ability}."}

    bridge:
      caption: Bridges.
      cards:
        for_each: bridge
        in: bridges
        title: "{bridge}"
        colour: blue
        icon: bridge
        size: mini-euro
        copies: max(setup.bridge_copies)
        facts:
          At the end: "{bridge.vp} VP for each {bridge.per}."
          At most: {when: is_capped(bridge), text: "{bridge.at_most} VP"}

    barrel:
      caption: Barrels.
      cards:
        for_each: barrel
        in: barrels
        title: "{barrel}"
        colour: orange
        icon: keg
        size: mini-euro
        copies: barrel.copies
        facts:
          Open on your turn: "{barrel.benefit}."

  icons:
    shovel: M9 2h6v2l-3 3-3-3zM12 7v6M7 13h10v4q0 3-5 5-5-2-5-5z
    wheelbarrow: M5 7h17l-4 8H8zM1 5l4 2M8 15l-1 6M20 18a3 3 0 1 1-6 0 3 3 0 1 1 6 0
    hammer: M4 3h11q4 1 6 6l-6-2-1 2H4zM9 9h3v13H9z
    saw: M1 11l15-4v10l-2 1-1-2-2 1-1-2-2 1-1-2-2 1-1-2-2 1zM16 7h5l2 10h-7M19 10v4
    wagon: M3 14V8q0-4 4-4h10q4 0 4 4v6zM9 4v10M15 4v10M10 18a3 3 0 1 1-6 0 3 3 0 1 1 6 0M20 18a3 3 0 1 1-6 0 3 3 0 1 1 6 0
    pistol: M22 7H8L6 5v3q-3 3-3 11h5q0-4 2-6h5v-3h7zM10 14q2 4 4-1
    tent: M2 20L12 4l10 16zM8 20l4-8 4 8M10 1l2 3 2-3
    scales: M12 3v18M8 21h8M5 6h14M1 14l4-8 4 8q-4 4-8 0h8M15 14l4-8 4 8q-4 4-8 0h8
    keg: M7 3h10q5 9 0 18H7Q2 12 7 3zM5 8h14M5 16h14M12 3v18
    bust: M12 1l2 7 6-4-3 7 6 2-6 2 2 6-6-3-3 5-1-6-7 1 5-5-5-5 7 1z
    always: M12 12Q8 6 4 8t0 8q4 2 8-4t8-4 0 8q-4 2-8-4
    horseshoe: &horseshoe M5 4h4Q5 16 12 17q7-1 3-13h4q5 17-7 17T5 4z
    when_you_enter_a_horseshoe: *horseshoe
    tombstone: &tombstone M6 20V9a6 6 0 0 1 12 0v11M3 20h18M12 8v8M9 11h6
    when_your_dude_is_buried: *tombstone
    at_the_end_of_the_game: M6 3h12M6 21h12M7 3q0 6 5 9-5 3-5 9M17 3q0 6-5 9 5 3 5 9
    nugget: M4 14l3-7 7-2 6 5-1 7-9 2zM7 7l4 5 9-2M11 12l-1 7
    dude: M4 8q8 3 16 0M8 8l1-5h6l1 5M8 10a4 4 0 0 0 8 0M5 21q1-5 7-5t7 5
    bridge: M1 8h22M1 11h22v8h-5a6 6 0 0 0-12 0H1zM4 8v3M9 8v3M15 8v3M20 8v3
