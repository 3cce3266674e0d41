# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# The chapters that teach the game. Every number is a blank, filled in from the rules.

rulebook:
  chapters:
    welcome:
      title: Welcome to Carson City
      sections:
        story:
          text: |
            A single house stands on an empty plain in Nevada, and you mean to own the town that
            grows round it. Send your cowboys to buy the best land, put up ranches, mines and
            saloons, and collect the takings. When a rival wants the same thing, settle it with a
            duel.

            The player with the most **victory points (VP)** at the end wins.
          rules: [players]
        in_brief:
          title: The game in brief
          text: |
            The game lasts {setup.rounds|round}. In each, you pick a **personality** to help you,
            and then take turns to place your **cowboys**: on an action, on a parcel that you want
            to buy, or on a building to rob or defend. Nothing happens until everyone has passed.
            Then the actions are carried out in a fixed order, and wherever rivals meet, they
            **duel**.

            Cowboys that you keep at home make you stronger in duels, so every one that you place
            has a price.
          pictures: [town]
        ways_to_score:
          title: How you score
          points:
            actions: "**From actions** that give VP for your parcels, firepower and buildings, or sell them for money."
            cash: "**At the end of each round**, for the cash that you must hand in."
            end: "**At the end of the game**, for your parcels that have something on them, and for your money."
          note: |
            New to the game? Read from [Components](components) to [Special cases](special_cases),
            in order, and keep the [player aid](aid) on the table. Words with a dotted line lead to
            the [glossary](glossary).

    components:
      title: Components
      sections:
        board:
          title: The board
          points:
            map: >-
              **The map**, of {max(p.x for p in parcels)} by {max(p.y for p in parcels)}
              **parcels**. Parcels that share a side or a corner are **adjacent**. Roads go on the
              lines between parcels.
            actions: "**The action squares**, in the order in which they are carried out."
            market: "**The market**: {len(market)} building squares, each with its price."
          rules: [parcels]
        shared:
          title: Shared pieces
          points:
            buildings:
              - "**{len(all_buildings)} buildings** and a bag to draw them from:"
              - {for_each: kind, in: buildings, text: "{kind.copies} {kind.name if kind.copies == 1 else kind.plural}", joined_by: ", "}
            personalities: "**{len(personalities)} personalities**"
            white: "A **white cowboy**, who goes with the Sheriff"
            mountains: "**{setup.mountains|mountain}**"
            unlimited: "**Houses**, **roads**, **revolvers** and **money**. None of these ever runs out."
            dice: A pair of dice, and something to keep score on
          rules: [resources, landmarks]
        own:
          title: Each player's pieces
          points:
            cowboys: "**{supplies.cowboys_per_player|cowboy}**"
            tiles: "**{supplies.property_tiles_per_player|property tile}**, to mark the parcels that you own"
          note: |
            **Reserve and supply.** What you can use is in your reserve, in front of you. Your other
            cowboys wait in the general supply until you gain them.
          rules: [supplies]

    setup:
      title: Set-up
      sections:
        players:
          title: Get each player ready
          text: The set-up is the same for any number of players.
          steps:
            order: Decide the **turn order** at random.
            colour: Take the property tiles of one colour, and put that colour's cowboys in the general supply.
            reserve:
              - Put {setup.reserve} in your reserve.
              - {when: not setup.reserve.revolvers, text: Nobody starts with a revolver.}
              - {when: not setup.reserve.vp, text: You start with no VP.}
          rules: [set_up, hand_out_supplies, setup]
        town:
          title: Found the town
          steps:
            centre: >-
              Roll the dice to pick a parcel. One die counts columns and the other counts rows,
              both starting at {inner_parcels[0]}, so the rim of the map is never picked.
              That parcel is the **town centre**: put a house on it, and a road
              on each of its sides.
            mountains: >-
              Place {setup.mountains|mountain} in the same way, one by one. Roll again if the parcel
              is taken.
          pictures: [new_map]
          rules: [found_the_town, raise_mountains, inner_parcels, dice_parcels]
        market:
          title: Open the market
          text: >-
            Put a building on each square of the market, as the table shows. All the other buildings
            go in the bag, from which you draw for the remaining squares.
          table:
            for_each: square
            in: market
            columns:
              Price: ${square.price}
              Building: "{square.starts_with.name if square.starts_with else 'Drawn from the bag'}"
          rules: [open_the_market, market]
        first_parcels:
          title: Take your first parcels
          text: |
            In turn order, each player puts a property tile on any unowned parcel, for free. It may
            hold a mountain or the house. Then each takes a second, in reverse order.
          note: >-
            For a first game: open ground suits a Ranch, a parcel among mountains suits a Mine, and
            one by the town centre suits the rest.
          rules: [draft_parcels, take_free_parcel, is_for_sale]

    round:
      title: A round
      sections:
        overview:
          text: "Each of the {setup.rounds|round} goes like this:"
          steps:
            personalities: "[Choose personalities](round#personalities)."
            cowboys: "[Place cowboys](round#cowboys)."
            actions: "[Carry out the actions](round#actions)."
            end: "[End the round](round#end)."
          rules: [play_round]
        personalities:
          title: Choose personalities
          text: |
            Return last round's personalities. In turn order, each player takes one that is still
            free, and uses its ability at once. Its **cash limit** is the most money that you may
            keep when the round ends.

            When everyone has one, the turn order changes: the lowest number goes first.
          table:
            for_each: who
            in: personalities
            columns:
              No.: "{who.number}"
              Personality: "**{who}**"
              Ability:
                - "{who.ability}."
                - {when: who.later, text: "*The reward:* {who.later}."}
              Cash limit: ${who.cash_limit}
          note: >-
            Each personality has a yellow side and a red one. Use the yellow sides in a first game.
            Later, choose each card's side before you start, by agreement or by lot. Each red side is
            a variant of its own.
          rules: [choose_personalities, personalities]
        cowboys:
          title: Place cowboys
          text: |
            In turn order, round and round, either place one cowboy from your reserve or **pass**.
            Placing costs nothing, and does nothing yet. A cowboy may go:
          points:
            action: on an **action square** that has not closed;
            market: on a **building in the market**, to buy it;
            parcel: on an **unowned parcel**, to buy it;
            attack: on **another player's building**, to attack it, unless it is [protected](town#attacks);
            defend: on **your own building**, to defend it.
        passing:
          text: |
            You may go where rivals already stand, and you will [duel](round#duels) them for it.
            You may have only one cowboy on each such space. But
            {[a for a in actions if a.kind == shared]} take any number of cowboys, from anyone,
            with no duel.

            Once you pass, you place no more this round. **The order of passing is the new turn
            order**: it breaks ties from now on, and the first to pass chooses a personality first
            next round.
          rules: [place_cowboys, place_or_pass, join]
        actions:
          title: Carry out the actions
          text: |
            When all have passed, go through [the actions](actions) in their order. On each space,
            a lone cowboy wins at once, and rivals duel. The winner may take the action or decline
            it. Either way the winning cowboy is **spent**, and goes to the general supply.
          rules: [resolve_actions, fight_over, spend_cowboy, share_out]
        duels:
          title: Duels
          text: |
            Your **firepower** is your revolvers, plus the cowboys in your reserve, plus any extra
            firepower that you have gained this round. Everyone on the space fights in the same duel.
          steps:
            roll: Each duellist rolls a die and adds their firepower.
            win: The highest total wins. A tie goes to whoever is earlier in turn order.
            lose: The losers' cowboys go back to their reserves, where they add to firepower in later duels.
          examples: [a_duel]
          rules: [firepower, duel, draw_guns, lose_duel]
        end:
          title: End the round
          steps:
            cash: >-
              **Hand in cash.** If you have more than your personality's limit, hand in the excess,
              and score a VP for each full ${cash.per_vp_handed_in}. You may hand in more than you
              must, at the same rate, even if you are within your limit.
            help: "**Stand down.** Your personality's help ends, and so does any extra firepower."
            cowboys:
              - "**Gain cowboys** from the general supply, on top of any that you still have."
              - for_each: number
                in: range(1, min(len(setup.new_cowboys) + 1, setup.rounds))
                text: After round {number}, gain {setup.new_cowboys[number - 1]}.
            close: "**Close** the cheapest [square that sells VP](actions#points) and is still open."
            market: "**Restock the market.** Slide unsold buildings to the cheapest squares, and fill the rest from the bag."
          note: After the last round, hand in cash as usual, and then go on to [final scoring](scoring).
          examples: [rounding_up, handing_in_more]
          rules: [end_round, hand_in_cash, rounded_excess, larger_hand_ins, cash, slide_the_market, fill_the_market]

    actions:
      title: The actions
      sections:
        order:
          title: The order of the actions
          table:
            for_each: action
            in: actions
            columns:
              No.: "{action.number}"
              Action: "**{action}**"
              What happens: "{action.does}{' for each cowboy' if action.kind == shared else ''}."
              Duel: "{'No' if action.kind == shared else 'If attacked' if action == actions.estate_income else 'Yes'}"
          text: >-
            Skip a square that has no cowboy on it. {actions.estate_income} needs none: every building earns
            in every round.
          rules: [actions]
        parcels:
          title: Buying parcels
          text: |
            In turn order, each player settles all the parcels that they have a cowboy on, in any
            order they like. While you have a duel to fight among yours, you may also call any other
            duel for a parcel first. The winner of a parcel may buy it, and marks it with a property
            tile.

            A parcel costs **${land.price}, plus ${land.price_per_neighbour} for each building, house
            or mountain on it or adjacent to it**, whoever owns them.
          pictures: [prices]
          examples: [the_six_dollar_parcel]
          rules: [sell_parcels, claims_to_pick_from, price_of, land, acquire]
        buildings:
          title: Buying buildings
          text: |
            Settle the market from the dearest square down. The winner of a square may buy its
            building at the square's price, and then either [build it](town#building) at once or
            keep it. Squares are not refilled until the round ends.

            When the whole market is settled, everyone in turn order may build any buildings that
            they have kept, from this round or an earlier one. This needs no cowboy.
          rules: [sell_buildings, price_on, build_kept_buildings]
        points:
          title: Buying victory points
          text: >-
            The winner of one of these squares may buy as many VP as they can pay for. The cheap
            squares close as the game goes on.
          table:
            for_each: action
            in: actions
            where: action.closes_after_round or action == vp_for_5
            columns:
              Square: "{action}"
              Open:
                - {when: 0 < action.closes_after_round < setup.rounds, text: "Until the end of round {action.closes_after_round}"}
                - {when: not 0 < action.closes_after_round < setup.rounds, text: All game}
          rules: [buy_vp_at, is_open]

    town:
      title: Buildings and income
      sections:
        building:
          title: Building
          text: |
            You may build only on an **empty parcel of your own**: one with no building, house or
            mountain. {[b.plural for b in buildings if not b.in_town]} need nothing more. For every
            other building:
          points:
            road: "**A road** must touch its parcel, along a side or at a corner."
            house: >-
              **A free house** comes with it. Put the house on another empty parcel that a road
              touches. It may be yours, unowned, or a rival's if that rival agrees. If there is no
              such parcel, you cannot build.
        rivals_land:
          text: |
            **Asking a rival.** Ask before you build, and say what you would build and where. If the
            rival agrees, you build it, and the house is theirs. If not, choose again: you may put
            the house elsewhere, ask about another parcel, or build nothing.
        roads:
          text: |
            **Laying roads.** Whenever you could build, and own an empty parcel, you may
            first lay any roads from your reserve. Each goes on a line between parcels, not on the
            rim, and must touch a road that is already there. If you then build nothing, take them
            back. Roads serve every player.
          examples: [the_free_house, a_rival_takes_the_house]
          rules: [build, is_empty, place_house_for, build_with_house_on, lay_road, touched_by, build_from]
        income:
          title: Estate income
          text: |
            At action {actions.estate_income.number}, each of your buildings on the map pays you. Most earn from what is
            adjacent to them. Some also give you revolvers, once, when you build them.
          table:
            for_each: kind
            in: buildings
            columns:
              Building: "**{kind}**"
              Income:
                - {when: not kind.earns and not kind.at_least, text: Nothing}
                - {when: kind.earns, text: "${kind.earns}"}
                - {for_each: earner, in: kind.per, text: "for each {earner}", joined_by: ", and "}
                - {when: kind.at_least, text: "(at least ${kind.at_least})"}
              Also:
                - {when: not kind.in_town, text: "Needs no road, brings no house."}
                - {when: kind.revolvers, text: "Gain {kind.revolvers|revolver}."}
                - {when: kind.houses, text: "Counts as {kind.houses|house}."}
                - {when: kind.safe, text: Cannot be attacked.}
                - {when: kind.shelters_neighbours, text: Protects your adjacent buildings.}
          note: >-
            You never earn from a house or a mountain on a rival's land, nor from a rival's building
            that counts as a house. Those on unowned land serve all their neighbours.
          pictures: [income]
          examples: [the_fifteen_dollar_drugstore, the_twelve_dollar_bank]
          rules: [pay_estate_income, income_of, serves_me, buildings, earners]
        attacks:
          title: Attacks
          text: |
            Settle attacks as the buildings pay out: by their owners in turn order, and for each
            owner in the order in which the parcels were bought. All the cowboys on a building,
            attackers and defender alike, fight one duel. A lone attacker simply wins.

            An attacker who wins may take **half the building's income**, rounded down, and the
            owner gets the rest. If the defender wins, the owner gets it all.
          note:
            - when: any(b.safe for b in buildings)
              text: "{[b.plural for b in buildings if b.safe]} cannot be attacked."
            - for_each: kind
              in: buildings
              where: kind.shelters_neighbours
              text: A {kind} protects its owner's adjacent buildings from attack, and nobody else's.
          examples: [a_lone_attacker]
          rules: [pay_income_of, loot_of, is_protected]

    scoring:
      title: Final scoring
      sections:
        final:
          text: The game ends after round {setup.rounds}. Add these to the VP that you already have.
          steps:
            parcels: "**Parcels.** Score {land.vp_per_parcel} VP for each of your parcels that holds a building, a house or a mountain."
            money: "**Money.** Score a VP for each full ${cash.per_vp_at_the_end} that you have left."
          note: >-
            **The most VP wins.** A tie goes to whoever is earlier in turn order, which is the order
            of passing in the last round. Bare land is worth no VP, and nor is a building that you
            never built.
          examples: [parcels_score]
          rules: [score_parcels, score_money, land, cash, result]

    special_cases:
      title: Special cases
      sections:
        white_cowboy:
          title: The white cowboy
          text: |
            The Sheriff's white cowboy is an extra cowboy for one round. Until you place him, he
            adds to your firepower like any other. He goes only to a space with no cowboy on it,
            and he never attacks. Nobody may challenge him, so he wins his space without a duel, and
            a building that he defends is safe. On a square that takes any number of cowboys,
            others may still join him.
          rules: [place_white_cowboy, send_white_cowboy, white_cowboys]
        doubling:
          title: The Grocer's double income
          text: |
            If you wait, you choose just before the buildings pay out. Should you double a kind of
            building, all your buildings of that kind pay twice as much this round. If one of them
            is robbed, you and the attacker each get its normal income.
          rules: [take_now, double_income_or]
        new_church:
          title: A new Church
          when: church.shelters_neighbours
          text: >-
            When you build a Church, cowboys who are attacking your adjacent buildings go back to
            their reserves at once.
          rules: [send_attackers_home]
        running_out:
          title: When something runs out
          points:
            cowboys: "**Your cowboys**: gain only what the general supply holds. You cannot hire one who is not there."
            tiles: "**Your property tiles**: you can own no more parcels."
            bag: "**The bag**: the dearest squares of the market stay empty."
            money: "**Your money**: a winner who cannot pay gets nothing, and the cowboy is still spent."
          rules: [gain, pay, buy]
        departures:
          title: Where this version departs from the printed game
          points:
            roads: "**Roads** are laid only while you build. The printed rules let you lay them at any time."
            shared: "**{[a for a in actions if a.kind == shared]}** always pay. The printed rules let you decline them."
            real_time: "**Kit Carson**, the printed variant in which everyone places cowboys at once, is left out."
          note: The [rulings](rulings) say what we chose where the printed rules are silent or unclear.
