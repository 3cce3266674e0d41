# yaml-language-server: $schema=../schemas/coxless-pairs.schema.json
game: coxless-pairs
name: Coxless Pairs
about: >-
  Two boats race down a river, with two rowers in each and nobody to call the stroke. You see your
  partner's cards, but you may not talk. Guess what they will play, and what each reach is worth.
source: stand-in
players: {min: 4, max: 4, names: [Ann, Bo, Cy, Di]}

tables:
  strokes: {columns: {power: number}}
  reaches:
    columns:
      prize: {type: number, about: Points for each rower of the faster boat.}
      speed: {type: number formula, takes: {weaker: number, stronger: number}}
settings:
  race: {reaches: number, copies: number, rhythm: number}

race: {reaches: 7, copies: 6, rhythm: 3}
strokes:
  paddle: {power: 1}
  dip: {power: 2}
  pull: {power: 3}
  drive: {power: 4}
  heave: {power: 5}
  surge: {power: 6}
reaches:
  shallows: {prize: 1, speed: weaker + stronger, about: Add both strokes.}
  open_water: {prize: 3, speed: weaker + stronger, about: Add both strokes.}
  home_straight: {prize: 5, speed: weaker + stronger, about: Add both strokes.}
  chop: {prize: 2, speed: 2 * weaker, about: Double the weaker stroke.}
  rapids: {prize: 4, speed: 2 * weaker, about: Double the weaker stroke.}
  tailwind: {prize: 2, speed: 2 * stronger, about: Double the stronger stroke.}
  bend: {prize: 3, speed: 2 * (stronger - weaker), about: Double the difference of the strokes.}
  narrows: {prize: 2, speed: 14 - weaker - stronger, about: Take both strokes from 14.}

state:
  game:
    deck: {type: list of strokes, start: strokes * race.copies, seen_by: nobody}
    river: {type: list of reaches, start: reaches}
    pot: {type: number, name: points at stake}
  players:
    hand: {type: list of strokes, seen_by: team}
    stroke: {type: one of strokes, seen_by: owner}
    points: number

definitions:
  partner: {is: "following(players, me, 2)"}
  rival: {is: "following(players, me, 1)"}
  powers: {is: "[me.stroke.power, partner.stroke.power]"}
  in_rhythm: {is: me.stroke == partner.stroke}
  boat_speed:
    says: >-
      The first reach in the river tells how to work it out from the powers of your stroke and your
      partner's. Two equal strokes are in rhythm, which adds {race.rhythm}.
    is: river[0].speed(min(powers), max(powers)) + (race.rhythm if in_rhythm else 0)

verbs:
  row_a_reach:
    says: everyone picks a stroke in secret, and the faster boat takes the points at stake
    does:
      - change: {pot: "river[0].prize"}
      - say: "Next is the {river[0]}, for {pot|point}. {river[0].about}"
      - in_turn: players
        do:
          - choose: stroke
            from: me.hand
            ask: Which stroke do you row?
            label: "{stroke} ({stroke.power})"
            secretly: true
            quietly: true
          - set: {me.stroke: stroke}
      - in_turn: players
        do:
          - say: "{me} rows a {me.stroke.power}."
            says: show your stroke
          - drop: me.stroke
            from: me.hand
      - in_turn: players
        skip_if: boat_speed <= rival.boat_speed
        do:
          - change: {me.points: pot}
          - say: "{me} gains {pot|point}, at speed {boat_speed} against {rival.boat_speed}."
      - if: players[0].boat_speed == players[1].boat_speed
        says: if the boats are level, the points stay at stake for the next reach. If not, none do
        then: [say: "The boats are level, so the points stay at stake."]
        else: [{set: {pot: 0}}]
      - set: {river: "river[1:]"}
      - in_turn: players
        do: [{set: {me.stroke: none}}]
        says: put the four strokes away

play:
  - shuffle: river
  - set: {river: "river[:race.reaches]"}
  - shuffle: deck
  - in_turn: players
    do:
      - deal: race.reaches + 1
        from: deck
        to: me.hand
      - set: {me.hand: "sorted(me.hand, [stroke.power for stroke in me.hand])"}
  - repeat: [row_a_reach]
    while: river

result:
  score: me.points
  team: me.seat % 2
  tie_breaks: [sum(stroke.power for stroke in me.hand)]
  about: Partners sit opposite each other. A tie goes to the boat with more power left in hand.

display:
  river:
    title: The river ahead, with {pot|point} at stake
    for_each: reach
    in: river
    columns: {Reach: "{reach}", Prize: "{reach.prize}", Speed: "{reach.about}"}
  boats:
    for_each: player
    in: players
    columns:
      Rower: "{player}"
      Partner: "{player.partner}"
      Points: "{player.points}"
  hands:
    lines:
      - "You hold {[stroke.power for stroke in me.hand]}."
      - "{partner} holds {[stroke.power for stroke in partner.hand]}."
      - Two equal strokes add {race.rhythm} to the speed.

invariants:
  partners_score_alike:
    holds: all(player.points == player.partner.points for player in players)
  a_card_for_each_reach:
    says: Everyone holds a card for each reach to come, and one to spare.
    holds: all(len(player.hand) == len(river) + 1 for player in players)
  a_boat_wins_whole:
    at_end: true
    holds: all(player.partner in winners for player in winners)

examples:
  rhythm:
    name: Two equal strokes beat a stronger, ragged pair
    about: Ann and Cy make 3 + 3, and 3 more for their rhythm. Bo and Di make 6 + 2.
    position:
      river: [open_water]
      Ann.hand: [pull, dip]
      Bo.hand: [surge, dip]
      Cy.hand: [pull, dip]
      Di.hand: [surge, dip]
    does: [row_a_reach]
    moves: [Pull, Surge, Pull, Dip]
    expect: {Ann.points: 3, Cy.points: 3, Bo.points: 0, winners: [Ann, Cy]}
  level:
    name: When the boats are level, the points stay at stake
    about: In the Chop only the weaker stroke counts, and that is a 2 in both boats.
    position:
      river: [chop]
      Ann.hand: [surge, dip]
      Bo.hand: [pull, dip]
      Cy.hand: [pull, dip]
      Di.hand: [pull, dip]
    does: [row_a_reach]
    moves: [Surge, Pull, Dip, Dip]
    expect: {pot: 2, Ann.points: 0, Bo.points: 0}
