# Final scoring, after the third Shootout.

definitions:
  land_vp:
    source: rulebook
    unless:
      - if: not me.land_camps
        then: 0
      - if: len(me.land_camps) > len(frontier_chart.vp_by_lands)
        then: frontier_chart.vp_by_lands[-1]
    is: frontier_chart.vp_by_lands[len(me.land_camps) - 1]

  bridge_vp:
    source: rulebook
    is: sum(min(bridge.vp * bridge.per.count, bridge.at_most) for bridge in me.bridges)

  hotel_vp:
    source: rulebook
    about: Every Hotel counts the same Dudes.
    is: me.hotels * min(me.dudes * hotel.vp_per_dude, hotel.at_most)

  tombstone_cost:
    source: stand-in
    about: What the Tombstone at this place in the Graveyard costs, counting from 0.
    takes: {place: number}
    is: tombstones.cost_by_row[min(place // tombstones.in_a_row, len(tombstones.cost_by_row) - 1)]

  tombstone_vp:
    source: rulebook
    is: -sum(tombstone_cost(place) for place in range(len(graveyard)) if graveyard[place] == me)

  final_vp:
    source: rulebook
    is: land_vp + bridge_vp + hotel_vp + tombstone_vp

verbs:
  score_the_game:
    source: rulebook
    does:
      - say: The last Shootout is over. Final scoring follows.
      - in_turn: player_order
        do:
          - set_off: game_end
          - say: >-
              {me} scores {land_vp} for Lands, {bridge_vp} for Bridges and {hotel_vp} for Hotels,
              and loses {-tombstone_vp} for Tombstones.
          - change: {me.vp: final_vp}

result:
  source: ruling
  reason: The text gives the game to the most VP and names no tie-break, so a tie is shared.
  sources: {score: rulebook}
  score: me.vp
