# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# How cowboys are placed, and how they duel.

definitions:
  firepower:
    source: rulebook
    about: Revolvers, plus the cowboys in the player's reserve, plus any extra for this round.
    is: me.revolvers + me.cowboys + white_cowboys + me.extra_firepower

  white_cowboys:
    source: ruling
    reason: The white cowboy is an extra cowboy, so until he is placed he counts in the reserve.
    is: 1 if me.has_white_cowboy else 0

  is_open:
    source: rulebook
    takes: {action: one of actions}
    is: not action.closes_after_round or round <= action.closes_after_round

  squares:
    source: rulebook
    about: The actions that have a square of their own.
    is: "[action for action in actions if action.kind != elsewhere]"

  may_pick_fights:
    source: rulebook
    about: Whether the player may attack a building, or challenge a rival for a space.
    is: true

verbs:
  place_cowboys:
    source: rulebook
    about: The order of passing is the new turn order.
    does:
      - repeat:
          - in_turn: turn_order
            skip_if: me in passed
            do: [place_or_pass]
        while: len(passed) < len(players)
      - set: {turn_order: passed, passed: []}

  place_or_pass:
    source: rulebook
    does:
      - menu:
          act:
            choose: action
            from: squares
            where: is_open(action)
            because: That square has closed.
            label: "{action}: {action.does}"
            quietly: true
            do:
              - if: action.kind == contested
                then:
                  - challenge: action.cowboys
                    white: action.white_cowboy
              - send_cowboy: action.cowboys
              - say: "{me} sends a cowboy to {action}."
          bid:
            choose: square
            from: market
            where: square.building
            because: Nothing is for sale there.
            label: Go for the {offer_on(square)} at ${price_on(square)}
            quietly: true
            do:
              - challenge: square.cowboys
                white: square.white_cowboy
              - send_cowboy: square.cowboys
              - say: "{me} sends a cowboy to the {square.building} on {square}."
          claim:
            label: Claim a parcel
            quietly: true
            do:
              - choose: parcel
                from: parcels
                where: is_for_sale(parcel)
                because: That parcel is not for sale.
                ask: Which parcel do you claim?
                label: Claim {parcel} at ${price_of(parcel)}
              - challenge: parcel.cowboys
                white: parcel.white_cowboy
              - send_cowboy: parcel.cowboys
              - set:
                  claimed: unique(claimed + [parcel])
          attack:
            choose: parcel
            from: built
            where: parcel.owner != me
            because: That building is your own.
            label: Attack {parcel.owner}'s {parcel.building} on {parcel}
            do:
              - require: may_pick_fights
                because: You may not attack this round.
              - require: not is_protected(parcel)
                because: That building cannot be attacked.
              - join: parcel.cowboys
                white: parcel.white_cowboy
              - send_cowboy: parcel.cowboys
          defend:
            choose: parcel
            from: built
            where: parcel.owner == me
            because: That building is not yours.
            label: Defend the {parcel.building} on {parcel}
            do:
              - join: parcel.cowboys
                white: parcel.white_cowboy
              - send_cowboy: parcel.cowboys
          white_cowboy:
            where: me.has_white_cowboy
            because: You do not hold the white cowboy.
            label: Place the white cowboy
            quietly: true
            do: [place_white_cowboy]
          pass:
            label: Pass for the round
            quietly: true
            do:
              - add: me
                to: passed
              - say: "{me} passes."
        ask: You have {me.cowboys|cowboy} and ${me.money}. Where does a cowboy go?

  place_white_cowboy:
    source: rulebook
    about: He goes only to an empty space, and never attacks.
    does:
      - menu:
          act:
            choose: action
            from: squares
            where: is_open(action)
            because: That square has closed.
            label: "{action}: {action.does}"
            quietly: true
            do:
              - send_white_cowboy: action.white_cowboy
                others: action.cowboys
              - say: "{me} sends the white cowboy to {action}."
          bid:
            choose: square
            from: market
            where: square.building
            because: Nothing is for sale there.
            label: Go for the {offer_on(square)} at ${price_on(square)}
            quietly: true
            do:
              - send_white_cowboy: square.white_cowboy
                others: square.cowboys
              - say: "{me} sends the white cowboy to the {square.building} on {square}."
          claim:
            label: Claim a parcel
            quietly: true
            do:
              - choose: parcel
                from: parcels
                where: is_for_sale(parcel)
                because: That parcel is not for sale.
                ask: Which parcel does the white cowboy claim?
                label: Claim {parcel} at ${price_of(parcel)}
                quietly: true
              - send_white_cowboy: parcel.white_cowboy
                others: parcel.cowboys
              - add: parcel
                to: claimed
              - say: "{me} sends the white cowboy to {parcel}."
          defend:
            choose: parcel
            from: built
            where: parcel.owner == me
            because: That building is not yours.
            label: Defend the {parcel.building} on {parcel}
            source: ruling
            reason: >-
              The text bars the white cowboy from attacking, and is silent on defending. We allow it,
              and since nobody may challenge him, the building is then safe.
            do:
              - send_white_cowboy: parcel.white_cowboy
                others: parcel.cowboys
        ask: Where does the white cowboy go?

  join:
    source: ruling
    reason: >-
      The text allows a player several cowboys on some squares, and says so only of those with no
      duel. So a player has at most one wherever a duel could break out.
    takes: {cowboys: list of players, white: player}
    does:
      - require: not white
        because: The white cowboy cannot be challenged.
        source: rulebook
      - require: me not in cowboys
        because: You already have a cowboy there.

  challenge:
    source: rulebook
    takes: {cowboys: list of players, white: player}
    does:
      - join: cowboys
        white: white
      - require: may_pick_fights or not cowboys
        because: You may not challenge anyone this round.

  send_cowboy:
    source: rulebook
    takes: {space: place}
    does:
      - require: me.cowboys > 0
        because: You have no cowboy in your reserve.
      - change: {me.cowboys: -1}
      - add: me
        to: space

  send_white_cowboy:
    source: rulebook
    takes: {space: place, others: list of players}
    does:
      - require: not others
        because: The white cowboy goes only to an empty space.
      - set: {space: me, me.has_white_cowboy: false}

  spend_cowboy:
    source: rulebook
    about: He joins the general supply, from which new cowboys come.
    does:
      - change: {me.spare_cowboys: 1}

  fight_over:
    source: rulebook
    about: Settles who takes a space, and clears it. A lone cowboy needs no duel.
    takes: {cowboys: place, white: place, prize: text}
    does:
      - if: white
        then:
          - set: {winner: white, white: none}
        else:
          - if: len(cowboys) == 1
            then:
              - set:
                  winner: cowboys[0]
            else:
              - let:
                  duellists: "[p for p in turn_order if p in cowboys]"
              - say: "{duellists} duel for {prize}."
              - duel: duellists
          - as: winner
            do: [spend_cowboy]
          - set: {cowboys: []}

  duel:
    source: rulebook
    about: The highest roll plus firepower wins. A tie goes to the earlier of the duellists.
    takes: {duellists: list of players}
    does:
      - draw_guns: duellists
      - in_turn: duellists
        do:
          - say: "{me} adds {firepower} firepower to a {me.roll}, making {me.roll + firepower}."
      - set:
          winner: ranked(duellists, [p.roll + p.firepower for p in duellists])[0]
      - say: "{winner} wins the duel."
      - in_turn: duellists
        do:
          - set: {me.roll: 0}
          - if: me != winner
            then: [lose_duel]

  draw_guns:
    source: rulebook
    takes: {duellists: list of players}
    does:
      - in_turn: duellists
        do:
          - chance: die
            from: d6
          - set: {me.roll: die}

  lose_duel:
    source: rulebook
    about: The cowboy returns to the reserve, and counts in later duels.
    does:
      - change: {me.cowboys: 1}
