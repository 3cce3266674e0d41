# Everything that changes during a game.

state:
  game:
    round: {type: number, start: 1, min: 1, max: len(setup.outlaws)}
    chapter: {type: number, start: 1, min: 1, max: len(sites)}
    chapters_played: {type: number, max: len(setup.outlaws) * len(sites)}
    shootouts_fought: {type: number, max: len(setup.outlaws)}
    sheriff: player
    bust_tile: one of sites
    pooled_gold:
      type: number
      about: >-
        Gold leaves the dearest pool first and returns to the cheapest first, so one number tells
        how full all three are.
    cart: number
    horse_supply: {type: number, start: supplies.horses, max: supplies.horses}
    hotel_supply: {type: number, max: supplies.hotels}
    bridge_supply: list of bridges
    barrel_supply:
      type: list of barrels
      start: barrels * supplies.barrels_of_each_kind
      seen_by: nobody
    hideout: list of barrels
    discarded_barrels: list of barrels
    outlaws: {type: number, max: supplies.outlaws}
    graveyard: {type: list of players, about: "Whose Dude lies under each Tombstone, in order."}
    buster: one of sites
    buster_deck: {type: list of sites, start: sites, seen_by: nobody}
    buster_avoids: list of sites

    # These last for one turn.
    open_actions: list of actions
    open_abilities: list of buildings
    resting: {type: list of buildings, about: "Built this turn, or busy activating another."}
    row_filled: flag
    steps_left: {type: number, max: supplies.horses}
    behind: {type: list of spaces, about: Where the Wagon has just come from.}

  players:
    bucks: {type: number, name: Bucks}
    gold: {type: number, name: Gold}
    dudes: {type: number, name: Dudes, max: supplies.dudes_per_player}
    horses: {type: number, name: Horses, max: supplies.horses}
    camps: {type: number, name: Camps, max: supplies.camps_per_player}
    vp: {type: number, name: VP, min: -1000}
    spare_dudes: {type: number, start: supplies.dudes_per_player, max: supplies.dudes_per_player}
    spare_camps: {type: number, start: supplies.camps_per_player, max: supplies.camps_per_player}
    gunmen: {type: number, name: Gunmen, max: supplies.dudes_per_player}
    deck: {type: list of buildings, start: buildings, seen_by: nobody}
    hand: {type: list of buildings, seen_by: owner, drawn_from: deck}
    town: {type: list of buildings, name: Town Buildings}
    covered: {type: list of buildings, about: Each lies under one Hotel.}
    surveyed: list of river_columns
    bridges: {type: list of bridges, name: Bridges}
    barrels: {type: list of barrels, name: Barrels}
    used_barrels: {type: list of barrels, name: face-down Barrels}
    event_camps: list of events
    land_camps: list of lands
    wagon: one of spaces
    pick: {type: one of sites, seen_by: owner}
    site: one of sites

  shootout_rows:
    holder: player
