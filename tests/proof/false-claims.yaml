# The rules allow each of these things, but random play almost never does them.
variant: False claims
game: coloma

invariants:
  three_bridges_at_most:
    holds: all(len(p.bridges) < 4 for p in players)
  three_hotels_at_most:
    holds: not any(p.hotels > 3 for p in players)
