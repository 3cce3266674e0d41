# yaml-language-server: $schema=../schemas/hex.schema.json
game: hex
name: Hex
about: Black tries to join the top of the board to the bottom, and White the left to the right.
source: rulebook
players: {min: 2, max: 2, names: [Black, White]}

tables:
  cells:
    grid: {hexes: rhombus, side: 11, rows: rows, columns: columns}

state:
  game: {winner: player}
  cells: {stone: player}

definitions:
  shores:
    about: The two sides of the board that you must join.
    is: "[rows[0].cells, rows[-1].cells] if me.seat == 0 else [columns[0].cells, columns[-1].cells]"
  your_stones:
    takes: {cell: one of cells}
    is: "[neighbour for neighbour in cell.beside if neighbour.stone == me]"
  is_across:
    about: A group of stones touches both your shores.
    takes: {group: list of cells}
    is: all(any(cell in shore for cell in group) for shore in shores)
  has_a_path:
    is: len(path([c for c in shores[0] if c.stone == me], shores[1], your_stones)) > 0

play:
  - repeat:
      - in_turn: players
        do:
          - choose: cell
            from: cells
            where: not cell.stone
            because: "{cell} is taken."
            label: Place a stone on {cell}
          - set: {cell.stone: me}
          - let: {group: "region(cell, your_stones)"}
            says: ""
          - if: is_across(group)
            says: >-
              if an unbroken chain of your stones joins your two sides of the board (the top and the
              bottom for {players[0].name}, the left and the right for {players[1].name}):
            then: [{set: {winner: me}}, stop]

result: {score: 1 if winner == me else 0}

display:
  board:
    for_each: cell
    in: cells
    colour: "{cell.stone}"
    cell: ["{'' if not cell.stone else 'B' if cell.stone.seat == 0 else 'W'}"]
    lines: [Black joins the top to the bottom. White joins the left to the right.]

invariants:
  no_draw:
    says: The game ends with a path of stones from shore to shore for the winner, and for nobody else.
    at_end: true
    holds: winner and all(p.has_a_path == (p == winner) for p in players)
  stones_stay:
    says: A stone is never moved or changed.
    holds: all(cell.stone == before(cell.stone) for cell in cells if before(cell.stone))

examples:
  the_short_diagonal:
    name: The short diagonal is a path, since hexes that meet share an edge
    moves:
      [K1, B2, J2, B3, I3, B4, H4, B5, G5, B6, F6, B7, E7, B8, D8, B9, C9, C2, B10, C3, A11]
    expect: {winners: [Black]}
  taken:
    name: A cell holds one stone
    moves: [F6, {refused: F6, because: taken}]
