# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The Frontier map: CITIES, Towns and (Horseshoes).
#
#        +--------- AUBURN --- (Murderers Bar) --- (Knickerbocker Flat) --- Greenwood
#        |             |                                                        |
# Rattlesnake Bar  Pilot Hill             (Dutch Creek) -- Garden Valley -- GEORGETOWN
#        |             |                         |                              |
#   (Beals Bar)  (Hastings Fork) - Uniontown - COLOMA                     (Rock Creek)
#        |             |                         |                              |
#        |        Salmon Falls               Gold Hill                        Kelsey
#        |             |                         |                              |
#        +--------- FOLSOM                (Cold Springs) --- HANGTOWN ---- (Chili Bar)
#                      |                                        |
#                (White Rock)                            Diamond Springs
#                      |                                        |
#               Shingle Springs ------ (Mud Springs) -----------+
#
# Each space gives:
#
#   trails  the spaces next to it; a trail runs both ways, so it is written at one end only
#   dudes   what a City gives to a Wagon that passes through
#   reward  what a Town gives on entering, or a City on stopping in place of its Dudes

spaces:
  # The rules text names the five Cities. Everything else on the map is ours.
  coloma:
    name: Coloma
    source: stand-in
    kind: city
    trails: [dutch_creek, gold_hill, uniontown]
    dudes: 1
    reward:
      - gain: {gold: 1}
    sources: {name: rulebook, kind: rulebook}

  georgetown:
    name: Georgetown
    source: stand-in
    kind: city
    trails: [garden_valley, greenwood, rock_creek]
    dudes: 2
    reward:
      - gain: {gold: 2, vp: 2}
    sources: {name: rulebook, kind: rulebook}

  hangtown:
    name: Hangtown
    source: stand-in
    kind: city
    trails: [cold_springs, chili_bar, diamond_springs]
    dudes: 2
    reward:
      - gain: {camps: 1, bucks: 1}
    sources: {name: rulebook, kind: rulebook}

  folsom:
    name: Folsom
    source: stand-in
    kind: city
    trails: [white_rock, salmon_falls, beals_bar]
    dudes: 3
    reward:
      - gain: {vp: 3}
    sources: {name: rulebook, kind: rulebook}

  auburn:
    name: Auburn
    source: stand-in
    kind: city
    trails: [rattlesnake_bar, pilot_hill, murderers_bar]
    dudes: 2
    reward:
      - gain: {horses: 1}
    sources: {name: rulebook, kind: rulebook}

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
      - gain: {vp: 1}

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
      - gain: {gold: 1}

  # Horseshoes only make the way longer.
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
  vp_by_lands: [5, 11, 18, 26, 35, 45, 56]
