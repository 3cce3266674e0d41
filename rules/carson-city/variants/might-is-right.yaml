# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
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
    about: The total of the player's tiles, with the one chosen for this duel.
    is: >-
      sum(tile.strength for tile in me.tiles) + (me.chosen_tile.strength if me.chosen_tile else 0)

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
          - say: "{me} takes the duel tiles {me.tiles}."
            to: me
            others_hear: "{me} takes {len(me.tiles)|duel tile}."
          - if: len(players) > 2
            then:
              - set: {me.money: might.money_before_tiles - me.announced}
              - say: "{me}'s duel tiles total {me.announced}, so {me} starts with ${me.money}."

verbs:
  draw_guns:
    does:
      - in_turn: duellists
        do:
          - choose: tile
            from: me.tiles
            ask: Which duel tile do you play? You have {firepower} firepower.
            label: Play the {tile} tile
            secretly: true
            source: ruling
            reason: >-
              The text does not say who chooses first, and whoever chose last in the open would
              know what it takes to win.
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
        source: ruling
        reason: >-
          The text does not say when a player with no tile draws. They do so at once, and the tiles
          just played are among the discards.

  redraw_tiles:
    does:
      - set:
          face_down_tiles: face_down_tiles + discarded_tiles
          discarded_tiles: []
          me.has_redrawn: true
      - times: might.redraw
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
    for_each: player
    in: turn_order
    colour: "{player}"
    columns:
      Player: "{player}"
      Tiles: "{len(player.tiles)}"
      Total: "{'unknown' if player.has_redrawn else player.announced}"
    lines:
      - "Yours: {me.tiles}. Discarded since anyone last drew: {discarded_tiles}."

testing:
  harmless:
    reactions.deal_duel_tiles:
      "len(players) > 2 -> >= (2)": One set totals 15, and $30 less that is the usual $15.

examples:
  two_players_keep_a_set:
    name: With two players, each keeps a set of duel tiles from 0 to 5, and has $15
    expect:
      "[tile.strength for tile in Red.tiles]": [0, 1, 2, 3, 4, 5]
      "[tile.strength for tile in Blue.tiles]": [0, 1, 2, 3, 4, 5]
      Red.money: 15
      Blue.money: 15

  two_players_do_not_mix:
    name: With two players no tile is dealt by chance, so the dice go straight on to the town centre
    moves:
      - dice: [Red, Blue]
      - dice: d4
    expect: {d4.landmark: house, Red.announced: 15}

  tiles_are_dealt:
    name: With more players the tiles are mixed and dealt, and each starts with $30 less their total
    about: Red's tiles total 27, Blue's 3 and Green's 15, so they start with $3, $27 and $15.
    players: 3
    moves:
      - dice: [Red, Blue, Green]
      - dice: [tile_5, tile_4, tile_5, tile_4, tile_5, tile_4]
      - dice: [tile_0, tile_0, tile_0, tile_1, tile_1, tile_1]
    expect:
      Red.tiles: [tile_4, tile_4, tile_4, tile_5, tile_5, tile_5]
      Red.announced: 27
      Red.money: 3
      Blue.money: 27
      Green.money: 15
      face_down_tiles: []

  tiles_replace_the_die:
    name: Each duellist chooses a tile in secret, adds it to their firepower, and discards it
    about: Red has 3 firepower and plays the 2, for 5. Blue has 1 firepower and plays the 5, for 6.
    position: {three_roads.cowboys: [Red, Blue], Blue.cowboys: 1}
    does: &resolve [resolve_actions]
    moves:
      - Red: Play the 2 tile
      - expect: {Red.chosen_tile: tile_2, Red.strength_held: 15, discarded_tiles: []}
      - Blue: Play the 5 tile
      - Blue: accept
    expect:
      Blue.roads: 4
      discarded_tiles: [tile_2, tile_5]
      Red.tiles: [tile_0, tile_1, tile_3, tile_4, tile_5]
      Red.chosen_tile: none
      Red.announced: 13
      Blue.announced: 10

  drawing_new_tiles:
    name: A player who plays their last tile draws three at random from the discards
    position:
      three_roads.cowboys: [Red, Blue]
      Red.tiles: [tile_5]
      Blue.tiles: [tile_0, tile_1]
      discarded_tiles: [tile_0, tile_1, tile_2, tile_2, tile_3, tile_3, tile_4, tile_4, tile_5]
    does: *resolve
    moves:
      - Blue: Play the 0 tile
      - dice: [tile_5, tile_5, tile_3]
      - Red: accept
    expect:
      Red.tiles: [tile_5, tile_5, tile_3]
      Red.has_redrawn: true
      Blue.tiles: [tile_1]
      len(face_down_tiles): 8
      discarded_tiles: []

  drawn_tiles_are_not_announced:
    name: Tiles drawn from the discards are not announced, so they are played with no total known
    position:
      three_roads.cowboys: [Red, Blue]
      Red.tiles: [tile_3, tile_4]
      Red.announced: 0
      Red.has_redrawn: true
    does: *resolve
    moves: [Play the 4 tile, Play the 1 tile, accept]
    expect: {Red.announced: 0, Red.roads: 4}

  gambling_keeps_its_dice:
    name: Gambling still uses two dice
    position: {gambling.cowboys: [Red]}
    does: *resolve
    moves:
      - accept
      - dice: [6, 6]
    expect: {Red.money: 27, len(Red.tiles): 6}

rulebook:
  print:
    tokens:
      duel_tiles: {for_each: tile, in: duel_tiles, title: "{tile}", colour: red, shape: square, copies: len(players)}
  chapters:
    components:
      sections:
        own:
          points:
            duel_tiles: "A set of {len(duel_tiles)} **duel tiles**, numbered {duel_tiles}"
    setup:
      sections:
        players:
          text: remove
        duel_tiles:
          after: players
          title: Deal the duel tiles
          text: |
            With two players, each keeps their own set of duel tiles.

            With more, mix everyone's sets face down and deal {len(duel_tiles)} to each player. Keep
            yours secret, but announce their total. In place of the usual money, you start with
            **${might.money_before_tiles} less that total**.
          rules: [deal_duel_tiles, might, duel_tiles]
    round:
      sections:
        duels:
          steps:
            roll: Each duellist chooses a duel tile in secret. Reveal them together, and add each player's firepower.
            discard: >-
              Discard the tiles that were played. A player who has none left at once draws
              {might.redraw} at random from all the discards, and announces no total.
          examples: [tiles_replace_the_die]
  aid:
    sections:
      duels:
        text: >-
          A secret tile, plus revolvers, cowboys in reserve and this round's extra firepower. A tie
          goes by turn order. With no tile left, draw {might.redraw}.
  phrases:
    tiles: ["{owner}'s tiles are {value}", "{owner} has no tiles"]
    len(tiles): "{owner} has {value|tile}"
    chosen_tile: ["{owner} has chosen the {value} tile", ""]
    announced: ["{owner}'s tiles are known to total {value}", "{owner}'s total is not known"]
    has_redrawn: ["{owner} has drawn from the discards", ""]
    discarded_tiles: ["The discards are {value}", There are no discards]
    strength_held: ""
    face_down_tiles: ""
    len(face_down_tiles): ""
