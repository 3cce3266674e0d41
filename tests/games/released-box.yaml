variant: My box
game: coloma

# Every value below is a stand-in: made up, because the printed one was not to hand.
# Take each component out of your box, and type its values over them.
#
# - A value that you change is credited to this variant. One that you leave stays a stand-in.
# - When you have checked the whole of an entry, add `source: rulebook` to it.
# - Deleting a line keeps the stand-in. For none of an amount write 0, and to take a whole entry
#   out of the game write `remove` after its colon and delete the lines under it.
# - `at 2` is the second item of a list.

# ==== Players ====
players:
  names: [Red, Blue, Green, Yellow, Purple]

# ==== Supplies ====
supplies:
  barrels_of_each_kind: 3
  dudes_per_player: 12
  outlaws: 10

# ==== Pools ====
pools:
  spaces_per_player: 2

# ==== Setup ====
setup:
  outlaws: {at 2: 3, at 3: 4}
  cards_drawn: 6
  cards_discarded: 2
  first_sheriff: 0

# ==== Barker ====
barker:
  boom: [raid_hideout]

# ==== Signpost ====
signpost:
  sites_after_barker: 3

# ==== Hotel ====
hotel:
  cost: {bucks: 6, dudes: 1}
  saw_cost: {bucks: 5, dudes: 1}
  vp: 2

# ==== Tombstones ====
tombstones:
  in_a_row: 3
  cost_by_row: [1, 2, 3]

# ==== Frontier chart ====
frontier_chart:
  vp_by_lands: [1, 3, 6, 10, 15, 21, 28]

# ==== Triggers ====
# on_your_turn: Whether its owner chooses when to use it. If left out, on_your_turn: true
triggers:
  saw:
    name: saw

  wagon:
    name: wagon

  pistol:
    name: pistol

  tent:
    name: tent

  scales:
    name: scales

  keg:
    name: keg

  always:
    name: always
    on_your_turn: false

  dude_buried:
    name: when your Dude is buried
    on_your_turn: false

  horseshoe_entered:
    name: when you enter a Horseshoe
    on_your_turn: false

  game_end:
    name: at the end of the game
    on_your_turn: false

# ==== Tallies ====
tallies:
  horse:
    name: Horse in your Lodge
    count: me.horses

  nugget:
    name: Gold in your Lodge
    count: me.gold

  river:
    name: River of yours
    count: me.rivers

  town_building:
    name: Town Building you have built
    count: len(me.town) + len(me.covered)

  placed_camp:
    name: Camp you have placed
    count: len(me.event_camps) + len(me.land_camps)

  grave:
    name: Dude in the Graveyard
    count: len(graveyard)

# ==== Sites ====
sites:
  river:
    boom: [saw_river, saw_bridge]

  town:
    boom: [saw_building, saw_hotel]

# ==== Actions ====
# instead_of: Taking this action uses those up too. A link runs both ways, so it is written at one
# end only. If left out, instead_of: []
actions:
  mill_shovel:
    does:
      - gain: {gold: 2}

  mill_wheelbarrow:
    does:
      - gain: {dudes: 2, cards: 1}

  hammer_river:
    does:
      - survey_river: {dudes: 2, gold: 1}

  hammer_bridge:
    does:
      - build_bridge: {bucks: 4}

  saw_river:
    name: Survey a River
    icon: saw
    instead_of: [saw_bridge]
    does:
      - survey_river: {dudes: 2}

  saw_bridge:
    name: Build a Bridge
    icon: saw
    does:
      - build_bridge: {bucks: 3}

  saw_building:
    name: Build a Town Building
    icon: saw
    instead_of: [saw_hotel]
    does:
      - build_town_building: saw

  saw_hotel:
    name: Build a Hotel
    icon: saw
    does:
      - build_hotel: hotel.saw_cost

  first_drive:
    icon: wagon

  second_drive:
    icon: wagon

  post_gunmen:
    icon: pistol

  pitch_camp:
    icon: pistol

  gain_camp:
    icon: tent

  go_shopping:
    icon: scales
    does:
      - buy_camps_at: 2
        and_horses_at: 3

  raid_hideout:
    name: Take a Barrel
    icon: keg
    does:
      - take_barrel
      - add_outlaws: 1

# ==== Buildings ====
# saw_cost: If left out, saw_cost: this.cost
# trigger: If left out, trigger: always
# site: Where a Bust ability works; anywhere if left out. If left out, site: none
# ability: If left out, ability: []
# discount: Bucks off each Bridge, Town Building and Hotel. If left out, discount: 0
buildings:
  stamp_mill:
    name: Stamp Mill
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: shovel
    ability:
      - gain: {gold: 1}

  assay_office:
    name: Assay Office
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: shovel
    ability:
      - pay: {gold: 1}
      - gain: {bucks: 4, vp: 1}

  lumber_yard:
    name: Lumber Yard
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: always
    discount: 1

  cabinet_shop:
    name: Cabinet Shop
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: saw
    ability:
      - gain: {cards: 1, vp: 1}

  printing_office:
    name: Printing Office
    cost: {bucks: 3}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: wheelbarrow
    ability:
      - discard: 2
      - gain: {bucks: 1, vp: 3}

  foundry:
    cost: {gold: 1, dudes: 2}
    saw_cost: {gold: 1, dudes: 1}
    vp: 3
    trigger: hammer

  livery_stable:
    name: Livery Stable
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: wagon
    ability:
      - collect: {bucks: 1}
        per: horse
        at_most: 4

  toll_house:
    name: Toll House
    cost: {bucks: 3, dudes: 1}
    saw_cost: {bucks: 2, dudes: 1}
    vp: 3
    trigger: horseshoe_entered
    ability:
      - gain: {vp: 1}

  express_office:
    name: Express Office
    cost: {bucks: 1, horses: 1}
    saw_cost: {horses: 1}
    vp: 3
    trigger: tent
    ability:
      - pay: {horses: 1}
      - gain: {camps: 1, vp: 4}

  cooperage:
    name: Cooperage
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: keg
    ability:
      - collect: {vp: 1}
        per: face_down_barrel
        at_most: 4

  general_store:
    name: General Store
    cost: {bucks: 3}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: scales
    ability:
      - give_up_barrel
      - gain: {bucks: 3, vp: 2}

  gunsmith:
    name: Gunsmith
    cost: {bucks: 2, gold: 1}
    saw_cost: {bucks: 1, gold: 1}
    vp: 3
    trigger: pistol
    ability:
      - gain: {dudes: 2}

  undertaker:
    name: Undertaker
    cost: {bucks: 3}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: dude_buried
    ability:
      - gain: {bucks: 1, vp: 2}

  church:
    name: Church
    cost: {bucks: 5, dudes: 2}
    saw_cost: {bucks: 4, dudes: 2}
    vp: 1
    trigger: game_end
    ability:
      - collect: {vp: 1}
        per: grave
        at_most: 5

  boarding_house:
    name: Boarding House
    cost: {bucks: 2}
    saw_cost: {bucks: 1}
    vp: 2
    trigger: bust
    site: workday
    ability:
      - gain: {dudes: 2, bucks: 2}

  saloon:
    name: Saloon
    cost: {bucks: 3, dudes: 1}
    saw_cost: {bucks: 2, dudes: 1}
    vp: 3
    trigger: bust
    site: town
    ability:
      - gain: {bucks: 3, vp: 2}

# ==== River columns ====
river_columns:
  south_fork:
    name: South Fork
    vp: 1
    benefit:
      - gain: {gold: 2}

  middle_fork:
    name: Middle Fork
    vp: 2
    benefit:
      - gain: {horses: 1}

  north_fork:
    name: North Fork
    vp: 2
    benefit:
      - gain: {camps: 1, cards: 1}

  weber_creek:
    name: Weber Creek
    vp: 3
    benefit:
      - gain: {dudes: 1}

# ==== Bridges ====
bridges:
  drovers:
    name: Drovers' Bridge
    vp: 2
    per: horse
    at_most: 8

  miners:
    name: Miners' Bridge
    vp: 2
    per: nugget
    at_most: 10

  surveyors:
    name: Surveyors' Bridge
    vp: 2
    per: river
    at_most: 8

  merchants:
    name: Merchants' Bridge
    vp: 2
    per: town_building
    at_most: 10

  settlers:
    name: Settlers' Bridge
    vp: 3
    per: placed_camp
    at_most: 9

  coopers:
    name: Coopers' Bridge
    vp: 4
    at_most: 12

# ==== Barrels ====
barrels:
  gold_dust:
    name: Barrel of Gold Dust
    benefit:
      - gain: {gold: 2}

  coin:
    name: Barrel of Coin
    benefit:
      - gain: {bucks: 4}

  whiskey:
    name: Barrel of Whiskey
    benefit:
      - gain: {dudes: 3}

  oats:
    name: Barrel of Oats
    benefit:
      - gain: {horses: 1, vp: 1}

  canvas:
    name: Barrel of Canvas
    benefit: [place_camp]

  nails:
    name: Barrel of Nails
    benefit:
      - build_town_building: saw

  axle_grease:
    name: Barrel of Axle Grease
    benefit: [move_wagon]

  gunpowder:
    name: Barrel of Gunpowder
    benefit: [fill_shootout_row]

# ==== Spaces ====
# trails: A link runs both ways, so it is written at one end only. If left out, trails: []
# dudes: What a City gives to a Wagon that passes through. If left out, dudes: 0
# reward: If left out, reward: []
spaces:
  coloma:
    trails: [dutch_creek, gold_hill, uniontown]
    dudes: 1
    reward:
      - gain: {gold: 1}

  georgetown:
    trails: [garden_valley, greenwood, rock_creek]
    dudes: 2
    reward:
      - gain: {gold: 2, vp: 2}

  hangtown:
    trails: [cold_springs, chili_bar, diamond_springs]
    dudes: 2
    reward:
      - gain: {camps: 1, bucks: 1}

  folsom:
    trails: [white_rock, salmon_falls, beals_bar]
    dudes: 3
    reward:
      - gain: {vp: 3}

  auburn:
    trails: [rattlesnake_bar, pilot_hill, murderers_bar]
    dudes: 2
    reward:
      - gain: {horses: 1}

  garden_valley:
    name: Garden Valley
    kind: town
    trails: [dutch_creek]
    reward:
      - gain: {dudes: 1}

  gold_hill:
    name: Gold Hill
    kind: town
    trails: [cold_springs]
    reward:
      - gain: {gold: 1}

  uniontown:
    name: Uniontown
    kind: town
    trails: [hastings_fork]
    reward:
      - gain: {bucks: 2}

  pilot_hill:
    name: Pilot Hill
    kind: town
    trails: [hastings_fork]
    reward:
      - draw: 2

  salmon_falls:
    name: Salmon Falls
    kind: town
    trails: [hastings_fork]
    reward:
      - gain: {vp: 1}

  greenwood:
    name: Greenwood
    kind: town
    trails: [knickerbocker_flat]
    reward:
      - gain: {horses: 1}

  kelsey:
    name: Kelsey
    kind: town
    trails: [rock_creek, chili_bar]
    reward:
      - gain: {camps: 1}

  diamond_springs:
    name: Diamond Springs
    kind: town
    trails: [mud_springs]
    reward:
      - gain: {bucks: 3}

  shingle_springs:
    name: Shingle Springs
    kind: town
    trails: [mud_springs, white_rock]
    reward:
      - gain: {camps: 1, vp: 1}

  rattlesnake_bar:
    name: Rattlesnake Bar
    kind: town
    trails: [beals_bar]
    reward:
      - gain: {gold: 1}

  dutch_creek:
    name: Dutch Creek
    kind: horseshoe

  cold_springs:
    name: Cold Springs
    kind: horseshoe

  hastings_fork:
    name: Hastings Fork
    kind: horseshoe

  rock_creek:
    name: Rock Creek
    kind: horseshoe

  chili_bar:
    name: Chili Bar
    kind: horseshoe

  mud_springs:
    name: Mud Springs
    kind: horseshoe

  white_rock:
    name: White Rock
    kind: horseshoe

  beals_bar:
    name: Beals Bar
    kind: horseshoe

  murderers_bar:
    name: Murderers Bar
    kind: horseshoe

  knickerbocker_flat:
    name: Knickerbocker Flat
    kind: horseshoe
    trails: [murderers_bar]

# ==== Lands ====
lands:
  high_sierra:
    name: High Sierra
    beside: [georgetown]

  the_divide:
    name: The Divide
    beside: [georgetown, auburn]

  slate_mountain:
    name: Slate Mountain
    beside: [georgetown, hangtown]

  pleasant_valley:
    name: Pleasant Valley
    beside: [hangtown]

  oak_foothills:
    name: Oak Foothills
    beside: [hangtown, folsom]

  sacramento_plain:
    name: Sacramento Plain
    beside: [folsom]

  bear_river:
    name: Bear River
    beside: [auburn]

# ==== Shootout rows ====
shootout_rows:
  row_1:
    gunmen: 1

  row_2:
    gunmen: 2

  row_3:
    gunmen: 2

  row_4:
    gunmen: 3

  row_5:
    gunmen: 3

  row_6:
    gunmen: 4

# ==== Shootout charts ====
shootout_charts:
  won:
    name: won
    vp_by_rank: [8, 5, 3, 2, 1]
    present_bury: 0
    absent_bury: 1

  lost:
    name: lost
    vp_by_rank: [4, 2, 1, 0, 0]
    present_bury: 1
    absent_bury: 2

# These rules are stand-ins too. Compare them with your rulebook:
# - 'worth of' (scoring.yaml, line 13)
# - 'tombstone cost' (scoring.yaml, line 28)
# - 'discount' (verbs-building.yaml, line 15)
# - 'price of' (verbs-building.yaml, line 20)
# - part of 'set up the game' (game.yaml, lines 146, 162, 165, 168)
# - part of 'take your turn' (game.yaml, line 352)
# - part of 'clean up after the Shootout' (game.yaml, line 404)
# - part of 'score the game' (scoring.yaml, line 44)
# - 'set off your Town Buildings that work {moment}' (verbs-building.yaml, line 146)
# - 'add {count|Outlaw} to the Shootout' (verbs-shootout.yaml, line 56)
# - 'bury {count} of your Gunmen' (verbs-shootout.yaml, line 101)
# - 'gain {goods} for each {per}, counting at most {at_most}' (verbs.yaml, line 161)
# - 'take a Barrel from the Hideout' (verbs.yaml, line 221)
# - part of 'give up a Barrel' (verbs.yaml, line 244)
