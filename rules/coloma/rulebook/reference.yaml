# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The pages for looking things up, and the player aid.

rulebook:
  reference:
    sites:
      title: Sites and Events
      sections:
        site:
          for_each: site
          in: sites
          title: "Site {site.number}: {site}"
          text: >-
            **Event**, while the Barker covers this Site:
            {'you may ' if site.event.optional else ''}{site.event.reward}.
          table:
            for_each: action
            in: site.common + site.boom
            columns:
              Half: "{'Common' if action in site.common else 'Boom'}"
              Icon: "{action.icon}"
              Action: "{action.does}"
          note:
            when: any(action.instead_of for action in site.common + site.boom)
            text: Take only one of the actions on each half.
          rules: [site, site.event, site.common + site.boom]
        barker:
          title: The Barker
          table:
            for_each: action
            in: barker.common + barker.boom
            columns:
              Half: "{'Common' if action in barker.common else 'Boom'}"
              Icon: "{action.icon}"
              Action: "{action.does}"
          rules: [barker, barker.common + barker.boom]

    buildings:
      title: Town Buildings
      sections:
        deck:
          text: |
            Each player's deck has one of each. The disc shows the VP that you score on building it.
            The picture shows [when its ability works](actions#abilities).
          pictures: [building]
        character_cards:
          when: dealt_characters
          title: Characters
          text: Your character's ability works as a Town Building's does, from your first turn on.
          pictures: [character_card]
          rules: [dealt_characters, take_character]

    bridges:
      title: Rivers and Bridges
      sections:
        rivers:
          title: River columns
          table:
            for_each: column
            in: river_columns
            columns: {Column: "{column}", VP: "{column.vp}", Benefit: "{column.benefit}"}
          rules: [river_columns]
        bridges:
          title: Bridges
          text: A Bridge scores only at the end of the game.
          pictures: [bridge]

    barrels:
      title: Barrels
      sections:
        kinds:
          text:
            - {when: not barrels_are_uneven, text: "There are {supplies.barrels_of_each_kind} of each kind."}
            - >-
              A Barrel that lets you build or place something follows the usual rules for it, wherever
              your Pioneer stands.
          pictures: [barrel]
        copies:
          when: barrels_are_uneven
          table:
            for_each: barrel
            in: barrels
            columns: {Barrel: "{barrel}", Copies: "{barrel.copies}"}

    frontier:
      title: The Frontier
      sections:
        map:
          pictures: [frontier]
        cities:
          title: Cities
          table:
            for_each: space
            in: spaces
            where: space.kind == city
            columns:
              City: "{space}"
              Reward: "Gain {space.dudes|Dude}, or stop and {space.reward}"
              Trails to: "{space.trails}"
        towns:
          title: Towns
          table:
            for_each: space
            in: spaces
            where: space.kind == town
            columns: {Town: "{space}", On entering: "{space.reward}", Trails to: "{space.trails}"}
        horseshoes:
          title: Horseshoes
          table:
            for_each: space
            in: spaces
            where: space.kind == horseshoe
            columns: {Horseshoe: "{space}", Trails to: "{space.trails}"}
          rules: [spaces, space_kinds]
        lands:
          title: Frontier Lands
          table:
            for_each: land
            in: lands
            columns:
              Land: "{land}"
              Your Wagon must be in: {for_each: city, in: land.beside, text: "{city}", joined_by: " or "}
          rules: [lands, frontier_chart]

    charts:
      title: Shootout charts
      sections:
        chart:
          for_each: chart
          in: shootout_charts
          title: When the town has {chart}
          table:
            for_each: rank
            in: range(1, len(chart.vp_by_rank) + 1)
            columns: {Rank: "{rank}", VP: "{chart.vp_by_rank[rank - 1]}"}
          text:
            - when: chart.present_bury
              text: Each player with Gunmen buries {chart.present_bury} of them.
            - when: chart.bury_by_rank
              text: From the first down, the ranks bury {chart.bury_by_rank} more of their Gunmen.
            - Each player with no Gunmen buries {chart.absent_bury|Dude}.
          rules: [chart]
        ranks:
          when: any(rank.if_won or rank.if_lost for rank in shootout_ranks)
          title: Other rewards
          table:
            for_each: rank
            in: shootout_ranks
            where: rank.if_won or rank.if_lost
            columns:
              Rank: "{rank.number}"
              The town has won: {when: rank.if_won, text: "{rank.if_won}"}
              The town has lost: {when: rank.if_lost, text: "{rank.if_lost}"}
        outlaws:
          title: Outlaws
          table:
            for_each: number
            in: range(1, len(setup.outlaws) + 1)
            columns: {Round: "{number}", Outlaws at its start: "{setup.outlaws[number - 1]}"}
          rules: [setup]

  aid:
    title: Player aid
    sections:
      chapter:
        title: "{len(setup.outlaws)|round} of {len(sites)|chapter}"
        steps:
          turn: "**Turn** the Barker and the Signpost, unless a round has just begun."
          event: "**Event** under the Barker. Your Camp doubles it."
          pick: "**Pick** a Site in secret, and reveal together."
          bust: >-
            **Bust**: the most crowded Site loses its Boom. On a tie, the Signpost's Site does. The
            Signpost shows the Boom of the Site before it, and goes Bust with that Site.
          turns: "**Turns**, by Site and then in player order: Common, Boom, abilities and Barrels, in any order."
      sites:
        title: Sites
        points:
          workday: "**{workday}.** {mill_shovel.does}. *Boom:* {mill_wheelbarrow.does}."
          river: "**{sites.river}.** {hammer_river.does}, or {hammer_bridge.does}. *Boom:* {saw_river.does}, or {saw_bridge.does}."
          town: "**{sites.town}.** {hammer_building.does}, or {hammer_hotel.does}. *Boom:* {saw_building.does}, or {saw_hotel.does}."
          frontier: "**{frontier}.** {first_drive.does}, a step for each Horse. *Boom:* {second_drive.does}."
          defend: "**{defend}.** {post_gunmen.does}, {pitch_camp.does}, or both. *Boom:* {gain_camp.does}."
          barker: "**Barker.** {go_shopping.does}. *Boom:* {raid_hideout.does}."
      events:
        title: Events
        table:
          for_each: site
          in: sites
          columns:
            Chapter: "{site.number}"
            Event: "{'you may ' if site.event.optional else ''}{site.event.reward}"
      gold:
        title: Gold
        text: >-
          Take it from the dearest pool. The cheapest pool with an empty space sets its value. It can pay a
          price in Bucks, but gets no change. Spent Gold goes to the cart.
      shootout:
        title: Shootout
        text: The town needs more Gunmen than Outlaws. Rank by Gunmen, then by the nearest row.
        table:
          for_each: chart
          in: shootout_charts
          columns:
            Town: "{chart}"
            VP by rank: {for_each: vp, in: chart.vp_by_rank, text: "{vp}", joined_by: ", "}
            Present bury: ["{chart.present_bury}", {when: chart.bury_by_rank, text: "(by rank {chart.bury_by_rank} more)"}]
            Absent bury: "{chart.absent_bury}"
        steps:
          gunmen: "Gunmen go to the reserves. The rows hold {[row.gunmen for row in shootout_rows]}."
          restock: New Barrels. Refill the pools from the cart.
          next: [{when: setup.badge_moves, text: Pass the badge.}, "Outlaws by round are {setup.outlaws}."]
      scoring:
        title: Final scoring
        points:
          buildings:
            when: any(game_end in [card.trigger, card.second_trigger] for card in buildings) or any(card.trigger == game_end for card in dealt_characters)
            text: "**Cards** that work at the end."
          lands: "**Lands**, by how many: {frontier_chart.vp_by_lands} VP."
          bridges: "**Bridges**, as each shows."
          hotels: "**Hotels**: each scores {hotel.vp_per_dude} VP for every Dude in your Lodge, up to {hotel.at_most}."
          tombstones: "**Tombstones** in your Graveyard: lose {tombstones.cost_by_row} VP each, by row."
      two_players:
        title: Two players
        text:
          - >-
            Before the picks, show {setup.buster_cards_shown} of Buster's cards, for Sites he avoids.
            Once you have revealed, his next card places him. {neutral_gunmen.count} neutral Gunmen
          - {when: neutral_gunmen.row, text: "hold row {neutral_gunmen.row.number}."}
          - {when: not neutral_gunmen.row, text: stand behind the rows.}
