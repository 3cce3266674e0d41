# yaml-language-server: $schema=../schemas/lakeland.schema.json
game: lakeland
name: Lakeland
about: Lay tiles to make lakes, and put your boats on the lakes that will grow largest.
source: stand-in
players: {min: 2, max: 4, names: [Red, Blue, Green, Yellow]}

tables:
  hexes:
    grid: {hexes: hexagon, side: 4, edges: borders, directions: directions}
  terrains: {}
  tiles:
    copies: copies
    columns:
      sides: {type: list of terrains, about: "Clockwise, from the northeast. A tile's water is all one."}

terrains: {land: {}, water: {}}

tiles:
  cove: {copies: 7, sides: [water, land, land, land, land, land]}
  bay: {copies: 5, sides: [water, water, land, land, land, land]}
  bend: {copies: 5, sides: [water, land, water, land, land, land]}
  strait: {copies: 4, sides: [water, land, land, water, land, land]}
  fork: {copies: 3, sides: [water, land, water, land, water, land]}

settings:
  scoring: {closed: number, open: number}
scoring: {closed: 2, open: 1}

state:
  game:
    bag: {type: list of tiles, start: copies(tiles)}
  hexes:
    tile: one of tiles
    turns: {type: number, max: 5}
    boat: player
  players:
    boats: {type: number, start: 3, max: 3}
    points: number

definitions:
  side:
    about: The terrain that a laid tile shows in a direction.
    takes: {hex: one of hexes, direction: one of directions}
    is: facing(hex.tile.sides, hex.turns, direction)
  outlets:
    about: The hexes that a laid tile's water faces. The rim of the board is a shore.
    takes: {hex: one of hexes}
    is: "[step(hex, way) for way in directions if step(hex, way) and side(hex, way) == water]"
  open_water:
    takes: {hex: one of hexes}
    is: "[next for next in outlets(hex) if next.tile]"
  is_closed:
    about: No water of the lake faces an empty hex.
    takes: {lake: list of hexes}
    is: all(next.tile for hex in lake for next in outlets(hex))

verbs:
  lay:
    says: lay the {tile} beside another tile, turned so that every side matches
    takes: {tile: one of tiles}
    does:
      - choose:
          hex: "[hex for hex in hexes if not hex.tile and any(next.tile for next in hex.beside)]"
          turns: range(6)
        up_to: 5
        where: >-
          all(facing(tile.sides, turns, way) == side(step(hex, way), way.opposite)
          for way in directions if step(hex, way) and step(hex, way).tile)
        because: Water must meet water, and land must meet land.
        ask: Where does the {tile} go?
        label: Lay it on {hex}, turned {turns|time}
        says: >-
          choose an empty hex beside a tile, and a way to turn your tile there. On every side that
          touches a tile, water must meet water, and land must meet land
      - set: {hex.tile: tile, hex.turns: turns}
        says: put the tile on that hex, turned that way
      - let: {lake: "region(hex, open_water)"}
        says: find the lake, which is this tile and all that are joined to it by water
      - if: me.boats and not any(part.boat for part in lake)
        then:
          - may: [{set: {hex.boat: me}}, {change: {me.boats: -1}}]
            label: Put a boat on {hex}
      - if: is_closed(lake)
        says: "if no water of the lake faces an empty hex (the rim of the board is a shore):"
        then: [{score: lake, each: scoring.closed}]

  score:
    says: each boat on {lake} scores {each|point} for each of its tiles, and goes home
    takes: {lake: list of hexes, each: number}
    does:
      - for_each: hex
        in: lake
        where: hex.boat
        do:
          - say: "{hex.boat} scores {each * len(lake)|point} for the lake at {hex}."
          - change: {hex.boat.points: each * len(lake), hex.boat.boats: 1}
            says: the boat's owner scores {each|point} for each tile of the lake
          - set: {hex.boat: none}
            says: they take the boat back, and may use it again

play:
  - set: {d4.tile: fork}
  - repeat:
      - in_turn: players
        do:
          - chance: tile
            from: bag
          - drop: tile
            from: bag
          - if_able: [{lay: tile}]
    while: bag
  - for_each: lake
    in: regions([hex for hex in hexes if hex.boat], open_water)
    says: "for each lake that still has a boat:"
    do: [{score: lake, each: scoring.open}]

result: {score: me.points}

display:
  board:
    for_each: hex
    in: hexes
    colour: "{hex.boat}"
    cell: ["{hex.boat.name if hex.boat else '~' if hex.tile else ''}"]
    edges: >-
      [facing(hex.sides, 0, way) for hex in hexes if hex.tile
      for way in directions if side(hex, way) == land]
    lines: ["Lines are land, and water flows through the dots. The bag holds {len(bag)|tile}."]
  players:
    for_each: player
    in: players
    colour: "{player}"
    columns: {Player: "{player}", Points: "{player.points}", Boats: "{player.boats}"}

invariants:
  boats_are_kept:
    says: Each player's three boats are at home or on the board.
    holds: all(p.boats + len(hex for hex in hexes if hex.boat == p) == 3 for p in players)
  water_meets_water:
    says: Water that flows into a tile flows back.
    holds: all(hex in open_water(next) for hex in hexes if hex.tile for next in open_water(hex))

testing:
  set_up: [{set: {d4.tile: cove}}]

examples:
  a_closed_lake:
    name: Two coves close a lake, which scores 2 for each tile
    about: The first cove's water faces northeast, so the second is turned half round.
    does: [{lay: cove}]
    moves:
      - {refused: "E3, turned 0", because: Water must meet water}
      - E3, turned 3
      - Put a boat
    expect: {me.points: 4, me.boats: 3}
  a_taken_lake:
    name: No boat may be put on a lake that has one
    position: {d4.boat: "players[1]", "players[1].boats": 2}
    does: [{lay: cove}]
    moves: ["E3, turned 3"]
    expect: {me.points: 0, Blue.points: 4}
