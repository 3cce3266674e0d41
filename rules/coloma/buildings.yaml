# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The Town Buildings. Each player has a deck with one of each.
#
#   cost      its price with the hammer
#   saw_cost  its price with the saw; the same if left out
#   vp        scored at once
#   trigger   the icon that must be on offer, a Bust, or `always`
#   site      the Site that it belongs to, unless only one Site (or the Barker) shows its icon
#   ability   what it then does, once a turn
#   discount  Bucks off each Bridge, Town Building and Hotel that you build
#
# The triggers are listed in components.yaml, and shapes.yaml has the columns for a second icon.

buildings:
  # Gold: dig more of it, and sell it once its price has fallen.
  stamp_mill:
    name: Stamp Mill
    source: stand-in
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: shovel
    ability:
      - gain: {gold: 1, vp: 2}

  assay_office:
    name: Assay Office
    source: stand-in
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: shovel
    ability:
      - pay: {gold: 1}
      - gain: {bucks: 4, vp: 3}

  # Town: build cheaply and often, and turn spare cards into points.
  lumber_yard:
    name: Lumber Yard
    source: stand-in
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: always
    site: town
    discount: 1

  cabinet_shop:
    name: Cabinet Shop
    source: stand-in
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 2
    trigger: saw
    site: town
    ability:
      - gain: {cards: 1, vp: 2}

  printing_office:
    name: Printing Office
    source: stand-in
    cost: {bucks: 3}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: wheelbarrow
    ability:
      - discard: 2
      - gain: {bucks: 1, vp: 3}

  foundry:
    name: Foundry
    source: stand-in
    cost: {gold: 1, dudes: 2}
    saw_cost: {gold: 1, dudes: 1}
    vp: 3
    trigger: hammer
    site: town
    ability:
      - activate_another: this
    sources: {name: rulebook, ability: rulebook}

  # Frontier: keep Horses, and make the trail pay.
  livery_stable:
    name: Livery Stable
    source: stand-in
    cost: {bucks: 2, dudes: 1}
    saw_cost: {bucks: 1, dudes: 1}
    vp: 4
    trigger: wagon
    ability:
      - collect: {bucks: 1}
        per: horse
        at_most: 4

  toll_house:
    name: Toll House
    source: stand-in
    cost: {bucks: 3, dudes: 1}
    saw_cost: {bucks: 2, dudes: 1}
    vp: 3
    trigger: wagon
    ability:
      - gain: {vp: 1}

  express_office:
    name: Express Office
    source: stand-in
    cost: {bucks: 1, horses: 1}
    saw_cost: {horses: 1}
    vp: 3
    trigger: tent
    ability:
      - pay: {horses: 1}
      - gain: {camps: 1, vp: 4}

  # Barrels: open them, count them, and sell the empties.
  cooperage:
    name: Cooperage
    source: stand-in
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
    source: stand-in
    cost: {bucks: 3}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: scales
    ability:
      - give_up_barrel
      - gain: {bucks: 3, vp: 2}

  # Shootout: win it, or profit when the town does not.
  gunsmith:
    name: Gunsmith
    source: stand-in
    cost: {bucks: 2, gold: 1}
    saw_cost: {bucks: 1, gold: 1}
    vp: 3
    trigger: pistol
    ability:
      - gain: {dudes: 2}

  undertaker:
    name: Undertaker
    source: stand-in
    cost: {bucks: 3}
    saw_cost: {bucks: 2}
    vp: 2
    trigger: pistol
    ability:
      - gain: {bucks: 1, vp: 2}
      - bury: 1
      - collect_all: {bucks: 1}
        per: dude_you_buried

  church:
    name: Church
    source: stand-in
    cost: {bucks: 3, dudes: 1}
    saw_cost: {bucks: 2, dudes: 1}
    vp: 1
    trigger: tent
    ability:
      - collect: {vp: 1}
        per: grave
        at_most: 5

  # Crowds: follow the others, and let the Bust pay.
  boarding_house:
    name: Boarding House
    source: stand-in
    cost: {bucks: 2}
    saw_cost: {bucks: 1}
    vp: 2
    trigger: bust
    site: workday
    ability:
      - gain: {dudes: 2, bucks: 2}

  saloon:
    name: Saloon
    source: stand-in
    cost: {bucks: 3, dudes: 1}
    saw_cost: {bucks: 2, dudes: 1}
    vp: 3
    trigger: bust
    site: town
    ability:
      - gain: {bucks: 3, vp: 2}

# A Hotel covers one of your Town Buildings. At the end it scores for the Dudes in your Lodge.
hotel:
  source: stand-in
  cost: {bucks: 6, dudes: 1}
  saw_cost: {bucks: 5, dudes: 1}
  vp: 2
  vp_per_dude: 1
  at_most: 6
  sources: {vp_per_dude: rulebook, at_most: rulebook}
