# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# The buildings.
#
#   earns, per  its income in dollars: outright, or for each of these things
#   at_least    its lowest income
#   in_town     whether it needs a road and brings a house; it does unless this says otherwise
#   houses      how many houses it counts as, for its owner
#   revolvers   what its owner gains on building it

buildings:
  ranch:
    name: Ranch
    plural: Ranches
    source: rulebook
    copies: 6
    earns: 1
    per: [empty_parcel]
    at_least: 1
    in_town: false
    revolvers: 1
    houses: 1

  mine:
    name: Mine
    source: rulebook
    copies: 6
    earns: 3
    per: [mountain]
    in_town: false
    revolvers: 1
    sources: &mine_for_hotel
      in_town:
        ruling: >-
          The rulebook's list of buildings that bring a house has the Mine and lacks the Hotel, while
          their own entries give the Mine no condition and the Hotel those of the town. We follow
          the entries.

  drugstore:
    name: Drugstore
    source: rulebook
    copies: 4
    earns: 3
    per: [house, ranch]

  bank:
    name: Bank
    source: rulebook
    copies: 4
    earns: 3
    per: [house, mine]

  saloon:
    name: Saloon
    source: rulebook
    copies: 3
    earns: 5
    per: [house]

  hotel:
    name: Hotel
    source: rulebook
    copies: 3
    earns: 6
    in_town: true
    houses: 2
    sources: *mine_for_hotel

  church:
    name: Church
    plural: Churches
    source: rulebook
    copies: 2
    safe: true
    shelters_neighbours: true
    houses: 1

  prison:
    name: Prison
    source: rulebook
    copies: 2
    safe: true
    revolvers: 2

# What a building on a parcel earns its money from.
earners:
  empty_parcel:
    name: adjacent empty parcel
    source: rulebook
    count: len(next for next in parcel.around if is_empty(next))

  mountain:
    name: adjacent mountain that is yours or unowned
    source: rulebook
    count: len(next for next in parcel.around if next.landmark == mountain and serves_me(next))

  house:
    name: adjacent house that is yours or unowned
    source: rulebook
    count: sum(houses_on(next) for next in parcel.around if serves_me(next))

  ranch:
    name: Ranch you own
    source: rulebook
    count: len(own for own in me.parcels if own.building == ranch)

  mine:
    name: Mine you own
    source: rulebook
    count: len(own for own in me.parcels if own.building == mine)
