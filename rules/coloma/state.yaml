# yaml-language-server: $schema=../../schemas/coloma.schema.json
# Everything that changes during a game.

state:
  game:
    round: {type: number, name: the round, start: 1, min: 1, max: len(setup.outlaws)}
    chapter: {type: number, name: the chapter, start: 1, min: 1, max: len(sites)}
    chapters_played: {type: number, name: chapters played, max: len(setup.outlaws) * len(sites)}
    shootouts_fought: {type: number, name: Shootouts fought, max: len(setup.outlaws)}
    sheriff: {type: player, name: the Sheriff}
    bust_tile: {type: one of sites, name: the Bust tile's Site}
    pooled_gold:
      type: number
      name: Gold in the pools
      about: >-
        Gold leaves the dearest pool first and returns to the cheapest first, so one number tells
        how full all three are.
    cart: {type: number, name: Gold in the cart}
    horse_supply:
      type: number
      name: Horses in the supply
      start: supplies.horses
      max: supplies.horses
    hotel_supply: {type: number, name: Hotels in the supply, max: supplies.hotels}
    bridge_supply: {type: list of bridges, name: Bridges in the supply}
    barrel_supply:
      type: list of barrels
      name: Barrels in the supply
      start: barrels * supplies.barrels_of_each_kind
      seen_by: nobody
    hideout: {type: list of barrels, name: Barrels at the Hideout}
    discarded_barrels: {type: list of barrels, name: Barrels out of the game}
    outlaws: {type: number, name: Outlaws at the Shootout, max: supplies.outlaws}
    graveyard:
      type: list of players
      name: buried Dudes
      about: Whose Dude each burial took, in order. A player's own Graveyard holds their part of it.
    buster: {type: one of sites, name: Buster's Site}
    buster_deck: {type: list of sites, name: cards in Buster's deck, start: sites, seen_by: nobody}
    buster_avoids: {type: list of sites, name: Buster's shown cards}

    # These last for one turn.
    open_actions: {type: list of actions, name: actions still open}
    open_abilities: {type: list of buildings, name: abilities still open}
    open_character: {type: list of character_cards, name: character still to use}
    resting:
      type: list of buildings
      name: resting Town Buildings
      about: Built this turn, or busy activating another.
    row_filled: {type: flag, name: a row was filled this turn}
    steps_left: {type: number, name: steps left, max: supplies.horses}
    behind:
      type: list of spaces
      name: spaces behind the Wagon
      about: Where the Wagon has just come from, and what it jumped.

  players:
    bucks: {type: number, name: Bucks}
    gold: {type: number, name: Gold}
    dudes: {type: number, name: Dudes, max: supplies.dudes_per_player}
    horses: {type: number, name: Horses, max: supplies.horses}
    camps: {type: number, name: Camps, max: supplies.camps_per_player}
    vp: {type: number, name: VP, min: -1000}
    spare_dudes:
      type: number
      name: Dudes in reserve
      start: supplies.dudes_per_player
      max: supplies.dudes_per_player
    spare_camps:
      type: number
      name: Camps in reserve
      start: supplies.camps_per_player
      max: supplies.camps_per_player
    gunmen: {type: number, name: Gunmen, max: supplies.dudes_per_player}
    shootout_place: {type: number, name: rank at the Shootout, about: "From the fight to the clean-up, or else 0."}
    character_card: {type: one of character_cards, name: character}
    deck: {type: list of buildings, name: cards in the deck, start: buildings, seen_by: nobody}
    hand: {type: list of buildings, name: cards in hand, seen_by: owner, drawn_from: deck}
    town: {type: list of buildings, name: Town Buildings}
    covered: {type: list of buildings, name: Town Buildings under Hotels, about: Each lies under one Hotel.}
    surveyed: {type: list of river_columns, name: surveyed Rivers}
    bridges: {type: list of bridges, name: Bridges}
    barrels: {type: list of barrels, name: Barrels}
    used_barrels: {type: list of barrels, name: face-down Barrels}
    event_camps: {type: list of events, name: Camps on Events}
    land_camps: {type: list of lands, name: Camps on Lands}
    wagon: {type: one of spaces, name: Wagon}
    pick: {type: one of sites, name: secret pick, seen_by: owner}
    site: {type: one of sites, name: Site}

  shootout_rows:
    holder: player
