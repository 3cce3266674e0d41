# yaml-language-server: $schema=../../../schemas/coloma.variant.schema.json
variant: Deluxe Characters
game: coloma
source: rulebook
about: >-
  Each player gets one of six characters from the Deluxe edition. What they do is published. Their
  names, and when they may be used, are ours. The cards themselves are in characters.yaml.

character_cards:
  deluxe_teamster: {dealt: true}  # Trades a Wagon action for 3 Gold from the cart.
  deluxe_carpenter: {dealt: true}  # Spends a Camp to build at the saw price.
  deluxe_preacher: {dealt: true}  # Draws 3 cards for each burial.
  deluxe_scout: {dealt: true}  # Draws a card for each vacant Horseshoe.
  deluxe_gambler: {dealt: true}  # Discards a card for a Buck or a Dude.
  deluxe_marshal: {dealt: true}  # Gives up an opened Barrel to place Dudes.

invariants:
  everyone_has_a_character:
    says: Once the first chapter is over, each player has a character of their own.
    holds: not chapters_played or len(unique([p.character_card for p in players if p.character_card])) == len(players)

examples:
  deluxe_characters_are_dealt:
    name: With the Deluxe characters, set-up gives each player a different one
    players: 5
    expect: {"len(unique([p.character_card for p in players if p.character_card]))": 5, len(dealt_characters): 6}
