# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# Everything that changes during a game.

state:
  game:
    round: {type: number, start: 1, min: 1, max: setup.rounds}
    rounds_played: {type: number, max: setup.rounds}
    turn_order: list of players
    passed: {type: list of players, about: "Who has passed this round, in order."}
    bag: list of buildings
    laid: {type: list of lanes, about: The roads on the map.}
    on_the_road: {type: list of parcels, about: The parcels that a road touches.}
    built: {type: list of parcels, about: The parcels that hold a building.}
    claimed: {type: list of parcels, about: The unowned parcels that have cowboys on them.}
    robbed: {type: list of parcels, about: The buildings robbed this round.}
    winner: {type: player, about: Who took the space that was last settled.}
    agreed_house_site: {type: one of parcels, about: Where a rival has just agreed to a house.}
    house_sites_asked: {type: list of parcels, about: The rivals' parcels that this builder has asked for.}

  players:
    money: number
    cowboys: {type: number, max: supplies.cowboys_per_player, about: Those in the player's reserve.}
    roads: number
    revolvers: number
    vp: {type: number, name: VP}
    spare_cowboys:
      type: number
      about: Those in the general supply.
      start: supplies.cowboys_per_player
      max: supplies.cowboys_per_player
    property_tiles:
      type: number
      start: supplies.property_tiles_per_player
      max: supplies.property_tiles_per_player
    parcels: list of parcels
    unbuilt: list of buildings
    personality: one of personalities
    roll: {type: number, about: "What the player adds to their firepower, during a duel."}

    # These last for one round.
    extra_firepower: number
    has_white_cowboy: {type: flag, about: It is the player's and not yet placed.}
    half_price: flag
    promised: {type: one of moments, about: When the personality will pay out.}
    doubled: {type: one of buildings, about: The kind of building whose income is doubled.}

  parcels:
    owner: player
    landmark: one of landmarks
    building: one of buildings
    cowboys: list of players
    white_cowboy: player

  actions:
    cowboys: list of players
    white_cowboy: player

  market:
    building: one of buildings
    cowboys: list of players
    white_cowboy: player
