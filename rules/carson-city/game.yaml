# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# The course of the game, from set-up to the end of the last round.
game: carson-city
name: Carson City
about: >-
  A worker-placement and town-building game by Xavier Georges, published by Quined Games. Cowboys
  claim land, buildings and income, and duel when they want the same thing. This version is
  unofficial. It follows the text of the first English rulebook, without its pictures. A ruling is
  our reading where that text is silent or unclear, or a departure that we made on purpose. Every
  value marked stand-in is ours, not the published one.

players:
  source: rulebook
  sources: {names: stand-in}
  min: 2
  max: 5
  names: [Red, Blue, Green, Yellow, Purple]

play:
  - set_up
  - for_each: number
    in: range(1, setup.rounds + 1)
    do:
      - play_round: number
  - score_the_game

definitions:
  inner_parcels:
    source: ruling
    reason: Two dice give 36 results and the map has 64 parcels, so they pick from the inner 6 × 6.
    is: "[parcel for parcel in parcels if parcel.x - 1 in d6 and parcel.y - 1 in d6]"

  dice_parcels:
    source: rulebook
    about: The dice are rolled again for a parcel that is taken, so every free one is equally likely.
    is: "[parcel for parcel in inner_parcels if has_room(parcel)]"

  cash_limit:
    source: rulebook
    about: The most that the player may keep when the round ends.
    is: me.personality.cash_limit

  excess_cash:
    source: rulebook
    about: The player's money above their personality's limit.
    is: max(me.money - me.cash_limit, 0)

  rounded_excess:
    source: rulebook
    about: The excess, made up to the next sum that scores in full.
    is: divided_up(excess_cash, cash.per_vp_handed_in) * cash.per_vp_handed_in

  larger_hand_ins:
    source: ruling
    reason: >-
      The rulebook lets a player hand in more than they must, and we allow that to one who owes
      nothing too. Only sums that score in full are offered, up to the one that scores 100 VP.
    about: The VP that the player could score by handing in more than the rounded excess.
    is: >-
      range(divided_up(excess_cash, cash.per_vp_handed_in) + 1,
      min(me.money // cash.per_vp_handed_in, 100) + 1)

  vp_for:
    source: rulebook
    about: What a sum scores when it is handed in.
    takes: {dollars: number}
    is: dollars // cash.per_vp_handed_in

verbs:
  set_up:
    source: rulebook
    does:
      - set: {turn_order: players}
      - shuffle: turn_order
      - say: "The turn order is {turn_order}."
      - hand_out_supplies
      - found_the_town
      - raise_mountains
      - open_the_market
      - draft_parcels

  hand_out_supplies:
    source: rulebook
    does:
      - in_turn: turn_order
        do:
          - gain: setup.reserve

  found_the_town:
    source: rulebook
    does:
      - chance: centre
        from: dice_parcels
      - set: {centre.landmark: house}
      - for_each: lane
        in: centre.edges
        do:
          - pave: lane
      - say: "The town centre is on {centre}, with a road on each side."

  raise_mountains:
    source: rulebook
    does:
      - times: setup.mountains
        do:
          - chance: parcel
            from: dice_parcels
          - set: {parcel.landmark: mountain}
      - say: "Mountains rise on {[parcel for parcel in parcels if parcel.landmark == mountain]}."

  open_the_market:
    source: rulebook
    does:
      - set: {bag: all_buildings}
      - for_each: square
        in: market
        where: square.starts_with
        do:
          - drop: square.starts_with
            from: bag
          - set: {square.building: square.starts_with}
      - fill_the_market

  draft_parcels:
    source: rulebook
    about: Each player gets two parcels for nothing. The second picks go from last to first.
    does:
      - in_turn: turn_order + reversed(turn_order)
        do: [take_free_parcel]

  play_round:
    source: rulebook
    takes: {number: number}
    does:
      - set: {round: number}
      - say: "Round {round} begins."
      - choose_personalities
      - place_cowboys
      - resolve_actions
      - end_round

  choose_personalities:
    source: rulebook
    about: The new turn order follows their numbers, lowest first.
    does:
      - for_each: player
        in: players
        do:
          - set: {player.personality: none}
      - in_turn: turn_order
        do:
          - let:
              taken: "[p.personality for p in players]"
          - choose: personality
            from: personalities
            where: personality not in taken
            because: Someone else has taken the {personality}.
            ask: Who helps you this round?
            label: >-
              {personality} (number {personality.number}, limit ${personality.cash_limit}):
              {personality.ability}{': ' if personality.later else ''}{personality.later
              if personality.later else ''}
            quietly: true
          - set: {me.personality: personality}
          - say: "{me} takes the {personality}."
          - run: personality.ability
      - set:
          turn_order: sorted(players, [p.personality.number for p in players])
        source: ruling
        reason: >-
          The numbers are printed on the cards, and the text does not give them. Ours, from the
          Sheriff first to the Mercenary last, have not been checked against the cards.
      - say: "The turn order is {turn_order}."

  resolve_actions:
    source: rulebook
    does:
      - for_each: action
        in: actions
        where: action.kind == elsewhere or action.cowboys or action.white_cowboy
        source: ruling
        reason: >-
          The order is printed on the board, and the text makes it plain only up to the buildings.
          After those we put the incomes, then the actions that score, then VP for sale from the
          dearest down.
        do:
          - if: action.kind == elsewhere
            then:
              - run: action.does
          - if: action.kind == shared
            then:
              - share_out: action
                source: ruling
                reason: >-
                  The rulebook lets a player decline any action. We depart from it on these squares
                  and do not ask, since money or a road for nothing can do no harm.
          - if: action.kind == contested
            then:
              - fight_over: action.cowboys
                white: action.white_cowboy
                prize: "{action}"
              - as: winner
                do:
                  - may:
                      - run: action.does
                    label: "{action.does}"
                    decline: Decline {action}
                    ask: You hold the square for {action}. Do you use it?

  share_out:
    source: rulebook
    about: Every cowboy on the square earns its reward, and is spent.
    takes: {action: one of actions}
    does:
      - say: "{action}: each cowboy there is paid."
      - if: action.white_cowboy
        then:
          - as: action.white_cowboy
            do:
              - run: action.does
      - in_turn: action.cowboys
        do:
          - run: action.does
          - spend_cowboy
      - set: {action.cowboys: [], action.white_cowboy: none}

  end_round:
    source: rulebook
    does:
      - in_turn: turn_order
        do:
          - keep_promise: round_end
            source: ruling
            reason: >-
              The text does not place these rewards among the last steps. They belong to the round
              that is ending, so they come before the cash limit and the new cowboys.
          - hand_in_cash
          - set:
              me.extra_firepower: 0
              me.has_white_cowboy: false
              me.half_price: false
              me.doubled: none
          - if: round <= len(setup.new_cowboys)
            then:
              - gain:
                  cowboys: setup.new_cowboys[round - 1]
      - set: {robbed: []}
      - change: {rounds_played: 1}
      - if: round < setup.rounds
        then: [slide_the_market, fill_the_market]

  hand_in_cash:
    source: rulebook
    says: hand in the cash above your limit, and more if you like
    does:
      - if: excess_cash
        then:
          - say: "{me} has ${me.money}, and the {me.personality}'s limit is ${me.cash_limit}."
          - menu:
              exactly:
                label: Hand in ${excess_cash} for {vp_for(excess_cash)} VP
                do:
                  - hand_in: excess_cash
              round_up:
                where: rounded_excess > excess_cash
                because: The sum is already a round one.
                label: Round up to ${rounded_excess} for {vp_for(rounded_excess)} VP
                do:
                  - hand_in: rounded_excess
              more: &hand_in_more
                choose: points
                from: larger_hand_ins
                label: >-
                  Hand in ${points * cash.per_vp_handed_in} for
                  {vp_for(points * cash.per_vp_handed_in)} VP
                do:
                  - hand_in: points * cash.per_vp_handed_in
            ask: You may keep ${me.cash_limit} of your ${me.money}. How much do you hand in?
        else:
          - if: me.money >= cash.per_vp_handed_in
            then:
              - menu:
                  keep: {label: "Keep all ${me.money}", quietly: true}
                  more: *hand_in_more
                ask: Your ${me.money} is within your limit of ${me.cash_limit}. Do you hand any in?

  hand_in:
    source: rulebook
    says: hand in cash, for 1 VP per full ${cash.per_vp_handed_in}
    takes: {dollars: number}
    does:
      - pay: {money: dollars}
      - gain:
          vp: vp_for(dollars)

  slide_the_market:
    source: rulebook
    about: Unsold buildings slide to the cheapest squares.
    does:
      - let: {unsold: for_sale}
      - for_each: square
        in: market
        do:
          - set:
              square.building: unsold[square.number - 1] if square.number <= len(unsold) else none

  fill_the_market:
    source: rulebook
    does:
      - for_each: square
        in: market
        where: bag and not square.building
        do:
          - chance: drawn
            from: bag
          - drop: drawn
            from: bag
          - set: {square.building: drawn}
      - say: "For sale, cheapest first: {for_sale}."
