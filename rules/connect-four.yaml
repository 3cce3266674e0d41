# yaml-language-server: $schema=../schemas/connect-four.schema.json
game: connect-four
name: Connect Four
about: Drop discs into an upright board. The first to have four in a line wins.
source: rulebook
players: {min: 2, max: 2, names: [Red, Yellow]}

tables:
  slots:
    grid: {width: 7, height: 6, from_bottom: true, columns: columns, lines: lines, line_length: 4}

state:
  game: {winner: player}
  slots: {disc: player}

definitions:
  has_room:
    takes: {column: one of columns}
    is: not column.cells[-1].disc

play:
  - repeat:
      - in_turn: players
        do:
          - choose: column
            from: columns
            where: has_room(column)
            because: Column {column} is full.
            label: Drop a disc into column {column}
            says: choose a column that is not full
          - let: {landing: first(slot for slot in column.cells if not slot.disc)}
            says: ""
          - set: {landing.disc: me}
            says: drop your disc into it. It falls to the lowest empty slot
          - if: any(all(slot.disc == me for slot in line.cells) for line in landing.lines)
            says: "if your discs now fill a line, across, down or diagonally:"
            then: [{set: {winner: me}}, stop]
          - if: not any(has_room(column) for column in columns)
            says: "if every column is full:"
            then: [stop]

result: {score: 1 if winner == me else 0}

display:
  board:
    for_each: slot
    in: slots
    colour: "{slot.disc}"
    cell: ["{slot.disc.name if slot.disc else ''}"]

invariants:
  discs_fall:
    says: No disc lies above an empty slot.
    holds: all(c.cells[n - 1].disc for c in columns for n in range(1, 6) if c.cells[n].disc)
  a_line_wins:
    says: A player has four in a line just when they have won.
    holds: all(any(all(s.disc == p for s in l.cells) for l in lines) == (p == winner) for p in players)

examples:
  four_in_a_column:
    name: Four discs on top of each other win
    moves: [column A, column B, column A, column B, column A, column B, column A]
    expect: {winners: [Red], a4.disc: Red}
  a_full_column:
    name: A column holds six discs
    moves:
      [column D, column D, column D, column D, column D, column D, {refused: column D, because: full}]
  a_draw:
    name: A full board with no line is a draw
    moves: [
      column A, column B, column A, column B, column A, column B,
      column B, column A, column B, column A, column B, column A,
      column C, column D, column C, column D, column C, column D,
      column D, column C, column D, column C, column D, column C,
      column E, column F, column E, column F, column E, column F,
      column F, column E, column F, column E, column F, column E,
    ]
    expect: {over: true, winner: none}
