# yaml-language-server: $schema=../schemas/othello.schema.json
game: othello
name: Othello
about: Trap your rival's discs between your own to turn them over. The most discs win.
source: rulebook
players: {min: 2, max: 2, names: [Black, White]}

tables:
  squares:
    grid: {side: 8, directions: directions, diagonals: true}

state:
  game:
    passes: {type: number, max: 2, name: passes in a row}
  squares: {disc: player}

definitions:
  rival: {is: "players[1 - me.seat]"}
  far_end:
    about: The first square along a ray that holds no disc of your rival's.
    takes: {ray: list of squares}
    is: first(square for square in ray if square.disc != rival)
  is_trapped:
    says: A ray is trapped if it starts with some of your rival's discs, and then has one of yours.
    takes: {ray: list of squares}
    is: ray and ray[0].disc == rival and far_end(ray) and far_end(ray).disc == me

verbs:
  place:
    says: place a disc on {square}, and turn over the discs that it traps
    takes: {square: one of squares}
    does:
      - set: {square.disc: me}
      - for_each: ray
        in: square.rays
        where: is_trapped(ray)
        says: >-
          in each of the eight directions, look for an unbroken run of your rival's discs that starts
          next to yours and ends at another of yours. Those discs are trapped. Turn them all over
        do:
          - for_each: trapped
            in: short_of(ray, far_end(ray))
            do: [{set: {trapped.disc: me}}]

play:
  - set:
      e4.disc: players[0]
      d5.disc: players[0]
      d4.disc: players[1]
      e5.disc: players[1]
  - repeat:
      - in_turn: players
        do:
          - change: {passes: 1}
            says: ""
          - if_able:
              - choose: square
                from: squares
                where: not square.disc and any(is_trapped(ray) for ray in square.rays)
                because: A disc must go on an empty square, and trap some of your rival's.
                label: Place a disc on {square}
                says: choose an empty square from which you would trap at least one disc
              - place: square
              - set: {passes: 0}
                says: ""
            says: "you must move if you can, and otherwise you pass. To move:"
          - if: passes == 2
            says: "if both players have passed, one after the other:"
            then: [stop]

result:
  score: len(square for square in squares if square.disc == me)

display:
  board:
    for_each: square
    in: squares
    colour: "{square.disc}"
    cell: ["{square.disc.name if square.disc else ''}"]

invariants:
  discs_stay:
    says: No disc ever leaves the board.
    holds: all(square.disc for square in squares if before(square.disc))
  one_mass:
    says: Every disc touches another.
    holds: all(any(n.disc for n in square.around) for square in squares if square.disc)

examples:
  opening:
    name: Black has four opening moves, and each turns one disc
    moves: [{offered: [D3, C4, F5, E6]}, D3]
    expect: {d4.disc: Black, e5.disc: White}
  nine_moves:
    name: The game ends when neither player can move
    about: After nine moves White has no disc left.
    moves: [D3, C3, B3, D2, E1, D6, D7, E3, F4]
    expect:
      winners: [Black]
      len(square for square in squares if square.disc): 13
