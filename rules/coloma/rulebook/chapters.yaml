# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The chapters that teach the game. Every number is a blank, filled in from the rules.

rulebook:
  chapters:
    welcome:
      title: Welcome to Coloma
      sections:
        story:
          text: |
            Gold has been found at Sutter's Mill, and everyone is on the way. You have a Wagon, a
            few hired hands and a little money. Dig while the digging is good, bridge the rivers,
            build up the town and stake out the Frontier. And keep some hands spare, because the
            Outlaws have heard the news too.

            The player with the most **victory points (VP)** at the end wins.
          rules: [players]
        in_brief:
          title: The game in brief
          text: |
            The game lasts {len(setup.outlaws)|round}, each of {len(sites)|chapter}. In every
            chapter, all players secretly pick one of the {len(sites)} Sites on the wheel, and then
            take a turn there. A Site offers a **Common** action and a **Boom** action. The catch
            is that the most crowded Site goes **Bust**, and those who picked it lose its Boom. So
            you want the Site that is best for you, unless everyone else wants it too.

            After each round the town fights the Outlaws in a Shootout. Join in and you score. Stay
            away, and some of your hands end up in your Graveyard.
          pictures: [wheel]
        ways_to_score:
          title: How you score
          points:
            building: "**As you play**: Rivers, Town Buildings and Hotels score when you build them. Some Events, abilities and places on the Frontier give VP too."
            shootout: "**After each round**: players with Gunmen score by rank at the Shootout."
            end: "**At the end**: Camps on Frontier Lands, Bridges and Hotels score, and Tombstones cost you VP."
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
            wheel: "**The wheel** of {len(sites)} Sites, each with its Event. The **Barker**, the **Signpost** and the **Bust tile** move round it."
            pools: "**The gold pools**, and the **cart** that collects spent Gold."
            frontier: "**The Frontier**: a map of {len(spaces)} spaces, with {len(lands)} Frontier Lands beside it."
            shootout: "**The Shootout**, with {len(shootout_rows)} rows that hold {[row.gunmen for row in shootout_rows]} Gunmen."
            hideout: "**The Hideout**, where Barrels are on offer."
        shared:
          title: Shared pieces
          points:
            gold: "**Gold** nuggets, enough to fill the pools"
            bucks: "**Bucks**, the game's money, and **Rivers**. Neither ever runs out."
            horses: "**{supplies.horses|Horse}**"
            barrels:
              - {when: not barrels_are_uneven, text: "**{len(all_barrels)} Barrels**: {supplies.barrels_of_each_kind} of each of {len(barrels)|kind}"}
              - {when: barrels_are_uneven, text: "**{len(all_barrels)} Barrels**, of {len(barrels)|kind}"}
            bridges: "**{len(bridges) * max(setup.bridge_copies)} Bridges**: {max(setup.bridge_copies)} of each of {len(bridges)|kind}"
            hotels: "**{supplies.hotels|Hotel}**"
            outlaws: "**{supplies.outlaws|Outlaw}**"
            character_cards: {when: dealt_characters, text: "**{len(dealt_characters)|character card}**"}
            badge: "The **Sheriff badge**, and something to keep score on"
            buster: "For two players: **Buster**, his {len(sites)} cards, and {neutral_gunmen.count|neutral Gunman|neutral Gunmen}"
          rules: [supplies, resources]
        own:
          title: Each player's pieces
          points:
            pioneer: "A **Pioneer**, who goes to the Sites, and a way to pick a Site in secret"
            wagon: "A **Wagon**, which travels the Frontier"
            dudes: "**{supplies.dudes_per_player|Dude}**, your hired hands"
            camps: "**{supplies.camps_per_player|Camp}**"
            deck: "A deck of {len(buildings)} **Town Buildings**, the same for every player"
            board: "A player board, with your **Lodge**, your **Graveyard**, **Sutter's Mill** and {len(river_columns)} columns for Rivers"
          note: |
            **Lodge and reserve.** You can use only what is in your Lodge. Your other Dudes and
            Camps wait in your reserve. To *gain* one is to move it from your reserve to your Lodge.
            To gain a card is to draw it from the top of your own deck.

    setup:
      title: Set-up
      sections:
        table:
          title: Lay out the board
          by_players:
            Gold in each pool: "{pools.spaces[:1] if len(unique(pools.spaces)) == 1 else reversed(pools.spaces)}"
            Barrels at the Hideout: "{len(hideout)}"
            Hotels: "{hotel_supply}"
            Bridges of each kind: "{bridge_copies}"
          steps:
            wheel: >-
              Put the Barker on Site {barker_site.number} ({barker_site}) and the Signpost on Site
              {signpost_site.number} ({signpost_site}). Put the Bust tile on the Signpost.
            gold: Fill all {len(pools.values)} gold pools, from the dearest down, as the table shows. The cart starts empty.
            barrels: >-
              Shuffle the Barrels into a face-down pile. Turn up as many as the table shows, and lay
              them at the Hideout.
            supply: >-
              Set out the Hotels and Bridges that the table gives, and put the rest away. Keep the
              Bucks, Horses and Rivers within reach.
            outlaws: Stand {setup.outlaws[0]|Outlaw} at the Shootout, for the first round.
          rules: [set_up, setup, pools]
        players:
          title: Get each player ready
          steps:
            colour: Take the pieces of one colour. All your Dudes and Camps start in your reserve.
            lodge: >-
              Put {setup.lodge} in your Lodge. Gold comes from the dearest pool, and the
              Dudes and Camps from your reserve.
            wagon: Put your Wagon in {setup.wagon}, on the Frontier. You start with no VP.
            sheriff: >-
              Give the Sheriff badge to the first player, who in this book's examples is
              {players[setup.first_sheriff]}. **Player order** always starts with the badge and runs
              clockwise.
            cards:
              - Shuffle your deck of Town Buildings and draw {setup.cards_drawn}.
              - when: setup.cards_discarded
                text: >-
                  Then, in player order, discard {setup.cards_discarded}. A discard goes back on your
                  own deck or under it, as you like.
              - Keep your hand secret.
            character_card:
              when: dealt_characters
              text: Take a [character](buildings#character_cards) at random, and lay it face up.
          note: With two players, also set up [Buster and the neutral Gunmen](special_cases#two_players).
          rules: [player_order, discard]

    round:
      title: A round
      sections:
        overview:
          text: |
            A round is {len(sites)|chapter} and then a [Shootout](shootout). Each chapter goes
            like this:
          steps:
            turn: "[Turn the wheel](round#turn_the_wheel)."
            event: "[Hold the Event](round#event)."
            pick: "[Pick Sites in secret](round#pick)."
            reveal: "[Reveal, and place the Bust](round#bust)."
            turns: "[Take turns, Site by Site](round#turns)."
            home: "[Come home](round#home)."
          rules: [begin_round, play_chapter]
        turn_the_wheel:
          title: Turn the wheel
          text: |
            Put the Bust tile back on the Signpost. Move the Barker and the Signpost one Site
            clockwise, except in the first chapter of a round, when they are already in place. So
            the Barker always covers the Site with the chapter's number, and the Signpost lies
            {signpost.sites_after_barker|Site} further on.

            The **Barker** hides the actions of the Site that it covers, and offers
            [its own](actions#barker) instead.

            The **Signpost** hides only the Boom of its Site. In its place it offers the Boom of
            the Site just before, counter-clockwise.
          pictures: [wheel_by_chapter]
          rules: [turn_the_wheel, barker_site, signpost, boom_actions]
        event:
          title: Hold the Event
          text: |
            The Event of the Site under the Barker happens for everyone, in player order. This is
            so in the very first chapter too. If you have a Camp on that Event, it happens twice
            for you. An offer that you may turn down is made twice, and you may take it once.
          table:
            for_each: event
            in: "[site.event for site in sites]"
            columns:
              Chapter: "{[site.number for site in sites if site.event == event]}"
              Event: "{'you may ' if event.optional else ''}{event.reward}"
          rules: [hold_event, events]
        pick:
          title: Pick Sites in secret
          text: |
            Everyone picks one Site, without showing it. Any Site may be picked, and any number of
            players may pick the same one. To go to the Barker, pick the Site that it covers.
          rules: [pick_sites]
        bust:
          title: Reveal, and place the Bust
          text: |
            Reveal together, and stand each Pioneer on the Site picked. Then move the Bust tile to
            the Site with the most Pioneers, even if that is the Barker's. That Site is **Bust**:
            its Boom is not available this chapter. Its Common action is never affected.
          points:
            tie: If Sites tie for the most Pioneers, the tile stays on the Signpost. The Signpost's Site is then Bust, and no other.
            lender: If the Site that lends its Boom to the Signpost goes Bust, the Signpost's Site is Bust as well.
          examples: [a_tie_for_the_bust]
          rules: [reveal_picks, place_bust, is_bust]
        turns:
          title: Take turns, Site by Site
          text: |
            Go through the Sites in the order of their numbers. The Barker takes the number that it
            hides. Pioneers who share a Site go in player order. On your turn you may do
            each of these, in any order, or skip any of them:
          points:
            common: Take your Site's **Common** action, once.
            boom: Take its **Boom** action, once, unless the Site is Bust.
            abilities: Use each [Town Building ability](actions#abilities) that your Site sets off, once.
            character_card: {when: dealt_characters, text: "Use your [character](buildings#character_cards), once, if its trigger is met."}
            barrels: Open any of your [Barrels](actions#barrels).
          note: Finish one thing before you start the next, and start only what you can pay for in full.
          rules: [resolve_sites, take_turn]
        home:
          title: Come home
          text: |
            When everyone has had a turn, take back your Pioneers and begin the next chapter. After
            chapter {len(sites)}, fight the [Shootout](shootout).
          rules: [come_home]

    gold:
      title: Gold and paying
      sections:
        value:
          title: What a nugget is worth
          text: |
            The more Gold has been dug, the less it is worth. The pools are marked
            {reversed(pools.values)} Bucks. When you gain Gold, take it from the dearest pool that
            still has any.

            To price a nugget, find the **cheapest pool with a gap in it**. All Gold is worth what
            that pool shows, whenever it was dug. While the pools are full, a nugget is worth
            {pools.values[-1]|Buck}.
          pictures: [pools]
          note: >-
            When the pools are empty, a nugget is still worth {pools.values[0]|Buck}, and you take
            a Buck for each nugget that you would gain.
          rules: [gold_value, pools, gain]
        paying:
          title: Paying
          text: |
            You may pay Gold in place of Bucks, at its current value, but you get **no change**.
            You choose the mix, as long as every piece in it is needed. It never works the other
            way: a price in Gold must be paid in Gold.
          points:
            gold: Spent **Gold** goes to the cart, not to the pools. So its value never rises during a round.
            dudes: Spent **Dudes** go back to your reserve.
            others: Spent **Bucks** and **Horses** go back to the supply.
          examples: [two_nuggets_pay_four]
          rules: [pay, settle, hand_over]

    actions:
      title: The actions
      sections:
        intro:
          text: >-
            Here is what you can do at each Site, and at the Barker. The word in brackets is the
            action's icon, which [sets off Town Buildings](actions#abilities) that show the same.
        workday:
          title: "Site {workday.number}: {workday}"
          text: |
            You work Sutter's Mill, which every player has from the start.
          points:
            common: "**Common** ({mill_shovel.icon}): {mill_shovel.does}."
            boom: "**Boom** ({mill_wheelbarrow.icon}): {mill_wheelbarrow.does}."
          rules: [sites.workday, workday.common + workday.boom]
        river:
          title: "Site {sites.river.number}: {sites.river}"
          points:
            common: "**Common** ({hammer_river.icon}): {hammer_river.does}, *or* {hammer_bridge.does}."
            boom: "**Boom** ({saw_river.icon}): {saw_river.does}, *or* {saw_bridge.does}."
          text: |
            **To survey a River**, pay, and put a River in any empty column of your board. At once
            score that column's VP and take its benefit. You may have at most {limits.rivers|River}.
          table:
            for_each: column
            in: river_columns
            columns: {Column: "{column}", VP: "{column.vp}", Benefit: "{column.benefit}"}
        bridges:
          text: |
            **To build a Bridge**, pay, and take any Bridge that is left in the supply. It needs a
            River of yours that has no Bridge yet. You may have at most {limits.bridges|Bridge}, and
            never a second of the same kind. A Bridge does nothing until the end, when it
            [scores for something that you have collected](bridges).
          rules: [sites.river, survey_river, build_bridge, limits, river_columns]
        town:
          title: "Site {sites.town.number}: {sites.town}"
          points:
            common: "**Common** ({hammer_building.icon}): {hammer_building.does}, *or* {hammer_hotel.does}."
            boom: "**Boom** ({saw_building.icon}): {saw_building.does}, *or* {saw_hotel.does}."
          text: |
            **To build a Town Building**, play a [card](buildings) from your hand and pay the price
            on it: the hammer price for the Common action, the saw price for the Boom. Score its VP at once. Its [ability](actions#abilities) is yours from your next
            turn on.

            **To build a Hotel**, pay, take a Hotel from the supply, and lay it over one of your
            Town Buildings. Score {hotel.vp} VP at once. The building under it stops working for
            good. A Hotel cannot cover Sutter's Mill or another Hotel. At the end, each Hotel
            [scores for the Dudes in your Lodge](scoring).
          rules: [sites.town, build_town_building, build_hotel, hotel]
        frontier:
          title: "Site {frontier.number}: {frontier}"
          points:
            common: "**Common** ({first_drive.icon}): {first_drive.does}."
            boom: "**Boom** ({second_drive.icon}): {second_drive.does}. If you take both, finish one move before you start the other."
          text: |
            In a **Wagon move**, drive along the trails, up to one step for each Horse in your
            Lodge. The Horses are not spent, and one that you find on the way adds no step to this
            move. You may stop early. You may not turn round and go back the way you came, not even
            between moves of the same turn, but you may drive round a whole loop.
          pictures: [frontier]
        frontier_spaces:
          points:
            horseshoe: A **Horseshoe** takes a step and gives nothing.
            town: A **Town** gives its reward as you enter, whether or not you stop.
            city: >-
              A **City** gives its Dudes when you pass through. If you end your move there, choose
              between its Dudes and its other reward. Setting out from a City gives nothing.
            jumping: >-
              A Horseshoe or a Town holds only one Wagon. If another is there, **jump** over it:
              that takes no step and gives no reward. In a City there is room for everyone, so you
              always enter it.
          examples: [jumping]
          rules: [sites.frontier, move_wagon, enter, stop_in, doubles_back, spaces]
        defend:
          title: "Site {defend.number}: {defend}"
          points:
            common: "**Common** ({post_gunmen.icon}): {post_gunmen.does}, {pitch_camp.does}, or do both."
            boom: "**Boom** ({gain_camp.icon}): {gain_camp.does}."
          text: |
            **To fill a Shootout row**, move Dudes from your Lodge to one empty row. They are now
            **Gunmen**. You must fill the whole row, and you may fill only one row a turn. They
            stay there until the [Shootout](shootout).

            **To place a Camp**, move it from your Lodge to one of these places, where it stays for
            the rest of the game. Players may share a place, but you may have only one Camp in each.
        camps:
          points:
            event: "**On an Event.** From now on, that Event happens twice for you."
            land: >-
              **On a Frontier Land**, if your Wagon stands in a City next to it. Lands
              [score at the end](scoring), and each is worth more than the one before.
          rules: [sites.defend, fill_shootout_row, place_camp, lands]
        barker:
          title: The Barker
          points:
            common: >-
              **Common** ({go_shopping.icon}): {go_shopping.does}. Buy as many as you like, and pay
              for them all in one payment.
            boom: "**Boom** ({raid_hideout.icon}): {raid_hideout.does}."
          text: The Hideout is not restocked until the round ends.
          rules: [barker, barker.common + barker.boom, buy_camps_at, take_barrel]
        abilities:
          title: Town Building abilities
          text: |
            Each Town Building belongs to a **Site**, or to the Barker, and works only on a turn
            when your Pioneer is there. Most also show an **icon**, such as the {shovel} or the
            {triggers.wagon}. That Site's action with the icon must be available, though you need
            not take it. A Boom that has gone Bust or lies under the Signpost does not count.
          points:
            bust: A **Bust** ability may be used on a turn when you are Bust, at the Site that the card names.
            others:
              - A card with no icon works on every turn at its Site.
              - when: any(not card.trigger.on_your_turn for card in buildings)
                text: Some cards name a moment instead, and then work by themselves.
              - when: any(card.second_trigger for card in buildings)
                text: A card with a second icon says whether it needs either or both. It still works once a turn.
            new: No ability works in the turn in which its card was built.
            signpost: At the Signpost, you count as being on both its Site and the Site that lends the Boom. At the Barker, you are on no Site.
          examples: [an_ability_needs_its_icon, an_ability_needs_its_site]
          rules: [is_set_off, icon_is_offered, stands_on, set_off, triggers]
        barrels:
          title: Barrels
          text: |
            Keep a [Barrel](barrels) face up until you want it. On any of your turns, even the one
            in which you took it, you may **open** it: take its benefit and turn it face
            down. Keep it, since some cards and Bridges count face-down Barrels. A Barrel that you
            *give up*, opened or not, leaves the game.
          rules: [barrels, give_up_barrel]

    shootout:
      title: The Shootout
      sections:
        fight:
          title: Fight it out
          text: |
            From the Outlaws outwards, the rows hold {[row.gunmen for row in shootout_rows]} Gunmen.

            After the last chapter of each round, count all players' Gunmen together. With **more
            Gunmen than Outlaws** the town wins. With as many or fewer, it loses.

            Either way, the players who have Gunmen are ranked by how many they have. A tie goes to
            the player who holds the row nearest the Outlaws. Players with no Gunmen are *absent*,
            and have no rank. Score by rank, and then bury Dudes, as the chart says.
          pictures: [shootout]
          table:
            for_each: chart
            in: shootout_charts
            columns:
              The town has: "{chart}"
              VP by rank, from the first: {for_each: vp, in: chart.vp_by_rank, text: "{vp}", joined_by: ", "}
              Each player present buries:
                - {when: chart.present_bury, text: "{chart.present_bury|Gunman|Gunmen}"}
                - {when: not chart.present_bury, text: Nobody}
                - {when: chart.bury_by_rank, text: "(and by rank {chart.bury_by_rank} more)"}
              Each absent player buries: "{chart.absent_bury|Dude}"
          note:
            when: any(rank.if_won or rank.if_lost for rank in shootout_ranks)
            text: After the burials, the ranks take their [other rewards](charts#ranks), from the first down.
          examples: [a_shootout_won]
          rules: [shoot_out, standing, score_shootout, shootout_charts, shootout_rows]
        burying:
          title: Bury the dead
          text: |
            Each player has a **Graveyard** of their own. A Gunman comes from your row. Any other
            Dude comes from your reserve, or from your Lodge if the reserve is empty. Lay each under
            your next free **Tombstone**, from the bottom row up. A buried Dude never
            returns, and costs you its Tombstone's VP at the end of the game.
          pictures: [graveyard]
          examples: [a_graveyard_each]
          rules: [bury, bury_gunmen, lay_to_rest, tombstones]
        clean_up:
          title: Clean up
          text: Get ready for the next round. After the last, none of this changes a score, so you may go straight to [final scoring](scoring).
          steps:
            gunmen: Return all Gunmen to their reserves, not to the Lodges. Return the Outlaws to the supply.
            barrels: Remove the Hideout's Barrels from the game, and lay out as many new ones as at set-up.
            gold: Refill the pools with the Gold in the cart, cheapest pool first. Players keep the Gold that they hold.
            badge:
              - {when: setup.badge_moves == 1, text: Pass the Sheriff badge to the next player clockwise.}
              - {when: "setup.badge_moves not in [0, 1]", text: "Pass the Sheriff badge {setup.badge_moves} seats clockwise."}
            outlaws:
              - Place the new round's Outlaws.
              - for_each: number
                in: range(2, len(setup.outlaws) + 1)
                text: Round {number} has {setup.outlaws[number - 1]}.
            wheel: Move the Barker, the Signpost and the Bust tile to where they stood at set-up.
          rules: [clean_up, refill_pools]

    scoring:
      title: Final scoring
      sections:
        final:
          text: The game ends after the Shootout of round {len(setup.outlaws)}. Add these to the VP that you already have.
          steps:
            buildings:
              when: any(game_end in [card.trigger, card.second_trigger] for card in buildings) or any(card.trigger == game_end for card in dealt_characters)
              text: "**Cards** that work at the end of the game, unless a Hotel covers them."
            lands: "**Frontier Lands.** Count the Lands where you have a Camp, and score by the chart below."
            bridges: "**Bridges.** Each scores [what it shows](bridges), up to any limit on it."
            hotels: >-
              **Hotels.** Each scores {hotel.vp_per_dude} VP for every Dude in your Lodge, up to
              {hotel.at_most} VP. All your Hotels count the same Dudes.
            tombstones: "**Tombstones.** *Subtract* the cost of each Tombstone in your Graveyard that has a Dude under it."
          table:
            for_each: count
            in: range(1, len(frontier_chart.vp_by_lands) + 1)
            columns: {Lands with your Camp: "{count}", VP: "{frontier_chart.vp_by_lands[count - 1]}"}
          note: >-
            **The most VP wins.** Players who tie share the win. Bucks, Gold, Horses and cards that
            are left over score nothing by themselves.
          examples: [two_hotels_and_four_dudes, everything_counts]
          rules: [score_the_game, frontier_chart, bridge_vp, hotel_vp, tombstone_vp, result]

    special_cases:
      title: Special cases
      sections:
        two_players:
          title: Two players
          text: |
            **Buster** is a third Pioneer, who makes the Sites more crowded. He has a card for each
            Site. In every chapter:
          steps:
            show: >-
              After the Event and before you pick, shuffle all his cards and turn
              {setup.buster_cards_shown} face up. He will not go to those Sites.
            place: After you reveal your picks, turn up his next card, and stand him on that Site.
            count: Count him when you place the Bust. That is all he does.
        neutral_gunmen:
          text:
            - At set-up, also stand {neutral_gunmen.count} **neutral Gunmen**
            - {when: neutral_gunmen.row, text: "in row {neutral_gunmen.row.number} of the Shootout."}
            - {when: not neutral_gunmen.row, text: "at the Shootout, behind the rows."}
            - They stay there all game and count against the Outlaws.
            - {when: neutral_gunmen.take_a_rank, text: "They take a rank as a player would, and nobody gets that rank's reward."}
            - {when: not neutral_gunmen.take_a_rank, text: They take no rank.}
            - They are never buried.
          examples: [neutral_gunmen_count]
          rules: [against_buster, crowd, neutral_gunmen, ranks_above]
        running_out:
          title: When something runs out
          points:
            pieces: "**Dudes, Camps, Horses or Outlaws**: take only what is left."
            gold: "**Gold**: take a Buck for each nugget that the pools cannot give."
            cards: "**Your deck**: score a VP for each card that you cannot draw."
            stock: "**Bridges, Hotels or the Hideout's Barrels**: when they are gone, that action cannot be taken."
            graves: "**Tombstones**: bury the Dude anyway, at a cost of {tombstones.cost_by_row[-1]} VP."
          rules: [gain, draw, score_empty_deck]
        cards:
          title: Your hand and your deck
          text: |
            You may hold any number of cards. There is no discard pile: to discard a card, put it
            back on your own deck or under it, as you choose. The deck is not shuffled again.

            A building that uses *another* building's ability may pick any of yours that shows an
            icon, whatever its Site, and even one that you have already used this turn. It may pick
            a Bust ability only while you are Bust on that card's Site. It may not pick itself, or
            one built this turn.
          examples: [the_foundry_and_a_bust_ability]
          rules: [discard, activate_another, waits_for_a_bust]
