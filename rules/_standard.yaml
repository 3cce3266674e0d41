# The standard library: verbs and definitions that every game may use.
# A game's own entry of the same name replaces one, so each is written from core effects alone.

definitions:
  d6:
    source: library
    about: The faces of a die, for `chance`.
    is: [1, 2, 3, 4, 5, 6]

  divided_up:
    source: library
    about: A number divided by another and rounded up, where `//` rounds down.
    takes: {number: number, by: number}
    is: (number + by - 1) // by

  clockwise_from:
    source: library
    about: Every player in seat order, starting with this one.
    takes: {first: player}
    is: players[first.seat:] + players[:first.seat]

  following:
    source: library
    about: The item so many places after this one, going round the list as a circle.
    takes: {circle: list, item: any, places: number}
    is: circle[(position(circle, item) + places) % len(circle)]

  ranked:
    source: library
    about: >-
      The items from the highest score to the lowest. A score may be a list of numbers, whose
      later ones break ties. Items that are still tied keep their order.
    takes: {items: list, scores: list}
    is: reversed(sorted(reversed(items), reversed(scores)))

  ray:
    source: library
    about: The cells of a grid that lie straight on from this one, nearest first.
    takes: {cell: any, direction: any}
    is: cell.rays[direction.number - 1]

  step:
    source: library
    about: The next cell in this direction, or none at the rim.
    takes: {cell: any, direction: any}
    is: cell.rays[direction.number - 1][0] if cell.rays[direction.number - 1] else none

  short_of:
    source: library
    about: The items before this one, or all of them if it is not there.
    takes: {items: list, item: any}
    is: items[:position(items, item)] if item in items else items

  as_far_as:
    source: library
    about: The items up to and including this one, or all of them if it is not there.
    takes: {items: list, item: any}
    is: items[:position(items, item) + 1] if item in items else items

  facing:
    source: library
    about: >-
      Of a tile's sides, listed clockwise, the one that faces this direction once the tile has
      been turned clockwise so many times.
    takes: {sides: list, turns: number, direction: any}
    is: sides[(direction.number - 1 - turns) % len(sides)]

verbs:
  add:
    source: library
    says: add {piece} to {to}
    takes: {piece: any, to: place}
    does:
      - set:
          to: to + [piece]

  drop:
    source: library
    says: take {piece} out of {from}
    takes: {piece: any, from: place}
    does:
      - set:
          from: without(from, piece)

  move:
    source: library
    says: move {piece} from {from} to {to}
    takes: {piece: any, from: place, to: place}
    does:
      - set:
          from: without(from, piece)
          to: to + [piece]

  deal:
    source: library
    about: The top of a pile is the start of its list. A pile that is short gives what it has.
    says: deal {count} from {from} to {to}
    takes: {count: number, from: place, to: place}
    does:
      - set:
          to: to + from[:count]
          from: from[count:]

  shuffle:
    source: library
    about: Chance picks the pile's pieces one by one, from its new top to its new bottom.
    says: shuffle {pile}
    takes: {pile: place}
    does:
      - for_each: placed
        in: range(len(pile))
        do:
          - chance: piece
            from: pile[:len(pile) - placed]
          - set:
              pile: without(pile, piece) + [piece]

  may:
    source: library
    says: you may {effects}
    takes:
      effects: effects
      label: {type: text, default: "{effects}"}
      decline: {type: text, default: Decline}
      ask: {type: text, default: ""}
    does:
      - menu:
          accept:
            label: "{label}"
            do:
              - run: effects
          decline:
            label: "{decline}"
        ask: "{ask}"

  if_able:
    source: library
    about: Carries the effects out if their requirements can all be met, and otherwise nothing.
    says: if you can, {effects}
    takes: {effects: effects}
    does:
      - menu:
          able:
            do:
              - run: effects
          unable: {}
        automatic: true

  times:
    source: library
    says: "{count|time}, {do}"
    takes: {count: number, do: effects}
    does:
      - for_each: time
        in: range(count)
        do:
          - run: do

  in_turn:
    source: library
    about: Each of these players acts once, in the order given.
    says: "each of {order} takes a turn: {do}"
    takes:
      order: list of players
      do: effects
      skip_if: {type: flag formula, default: false, about: Asked of each player as their turn comes.}
    does:
      - for_each: player
        in: order
        where: not player.skip_if
        do:
          - as: player
            do:
              - run: do

  pay:
    source: library
    about: For amounts, or for a number. Without `to`, what is paid leaves the game.
    says: pay {price} from {from} to {to}
    takes: {price: any, from: place, to: {type: place, default: none}}
    does:
      - require: from >= price
        because: "You cannot pay {price}: you are {price - from} short."
      - change: {from: -price}
      - change: {to: price}

  gain:
    source: library
    about: For amounts, or for a number. Without `from`, the supply has no end.
    says: take {goods} from {from} into {to}
    takes: {goods: any, to: place, from: {type: place, default: none}}
    does:
      - require: from >= goods
        because: "You cannot take {goods}: the supply is {goods - from} short."
      - change: {from: -goods}
      - change: {to: goods}

  move_all:
    source: library
    says: move {pieces} from {from} to {to}
    takes: {pieces: list, from: place, to: place}
    does:
      - for_each: piece
        in: pieces
        do:
          - set:
              from: without(from, piece)
              to: to + [piece]
