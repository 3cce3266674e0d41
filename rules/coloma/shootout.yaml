# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The rows, nearest the Outlaws first. One player fills a whole row with Gunmen.
shootout_rows:
  row_1: {gunmen: 1, source: stand-in}
  row_2: {gunmen: 2, source: stand-in}
  row_3: {gunmen: 2, source: stand-in}
  row_4: {gunmen: 3, source: stand-in}
  row_5: {gunmen: 3, source: stand-in}
  row_6: {gunmen: 4, source: stand-in}

# With two players, neutral Gunmen hold one row all game.
neutral_gunmen:
  source: ruling
  reason: >-
    The text says that three neutral Gunmen stand at the Shootout and count towards its outcome. We
    take that to include the ranks, so they take one as any holder of a row does.
  count: 3
  row: row_4
  take_a_rank: true
  sources: {count: rulebook, row: stand-in}

# The town wins with more Gunmen than Outlaws, and otherwise loses. Each result has its chart.
#
#   vp_by_rank    the VP for the most Gunmen, the second most, and so on
#   present_bury  how many of their Gunmen each player at the Shootout buries
#   bury_by_rank  how many more each rank buries
#   absent_bury   how many Dudes each player with no Gunmen buries
shootout_charts:
  won:
    name: won
    source: stand-in
    vp_by_rank: [8, 5, 3, 2, 1]
    present_bury: 0
    bury_by_rank: []
    absent_bury: 1

  lost:
    name: lost
    source: stand-in
    vp_by_rank: [4, 2, 1, 0, 0]
    present_bury: 1
    bury_by_rank: []
    absent_bury: 2

# What each rank gets besides VP. Our charts give nothing more.
shootout_ranks:
  rank_1: {if_won: [], if_lost: [], source: stand-in}
  rank_2: {if_won: [], if_lost: [], source: stand-in}
  rank_3: {if_won: [], if_lost: [], source: stand-in}
  rank_4: {if_won: [], if_lost: [], source: stand-in}
  rank_5: {if_won: [], if_lost: [], source: stand-in}

# What each Dude in your own Graveyard costs at the end, from its bottom row up.
# Any beyond the top row cost the same as it.
tombstones:
  source: stand-in
  in_a_row: 3
  row_lengths: []
  cost_by_row: [1, 2, 3]
