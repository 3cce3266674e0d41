# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The course of a chapter, and of the game.

examples:
  a_whole_chapter:
    name: >-
      A chapter turns the wheel, holds the Event, takes the picks and resolves the Sites in order
    about: >-
      Green is on Site 1 and goes first. Blue picked the covered Site 2, so stands on the Barker and
      goes in its place. Red, on Site 3, is last.
    players: 3
    position: {bust_tile: town}
    does:
      - play_chapter: 2
    moves:
      - expect: {barker_site: river, signpost_site: defend, bust_tile: defend, Red.gold: 2}
      - Red: Site 3
      - Blue: "Site 2: the Barker"
      - Green: Site 1
      - Green: End your turn
      - Blue: Take a Barrel
      - Blue: Coin
      - Blue: End your turn
      - Red: End your turn
    expect: {Red.site: none, Blue.site: none, Green.site: none, chapters_played: 1}

  picks_are_revealed_together:
    name: Nobody's Pioneer is on the wheel until everyone has picked
    players: 3
    does: [pick_sites, reveal_picks]
    moves:
      - offered: [Site 1, Site 2, Site 3, Site 4, Site 5]
      - Red: Site 2
      - Blue: Site 2
      - expect: {Red.site: none, Blue.site: none}
      - Green: Site 5
    expect:
      Red.site: river
      Blue.site: river
      Green.site: defend
      Red.pick: none
      buster: none
      bust_tile: river

  player_order_on_one_site:
    name: Players on one Site take their turns clockwise from the Sheriff badge
    players: 3
    position: {sheriff: Blue, Red.site: river, Blue.site: river, Green.site: river}
    does: [resolve_sites]
    moves:
      - Blue: End your turn
      - Green: End your turn
      - Red: End your turn
    expect: {player_order: [Blue, Green, Red]}

  any_order_and_each_once:
    name: Common, Boom and abilities may be taken in any order, each once
    position: {chapter: 2, me.site: workday, me.town: [stamp_mill]}
    does: &turn [take_turn]
    moves:
      - offered: [(Common), (Boom), Stamp Mill, End your turn]
      - (Boom)
      - offered: [(Common), Stamp Mill, End your turn]
      - Stamp Mill
      - offered: [(Common), End your turn]
      - (Common)
      - offered: [End your turn]

  anything_may_be_skipped:
    name: A player may end the turn with actions and abilities unused, and they do not keep
    position: {chapter: 2, me.site: workday, me.town: [stamp_mill]}
    does: *turn
    moves: [End your turn]
    expect: {me.gold: 1, me.dudes: 4, open_actions: [], open_abilities: []}

  a_whole_game:
    name: A game lasts 15 chapters and 3 Shootouts, even if nobody does anything
    about: >-
      The 3 neutral Gunmen beat 2 Outlaws, then lose to 3 and to 4, so each player buries 1, 2 and
      2 Dudes. In each player's own Graveyard, those cost 1 + 1 + 1 + 2 + 2.
    moves: [
      foundry top, stamp_mill top, foundry top, stamp_mill top,

      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      decline, decline, Site 1, Site 1, end_turn, end_turn,
      expect: {round: 2, barker_site: workday, bust_tile: frontier, outlaws: 3, sheriff: Blue},

      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      decline, decline, Site 1, Site 1, end_turn, end_turn,
      expect: {round: 3, outlaws: 4, sheriff: Red},

      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      Site 1, Site 1, end_turn, end_turn,
      decline, decline, Site 1, Site 1, end_turn, end_turn,
    ]
    expect:
      over: true
      chapters_played: 15
      shootouts_fought: 3
      Red.vp: -7
      Blue.vp: -7
      winners: [Red, Blue]
