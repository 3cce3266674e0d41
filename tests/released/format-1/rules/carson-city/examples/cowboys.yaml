# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Placing cowboys, and passing.

examples:
  placing_and_passing:
    name: Players place one cowboy at a time until all have passed, which gives the new turn order
    players: 3
    does: &place [place_cowboys]
    moves:
      - Red: act wages
      - Blue: pass
      - Green: bid square_3
      - Red: Claim a parcel
      - Claim C4 at $2
      - Green: pass
      - Red: act gambling
      - refused: act wages
        because: You have no cowboy in your reserve
      - refused: Claim a parcel
        because: You have no cowboy in your reserve
      - Red: pass
    expect:
      turn_order: [Blue, Green, Red]
      passed: []
      wages.cowboys: [Red]
      gambling.cowboys: [Red]
      c4.cowboys: [Red]
      claimed: [c4]
      square_3.cowboys: [Green]
      Red.cowboys: 0
      Green.cowboys: 2
      Blue.cowboys: 3

  one_cowboy_to_a_duel:
    name: A player has at most one cowboy on a space that can be duelled over
    position:
      gambling.cowboys: [Red]
      square_4.cowboys: [Red]
      c4.cowboys: [Red]
      claimed: [c4]
      Red.cowboys: 1
    does: &turn [place_or_pass]
    moves:
      - refused: act gambling
        because: You already have a cowboy there
      - refused: bid square_4
        because: You already have a cowboy there
      - Claim a parcel
      - refused: Claim C4
        because: You already have a cowboy there
      - Claim A1
    expect: {claimed: [c4, a1], Red.cowboys: 0}

  wages_take_any_number:
    name: Wages and One road take any number of a player's cowboys
    does: *place
    position: {Red.cowboys: 4}
    moves: [act wages, pass, act wages, act one_road, act one_road]
    expect: {wages.cowboys: [Red, Red], one_road.cowboys: [Red, Red]}

  challenging:
    name: A cowboy may join a rival's on an action, a building square or a parcel
    position:
      gambling.cowboys: [Blue]
      square_4.cowboys: [Blue]
      c4.cowboys: [Blue]
      claimed: [c4]
      Blue.cowboys: 0
    does: *place
    moves: [act gambling, bid square_4, Claim a parcel, Claim C4]
    expect:
      gambling.cowboys: [Blue, Red]
      square_4.cowboys: [Blue, Red]
      c4.cowboys: [Blue, Red]
      claimed: [c4]

  nothing_to_buy:
    name: Cowboys cannot claim an owned parcel, or go to an empty building square
    position: {c4.owner: Blue, Blue.parcels: [c4], square_12.building: none}
    does: *turn
    moves:
      - refused: bid square_12
        because: Nothing is for sale there
      - Claim a parcel
      - refused: Claim C4
        because: not for sale

  vp_squares_in_round_1:
    name: In round 1 every square is open, down to VP at $2
    position: {Red.cowboys: 1}
    does: *turn
    moves: [act vp_for_2]
    expect:
      vp_for_2.cowboys: [Red]
      len(action for action in squares if is_open(action)): 14

  vp_squares_in_round_2:
    name: In round 2 the $2 square has closed, and VP cost at least $3
    position: {round: 2}
    does: *turn
    moves:
      - refused: act vp_for_2
        because: That square has closed
      - act vp_for_3
    expect: {vp_for_3.cowboys: [Red]}

  vp_squares_in_round_3:
    name: In round 3 the $3 square has closed as well
    position: {round: 3}
    does: *turn
    moves:
      - refused: act vp_for_3
        because: That square has closed
      - act vp_for_4
    expect: {vp_for_4.cowboys: [Red]}

  vp_squares_in_round_4:
    name: In round 4 only the $5 square still sells VP
    position: {round: 4}
    does: *turn
    moves:
      - refused: act vp_for_4
        because: That square has closed
      - act vp_for_5
    expect: {vp_for_5.cowboys: [Red]}

  the_white_cowboy_needs_an_empty_space:
    name: The white cowboy is an extra cowboy, who goes only to an empty space that is open
    position:
      round: 2
      Red.has_white_cowboy: true
      Red.cowboys: 0
      wages.cowboys: [Blue]
      square_3.cowboys: [Blue]
      square_12.building: none
    does: *turn
    moves:
      - Place the white cowboy
      - refused: act wages
        because: only to an empty space
      - refused: bid square_3
        because: only to an empty space
      - refused: bid square_12
        because: Nothing is for sale there
      - refused: act vp_for_2
        because: That square has closed
      - bid square_4
    expect: {square_4.white_cowboy: Red, Red.has_white_cowboy: false, Red.cowboys: 0}

  the_white_cowboy_is_not_challenged:
    name: Nobody can challenge the white cowboy, and he is placed only once
    position: {Red.has_white_cowboy: true}
    does: *place
    moves:
      - Red: Place the white cowboy
      - act gambling
      - refused: act gambling
        because: The white cowboy cannot be challenged
      - Blue: pass
      - refused: Place the white cowboy
        because: You do not hold the white cowboy
    expect: {gambling.white_cowboy: Red}

  the_white_cowboy_claims_a_parcel:
    name: A parcel that the white cowboy claims is safe from rivals
    position:
      Red.has_white_cowboy: true
      a1.owner: Blue
      Blue.parcels: [a1]
      c3.cowboys: [Blue]
      claimed: [c3]
    does: *place
    moves:
      - Red: Place the white cowboy
      - Claim a parcel
      - refused: Claim A1
        because: not for sale
      - refused: Claim C3
        because: only to an empty space
      - Claim C4
      - Blue: Claim a parcel
      - refused: Claim C4
        because: The white cowboy cannot be challenged
    expect: {c4.white_cowboy: Red, claimed: [c3, c4]}

  the_white_cowboy_defends:
    name: The white cowboy never attacks, and a building that he defends cannot be attacked
    position:
      Red.has_white_cowboy: true
      Red.cowboys: 0
      Red.parcels: [c4]
      c4.owner: Red
      c4.building: hotel
      Blue.parcels: [e4]
      e4.owner: Blue
      e4.building: saloon
      built: [c4, e4]
    does: *place
    moves:
      - refused: Attack Blue's Saloon on E4
        because: You have no cowboy in your reserve
      - Red: Place the white cowboy
      - Defend the Hotel on C4
      - refused: Attack Red's Hotel on C4
        because: The white cowboy cannot be challenged
    expect: {c4.white_cowboy: Red}
