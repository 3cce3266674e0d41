# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The wheel: five Sites, clockwise.
#
#   event   what happens while the Barker covers the Site (see events.yaml)
#   common  the actions that are always on offer there (see `actions`, below)
#   boom    the actions that are lost when the Site goes Bust

sites:
  workday:
    name: Workday
    source: rulebook
    event: site_1
    common: [mill_shovel]
    boom: [mill_wheelbarrow]
    sources:
      boom: {ruling: "The text names the shovel and then the wheelbarrow. We take the second to be the Boom."}

  river:
    name: River
    source: rulebook
    event: site_2
    common: [hammer_river, hammer_bridge]
    boom: [saw_river, saw_bridge]
    sources: {name: stand-in, boom: stand-in}

  town:
    name: Town
    source: rulebook
    event: site_3
    common: [hammer_building, hammer_hotel]
    boom: [saw_building, saw_hotel]
    sources: {name: stand-in, boom: stand-in}

  frontier:
    name: Frontier
    source: rulebook
    event: site_4
    common: [first_drive]
    boom: [second_drive]

  defend:
    name: Defend
    source: rulebook
    event: site_5
    common: [post_gunmen, pitch_camp]
    boom: [gain_camp]
    sources:
      name: stand-in
      common: {ruling: The text gives both for this half and does not make the player pick one.}

# The Barker covers one Site, and offers these in its place.
barker:
  source: rulebook
  common: [go_shopping]
  boom: [raid_hideout]
  sources: {boom: stand-in}  # That it gives Barrels is known, but not how.

# The Signpost replaces the Boom of its Site with that of the Site before.
signpost:
  source: stand-in
  sites_after_barker: 3

# The actions on the wheel.
#
#   icon        sets off this Site's Town Buildings that show the same, while the action is on offer
#   instead_of  another action on the same half: you may take one of the two, not both
#   does        what happens
actions:
  mill_shovel:
    name: Sutter's Mill
    source: rulebook
    icon: shovel
    does:
      - gain: {gold: 2}
    sources: {does: stand-in}

  mill_wheelbarrow:
    name: Sutter's Mill
    source: rulebook
    icon: wheelbarrow
    does:
      - gain: {dudes: 2, cards: 1}
    sources: {does: stand-in}

  hammer_river:
    name: Survey a River
    source: rulebook
    icon: hammer
    instead_of: [hammer_bridge]
    does:
      - survey_river: {dudes: 2, gold: 1}
    sources: {does.1.survey_river: stand-in}

  hammer_bridge:
    name: Build a Bridge
    source: rulebook
    icon: hammer
    does:
      - build_bridge: {bucks: 4}
    sources: {does.1.build_bridge: stand-in}

  saw_river:
    name: Survey a River
    source: stand-in
    icon: saw
    instead_of: [saw_bridge]
    does:
      - survey_river: {dudes: 2}

  saw_bridge:
    name: Build a Bridge
    source: stand-in
    icon: saw
    does:
      - build_bridge: {bucks: 3}

  hammer_building:
    name: Build a Town Building
    source: rulebook
    icon: hammer
    instead_of: [hammer_hotel]
    does:
      - build_town_building: hammer

  hammer_hotel:
    name: Build a Hotel
    source: rulebook
    icon: hammer
    does:
      - build_hotel: hotel.cost

  saw_building:
    name: Build a Town Building
    source: stand-in
    icon: saw
    instead_of: [saw_hotel]
    does:
      - build_town_building: saw

  saw_hotel:
    name: Build a Hotel
    source: stand-in
    icon: saw
    does:
      - build_hotel: hotel.saw_cost

  first_drive:
    name: Wagon move
    source: rulebook
    icon: wagon
    does:
      - move_wagon
    sources: {icon: stand-in}

  second_drive:
    name: Another Wagon move
    source: rulebook
    icon: wagon
    does:
      - move_wagon
    sources: {icon: stand-in}

  post_gunmen:
    name: Post Gunmen
    source: rulebook
    icon: pistol
    does:
      - fill_shootout_row
    sources: {icon: stand-in}

  pitch_camp:
    name: Place a Camp
    source: rulebook
    icon: pistol
    does:
      - place_camp
    sources: {icon: stand-in}

  gain_camp:
    name: Gain a Camp
    source: rulebook
    icon: tent
    does:
      - gain: {camps: 1}
    sources: {icon: stand-in}

  go_shopping:
    name: Buy Camps and Horses
    source: rulebook
    icon: scales
    does:
      - buy_camps_at: 2
        and_horses_at: 3
    sources: {icon: stand-in, does.1.buy_camps_at: stand-in, does.1.and_horses_at: stand-in}

  raid_hideout:
    name: Take a Barrel
    source: stand-in
    icon: keg
    does:
      - take_barrel
      - add_outlaws: 1
