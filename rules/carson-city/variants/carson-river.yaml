variant: Carson River
game: carson-city
about: The published variant in which a river splits the map, and bridges raise the worth of land.
source: rulebook

settings:
  river:
    course: list of parcels
    mine_bonus: number
    roads_per_bridge: number
    vp_beside_a_bridge: number

river:
  course: [d1, d2, d3, d4, e4, e5, e6, e7, e8]
  mine_bonus: 3
  roads_per_bridge: 2
  vp_beside_a_bridge: 3
  sources: {course: stand-in}

setup:
  mountains: 6

definitions:
  is_bridge:
    source: ruling
    reason: The river fills whole parcels, so a road crosses it where it runs between two of them.
    takes: {lane: one of lanes}
    is: all(parcel in river.course for parcel in lane.cells)

# River parcels hold nothing, so they count as empty for a Ranch.
modifiers:
  nothing_stands_in_the_river:
    of: has_room
    is: value and parcel not in river.course

  the_river_is_not_for_sale:
    of: is_for_sale
    is: value and parcel not in river.course

  mines_pan_the_river:
    of: income_of
    is: >-
      value + (river.mine_bonus
      if parcel.building == mine and any(next in river.course for next in parcel.around) else 0)

  a_bridge_takes_more_roads:
    of: roads_needed
    is: river.roads_per_bridge if is_bridge(lane) else value

  bridges_raise_the_worth_of_land:
    of: worth_of
    is: >-
      river.vp_beside_a_bridge
      if any(lane in laid and is_bridge(lane) for end in parcel.corners for lane in end.edges)
      else value

invariants:
  the_river_stays_clear:
    says: No river parcel is owned, or holds anything.
    holds: all(is_empty(parcel) and not parcel.owner for parcel in river.course)
