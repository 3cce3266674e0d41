# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The five Events. In each of the first four, Red has no Camp on the Event and Blue has one.

examples:
  event_1:
    name: Event 1 gives everyone 2 Dudes, or 4 with a Camp on it
    about: Red's Camp is on another Event, and does nothing here.
    position: {chapter: 1, Red.event_camps: [site_2], Blue.event_camps: [site_1]}
    does: &event
      - hold_event: barker_site.event
    expect: {Red.dudes: 6, Blue.dudes: 8}

  event_2:
    name: Event 2 gives everyone 1 Gold, or 2 with a Camp on it
    position: {chapter: 2, Blue.event_camps: [site_2]}
    does: *event
    expect: {Red.gold: 2, Blue.gold: 3}

  event_3:
    name: Event 3 has everyone draw 2 cards, or 4 with a Camp on it
    position: {chapter: 3, Blue.event_camps: [site_3]}
    does: *event
    expect: {len(Red.hand): 6, len(Blue.hand): 8}

  event_4:
    name: Event 4 gives everyone 2 Bucks, or 4 with a Camp on it
    position: {chapter: 4, Blue.event_camps: [site_4]}
    does: *event
    expect: {Red.bucks: 4, Blue.bucks: 6}

  event_5:
    name: Event 5 lets everyone trade 1 Gold for 3 VP, once, or twice with a Camp on it
    position: {chapter: 5, Red.gold: 3, Blue.gold: 3, Blue.event_camps: [site_5]}
    does: *event
    moves:
      - Red: accept
      - Blue: accept
      - Blue: accept
    expect: {Red.gold: 2, Red.vp: 3, Blue.gold: 1, Blue.vp: 6, cart: 3, over: true}

  event_5_is_a_choice:
    name: Event 5 may be declined, or taken only once, and Bucks will not do for its Gold
    players: 3
    position: {chapter: 5, Blue.gold: 2, Blue.event_camps: [site_5], Green.gold: 0, Green.bucks: 9}
    does: *event
    moves:
      - Red: Decline
      - Blue: accept
      - Blue: Decline
      - {refused: accept, because: You cannot pay 1 Gold}
    expect: {Red.gold: 1, Red.vp: 0, Blue.gold: 1, Blue.vp: 3, Green.vp: 0}

  events_go_in_player_order:
    name: An Event goes round in player order, which matters when the pools run dry
    about: Blue has the Sheriff badge and takes the last nugget. Red gets a Buck.
    position: {chapter: 2, sheriff: Blue, pooled_gold: 1}
    does: *event
    expect: {Blue.gold: 2, Blue.bucks: 2, Red.gold: 1, Red.bucks: 3}
