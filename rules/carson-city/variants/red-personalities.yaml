variant: Red personalities
game: carson-city
about: The personalities' published red sides, which trade help for ways of scoring.
source: rulebook

personalities:
  sheriff:
    ability:
      - keep_the_peace

  banker:
    cash_limit: 60
    ability:
      - wait_until: round_end
    later:
      - menu:
          buy_three: {do: [{buy: {vp: 3}, for_dollars: 3}]}
          buy_five: {do: [{buy: {vp: 5}, for_dollars: 12}]}
          buy_seven: {do: [{buy: {vp: 7}, for_dollars: 25}]}
          decline: {}

  grocer:
    ability:
      - take_now:
          - gain: {money: 8}
        or_wait_until: round_end
    later:
      - collect: {vp: 1}
        per: plain_house

  worker:
    ability:
      - may:
          - pay: {money: 5}
          - take_any_building
        ask: Do you put the Worker to work?
    sources: {cash_limit: stand-in}

  settler:
    ability:
      - take_now:
          - gain: {money: 8}
        or_wait_until: round_end
    later:
      - collect: {vp: 1}
        per: own_mountain
    sources: {ability: stand-in, later: stand-in}

  captain:
    ability:
      - menu:
          buy_one: {do: [{buy: {revolvers: 1}, for_dollars: 3}]}
          buy_two: {do: [{buy: {revolvers: 2}, for_dollars: 9}]}
          decline: {}
    sources: {ability: stand-in}

  mercenary:
    ability:
      - gain: {firepower: 2}
      - wait_until: round_end
    later:
      - collect: {vp: 1}
        per: two_points_of_firepower
    sources: {ability: stand-in, later: stand-in}

tallies:
  plain_house:
    name: plain house you own
    count: len(own for own in me.parcels if own.landmark == house)
  own_mountain:
    name: mountain you own
    source: stand-in
    count: len(own for own in me.parcels if own.landmark == mountain)

settings:
  peacekeeping: {vp_per_duel_lost: number}
peacekeeping:
  vp_per_duel_lost: 3

state:
  players:
    keeps_the_peace: flag

modifiers:
  peacekeepers_pick_no_fights:
    of: may_pick_fights
    is: value and not me.keeps_the_peace

reactions:
  peacekeepers_score_for_losing:
    after: lose_duel
    does:
      - if: me.keeps_the_peace
        then:
          - gain: {vp: peacekeeping.vp_per_duel_lost}
  the_peace_lasts_a_round:
    after: end_round
    does:
      - for_each: player
        in: players
        do:
          - set: {player.keeps_the_peace: false}

verbs:
  take_white_cowboy: remove
  get_half_price: remove
  double_income_or: remove

  keep_the_peace:
    says: do not attack or challenge this round, but gain {peacekeeping.vp_per_duel_lost} VP for each duel you lose
    does:
      - set: {me.keeps_the_peace: true}

  wait_until:
    says: wait for a reward {moment}
    takes: {moment: one of moments}
    does:
      - set: {me.promised: moment}

  take_any_building:
    source: ruling
    reason: >-
      The rules slide the other buildings down and say no more. So the dearest square stays empty
      until the round ends, and the building is kept until the time for building comes.
    says: take any building on offer
    does:
      - choose: square
        from: market
        where: square.building
        because: Nothing is for sale there.
        ask: Which building do you take?
        label: Take the {square.building} from {square}
        quietly: true
      - take_building: square
      - slide_the_market
