# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The shape of each table and each group of settings: what a card, a space or a chart must give.
# Each `about` is also the help in the worksheet that `coloma new --from-box` writes.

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
    about: >-
      What sets a card off: an icon on an action, a Bust, every turn (`always`), or a moment at
      which the card works by itself. A new icon works once an action shows it.
    columns:
      on_your_turn: {type: flag, default: true, about: Whether its owner chooses when to use it.}
  tallies:
    about: What a Bridge or `collect` can count.
    columns:
      count: number formula
  sites:
    columns:
      event: one of events
      common: list of actions
      boom: list of actions
  actions:
    about: What the wheel offers. A new action must also be listed on a Site or on the Barker.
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
    about: The Town Buildings. Each player has a deck with one of each.
    columns:
      cost: {type: amounts of resources, about: Its price with the hammer.}
      saw_cost: {type: amounts of resources formula, default: this.cost, about: Its price with the saw.}
      vp: {type: number, about: Scored when it is built.}
      trigger: {type: one of triggers, default: always, about: "Its icon, or when else it works."}
      second_trigger:
        type: one of triggers
        default: none
        about: A second icon. Either one sets the card off, once a turn.
      needs_both: {type: flag, default: false, about: Whether it takes both icons at once.}
      site:
        type: one of sites
        default: none
        about: >-
          The Site where it works, for a trigger that does not tell: an icon that two Sites show, a
          Bust, or `always`. With none, it works wherever its trigger is met.
      ability: {type: effects, default: []}
      discount: {type: number, default: 0, about: "Bucks off each Bridge, Town Building and Hotel."}
  character_cards:
    about: >-
      The characters. Each player gets one at random, from those that are `dealt`. Add those of your
      box under ids of your own.
    columns:
      dealt: {type: flag, default: true, about: Whether it is in the game.}
      at_set_up: {type: effects, default: [], about: What its player does before the first round.}
      trigger: {type: one of triggers, default: always, about: As on a Town Building.}
      site: {type: one of sites, default: none, about: As on a Town Building.}
      ability: {type: effects, default: []}
  river_columns:
    columns:
      vp: number
      benefit: effects
  bridges:
    columns:
      vp: {type: number, about: What it scores at the end for each thing that it counts.}
      per: one of tallies
      at_most:
        type: number formula
        default: no_cap
        about: The most VP that it scores. For a Bridge that has no limit, write `no_cap`.
  barrels:
    copies: copies
    columns:
      copies:
        type: number formula
        default: supplies.barrels_of_each_kind
        about: How many of this kind there are.
      benefit: effects
  spaces:
    columns:
      kind: one of space_kinds
      trails: {type: list of spaces, default: [], both_ways: true, connected: true}
      dudes: {type: number, default: 0, about: What a City gives to a Wagon that passes through.}
      reward: {type: effects, default: [], about: What a Town or a City gives. A Horseshoe has none.}
  lands:
    columns:
      beside: {type: list of spaces, about: The Cities from which you may camp on it.}
  shootout_rows:
    about: The rows for Gunmen, nearest the Outlaws first.
    columns:
      gunmen: number
  shootout_charts:
    columns:
      vp_by_rank: {type: list of numbers, about: "The VP for the most Gunmen, the second most, and so on."}
      present_bury: {type: number, about: How many of their Gunmen each player at the Shootout buries.}
      bury_by_rank:
        type: list of numbers
        default: []
        about: How many more Gunmen each rank buries, from the first, as in [0, 1, 2].
      absent_bury: {type: number, about: How many Dudes each player with no Gunmen buries.}
  shootout_ranks:
    about: >-
      What each rank at the Shootout gets besides the chart's VP, from the first rank down, as in
      `if_won: [gain: {gold: 2}]`. For a sixth rank, add a row.
    columns:
      if_won: {type: effects, default: []}
      if_lost: {type: effects, default: []}

settings:
  supplies:
    horses: number
    hotels: number
    barrels_of_each_kind: {type: number, about: For each kind that does not give its own `copies`.}
    camps_per_player: number
    dudes_per_player: number
    outlaws: number
  pools:
    values: {type: list of numbers, about: "What each pool makes a nugget worth, cheapest first."}
    spaces_per_player: {type: number, about: "In each pool, for a number of players that has no list below."}
    spaces_for_2:
      type: list of numbers
      default: []
      about: >-
        The spaces in each pool with two players, cheapest pool first, as in [5, 4, 3]. The next
        four are for three to six players.
    spaces_for_3: {type: list of numbers, default: []}
    spaces_for_4: {type: list of numbers, default: []}
    spaces_for_5: {type: list of numbers, default: []}
    spaces_for_6: {type: list of numbers, default: []}
    # These follow from the above. As formulas they are compiled once, not at every payment.
    are_listed:
      type: flag formula
      default: >-
        len(this.spaces_for_2 + this.spaces_for_3 + this.spaces_for_4 + this.spaces_for_5
        + this.spaces_for_6) > 0
    spaces:
      type: list of numbers formula
      default: listed_spaces if listed_spaces else [pool_size] * len(this.values)
    full:
      type: number formula
      default: len(n for n in range(len(this.values)) if sum(this.spaces[:n + 1]) <= pooled_gold)
  setup:
    lodge: amounts of resources
    wagon: one of spaces
    hotels_per_player: {type: number, about: As far as `hotels` in the supplies goes.}
    hideout_barrels:
      type: list of numbers
      about: For 2, 3, 4 and more players. The last number serves for any more.
    bridge_copies: {type: list of numbers, about: Likewise.}
    outlaws: {type: list of numbers, about: One number for each round.}
    cards_drawn: number
    cards_discarded: number
    first_sheriff: {type: number, about: "The seat that starts with the badge, counting from 0."}
    badge_moves:
      type: number
      default: 1
      about: >-
        How many seats clockwise the Sheriff badge moves after a round. An action or a card that
        takes it has the step `set: {sheriff: me}`.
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
    vp: {type: number, about: Scored when it is built.}
    vp_per_dude: number
    at_most: number
  neutral_gunmen:
    count: number
    row:
      type: one of shootout_rows
      about: The row that they hold. With `none` they stand apart, leave every row free and lose ties.
    take_a_rank: {type: flag, default: true, about: Whether they can rank above a player.}
  tombstones:
    in_a_row: {type: number, about: For each row that `row_lengths` does not list.}
    row_lengths:
      type: list of numbers
      default: []
      about: For uneven rows, the Tombstones in each from the bottom up, as in [4, 3, 2].
    cost_by_row:
      type: list of numbers
      about: The VP that a Tombstone costs, from the bottom row up. Any beyond the top row cost as it does.
  frontier_chart:
    vp_by_lands: {type: list of numbers, about: "The VP for Camps on 1, 2, 3 and more Lands."}
