# yaml-language-server: $schema=../schemas/chess.schema.json
game: chess
name: Chess
about: Attack your rival's king so that it cannot escape.
source: rulebook
players: {min: 2, max: 2, names: [White, Black]}

tables:
  squares:
    grid:
      side: 8
      from_bottom: true
      rows: ranks
      directions: directions
      diagonals: true
      leaps: {knight_leaps: [2, 1]}
    columns:
      dark: {type: flag formula, default: (this.x + this.y) % 2 == 0}
  pieces:
    columns:
      symbols: {type: list of texts, about: "White's, then Black's."}
      white: {type: list of squares, about: Where White's start.}
      black: {type: list of squares, about: Where Black's start.}
      slides: {type: list of directions, default: []}
      attacks:
        type: list of squares formula
        takes: {square: one of squares}
        default: "[seen for way in this.slides for seen in view_along(ray(square, way))]"
  castlings:
    columns:
      seat: {type: number, about: 0 for White and 1 for Black.}
      king_from: one of squares
      king_to: one of squares
      rook_from: one of squares
      rook_to: one of squares
      between: list of squares

pieces:
  pawn:
    symbols: [♙, ♟]
    white: [a2, b2, c2, d2, e2, f2, g2, h2]
    black: [a7, b7, c7, d7, e7, f7, g7, h7]
    attacks: ray(square, forward.left)[:1] + ray(square, forward.right)[:1]
    about: >-
      Moves one square straight ahead, or two from where it started, through and to empty squares.
      Captures one square diagonally ahead.
  knight:
    symbols: [♘, ♞]
    white: [b1, g1]
    black: [b8, g8]
    attacks: square.knight_leaps
    about: Leaps two squares one way and one square aside, over any pieces.
  bishop:
    symbols: [♗, ♝]
    white: [c1, f1]
    black: [c8, f8]
    slides: [northeast, southeast, southwest, northwest]
    about: Slides any distance diagonally, as far as the first piece in its way.
  rook:
    symbols: [♖, ♜]
    white: [a1, h1]
    black: [a8, h8]
    slides: [north, east, south, west]
    about: Slides any distance along a rank or a file, as far as the first piece in its way.
  queen:
    symbols: [♕, ♛]
    white: [d1]
    black: [d8]
    slides: [north, northeast, east, southeast, south, southwest, west, northwest]
    about: Slides like a rook or a bishop.
  king:
    symbols: [♔, ♚]
    white: [e1]
    black: [e8]
    attacks: square.around
    about: Steps one square in any direction.

castlings:
  white_kingside:
    {name: kingside, seat: 0, king_from: e1, king_to: g1, rook_from: h1, rook_to: f1, between: [f1, g1]}
  white_queenside:
    {name: queenside, seat: 0, king_from: e1, king_to: c1, rook_from: a1, rook_to: d1, between: [b1, c1, d1]}
  black_kingside:
    {name: kingside, seat: 1, king_from: e8, king_to: g8, rook_from: h8, rook_to: f8, between: [f8, g8]}
  black_queenside:
    {name: queenside, seat: 1, king_from: e8, king_to: c8, rook_from: a8, rook_to: d8, between: [b8, c8, d8]}

state:
  game:
    winner: player
    passed: {type: one of squares, name: square just passed over by a pawn}
    quiet_turns: {type: number, name: turns since a capture or a pawn's move}
  players:
    kings_square: {type: one of squares, name: king's square}
  squares:
    piece: one of pieces
    owner: player
    past: {type: list of numbers, about: Its occupant in each position that could still come again.}
  castlings: {lost: flag}

definitions:
  rival: {is: "players[1 - me.seat]"}
  forward: {name: way forward, is: north if me.seat == 0 else south}
  pawns_rank: {name: pawns' first rank, is: row_2 if me.seat == 0 else row_7}
  blocker:
    about: The first square of a line that holds a piece.
    takes: {line: list of squares}
    is: first(square for square in line if square.piece)
  view_along:
    takes: {line: list of squares}
    is: as_far_as(line, blocker(line))
  advances:
    says: A pawn goes one empty square ahead, or two from where it started.
    takes: {origin: one of squares}
    is: >-
      [square for square in view_along(ray(origin, forward)[:2 if origin.row == pawns_rank else 1])
      if not square.piece]
  targets:
    takes: {origin: one of squares}
    unless:
      - if: origin.piece == pawn
        then: advances(origin) + [square for square in pawn.attacks(origin) if square.owner == rival]
    is: "[square for square in origin.piece.attacks(origin) if square.owner != me]"
  is_attacked:
    about: Attacks go both ways, so look from the square as each kind of piece would.
    takes: {square: one of squares}
    is: >-
      any(is_a_threat(blocker(ray(square, way)), way.opposite) for way in directions) or
      any(other.piece == kind and other.owner == rival
      for kind in [pawn, knight, king] for other in kind.attacks(square))
  is_a_threat:
    takes: {square: one of squares, way: one of directions}
    is: square and square.owner == rival and way in square.piece.slides
  is_in_check:
    says: You are in check if one of your rival's pieces could capture your king.
    is: is_attacked(me.kings_square)
  army:
    name: the squares with a piece other than a king
    is: "[square for square in squares if square.piece and square.piece != king]"
  too_few_pieces:
    about: Nobody can mate with one knight, or with only bishops that keep to one colour.
    unless:
      - {if: "[square.piece for square in army] == [knight]", then: true}
    is: all(square.piece == bishop and square.dark == army[0].dark for square in army)
  occupant:
    about: A number for what stands on a square. White's pieces count up from 0, and Black's down.
    takes: {square: one of squares}
    unless:
      - {if: not square.piece, then: 0}
    is: square.piece.number if square.owner.seat == 0 else -square.piece.number
  repetitions:
    about: How often this position has come up before, with the same player to move.
    is: >-
      len(turn for turn in range(len(a1.past)) if (len(a1.past) - turn) % 2 == 0
      and all(square.past[turn] == occupant(square) for square in squares))

verbs:
  set_up:
    says: set the pieces up
    does:
      - for_each: kind
        in: pieces
        says: put each player's pieces on the squares that the table of pieces gives
        do:
          - for_each: square
            in: kind.white + kind.black
            do:
              - set:
                  square.piece: kind
                  square.owner: players[0] if square in kind.white else players[1]
      - set:
          players[0].kings_square: king.white[0]
          players[1].kings_square: king.black[0]
        says: ""

  take_turn:
    says: see whether the game is over, and otherwise make a move
    does:
      - if_possible: [make_a_move]
        else:
          - if: is_in_check
            then: [{set: {winner: rival}}, say: Checkmate.]
            else: [say: Stalemate.]
          - end_game
      - if: quiet_turns == 100 or repetitions == 2 or too_few_pieces
        says: >-
          if each player has made 50 moves with no capture and no pawn's move, or this position has
          come up for the third time, or the only pieces besides the kings are one knight, or
          bishops that all keep to one colour, the game is drawn
        source: ruling
        reason: The fifty-move rule and a third repetition draw at once, so that every game ends.
        then: [say: The game is drawn., end_game]
      - if_possible: [take_en_passant]
        else: [remember_the_position]
        says: ""
      - make_a_move

  make_a_move:
    says: make a move
    does:
      - menu:
          move:
            choose:
              origin: "[square for square in squares if square.owner == me]"
              target: targets(origin)
            label: "{origin.piece} {origin} to {target}"
            says: >-
              choose one of your pieces, and a square that it can go to, as the table of pieces
              says. None of your own may stand there:
            do: [{move_piece: origin, to: target, says: "move it there:"}]
          en_passant:
            do: [take_en_passant]
          castle:
            choose: side
            from: "[castling for castling in castlings if castling.seat == me.seat]"
            label: Castle {side}
            says: "choose one of your two sides, as the table of castlings gives them:"
            do: [{castle: side}]
        ask: What is your move?

  move_piece:
    says: move a piece to {to}
    takes: {origin: one of squares, to: one of squares}
    does:
      - let:
          is_a_pawn: origin.piece == pawn
          is_a_capture: to.owner == rival
        says: ""
      - {shift: origin, to: to, says: "move it, and capture any piece that stands there"}
      - require: not is_in_check
        because: Your king would be in check.
      - if: is_a_pawn or is_a_capture
        then: [{set: {quiet_turns: 0}}, forget_the_past]
        else: [{change: {quiet_turns: 1}}]
        says: ""
      - set:
          passed: step(origin, forward) if is_a_pawn and abs(to.y - origin.y) == 2 else none
        says: a pawn that goes two squares may be captured en passant, but only on the next turn
      - for_each: castling
        says: once a king or a rook has moved, or the rook is captured, it can never castle
        in: castlings
        where: not castling.lost and any(s in [origin, to] for s in [castling.king_from, castling.rook_from])
        do: [{set: {castling.lost: true}}, forget_the_past]
      - if: is_a_pawn and not step(to, forward)
        says: a pawn that reaches the far rank becomes a queen, rook, bishop or knight, as you choose
        then:
          - choose: kind
            from: [queen, rook, bishop, knight]
            label: Promote to a {kind}
          - set: {to.piece: kind}

  take_en_passant:
    says: capture en passant
    does:
      - require: passed
        because: No pawn has just moved two squares.
        says: this is allowed only if your rival has just moved a pawn two squares
      - let: {victim: "step(passed, forward.opposite)"}
        says: ""
      - choose: origin
        from: "[square for square in victim.beside if square.row == victim.row]"
        where: origin.piece == pawn and origin.owner == me
        label: Pawn {origin} to {passed}
        says: choose one of your pawns that stands beside it, on the same rank
      - set: {victim.piece: none, victim.owner: none}
        says: capture your rival's pawn
      - {move_piece: origin, to: passed, says: move yours to the square that it passed over}

  castle:
    says: castle {side}
    takes: {side: one of castlings}
    does:
      - require: not side.lost
        because: The king or that rook has moved.
        says: neither your king nor that rook may have moved before
      - require: not any(square.piece for square in side.between)
        because: A piece is in the way.
        says: the squares between them must be empty
      - require: not is_in_check and not is_attacked(side.rook_to)
        because: The king may not castle out of check, or through it.
        says: your king may not be in check, nor pass over a square where it would be
      - {shift: side.rook_from, to: side.rook_to, says: move the rook to the square next to your king}
      - move_piece: side.king_from
        to: side.king_to
        says: move your king two squares, over the rook

  shift:
    says: put the piece from {origin} on {to}
    takes: {origin: one of squares, to: one of squares}
    does:
      - set: {to.piece: origin.piece, to.owner: me, origin.piece: none, origin.owner: none}
      - if: to.piece == king
        then: [{set: {me.kings_square: to}}]

  remember_the_position:
    says: note the position
    does:
      - for_each: square
        in: squares
        do: [{add: occupant(square), to: square.past}]

  forget_the_past:
    says: forget the earlier positions, which cannot come again
    does:
      - for_each: square
        in: squares
        do: [{set: {square.past: []}}]

play:
  - set_up
  - repeat:
      - in_turn: players
        do: [take_turn]

result:
  score: 1 if winner == me else 0
  says: >-
    You win by checkmate: your rival is in check, and has no move that ends it. Any other ending is
    a draw.

display:
  board:
    for_each: square
    in: squares
    cell: ["{square.piece.symbols[square.owner.seat] if square.piece else ''}"]

invariants:
  one_king_each:
    says: Each player has one king.
    holds: all([s for s in squares if s.piece == king and s.owner == p] == [p.kings_square] for p in players)
  nobody_moves_into_check:
    says: After a move, at most one king is in check.
    holds: not all(p.is_in_check for p in players)
  no_new_pieces:
    says: The number of pieces never grows.
    holds: len(army) <= before(len(army))

examples:
  fools_mate:
    name: The quickest checkmate
    moves: [F2 to F3, E7 to E5, G2 to G4, D8 to H4]
    expect: {winners: [Black]}
  stalemate:
    name: A player who has no move, and is not in check, draws
    moves: [
      E2 to E3, A7 to A5, D1 to H5, A8 to A6, H5 to A5, H7 to H5, H2 to H4, A6 to H6, A5 to C7,
      F7 to F6, C7 to D7, E8 to F7, D7 to B7, D8 to D3, B7 to B8, D3 to H7, B8 to C8, F7 to G6,
      C8 to E6,
    ]
    expect: {over: true, winner: none}
  repetition:
    name: The same position for the third time is a draw
    moves: [
      G1 to F3, G8 to F6, F3 to G1, F6 to G8, G1 to F3, G8 to F6, F3 to G1,
      expect: {over: false},
      F6 to G8,
    ]
    expect: {over: true, winner: none}
  a_lone_knight:
    name: A king and a knight cannot mate
    set_up: [set_up]
    position:
      - for_each: square
        in: army
        where: square != b1
        do: [{set: {square.piece: none, square.owner: none}}]
    does: [take_turn]
    expect: {over: true, too_few_pieces: true}
  en_passant:
    name: A pawn that moves two squares can be taken on the square that it passed
    moves: [E2 to E4, A7 to A6, E4 to E5, D7 to D5, en passant]
    expect: {d6.owner: White, d5.piece: none}
  castling:
    name: The king goes two squares towards the rook, which crosses it
    moves:
      - {refused: Castle kingside, because: in the way}
      - E2 to E4
      - E7 to E5
      - G1 to F3
      - G8 to F6
      - F1 to C4
      - F8 to C5
      - Castle kingside
      - Castle kingside
    expect: {g8.piece: king, g1.piece: king, f1.piece: rook, white_queenside.lost: true}
  castling_long:
    name: On the queen's side, three squares must be empty
    moves: [
      D2 to D4, D7 to D5, C1 to F4, C8 to F5, D1 to D2, D8 to D7,
      {refused: Castle queenside, because: in the way},
      B1 to C3, B8 to C6, Castle queenside, Castle queenside,
    ]
    expect: {c1.piece: king, d1.piece: rook, c8.piece: king, d8.piece: rook}
  promotion:
    name: A pawn on the last rank becomes another piece
    moves: [
      A2 to A4, B7 to B5, A4 to B5, A7 to A6, B5 to A6, C8 to B7, A6 to B7, H7 to H6, B7 to A8,
      Promote to a Knight,
    ]
    expect: {a8.piece: knight, a8.owner: White}
