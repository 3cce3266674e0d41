# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# The shape of each table and each group of settings.

tables:
  parcels:
    source: rulebook
    about: The map. A parcel has up to eight neighbours, and lanes for roads run along its sides.
    grid: {width: 8, height: 8, edges: lanes, corners: crossings}
    sources:
      grid.edges:
        ruling: >-
          Roads lie along the sides of parcels, and the text does not say whether the rim of the map
          counts. We keep them to the lines between two parcels.
  resources: {about: What can be gained and paid.}
  landmarks: {about: "What stands on a parcel, other than a building."}
  action_kinds: {about: Where an action's cowboys stand.}
  moments: {about: When a personality can pay out.}
  tallies:
    columns:
      count: number formula
  earners:
    columns:
      count: {type: number formula, takes: {parcel: one of parcels}}
  market:
    columns:
      price: number
      starts_with: {type: one of buildings, default: none}
      tag: {type: text formula, default: "{offer_on(this)} at ${this.price}", about: What a buyer reads.}
  actions:
    columns:
      kind: one of action_kinds
      closes_after_round: {type: number, default: 0, about: 0 if it never closes.}
      does: effects
  buildings:
    copies: copies
    columns:
      copies: number
      earns: {type: number, default: 0, about: "Its income, in dollars."}
      per: {type: list of earners, default: [], about: It earns that for each of these.}
      at_least: {type: number, default: 0, about: Its lowest income.}
      in_town: {type: flag, default: true, about: "Whether it needs a road, and brings a house."}
      houses: {type: number, default: 0, about: How many houses it counts as.}
      revolvers: {type: number, default: 0, about: What its owner gains on building it.}
      safe: {type: flag, default: false, about: It cannot be attacked.}
      shelters_neighbours:
        type: flag
        default: false
        about: Its owner's adjacent buildings cannot be attacked.
  personalities:
    columns:
      cash_limit: {type: number, about: The most that its player may keep when the round ends.}
      ability: {type: effects, about: What happens when a player takes it.}
      later: {type: effects, default: [], about: The reward of a player who waits.}
      card_colour: {type: text, default: yellow, about: The colour in which the rulebook draws it.}

settings:
  supplies:
    cowboys_per_player: number
    property_tiles_per_player: number
  setup:
    rounds: number
    reserve: amounts of resources
    mountains: number
    new_cowboys: list of numbers
  land:
    price: number
    price_per_neighbour: number
    vp_per_parcel: number
  cash:
    per_vp_handed_in: number
    per_vp_at_the_end: number
