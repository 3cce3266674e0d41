# yaml-language-server: $schema=../../schemas/coloma.schema.json
# What the bots go by, and what `coloma simulate` reports. None of this is a rule of the game.

lab:
  let:
    chapters: len(setup.outlaws) * len(sites)
    left: max(chapters - chapters_played - 1, 0)
    # Goods are worth their full price, in percent, until there is little time to spend them.
    usable: min(100, 20 * left)
    # More Gunmen are expected while the round is young.
    town_holds: all_gunmen + len(sites) - chapter > outlaws
    chart: won if town_holds else lost
    next_grave: tombstone_cost(me.buried_dudes)

  # In hundredths of a VP.
  worth:
    final_scoring: 100 * (land_vp + bridge_vp + hotel_vp + tombstone_vp)
    bucks: me.bucks * 40 * usable // 100
    gold: me.gold * 85 * usable // 100
    dudes: (me.dudes * 25 + min(me.dudes, 5) * 25) * usable // 100
    horses: (me.horses * 60 + min(me.horses, 3) * 90) * usable // 100
    camps: (me.camps * 40 + min(me.camps, 2) * 60) * usable // 100
    cards: (len(me.hand) * 10 + min(len(me.hand), 3) * 20) * usable // 100
    barrels: len(me.barrels) * (30 + usable)
    # Abilities count alike, so what tells a strong one from a weak one is how its users fare.
    abilities: sum(500 if b.trigger == game_end else 22 * left for b in me.town)
    room_for_bridges: (me.rivers - len(me.bridges)) * 2 * usable
    bridges_to_grow: sum(b.at_most - worth_of(b) if is_capped(b) else 2 * b.vp for b in me.bridges) * left * 3
    hotels_to_fill: me.hotels * (hotel.at_most - min(me.dudes, hotel.at_most)) * usable // 2
    event_camps: sum(left // len(sites) * 130 for event in me.event_camps)
    lands_to_come: len(me.land_camps) * left * 10
    rank: >-
      100 * sum(chart.vp_by_rank[ranks_above:ranks_above + 1]) * (10 + chapter) // 15
      if me.gunmen else 0
    burials: -100 * next_grave * (chart.present_bury if me.gunmen else chart.absent_bury)

  look_ahead:
    passes: [end_turn]
    until: chapters_played

  measures:
    busts:
      name: Pioneers who go Bust
      after: reveal_picks
      value: is_bust(me.site)
    shootouts_won:
      name: Shootouts won
      after: shoot_out
      # Some Gunmen are buried by now, but the rows show how many fought.
      value: sum(row.gunmen for row in shootout_rows if row.holder) + neutral_count > outlaws
      by: round
    gold_value:
      name: Value of a nugget
      after: turn_the_wheel
      value: gold_value
      by: chapter
    tombstones:
      name: Tombstones of each player
      value: me.buried_dudes
    hotels:
      name: Hotels of each player
      value: me.hotels

  uses:
    buildings: {name: Town Buildings built, value: me.town + me.covered}
    bridges: {name: Bridges built, value: me.bridges}
    rivers: {name: Rivers surveyed, value: me.surveyed}
    barrels: {name: Barrels opened, option: open}
    actions: {name: Actions taken, option: act}
    spaces: {name: Spaces entered, after: enter, value: space}
    lands: {name: Lands camped on, value: me.land_camps}
