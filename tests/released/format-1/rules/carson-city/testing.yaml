# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# How `coloma test` treats this game.

testing:
  # Every example starts from a bare map with the town centre on D4, in seat order.
  set_up:
    - set: {turn_order: players, d4.landmark: house}
    - hand_out_supplies
    - for_each: lane
      in: d4.edges
      do:
        - pave: lane
    - open_the_market

  # What `--mutate` changes to no effect.
  harmless:
    verbs.build_from:
      "me.roads < roads_before -> <=": With no road laid, taking them back changes only what is said.
    verbs.buy_vp_at:
      "price + 1) -> 2": The one VP more that this offers cannot be paid for, so it is refused.
    verbs.end_round:
      "drop keep_promise round_end": &only_red >-
        Only the red personalities make use of this, and their own examples notice the change.
    verbs.place_or_pass:
      "drop require may_pick_fights": *only_red
    verbs.challenge:
      "drop require may_pick_fights or not cowboys": *only_red
