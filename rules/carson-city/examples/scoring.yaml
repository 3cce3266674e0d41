# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Final scoring, and a whole game.

examples:
  parcels_score:
    name: Each owned parcel with a building, a house or a mountain scores 2 VP
    about: Red's Mine, house and mountain add 6 to 10 VP. The empty A1 and the kept Bank add nothing.
    position:
      Red.vp: 10
      Red.money: 0
      Red.parcels: [a1, b2, c3, d4]
      Red.unbuilt: [bank]
      a1.owner: Red
      b2.owner: Red
      b2.landmark: mountain
      c3.owner: Red
      c3.building: mine
      d4.owner: Red
    does: &score [score_the_game]
    expect: {Red.vp: 16, winners: [Red]}

  money_scores:
    name: Money scores 1 VP per full $6
    position: {Red.money: 17, Blue.money: 18}
    does: *score
    expect: {Red.vp: 2, Blue.vp: 3, winners: [Blue]}

  a_tie:
    name: Between equal scores, whoever stands first in the turn order wins
    players: 3
    position: {turn_order: [Green, Blue, Red], Red.vp: 20, Blue.vp: 20, Green.vp: 19}
    does: *score
    expect: {Red.vp: 22, Blue.vp: 22, Green.vp: 21, winners: [Blue]}

  a_whole_game:
    name: A game lasts four rounds, and each round's passing order is the next one's choosing order
    about: >-
      Red takes the Banker four times, and ends with $15 + 4 × $9 = $51, worth 8 VP, and the town
      centre, worth 2. Blue earns $4 once, and ends with $19, worth 3 VP, and a mountain, worth 2.
    moves:
      - dice: [Red, Blue]
      - dice: [d4, b2]
      - Red: Take D4
      - Blue: Take B2
      - Blue: Take A1
      - Red: Take A8
      - Red: banker
      - Blue: sheriff
      - Blue: act wages
      - Red: pass
      - Blue: pass
      - Red: Keep all $24
      - Blue: Keep all $19
      - expect: {round: 2}
      - Red: banker
      - Blue: sheriff
      - Blue: pass
      - Red: pass
      - Blue: Keep all $19
      - Red: Keep all $33
      - Blue: mercenary
      - Red: banker
      - Red: pass
      - Blue: pass
      - Red: Keep all $42
      - Blue: Keep all $19
      - expect: {round: 4}
      - Red: banker
      - Blue: mercenary
      - Red: pass
      - Blue: pass
      - Red: Keep all $51
      - Blue: Keep all $19
    expect: {over: true, rounds_played: 4, Red.vp: 10, Blue.vp: 5, winners: [Red]}
