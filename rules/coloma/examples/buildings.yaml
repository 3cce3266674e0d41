# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# How Town Buildings, Hotels and the deck work. cards.yaml shows each card's own ability.

examples:
  a_card_must_be_paid_for:
    name: A Town Building is built from the hand, and only if its cost can be paid
    position: {me.hand: [church, undertaker], me.bucks: 20, me.gold: 0, me.dudes: 0}
    does: &build
      - build_town_building: hammer
    moves:
      - {refused: Church, because: You cannot pay}
      - Undertaker
    expect: {me.town: [undertaker], me.hand: [church]}

  no_card_to_build:
    name: With an empty hand there is no Town Building to build
    position: {me.hand: []}
    does: *build
    refused: You have no card in your hand.

  an_ability_needs_its_icon:
    name: An ability works only where the action that it shows is on offer
    about: >-
      Defend shows the Gunsmith's pistol. It has no shovel for the Stamp Mill, and the Bust takes
      the Express Office's tent.
    position: {me.site: defend, bust_tile: defend, me.town: [gunsmith, stamp_mill, express_office]}
    does: &turn [take_turn]
    moves:
      - offered: [Fill a Shootout row, Place a Camp, Gunsmith, End your turn]

  an_ability_needs_its_site:
    name: A Town Building works only at its own Site, even if another Site shows its icon
    about: >-
      The River has a hammer and a saw, but the Foundry and the Cabinet Shop belong to the Town.
    position: {me.site: river, me.town: [foundry, cabinet_shop, stamp_mill], me.dudes: 0}
    does: *turn
    moves:
      - offered: [End your turn]

  every_building_has_a_site:
    name: Each Town Building belongs to one Site, or to the Barker
    expect:
      - all(len(sites_of_card(card)) == 1 for card in buildings if card not in [cooperage, general_store])
      - "[cooperage.trigger, general_store.trigger] == [raid_hideout.icon, go_shopping.icon]"
      - sites_of_card(stamp_mill) + sites_of_card(foundry) + sites_of_card(saloon) == [workday, sites.town, sites.town]

  a_bust_ability_needs_a_bust:
    name: A Bust ability does not work while its Site booms
    position: {chapter: 2, me.site: workday, me.town: [boarding_house]}
    does: *turn
    moves:
      - offered: [(Common), (Boom), End your turn]

  a_bust_ability_needs_its_site:
    name: A Bust ability works only on the Site that it shows
    about: Red Busts on Workday, where the Boarding House works. The Saloon needs the Town.
    position: {chapter: 2, me.site: workday, bust_tile: workday, me.town: [boarding_house, saloon]}
    does: *turn
    moves:
      - offered: [(Common), Boarding House, End your turn]

  the_barker_is_not_the_site:
    name: A Bust on the Barker is not a Bust on the Site that it covers
    position: {me.site: workday, bust_tile: workday, me.town: [boarding_house]}
    does: *turn
    moves:
      - offered: [Buy Camps, End your turn]

  a_new_building_waits:
    name: An ability does not work in the turn in which its card was built
    about: The Cabinet Shop shows the saw, which the Town offers. It works on Red's next visit.
    position: {me.site: town, me.hand: [cabinet_shop], me.bucks: 20, me.gold: 0, hotel_supply: 0}
    does: [take_turn, take_turn]
    moves:
      - act hammer_building
      - Cabinet Shop
      - offered: [End your turn]
      - End your turn
      - offered: [Cabinet Shop, End your turn]
    expect: {resting: []}

  the_foundry:
    name: The Foundry activates another of your Town Buildings, whatever icon that one shows
    position: {me.site: town, me.town: [foundry, stamp_mill, lumber_yard]}
    does: *turn
    moves:
      - Use the Foundry
      - {refused: foundry, because: The Foundry cannot activate itself}
      - {refused: lumber_yard, because: The Lumber Yard has no ability}
      - Activate the Stamp Mill
    expect: {me.gold: 2}

  the_foundry_and_a_bust_ability:
    name: The Foundry activates a Bust ability only when you are Bust on that card's Site
    about: >-
      Red visits the Town twice, and is Bust the second time. The Saloon then pays 3 Bucks and 2 VP.
      The Boarding House would need a Bust on Workday.
    position: {me.site: town, bust_tile: river, me.town: [foundry, saloon, boarding_house, gunsmith]}
    does:
      - take_turn
      - set: {bust_tile: town}
      - take_turn
    moves:
      - Use the Foundry
      - {refused: saloon, because: The Saloon needs a Bust on its Site}
      - Activate the Gunsmith
      - End your turn
      - Use the Foundry
      - {refused: boarding_house, because: The Boarding House needs a Bust on its Site}
      - Activate the Saloon
    expect: {me.bucks: 5, me.vp: 2}

  a_card_that_works_by_itself:
    name: When a card's moment comes it works by itself, unless it is new or under a Hotel
    about: >-
      None of our cards waits for a moment, but a variant's may. Here the shovel plays that part.
    position: {me.town: [stamp_mill, assay_office, gunsmith], resting: [assay_office]}
    does:
      - set_off: shovel
    expect: {me.gold: 2, me.bucks: 2, me.dudes: 4}

  triggers_at_a_site:
    name: A Bust, an icon and a card with no icon each work only at the card's Site
    about: >-
      Red is Bust at the River, where the hammer is left and the saw is lost. So three of these four
      triggers are met for a card of the River, at 1 VP each here, and none for a card of the Town.
    position: {me.site: river, bust_tile: river, open_actions: [hammer_river]}
    does:
      - for_each: trigger
        in: [bust, always, hammer, saw]
        do:
          - gain:
              vp: 1 if trigger_is_met(trigger, sites.river) else 0
              bucks: 1 if trigger_is_met(trigger, sites.town) else 0
    expect: {me.vp: 3, me.bucks: 2}

  the_foundry_and_a_new_building:
    name: The Foundry cannot activate a Town Building that was built this turn
    position:
      me.site: town
      me.town: [foundry, gunsmith]
      me.hand: [stamp_mill]
      me.bucks: 20
      me.gold: 0
    does: *turn
    moves:
      - act hammer_building
      - Stamp Mill
      - Use the Foundry
      - {refused: stamp_mill, because: The Stamp Mill was built this turn}
      - Activate the Gunsmith

  activations_do_not_go_round:
    name: Two Town Buildings cannot activate each other for ever
    about: >-
      Only the Foundry activates, but a variant could add a second such card. Here the Church
      plays that part. It activates the Foundry, which cannot activate it in return.
    position: {me.town: [church, foundry, gunsmith]}
    does:
      - activate_another: church
    moves:
      - Activate the Foundry
      - {refused: church, because: already at work}
      - Activate the Gunsmith

  a_hotel_stops_a_building:
    name: A Hotel covers a Town Building, which stops working at once and for good
    position:
      me.site: town
      me.town: [cabinet_shop]
      me.hand: []
      me.bucks: 20
      me.gold: 0
      hotel_supply: 1
    does: *turn
    moves:
      - act hammer_hotel
      - Cover the Cabinet Shop
      - {refused: Use the Cabinet Shop, because: under a Hotel}
    expect: {me.town: [], me.covered: [cabinet_shop], hotel_supply: 0}

  a_hotel_needs_a_building:
    name: A Hotel cannot cover Sutter's Mill or another Hotel
    position: {me.covered: [gunsmith]}
    does: &hotel
      - build_hotel: {bucks: 1}
    refused: A Hotel needs a Town Building of yours to cover.

  the_hotels_run_out:
    name: The shared supply of Hotels can run out
    position: {me.town: [gunsmith], hotel_supply: 0}
    does: *hotel
    refused: There are no Hotels left.

  drawing:
    name: Cards are drawn from the top of your own deck
    position: {me.hand: [], me.deck: [church, saloon, gunsmith]}
    does: &draw
      - draw: 3
    expect: {me.hand: [church, saloon, gunsmith], me.deck: [], me.vp: 0}

  drawing_from_an_empty_deck:
    name: Each card that an empty deck cannot give is 1 VP
    about: Red should draw 3 cards and has only 1, so scores 2.
    position: {me.hand: [], me.deck: [church]}
    does: *draw
    expect: {me.hand: [church], me.vp: 2}

  discarding:
    name: You choose at which end of your deck a discarded card is put
    position: {me.hand: [church, saloon, foundry], me.deck: [gunsmith]}
    does:
      - discard: 2
    moves: [Saloon to the bottom, Church to the top]
    expect: {me.hand: [foundry], me.deck: [church, gunsmith, saloon]}
