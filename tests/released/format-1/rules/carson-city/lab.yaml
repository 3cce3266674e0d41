# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# What the bots go by, and what `coloma simulate` reports. None of this is a rule of the game.

lab:
  let:
    rounds_left: setup.rounds - rounds_played
    dollar: 15 + 3 * rounds_left
    empty_parcels: len(parcel for parcel in me.parcels if is_empty(parcel))
    # A cowboy who shares a contested space may lose the duel, so each counts his share of it.
    contested: "[action for action in actions if me in action.cowboys or action.white_cowboy == me]"
    bids: "[square for square in market if me in square.cowboys or square.white_cowboy == me]"
    claims: "[parcel for parcel in claimed if me in parcel.cowboys or parcel.white_cowboy == me]"

  # In hundredths of a VP.
  worth:
    money: me.money * dollar
    cowboys: (me.cowboys + white_cowboys) * 20 * (rounds_left - 1)
    roads: min(me.roads, 3) * 8 * (rounds_left - 1)
    firepower: me.revolvers * 25 * rounds_left + me.extra_firepower * 25
    parcels: 100 * sum(worth_of(parcel) for parcel in me.parcels if not is_empty(parcel))
    room_to_build: min(empty_parcels, 2) * 60 * (rounds_left - 1) + empty_parcels * 30
    income: sum(income_of(parcel) for parcel in me.estate) * rounds_left * dollar
    kept_buildings: min(len(me.unbuilt), 1) * 60 * (rounds_left - 1)
    placed_on_squares: sum(150 // max(len(action.cowboys), 1) for action in contested)
    placed_on_market: >-
      sum((400 - price_on(square) * dollar) // max(len(square.cowboys), 1)
      for square in bids[:empty_parcels])
    placed_on_parcels: >-
      sum(((140 if is_empty(parcel) else 270) - price_of(parcel) * dollar) // max(len(parcel.cowboys), 1)
      for parcel in claims)

  look_ahead:
    passes: [pass]
    own_turn: pass
    until: rounds_played

  measures:
    duels:
      name: Duels won by the earliest in turn order
      after: duel
      value: winner == duellists[0]
    money:
      name: Money of each player
      after: end_round
      value: me.money
      by: round
    parcels:
      name: Parcels of each player
      value: len(me.parcels)

  uses:
    personalities: {name: Personalities chosen, after: choose_personalities, value: me.personality}
    buildings: {name: Buildings built, after: build, value: building}
    actions: {name: Squares a cowboy was sent to, option: act}
    market: {name: Building squares a cowboy was sent to, option: bid}
    parcels: {name: Parcels owned, value: me.parcels}
