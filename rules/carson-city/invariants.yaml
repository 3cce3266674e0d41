# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# What is always true.

definitions:
  placed_cowboys:
    source: rulebook
    about: How many of the player's own cowboys stand on the board.
    is: >-
      sum(count(action.cowboys, me) for action in actions)
      + sum(count(square.cowboys, me) for square in market)
      + sum(count(parcel.cowboys, me) for parcel in parcels)

  deeds:
    source: rulebook
    about: The parcels that bear the player's property tile.
    is: "[parcel for parcel in parcels if parcel.owner == me]"

invariants:
  cowboys_are_conserved:
    source: rulebook
    says: Every cowboy is in the supply, in a reserve or on the board.
    holds: >-
      all(p.spare_cowboys + p.cowboys + p.placed_cowboys == supplies.cowboys_per_player
      for p in players)

  property_tiles_are_conserved:
    source: rulebook
    says: Every property tile is with its player or on a parcel that they own.
    holds:
      - all(p.property_tiles + len(p.deeds) == supplies.property_tiles_per_player for p in players)
      - all(sorted(p.parcels) == p.deeds for p in players)

  buildings_are_conserved:
    source: rulebook
    says: Every building is in the bag, for sale, kept or built.
    holds: >-
      all_buildings == sorted(bag + for_sale + [kept for p in players for kept in p.unbuilt]
      + [parcel.building for parcel in built])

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

  one_cowboy_to_a_duel:
    source: ruling
    reason: The text allows a player several cowboys only on the squares that have no duel.
    says: Where a duel is possible, nobody has two cowboys.
    holds:
      - all(unique(space.cowboys) == space.cowboys for space in actions if space.kind == contested)
      - all(unique(space.cowboys) == space.cowboys for space in market)
      - all(unique(space.cowboys) == space.cowboys for space in parcels if space.cowboys)

  the_white_cowboy_stands_alone:
    source: rulebook
    says: Where a duel is possible, the white cowboy stands alone.
    holds:
      - not any(space.white_cowboy and space.cowboys for space in actions if space.kind == contested)
      - not any(space.white_cowboy and space.cowboys for space in market)
      - not any(space.white_cowboy and space.cowboys for space in parcels)

  one_thing_to_a_parcel:
    source: rulebook
    says: A parcel holds at most one building, house or mountain, which then stays.
    holds:
      - not any(lot.building and lot.landmark for lot in parcels)
      - all(lot.building == before(lot.building) for lot in parcels if before(lot.building))
      - all(lot.landmark == before(lot.landmark) for lot in parcels if before(lot.landmark))

  buildings_stand_on_owned_land:
    source: rulebook
    says: Every building stands on a parcel that somebody owns.
    holds:
      - all(parcel.owner for parcel in built)
      - sorted(built) == [parcel for parcel in parcels if parcel.building]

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
    says: No Prison, Church or building beside its owner's Church is ever robbed.
    across: pay_estate_income
    holds: not any(is_protected(parcel) for parcel in robbed)

  the_game_runs_its_course:
    source: rulebook
    says: The game ends after its last round.
    at_end: true
    holds: rounds_played == setup.rounds
