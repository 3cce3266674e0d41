variant: Might is Right
game: carson-city
about: The published variant in which duel tiles, chosen in secret, replace the die.
source: rulebook

tables:
  duel_tiles:
    columns:
      strength: number
settings:
  might:
    money_before_tiles: number
    redraw: number

# Each player adds one set.
duel_tiles:
  tile_0: {name: "0", strength: 0}
  tile_1: {name: "1", strength: 1}
  tile_2: {name: "2", strength: 2}
  tile_3: {name: "3", strength: 3}
  tile_4: {name: "4", strength: 4}
  tile_5: {name: "5", strength: 5}

might:
  money_before_tiles: 30
  redraw: 3

state:
  game:
    face_down_tiles: {type: list of duel_tiles, seen_by: nobody}
    discarded_tiles: {type: list of duel_tiles, about: Played since anyone last drew.}
  players:
    tiles:
      type: list of duel_tiles
      seen_by: owner
      drawn_from: face_down_tiles
      fits: me.has_redrawn or strength_held == me.announced
    chosen_tile: {type: one of duel_tiles, seen_by: owner, drawn_from: face_down_tiles}
    announced: {type: number, about: "The total first dealt, less the tiles played since."}
    has_redrawn: flag

definitions:
  strength_held:
    is: sum(tile.strength for tile in me.tiles) + (me.chosen_tile.strength if me.chosen_tile else 0)

reactions:
  deal_duel_tiles:
    after: hand_out_supplies
    does:
      - set: {face_down_tiles: duel_tiles * len(players)}
      - if: len(players) > 2
        then:
          - shuffle: face_down_tiles
      - in_turn: turn_order
        do:
          - deal: len(duel_tiles)
            from: face_down_tiles
            to: me.tiles
          - set:
              me.tiles: sorted(me.tiles)
              me.announced: strength_held
          - if: len(players) > 2
            then:
              - set: {me.money: "max(might.money_before_tiles - me.announced, 0)"}
              - say: "{me}'s duel tiles total {me.announced}, so {me} starts with ${me.money} instead."

verbs:
  draw_guns:
    does:
      - in_turn: duellists
        do:
          - choose: tile
            from: me.tiles
            ask: Which duel tile do you play? You have {firepower} firepower.
            label: Play the {tile}
            secretly: true
            source: ruling
            reason: Whoever chose last in the open would always know what it takes to win.
          - drop: tile
            from: me.tiles
          - set: {me.chosen_tile: tile}
      - in_turn: duellists
        do:
          - set: {me.roll: me.chosen_tile.strength}
          - add: me.chosen_tile
            to: discarded_tiles
          - set:
              me.chosen_tile: none
              me.announced: 0 if me.has_redrawn else me.announced - me.roll
      - in_turn: "[p for p in duellists if not p.tiles]"
        do: [redraw_tiles]

  redraw_tiles:
    does:
      - set:
          face_down_tiles: face_down_tiles + discarded_tiles
          discarded_tiles: []
          me.has_redrawn: true
      - times: min(might.redraw, len(face_down_tiles))
        do:
          - chance: tile
            from: face_down_tiles
          - move: tile
            from: face_down_tiles
            to: me.tiles
      - say: "{me} draws new duel tiles: {me.tiles}."
        to: me
        others_hear: "{me} draws {len(me.tiles)|new duel tile}."

invariants:
  duel_tiles_are_conserved:
    says: Every duel tile is held, chosen or discarded.
    holds: >-
      sorted(face_down_tiles + discarded_tiles + [tile for p in players for tile in p.tiles]
      + [p.chosen_tile for p in players if p.chosen_tile]) == sorted(duel_tiles * len(players))

display:
  duel_tiles:
    when: not over
    title: Duel tiles
    lines:
      - "Yours: {me.tiles}"
      - "Discarded: {discarded_tiles}"
