# What is always true.

definitions:
  placed_cowboys:
    source: rulebook
    about: How many of the player's own cowboys stand on the board.
    is: >-
      sum(count(action.cowboys, me) for action in actions)
      + sum(count(square.cowboys, me) for square in market)
      + sum(count(parcel.cowboys, me) for parcel in parcels)

invariants:
  cowboys_are_conserved:
    source: rulebook
    says: Every cowboy is in the supply, in a reserve or on the board.
    holds: all(p.spare_cowboys + p.cowboys + p.placed_cowboys == supplies.cowboys_per_player for p in players)

  property_tiles_are_conserved:
    source: rulebook
    says: Every property tile is with its player or on a parcel that they own.
    holds:
      - all(p.property_tiles + len(p.parcels) == supplies.property_tiles_per_player for p in players)
      - all(sorted(p.parcels) == [parcel for parcel in parcels if parcel.owner == p] for p in players)

  buildings_are_conserved:
    source: rulebook
    says: Every building is in the bag, for sale, kept or built.
    holds: >-
      all_buildings == sorted(bag + [square.building for square in market if square.building]
      + [building for p in players for building in p.unbuilt]
      + [parcel.building for parcel in parcels if parcel.building])

  money_is_never_negative:
    source: rulebook
    says: Nobody has less than no money.
    holds: all(p.money >= 0 for p in players)

  cash_is_within_the_limit:
    source: rulebook
    says: When a round ends, nobody has more money than their personality's limit.
    across: end_round
    holds: all(p.money <= p.personality.cash_limit for p in players)

  the_board_is_cleared:
    source: rulebook
    says: When the actions are done, no cowboy is left on the board.
    across: resolve_actions
    holds: all(p.placed_cowboys == 0 for p in players) and not claimed

  one_thing_to_a_parcel:
    source: rulebook
    says: No parcel holds more than one of a building, a house and a mountain, and what it holds stays.
    holds:
      - not any(parcel.building and parcel.landmark for parcel in parcels)
      - all(parcel.building == before(parcel.building) for parcel in parcels if before(parcel.building))
      - all(parcel.landmark == before(parcel.landmark) for parcel in parcels if before(parcel.landmark))

  buildings_stand_on_owned_land:
    source: rulebook
    says: Every building stands on a parcel that somebody owns.
    holds: all(parcel.owner for parcel in parcels if parcel.building)

  roads_form_one_network:
    source: rulebook
    says: The roads form one network, with no two on one line.
    holds:
      - unique(laid) == laid
      - len(lane for lane in reach(laid[:1], laid, beside) if lane in laid) == len(laid) - 1

  town_buildings_have_roads:
    source: rulebook
    says: Every building that needs a road has one at a side or corner.
    holds: >-
      all(any(lane in laid for end in parcel.corners for lane in end.edges)
      for parcel in parcels if parcel.building and parcel.building.in_town)

  nothing_protected_is_robbed:
    source: rulebook
    says: No Prison, Church or neighbour of a Church is ever robbed.
    across: pay_estate_income
    holds: not any(is_protected(parcel) for parcel in robbed)

  the_game_runs_its_course:
    source: rulebook
    says: The game ends after its last round.
    at_end: true
    holds: rounds_played == setup.rounds

  there_is_always_a_move:
    source: rulebook
    says: A running game always has a legal action.
    holds: over or choices > 0
