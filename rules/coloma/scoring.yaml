# yaml-language-server: $schema=../../schemas/coloma.schema.json
# Final scoring, after the third Shootout.

definitions:
  land_vp:
    source: rulebook
    about: More Lands than the chart lists score its last entry.
    unless:
      - if: not me.land_camps
        then: 0
    is: frontier_chart.vp_by_lands[min(len(me.land_camps), len(frontier_chart.vp_by_lands)) - 1]

  no_cap:
    source: stand-in
    about: Stands for the limit of a Bridge that has none.
    is: 1000000

  is_capped:
    source: stand-in
    takes: {bridge: one of bridges}
    is: bridge.at_most != no_cap

  worth_of:
    source: stand-in
    about: What one Bridge scores.
    takes: {bridge: one of bridges}
    is: min(bridge.vp * bridge.per.count, bridge.at_most)

  bridge_vp:
    source: rulebook
    is: sum(worth_of(bridge) for bridge in me.bridges)

  hotel_vp:
    source: rulebook
    about: Every Hotel counts the same Dudes.
    is: me.hotels * min(me.dudes * hotel.vp_per_dude, hotel.at_most)

  tombstone_cost:
    source: stand-in
    about: What the Tombstone at this place in a Graveyard costs, counting from 0.
    takes: {place: number}
    is: tombstones.cost_by_row[min(rows_below(place), len(tombstones.cost_by_row) - 1)]

  rows_below:
    source: stand-in
    about: How many rows of Tombstones are full before this place is taken.
    takes: {place: number}
    is: >-
      len(rows for rows in range(1, len(tombstones.cost_by_row)) if tombstones_in_rows(rows) <= place)
      if tombstones.row_lengths else place // tombstones.in_a_row

  tombstones_in_rows:
    source: stand-in
    about: How many Tombstones so many rows have, from the bottom up.
    takes: {rows: number}
    is: sum(tombstones.row_lengths[:rows]) + max(rows - len(tombstones.row_lengths), 0) * tombstones.in_a_row

  buried_dudes:
    name: Dudes in the Graveyard
    source: rulebook
    about: Each player has a Graveyard of their own.
    is: count(graveyard, me)

  tombstone_vp:
    source: rulebook
    is: -sum(tombstone_cost(place) for place in range(me.buried_dudes))

verbs:
  score_the_game:
    source: rulebook
    says: score the game
    does:
      - say: The last Shootout is over. Final scoring follows.
      - in_turn: player_order
        source: stand-in
        reason: That a card may work at the end. None of ours does.
        do:
          - set_off: game_end
      - in_turn: player_order
        do: [score_lands, score_bridges, score_hotels, score_tombstones]

  score_lands:
    source: rulebook
    says: score your Frontier Lands by the chart
    does:
      - if: me.land_camps
        then:
          - say: "{me} scores {land_vp} VP for Camps on {len(me.land_camps)|Frontier Land}."
      - change: {me.vp: land_vp}

  score_bridges:
    source: rulebook
    says: score your Bridges
    does:
      - for_each: bridge
        in: me.bridges
        do:
          - say: "{me} scores {worth_of(bridge)} VP for the {bridge}."
      - change: {me.vp: bridge_vp}

  score_hotels:
    source: rulebook
    says: score your Hotels for the Dudes in your Lodge
    does:
      - if: me.hotels
        then:
          - say: "{me} scores {hotel_vp} VP for {me.hotels|Hotel}, with {me.dudes|Dude} in the Lodge."
      - change: {me.vp: hotel_vp}

  score_tombstones:
    source: rulebook
    says: lose VP for your Tombstones
    does:
      - if: me in graveyard
        then:
          - say: "{me} loses {-tombstone_vp} VP for {me.buried_dudes|Tombstone}."
      - change: {me.vp: tombstone_vp}

result:
  source: ruling
  reason: The text gives the game to the most VP and names no tie-break, so a tie is shared.
  sources: {score: rulebook}
  score: me.vp
