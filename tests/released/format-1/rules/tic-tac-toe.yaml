# yaml-language-server: $schema=../schemas/tic-tac-toe.schema.json
game: tic-tac-toe
name: Tic-tac-toe
source: rulebook
players: {min: 2, max: 2, names: [X, O]}
tables:
  squares: {grid: {width: 3, height: 3, lines: lines}}
state:
  squares: {mark: player}
definitions:
  has_a_line: {is: any(all(s.mark == me for s in line.cells) for line in lines)}
play:
  - repeat:
      - in_turn: players
        do:
          - choose: square
            from: squares
            where: not square.mark
            label: Mark {square}
          - set: {square.mark: me}
          - if: has_a_line or all(s.mark for s in squares)
            then: [stop]
result: {score: 1 if has_a_line else 0}
display:
  board:
    for_each: square
    in: squares
    cell: ["{square.mark.name if square.mark else ''}"]
