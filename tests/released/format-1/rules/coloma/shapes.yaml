# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The shape of each table and each group of settings: what a card, a space or a chart must give.

tables:
  resources: {about: What can be gained and paid.}
  deck_ends: {about: Where a discard may go.}
  space_kinds:
    columns:
      holds_one_wagon: flag
      sign:
        type: text formula
        takes: {space: one of spaces}
        about: What a driver is told about a space of this kind.
  triggers:
    columns:
      on_your_turn: {type: flag, default: true, about: Whether its owner chooses when to use it.}
  tallies:
    columns:
      count: number formula
  sites:
    columns:
      event: one of events
      common: list of actions
      boom: list of actions
  actions:
    columns:
      icon: one of triggers
      instead_of:
        type: list of actions
        default: []
        both_ways: true
        about: Taking this action uses those up too.
      does: effects
  events:
    columns:
      optional: {type: flag, default: false}
      reward: effects
  buildings:
    columns:
      cost: amounts of resources
      saw_cost: {type: amounts of resources formula, default: this.cost}
      vp: number
      trigger: {type: one of triggers, default: always}
      site: {type: one of sites, default: none, about: Where a Bust ability works; anywhere if left out.}
      ability: {type: effects, default: []}
      discount: {type: number, default: 0, about: "Bucks off each Bridge, Town Building and Hotel."}
  river_columns:
    columns:
      vp: number
      benefit: effects
  bridges:
    columns:
      vp: number
      per: one of tallies
      at_most: number
  barrels:
    columns:
      benefit: effects
  spaces:
    columns:
      kind: one of space_kinds
      trails: {type: list of spaces, default: [], both_ways: true, connected: true}
      dudes: {type: number, default: 0, about: What a City gives to a Wagon that passes through.}
      reward: {type: effects, default: []}
  lands:
    columns:
      beside: list of spaces
  shootout_rows:
    columns:
      gunmen: number
  shootout_charts:
    columns:
      vp_by_rank: list of numbers
      present_bury: number
      absent_bury: number

settings:
  supplies:
    horses: number
    hotels: number
    barrels_of_each_kind: number
    camps_per_player: number
    dudes_per_player: number
    outlaws: number
  pools:
    values: list of numbers
    spaces_per_player: number
  setup:
    lodge: amounts of resources
    wagon: one of spaces
    hotels_per_player: number
    hideout_barrels: list of numbers
    bridge_copies: list of numbers
    outlaws: list of numbers
    cards_drawn: number
    cards_discarded: number
    first_sheriff: number
    buster_cards_shown: number
  limits:
    rivers: number
    bridges: number
  barker:
    common: list of actions
    boom: list of actions
  signpost:
    sites_after_barker: number
  hotel:
    cost: amounts of resources
    saw_cost: amounts of resources
    vp: number
    vp_per_dude: number
    at_most: number
  neutral_gunmen:
    count: number
    row: one of shootout_rows
  tombstones:
    in_a_row: number
    cost_by_row: list of numbers
  frontier_chart:
    vp_by_lands: list of numbers
