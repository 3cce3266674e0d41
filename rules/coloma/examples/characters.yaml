# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The characters, which only the variant `deluxe-characters` deals.

examples:
  characters_are_dealt:
    name: Each player is dealt a different character, while they last
    players: 3
    does:
      - in_turn: players
        do:
          - take_character: [deluxe_scout, deluxe_gambler]
    moves:
      - dice: deluxe_gambler
    expect: {Red.character_card: deluxe_gambler, Blue.character_card: deluxe_scout, Green.character_card: none}

  deluxe_teamster:
    name: The Teamster trades one Wagon action for 3 Gold from the cart
    position: {chapter: 3, me.site: frontier, bust_tile: river, me.character_card: deluxe_teamster, cart: 4}
    does: &turn [take_turn]
    moves:
      - Use the Teamster
      - offered: [Make a Wagon move (Boom), End your turn]
    expect: {me.gold: 4, cart: 1}

  the_teamster_and_a_short_cart:
    name: The Teamster takes what a short cart has, and has no use for an empty one
    position: {me.site: frontier, me.character_card: deluxe_teamster, cart: 1}
    does: [take_turn, take_turn]
    moves:
      - Use the Teamster
      - End your turn
      - {refused: Teamster, because: The cart is empty}
    expect: {me.gold: 2, cart: 0}

  the_teamster_needs_an_action:
    name: A Wagon action that has been taken cannot be traded
    position: {me.site: frontier, me.character_card: deluxe_teamster, cart: 3}
    does: *turn
    moves:
      - Make a Wagon move
      - Dutch Creek
      - {refused: Teamster, because: You have no wagon action left}

  deluxe_carpenter:
    name: The Carpenter spends a Camp to build at the saw price with the hammer
    about: The Saloon costs 3 Bucks and a Dude with the hammer, and a Buck less with the saw.
    position:
      me.site: town
      bust_tile: town
      me.character_card: deluxe_carpenter
      me.hand: [saloon, boarding_house]
      me.town: [gunsmith]
      me.bucks: 20
      me.gold: 0
    does: *turn
    moves:
      - Use the Carpenter
      - Build the Saloon
      - offered: [End your turn]
    expect: {me.camps: 0, me.bucks: 18, me.dudes: 3, me.town: [gunsmith, saloon]}

  deluxe_preacher:
    name: The Preacher draws 3 cards for each of your Dudes that is buried
    position: {me.character_card: deluxe_preacher, me.hand: [], Blue.character_card: deluxe_scout, Blue.hand: []}
    does:
      - in_turn: players
        do: [bury: 2]
    expect: {len(Red.hand): 6, len(Blue.hand): 0}

  deluxe_scout:
    name: The Scout draws a card for each vacant Horseshoe on the way
    about: Red enters Knickerbocker Flat, and jumps Blue on Murderers Bar.
    position: {me.character_card: deluxe_scout, me.wagon: greenwood, me.horses: 3, me.hand: [], Blue.wagon: murderers_bar}
    does: [move_wagon]
    moves: [Knickerbocker Flat, Auburn, Rattlesnake Bar]
    expect: {len(me.hand): 1}

  deluxe_gambler:
    name: On each of your turns, the Gambler may discard a card for a Buck or a Dude
    position: {me.site: river, me.character_card: deluxe_gambler, me.hand: [church, saloon], me.dudes: 0}
    does: [take_turn, take_turn]
    moves:
      - Use the Gambler
      - Church to the top
      - Gain 1 Buck
      - offered: [End your turn]
      - End your turn
      - Use the Gambler
      - Saloon to the top
      - Gain 1 Dude
    expect: {me.hand: [], me.bucks: 3, me.dudes: 1}

  deluxe_marshal:
    name: The Marshal gives up an opened Barrel to fill a Shootout row
    position: {me.site: river, me.character_card: deluxe_marshal, me.barrels: [coin]}
    does: *turn
    moves:
      - {refused: Marshal, because: You have no face-down Barrel}
      - Open the Barrel of Coin
      - Use the Marshal
      - Give up the face-down Barrel of Coin
      - row 2
    expect: {me.gunmen: 2, me.used_barrels: [], discarded_barrels: [coin]}

  a_character_may_be_left_unused:
    name: A character's ability may be skipped, and does not keep
    position: {me.site: river, me.character_card: deluxe_gambler}
    does: *turn
    moves: [End your turn]
    expect: {len(me.hand): 4, open_character: []}
