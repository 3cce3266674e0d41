# The Frontier map. A trail runs both ways, so it is written at only one of its ends.
#
#   AUBURN ---- u ---- u ---- Greenwood ---- GEORGETOWN
#    |   \                                   /    |
#    |   Pilot Hill               Garden Valley   u
#   Rattlesnake Bar  \                   /        |
#    |          .---- u -- Uniontown    u       Kelsey
#    u    Salmon Falls            \    /          |
#    |   /                        COLOMA          u
#    |  /                            `- Gold Hill - u - HANGTOWN
#   FOLSOM -- u -- Shingle Springs -- u -- Diamond Springs --'          u = Horseshoe

space_kinds:
  city: {name: City, plural: Cities, holds_one_wagon: false, source: rulebook}
  town: {name: Town, holds_one_wagon: true, source: rulebook}
  horseshoe: {name: Horseshoe, holds_one_wagon: true, source: rulebook}

spaces:
  # Passing through a City gives its Dudes. Stopping gives its Dudes or its reward.
  coloma:
    name: Coloma
    source: stand-in
    kind: city
    trails: [dutch_creek, gold_hill, uniontown]
    dudes: 1
    reward:
      - gain: {gold: 1}
    sources: &named_in_the_rules {name: rulebook, kind: rulebook}

  georgetown:
    name: Georgetown
    source: stand-in
    kind: city
    trails: [garden_valley, greenwood, rock_creek]
    dudes: 2
    reward:
      - gain: {gold: 2}
    sources: *named_in_the_rules

  hangtown:
    name: Hangtown
    source: stand-in
    kind: city
    trails: [cold_springs, chili_bar, diamond_springs]
    dudes: 2
    reward:
      - gain: {camps: 1, bucks: 1}
    sources: *named_in_the_rules

  folsom:
    name: Folsom
    source: stand-in
    kind: city
    trails: [white_rock, salmon_falls, beals_bar]
    dudes: 3
    reward:
      - gain: {vp: 5}
    sources: *named_in_the_rules

  auburn:
    name: Auburn
    source: stand-in
    kind: city
    trails: [rattlesnake_bar, pilot_hill, murderers_bar]
    dudes: 2
    reward:
      - gain: {horses: 1, vp: 2}
    sources: *named_in_the_rules

  # A Town gives its reward to the Wagon that enters it.
  garden_valley:
    name: Garden Valley
    source: stand-in
    kind: town
    trails: [dutch_creek]
    reward:
      - gain: {dudes: 1}

  gold_hill:
    name: Gold Hill
    source: stand-in
    kind: town
    trails: [cold_springs]
    reward:
      - gain: {gold: 1}

  uniontown:
    name: Uniontown
    source: stand-in
    kind: town
    trails: [hastings_fork]
    reward:
      - gain: {bucks: 2}

  pilot_hill:
    name: Pilot Hill
    source: stand-in
    kind: town
    trails: [hastings_fork]
    reward:
      - draw: 2

  salmon_falls:
    name: Salmon Falls
    source: stand-in
    kind: town
    trails: [hastings_fork]
    reward:
      - gain: {vp: 2}

  greenwood:
    name: Greenwood
    source: stand-in
    kind: town
    trails: [knickerbocker_flat]
    reward:
      - gain: {horses: 1}

  kelsey:
    name: Kelsey
    source: stand-in
    kind: town
    trails: [rock_creek, chili_bar]
    reward:
      - gain: {camps: 1}

  diamond_springs:
    name: Diamond Springs
    source: stand-in
    kind: town
    trails: [mud_springs]
    reward:
      - gain: {bucks: 3}

  shingle_springs:
    name: Shingle Springs
    source: stand-in
    kind: town
    trails: [mud_springs, white_rock]
    reward:
      - gain: {camps: 1, vp: 1}

  rattlesnake_bar:
    name: Rattlesnake Bar
    source: stand-in
    kind: town
    trails: [beals_bar]
    reward:
      - gain: {gold: 1, vp: 1}

  # A Horseshoe gives nothing, and costs a step.
  dutch_creek: {name: Dutch Creek, kind: horseshoe, source: stand-in}
  cold_springs: {name: Cold Springs, kind: horseshoe, source: stand-in}
  hastings_fork: {name: Hastings Fork, kind: horseshoe, source: stand-in}
  rock_creek: {name: Rock Creek, kind: horseshoe, source: stand-in}
  chili_bar: {name: Chili Bar, kind: horseshoe, source: stand-in}
  mud_springs: {name: Mud Springs, kind: horseshoe, source: stand-in}
  white_rock: {name: White Rock, kind: horseshoe, source: stand-in}
  beals_bar: {name: Beals Bar, kind: horseshoe, source: stand-in}
  murderers_bar: {name: Murderers Bar, kind: horseshoe, source: stand-in}
  knickerbocker_flat: {name: Knickerbocker Flat, kind: horseshoe, trails: [murderers_bar], source: stand-in}

# You may camp on a Land while your Wagon is in a City beside it.
lands:
  high_sierra: {name: High Sierra, beside: [georgetown], source: stand-in}
  the_divide: {name: The Divide, beside: [georgetown, auburn], source: stand-in}
  slate_mountain: {name: Slate Mountain, beside: [georgetown, hangtown], source: stand-in}
  pleasant_valley: {name: Pleasant Valley, beside: [hangtown], source: stand-in}
  oak_foothills: {name: Oak Foothills, beside: [hangtown, folsom], source: stand-in}
  sacramento_plain: {name: Sacramento Plain, beside: [folsom], source: stand-in}
  bear_river: {name: Bear River, beside: [auburn], source: stand-in}

# At the end: the VP for camping on 1, 2, 3 ... Lands.
frontier_chart:
  source: stand-in
  vp_by_lands: [1, 3, 6, 10, 15, 21, 28]
