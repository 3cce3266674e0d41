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
