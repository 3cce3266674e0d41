# yaml-language-server: $schema=../../schemas/coloma.schema.json
# What is always true. `before(...)` is a value one move ago, or when the named verb began.

invariants:
  gold_never_gains_within_a_round:
    source: rulebook
    says: The value of a nugget never rises within a round.
    holds: over or round != before(round) or gold_value <= before(gold_value)

  gold_never_falls_in_the_refill:
    source: rulebook
    says: Refilling the pools never lowers the value of a nugget.
    across: refill_pools
    holds: gold_value >= before(gold_value)

  nuggets_are_conserved:
    source: rulebook
    says: Every nugget is in a pool, in the cart or in a Lodge.
    holds: pooled_gold + cart + sum(p.gold for p in players) == all_gold

  dudes_are_conserved:
    source: rulebook
    says: Every Dude is in the Lodge, in the reserve, at the Shootout or in its Graveyard.
    holds: >-
      all(p.dudes + p.spare_dudes + p.gunmen + count(graveyard, p) == supplies.dudes_per_player
      for p in players)

  camps_are_conserved:
    source: rulebook
    says: Every Camp is in the Lodge, in the reserve, on an Event or on a Land.
    holds: >-
      all(p.camps + p.spare_camps + len(p.event_camps) + len(p.land_camps)
      == supplies.camps_per_player for p in players)

  horses_are_conserved:
    source: rulebook
    says: Every Horse is in the supply or in a Lodge.
    holds: horse_supply + sum(p.horses for p in players) == supplies.horses

  cards_are_conserved:
    source: rulebook
    says: Each player has every Town Building once, in the deck, in the hand or built.
    holds: all(sorted(p.deck + p.hand + p.town + p.covered) == buildings for p in players)

  bridges_are_conserved:
    source: rulebook
    says: Every Bridge is in the supply or built.
    holds: >-
      sorted(bridge_supply + [bridge for p in players for bridge in p.bridges])
      == sorted(bridges * bridge_copies)

  barrels_are_conserved:
    source: rulebook
    says: Every Barrel is in the supply, at the Hideout, with a player or out of the game.
    holds: >-
      sorted(barrel_supply + hideout + discarded_barrels
      + [barrel for p in players for barrel in p.barrels + p.used_barrels])
      == sorted(all_barrels)

  hotels_are_conserved:
    source: rulebook
    says: Every Hotel is in the supply or over a Town Building.
    holds: >-
      hotel_supply + sum(p.hotels for p in players)
      == min(setup.hotels_per_player * len(players), supplies.hotels)

  nothing_is_negative:
    source: rulebook
    says: No Lodge, reserve or supply holds less than nothing. Only Tombstones make a score negative.
    holds:
      - min(pooled_gold, cart, horse_supply, hotel_supply, outlaws) >= 0
      - all(min(p.bucks, p.gold, p.dudes, p.horses, p.camps) >= 0 for p in players)
      - all(min(p.spare_dudes, p.spare_camps, p.gunmen) >= 0 for p in players)
      - over or all(p.vp >= 0 for p in players)

  rivers_are_limited:
    source: rulebook
    says: Nobody has more Rivers than the limit, or two in one column.
    holds: all(p.rivers <= limits.rivers and unique(p.surveyed) == p.surveyed for p in players)

  bridges_are_limited:
    source: rulebook
    says: Nobody has more Bridges than the limit.
    holds: all(len(p.bridges) <= limits.bridges for p in players)

  bridges_are_distinct:
    source: rulebook
    says: Nobody has two Bridges of one kind.
    holds: all(unique(p.bridges) == p.bridges for p in players)

  bridges_need_rivers:
    source: rulebook
    says: Nobody has more Bridges than Rivers.
    holds: all(len(p.bridges) <= p.rivers for p in players)

  one_wagon_to_a_space:
    source: rulebook
    says: No Horseshoe or Town holds two Wagons.
    holds: all(p.wagon not in p.taken_spaces for p in players)

  one_camp_to_a_place:
    source: ruling
    reason: The text says so of Events. The chart counts Lands, so we hold them to it as well.
    says: Nobody has two Camps on one Event or one Land.
    holds: >-
      all(unique(p.event_camps) == p.event_camps and unique(p.land_camps) == p.land_camps
      for p in players)

  gunmen_fill_whole_rows:
    source: rulebook
    says: When the Shootout begins, each player's Gunmen exactly fill their rows.
    across: shoot_out
    holds: >-
      before(all(p.gunmen == sum(row.gunmen for row in shootout_rows if row.holder == p)
      for p in players))

  buster_keeps_his_word:
    source: rulebook
    says: Buster never goes to a Site whose card was shown.
    holds: buster not in buster_avoids

  the_dead_stay_dead:
    source: rulebook
    says: No Dude ever leaves a Graveyard.
    holds: graveyard[:len(before(graveyard))] == before(graveyard)

  the_game_runs_its_course:
    source: rulebook
    says: Every game ends after all its rounds, each with a chapter for every Site and a Shootout.
    at_end: true
    holds:
      - chapters_played == len(setup.outlaws) * len(sites)
      - shootouts_fought == len(setup.outlaws)

  there_is_always_a_move:
    source: rulebook
    says: A running game always has a legal action.
    holds: over or choices > 0
