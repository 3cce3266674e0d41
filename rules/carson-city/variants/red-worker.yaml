# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red Worker
game: carson-city
about: The Worker's published red side. It goes with any of the others.
source: rulebook

personalities:
  worker:
    card_colour: red
    ability:
      - may:
          - pay: {money: 5}
          - take_any_building
        decline: Take no building
        ask: Do you put the Worker to work?
        source: ruling
        reason: The text does not say that the Worker must buy, and a player may lack the $5.

verbs:
  get_half_price: remove

  take_any_building:
    about: The other buildings slide down, and the market is refilled.
    says: take any building on offer, to build at once or keep
    does:
      - choose: square
        from: market
        where: square.building
        because: Nothing is for sale there.
        ask: Which building do you take?
        label: Take the {offer_on(square)} from {square}
        quietly: true
      - let: {building: square.building}
      - take_building: square
      - build_from: "[building]"
      - slide_the_market
      - fill_the_market

rulebook:
  chapters:
    special_cases:
      sections:
        red_worker:
          title: The red Worker
          text: >-
            Build the Worker's building at once, or keep it. Then slide the other buildings down, and
            refill the market from the bag.
          rules: [take_any_building]
