# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The course of the game, from set-up to the last Shootout.
game: coloma
name: Coloma
about: >-
  A gold-rush game by JonnyPac Cantin, published by Final Frontier Games. Pioneers secretly pick
  where to work, and the most crowded place goes Bust. This version is unofficial, and every value
  marked stand-in is ours, not the published one.

players:
  source: rulebook
  sources: {names: stand-in}
  min: 2
  max: 5
  names: [Red, Blue, Green, Yellow, Purple, Orange]  # One edition has a sixth seat.

play:
  - set_up
  - for_each: number
    in: range(1, len(setup.outlaws) + 1)
    do:
      - begin_round: number
      - for_each: site
        in: sites
        do:
          - play_chapter: site.number
      - shoot_out
      - clean_up
  - score_the_game

definitions:
  player_order:
    name: the player order
    source: rulebook
    about: Clockwise from the Sheriff badge.
    is: clockwise_from(sheriff)

  against_buster:
    source: rulebook
    about: Two players are joined by Buster and by neutral Gunmen.
    is: len(players) == 2

  bridge_copies:
    source: rulebook
    is: for_this_many(setup.bridge_copies)

  for_this_many:
    source: rulebook
    about: The entry for this game, from a list for 2, 3, 4 and more players. The last serves for any more.
    takes: {numbers: list of numbers}
    is: numbers[min(len(players) - 2, len(numbers) - 1)]

  barrels_are_uneven:
    source: stand-in
    is: len([kind for kind in barrels if kind.copies != supplies.barrels_of_each_kind]) > 0

  all_barrels:
    name: all the Barrels in the box
    source: stand-in
    is: >-
      [barrel for copy in range(max([0] + [kind.copies for kind in barrels]))
      for barrel in barrels if copy < barrel.copies]

  outlaws_in:
    source: rulebook
    about: The Outlaws that stand at the Shootout when this round begins.
    takes: {number: number}
    is: min(setup.outlaws[number - 1], supplies.outlaws)

  barker_site:
    name: the Barker's Site
    source: ruling
    reason: >-
      The text starts the Barker on Site 1 and also turns it at the start of each chapter. We let
      it cover Site N in chapter N, so that every round holds the Events in their printed order.
    is: sites[chapter - 1]

  signpost_site:
    name: the Signpost's Site
    source: rulebook
    about: The Signpost turns with the Barker.
    is: sites[(chapter - 1 + signpost.sites_after_barker) % len(sites)]

  lending_site:
    name: the Site that lends its Boom
    source: rulebook
    about: The Signpost's counter-clockwise neighbour, whose Boom it lends.
    is: sites[signpost_site.number - 2]

  is_bust:
    source: rulebook
    about: A Site is Bust under the Bust tile. So is the Signpost's, when its lender is.
    takes: {site: one of sites}
    is: site == bust_tile or (site == signpost_site and bust_tile == lending_site)

  pioneer_sites:
    source: rulebook
    about: Where each Pioneer stands, Buster too. The Bust is decided from this list.
    is: "[p.site for p in players] + [buster]"

  order_of_turns:
    source: rulebook
    about: By the Sites' numbers, and on one Site in player order.
    is: sorted(player_order, [p.site.number for p in player_order])

  crowd:
    source: rulebook
    about: The Pioneers on a Site. Buster counts.
    takes: {site: one of sites}
    is: count(pioneer_sites, site)

  common_actions:
    source: rulebook
    takes: {site: one of sites}
    is: barker.common if site == barker_site else site.common

  boom_actions:
    source: rulebook
    takes: {site: one of sites}
    unless:
      - {if: site == barker_site, then: barker.boom}
      - {if: site == signpost_site, then: lending_site.boom}
    is: site.boom

  loses_boom:
    source: rulebook
    about: A Bust takes the Boom away. It never affects the Common half.
    is: is_bust(me.site)

  half_of:
    source: rulebook
    about: The half of the player's Site that shows this action.
    takes: {action: one of actions}
    is: "'Common' if action in common_actions(me.site) else 'Boom'"

verbs:
  set_up:
    source: rulebook
    says: set up the game
    does:
      - set:
          sheriff: players[setup.first_sheriff]
        source: stand-in
        reason: Who starts with the Sheriff badge.
      - set:
          bust_tile: signpost_site
          outlaws: outlaws_in(1)
          pooled_gold: all_gold
          hotel_supply: min(setup.hotels_per_player * len(players), supplies.hotels)
          bridge_supply: bridges * bridge_copies
          barrel_supply: all_barrels if barrels_are_uneven else barrel_supply
      - shuffle: barrel_supply
      - stock_hideout
      - in_turn: player_order
        do:
          - set: {me.wagon: setup.wagon}
          - gain: setup.lodge
          - shuffle: me.deck
          - draw: setup.cards_drawn
          - take_character: dealt_characters
      - in_turn: player_order
        source: ruling
        reason: Each player keeps 4 of 6 cards. We take the others to go back as any discard does.
        do:
          - discard: min(setup.cards_discarded, len(me.hand))

  stock_hideout:
    source: rulebook
    says: lay new Barrels face up at the Hideout
    does:
      - deal: for_this_many(setup.hideout_barrels)
        from: barrel_supply
        to: hideout

  begin_round:
    source: rulebook
    says: begin round {number}
    takes: {number: number}
    does:
      - set:
          round: number
          outlaws: outlaws_in(number)
      - say: "Round {round} begins, with {outlaws|Outlaw} at the Shootout."

  play_chapter:
    source: rulebook
    says: play chapter {number}
    takes: {number: number}
    does:
      - turn_the_wheel: number
      - hold_event: barker_site.event
      - pick_sites
      - reveal_picks
      - resolve_sites
      - come_home

  turn_the_wheel:
    source: rulebook
    says: turn the Barker to Site {number}, and the Signpost with it
    takes: {number: number}
    does:
      - set:
          chapter: number
          bust_tile: signpost_site
      - say: >-
          Round {round}, chapter {chapter}: the Barker covers {barker_site}
          and the Signpost lies on {signpost_site}.

  hold_event:
    source: rulebook
    about: The Event happens for everyone. A Camp on it doubles it.
    says: hold the Event
    takes: {event: one of events}
    does:
      - say: "{event}, for {'anyone who wishes' if event.optional else 'everyone'}: {event.reward}."
      - in_turn: player_order
        source: ruling
        reason: >-
          The text holds an Event when the Barker moves, which it does not in the first chapter. But
          it makes the Event a step of every chapter, so we hold that one too. It gives no order,
          which matters when supplies run short, so we use player order.
        do:
          - if: event in me.event_camps
            then:
              - say: "{me}'s Camp doubles it."
          - if: event.optional
            then:
              - may:
                  - run: event.reward
                  - if: event in me.event_camps
                    then:
                      - may:
                          - run: event.reward
                        label: "{event.reward}"
                        ask: Do you take the Event's offer again?
                        source: ruling
                        reason: >-
                          With a Camp, the text says that you may trade twice as much. We let you
                          settle for the single trade too.
                label: "{event.reward}"
                ask: Do you take the Event's offer?
            else:
              - times: 2 if event in me.event_camps else 1
                do:
                  - if_able:
                      - run: event.reward

  pick_sites:
    source: rulebook
    says: pick Sites in secret
    does:
      - if: against_buster
        then:
          - shuffle: buster_deck
          - deal: setup.buster_cards_shown
            from: buster_deck
            to: buster_avoids
          - say: "Buster stays away from {[place_name(site) for site in buster_avoids]}."
      - in_turn: player_order
        do:
          - choose: site
            from: sites
            ask: Where does your Pioneer go?
            label: "Go to Site {site.number}: {place_name(site)}"
            secretly: true
            quietly: true
          - set: {me.pick: site}

  reveal_picks:
    source: rulebook
    says: reveal the picks
    does:
      - in_turn: player_order
        do:
          - set: {me.site: me.pick, me.pick: none}
          - say: "{me} goes to {place_name(me.site)}."
      - if: against_buster
        then:
          - set:
              buster: buster_deck[0]
          - say: "Buster goes to {place_name(buster)}."
      - place_bust

  place_bust:
    source: rulebook
    about: The most crowded Site Busts. On a tie the tile stays on the Signpost.
    says: place the Bust tile
    does:
      - let:
          taken: pioneer_sites
          crowds: "[count(taken, site) for site in sites]"
      - if: count(crowds, max(crowds)) == 1
        then:
          - set:
              bust_tile: sites[position(crowds, max(crowds))]
            source: ruling
            reason: The Barker stands in for the Site it covers, so it can Bust as that Site could.
        else:
          - set: {bust_tile: signpost_site}
            source: ruling
            reason: >-
              The text leaves the tile on the Signpost and says no more. A Site under the tile is
              Bust, so the Signpost's is, and no other.
          - say: The biggest crowds are tied, so the Bust tile stays on the Signpost.
      - say: "Bust: {[place_name(site) for site in sites if is_bust(site)]}."

  resolve_sites:
    source: rulebook
    says: take turns, Site by Site
    does:
      - in_turn: order_of_turns
        source: ruling
        reason: The Barker has no number of its own, so it resolves in place of the Site it covers.
        do: [take_turn]

  take_turn:
    source: rulebook
    about: Common, Boom and abilities may be taken in any order, or skipped.
    says: take your turn
    does:
      - set:
          open_actions: common_actions(me.site) + ([] if loses_boom else boom_actions(me.site))
          open_abilities: "[building for building in me.town if building.ability and can_be_used(building)]"
          open_character: "[me.character_card] if me.character_card and character_is_set_off else []"
      - repeat:
          - menu:
              act:
                choose: action
                from: open_actions
                label: "{action.does} ({half_of(action)})"
                source: ruling
                reason: >-
                  The text does not say how often an action may be taken. Without a limit the game
                  would break, so each is taken once.
                do:
                  - set:
                      open_actions: "[a for a in without(open_actions, action) if a not in action.instead_of]"
                  - run: action.does
              use:
                choose: building
                from: open_abilities
                where: building in me.town
                because: The {building} is under a Hotel, and no longer works.
                label: "Use the {building}: {building.ability}"
                source: ruling
                reason: Like an action, an ability works once a turn.
                do:
                  - drop: building
                    from: open_abilities
                  - run: building.ability
              use_character:
                choose: character
                from: open_character
                label: "Use the {character}: {character.ability}"
                source: stand-in
                reason: That a character's ability works once a turn.
                do:
                  - set: {open_character: []}
                  - run: character.ability
              open:
                choose: barrel
                from: me.barrels
                label: "Open the {barrel}: {barrel.benefit}"
                source: stand-in
                reason: That a Barrel is opened on its owner's turn, for a one-off benefit.
                do:
                  - move: barrel
                    from: me.barrels
                    to: me.used_barrels
                  - run: barrel.benefit
              end_turn:
                label: End your turn
                quietly: true
                do: [stop]
            ask: You are at {place_name(me.site)}. What do you do?
      - set:
          open_actions: []
          open_abilities: []
          open_character: []
          resting: []
          behind: []
          row_filled: false

  come_home:
    source: rulebook
    says: bring the Pioneers home
    does:
      - for_each: player
        in: players
        do:
          - set: {player.site: none}
      - if: against_buster
        then:
          - set: {buster: none, buster_deck: sites, buster_avoids: []}
      - change: {chapters_played: 1}

  clean_up:
    source: rulebook
    about: After the last Shootout it only tidies the table, and changes no score.
    says: clean up after the Shootout
    does:
      - for_each: player
        in: players
        do:
          - change: {player.spare_dudes: player.gunmen}
          - set: {player.gunmen: 0, player.shootout_place: 0}
      - for_each: row
        in: shootout_rows
        do:
          - set: {row.holder: none}
      - set: {outlaws: 0}
      - set:
          discarded_barrels: discarded_barrels + hideout
          hideout: []
        source: ruling
        reason: The Hideout gets new Barrels, so the old ones leave the game and cannot come back.
      - stock_hideout
      - refill_pools
      - set:
          sheriff: following(players, sheriff, setup.badge_moves)
        source: stand-in
        reason: That the Sheriff badge passes clockwise. The text never says how it changes hands.
      - say: "The Sheriff badge {'passes to' if setup.badge_moves else 'stays with'} {sheriff}."

  refill_pools:
    source: rulebook
    says: refill the pools from the cart
    does:
      - change: {pooled_gold: cart}
        source: ruling
        reason: >-
          The text refills the pools from the general supply, but its set-up puts no Gold there. So
          only spent Gold comes back.
      - set: {cart: 0}
      - say: "The pools are refilled. A nugget is worth {gold_value|Buck}."
