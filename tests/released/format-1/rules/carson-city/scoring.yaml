# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# Final scoring, after the last round.

definitions:
  worth_of:
    source: rulebook
    about: What a parcel that holds a building, a house or a mountain scores.
    takes: {parcel: one of parcels}
    is: land.vp_per_parcel

verbs:
  score_the_game:
    source: rulebook
    does:
      - say: The last round is over. Final scoring follows.
      - in_turn: turn_order
        do: [score_parcels, score_money]

  score_parcels:
    source: rulebook
    about: Empty parcels and unbuilt buildings score nothing.
    says: score your parcels
    does:
      - let:
          points: sum(worth_of(parcel) for parcel in me.parcels if not is_empty(parcel))
      - change: {me.vp: points}
      - say: "{me} scores {points} VP for parcels."

  score_money:
    source: rulebook
    says: score your money
    does:
      - let:
          points: me.money // cash.per_vp_at_the_end
      - change: {me.vp: points}
      - say: "{me} scores {points} VP for ${me.money}."

result:
  source: rulebook
  about: Between equal scores, whoever stands first in the turn order wins.
  score: me.vp
  tie_breaks:
    - -position(turn_order, me)
