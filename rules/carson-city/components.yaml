# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# What is in the box, and how it is laid out.

resources:
  money:
    name: dollar
    prefix: $
    source: ruling
    reason: The text does not say what happens when the bank runs out, so it never does.
  cowboys: {name: cowboy, source: rulebook}
  roads:
    name: road
    source: ruling
    reason: The box has 25. The text does not say what happens when they run out, so they never do.
  revolvers:
    name: revolver
    source: ruling
    reason: The box has 25. The text does not say what happens when they run out, so they never do.
  firepower: {name: firepower this round, plural: firepower this round, source: rulebook}
  vp: {name: VP, plural: VP, source: rulebook}

landmarks:
  house:
    name: House
    source: ruling
    reason: The box has 20. The text does not say what happens when they run out, so they never do.
  mountain: {name: Mountain, source: rulebook}

supplies:
  source: rulebook
  cowboys_per_player: 10
  property_tiles_per_player: 12

setup:
  source: rulebook
  rounds: 4
  reserve: {money: 15, roads: 1, cowboys: 3, revolvers: 0}
  mountains: 9
  # Gained after round 1, 2 and 3.
  new_cowboys: [4, 5, 5]

# The building squares, cheapest first. Those that start empty are filled from the bag.
market:
  square_3: {name: the $3 square, price: 3, starts_with: ranch, source: rulebook}
  square_4: {name: the $4 square, price: 4, starts_with: mine, source: rulebook}
  square_5: {name: the $5 square, price: 5, source: rulebook}
  square_6: {name: the $6 square, price: 6, source: rulebook}
  square_8: {name: the $8 square, price: 8, source: rulebook}
  square_10: {name: the $10 square, price: 10, starts_with: ranch, source: rulebook}
  square_12: {name: the $12 square, price: 12, starts_with: mine, source: rulebook}

land:
  source: rulebook
  price: 1
  price_per_neighbour: 1  # For each building, house or mountain on the parcel or next to it.
  vp_per_parcel: 2  # At the end, if it holds a building, house or mountain.

cash:
  source: rulebook
  per_vp_handed_in: 10
  per_vp_at_the_end: 6

action_kinds:
  shared: {name: open to any number of cowboys, source: rulebook}
  contested: {name: settled by a duel, source: rulebook}
  elsewhere: {name: played out on the map or the market, source: rulebook}

moments:
  estate_income: {name: at estate income, source: rulebook}
  round_end: {name: at the end of the round, source: rulebook}

# What actions and personalities count.
tallies:
  parcel:
    name: parcel you own
    source: rulebook
    count: len(me.parcels)
  two_parcels:
    name: two parcels you own
    source: rulebook
    count: len(me.parcels) // 2
  point_of_firepower:
    name: point of your firepower
    source: rulebook
    count: me.firepower
  two_points_of_firepower:
    name: two points of your firepower
    source: rulebook
    count: me.firepower // 2
  building:
    name: building you have built
    source: rulebook
    count: len(me.estate)
