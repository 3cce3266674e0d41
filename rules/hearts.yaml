# yaml-language-server: $schema=../schemas/hearts.schema.json
game: hearts
name: Hearts
about: >-
  One deal of the traditional trick-taking game. Every heart that you take costs you a point, and
  the queen of spades costs 13, unless you take them all.
source: rulebook
players: {min: 4, max: 4, names: [North, East, South, West]}

tables:
  suits: {}
  passes:
    columns:
      seats_on: {type: number, about: How many seats to the left the cards go.}
  cards:
    columns:
      suit: one of suits
      rank: number
      points: {type: number, default: 0}

state:
  game:
    deck: {type: list of cards, start: cards, seen_by: nobody}
    direction: {type: one of passes, name: pass}
    leader: player
    trick: list of cards
    hearts_broken: flag
  players:
    hand: {type: list of cards, seen_by: owner}
    passing: {type: list of cards, seen_by: owner, name: cards to pass}
    taken: {type: list of cards, name: cards taken}
    points: {type: number, max: all_points}

definitions:
  all_points: {is: 26, about: Thirteen hearts and the queen of spades.}
  suit_led: {is: "trick[0].suit"}
  first_trick: {name: the first trick, is: len(me.hand) == 13}
  playable:
    name: cards that you may play
    says: >-
      The two of clubs opens. Play a card of the suit that was led, if you can. Play no points to
      the first trick, and lead no heart until hearts are broken, unless you have nothing else.
    unless:
      - if: [trick, any(card.suit == suit_led for card in me.hand)]
        then: "[card for card in me.hand if card.suit == suit_led]"
      - if: [first_trick, not trick]
        then: [two_of_clubs]
      - if: [first_trick, any(not card.points for card in me.hand)]
        then: "[card for card in me.hand if not card.points]"
      - if: [not trick, not hearts_broken, any(card.suit != hearts for card in me.hand)]
        then: "[card for card in me.hand if card.suit != hearts]"
    is: me.hand

verbs:
  sort_your_hand:
    does:
      - set: {me.hand: "sorted(me.hand, [card.number for card in me.hand])"}
        says: put your hand in order, by suit and then by rank

  pass_cards:
    says: everyone picks three cards in secret, and then they are all passed
    does:
      - in_turn: players
        do:
          - pick: passed
            from: me.hand
            exactly: 3
            each: card
            ask: Which three cards do you pass {direction}?
            label: Pass the {card}
            secretly: true
          - move_all: passed
            from: me.hand
            to: me.passing
      - in_turn: players
        says: >-
          once all have picked, everyone hands their three cards on, as many seats to the left as
          the pass says, and takes those that come to them into their hand
        do:
          - let: {giver: "following(players, me, -direction.seats_on)"}
          - say: "{giver} passes {me} the {giver.passing}."
            to: me
          - deal: 3
            from: giver.passing
            to: me.hand
          - sort_your_hand

  play_a_card:
    does:
      - choose: card
        from: playable
        ask: Which card do you play?
        label: Play the {card}
      - move: card
        from: me.hand
        to: trick
      - if: card.points
        then: [{set: {hearts_broken: true}}]
        says: if it is a heart or the queen of spades, hearts are broken for the rest of the deal

  play_a_trick:
    says: everyone plays a card, and the highest of the suit led takes the trick and leads next
    does:
      - in_turn: clockwise_from(leader)
        do: [play_a_card]
      - let:
          ranks: "[card.rank if card.suit == suit_led else 0 for card in trick]"
          points: sum(card.points for card in trick)
        says: ""
      - set: {leader: "following(players, leader, position(ranks, max(ranks)))"}
        says: whoever played the highest card of the suit led becomes the leader
      - change: {leader.points: points}
        says: the leader gains the points of all four cards, and lays the cards aside
      - deal: 4
        from: trick
        to: leader.taken
        says: ""
      - say: "{leader} takes the trick, with {points|point}."

  settle_the_moon:
    says: if one player has taken every point, the others get them all instead
    does:
      - if: any(player.points == all_points for player in players)
        then:
          - say: One player has taken every point, and shoots the moon.
          - in_turn: players
            do: [{set: {me.points: all_points - me.points}}]
        says: >-
          a player who has taken all {all_points} points shoots the moon. They score 0, and each of
          the others scores {all_points}

play:
  - chance: drawn
    from: passes
    says: pick one of the four passes at random
    source: ruling
    reason: A match takes the four passes in turn. For one deal, chance picks one.
  - set: {direction: drawn}
    says: ""
  - shuffle: deck
  - in_turn: players
    do:
      - deal: 13
        from: deck
        to: me.hand
      - sort_your_hand
  - if: direction.seats_on
    says: "unless there is no pass:"
    then: [pass_cards]
  - in_turn: players
    skip_if: two_of_clubs not in me.hand
    says: whoever holds the two of clubs is the first leader
    do: [{set: {leader: me}}]
  - times: 13
    do: [play_a_trick]
  - settle_the_moon

result:
  score: -me.points

display:
  table:
    for_each: player
    in: players
    columns:
      Player: "{player}"
      Tricks: "{len(player.taken) // 4}"
      Points: "{player.points}"
    lines:
      - "{'Hearts are broken.' if hearts_broken else ''}"
  trick:
    title: This trick, led by {leader}
    when: trick
    lines: ["{trick}"]
  hand:
    title: Your hand
    when: me.hand
    for_each: suit
    in: suits
    columns:
      Suit: "{suit}"
      Cards: "{[card for card in me.hand if card.suit == suit]}"

invariants:
  no_card_is_lost:
    holds: len(trick) + sum(len(p.hand + p.passing + p.taken) for p in players) == len(cards)
  points_are_those_taken:
    says: Until the end, a player's points are those of the cards that they have taken.
    holds: over or all(p.points == sum(card.points for card in p.taken) for p in players)
  every_point_is_given:
    says: 26 points are given out, or three times as many if someone shoots the moon.
    at_end: true
    holds: sum(p.points for p in players) in [26, 78]

examples:
  follow_suit:
    name: You must follow suit if you can
    position:
      trick: [five_of_clubs]
      me.hand: [two_of_clubs, ace_of_clubs, queen_of_spades]
    does: [play_a_card]
    moves:
      - offered: [Two of clubs, Ace of clubs]
  no_heart_is_led_early:
    name: No heart is led until points have been played
    position:
      me.hand: [ten_of_clubs, two_of_hearts, queen_of_spades]
    does: [play_a_card]
    moves:
      - offered: [Ten of clubs, Queen of spades]
  the_suit_led_wins:
    name: The highest card of the suit led takes the trick
    about: The ace is not a spade, so the king takes the queen and the heart, for 14 points.
    position:
      leader: North
      North.hand: [three_of_spades]
      East.hand: [king_of_spades]
      South.hand: [ace_of_hearts]
      West.hand: [queen_of_spades]
    does: [play_a_trick]
    expect: {leader: East, East.points: 14, hearts_broken: true}
  shooting_the_moon:
    name: Taking every point gives them to the others
    position: {North.points: 26}
    does: [settle_the_moon]
    expect: {North.points: 0, East.points: 26, winners: [North]}

suits: {clubs: {}, diamonds: {}, hearts: {}, spades: {}}
passes:
  keep: {name: no pass, seats_on: 0}
  left: {name: to the left, seats_on: 1}
  across: {name: across, seats_on: 2}
  right: {name: to the right, seats_on: 3}
cards:
  two_of_clubs: {suit: clubs, rank: 2}
  three_of_clubs: {suit: clubs, rank: 3}
  four_of_clubs: {suit: clubs, rank: 4}
  five_of_clubs: {suit: clubs, rank: 5}
  six_of_clubs: {suit: clubs, rank: 6}
  seven_of_clubs: {suit: clubs, rank: 7}
  eight_of_clubs: {suit: clubs, rank: 8}
  nine_of_clubs: {suit: clubs, rank: 9}
  ten_of_clubs: {suit: clubs, rank: 10}
  jack_of_clubs: {suit: clubs, rank: 11}
  queen_of_clubs: {suit: clubs, rank: 12}
  king_of_clubs: {suit: clubs, rank: 13}
  ace_of_clubs: {suit: clubs, rank: 14}
  two_of_diamonds: {suit: diamonds, rank: 2}
  three_of_diamonds: {suit: diamonds, rank: 3}
  four_of_diamonds: {suit: diamonds, rank: 4}
  five_of_diamonds: {suit: diamonds, rank: 5}
  six_of_diamonds: {suit: diamonds, rank: 6}
  seven_of_diamonds: {suit: diamonds, rank: 7}
  eight_of_diamonds: {suit: diamonds, rank: 8}
  nine_of_diamonds: {suit: diamonds, rank: 9}
  ten_of_diamonds: {suit: diamonds, rank: 10}
  jack_of_diamonds: {suit: diamonds, rank: 11}
  queen_of_diamonds: {suit: diamonds, rank: 12}
  king_of_diamonds: {suit: diamonds, rank: 13}
  ace_of_diamonds: {suit: diamonds, rank: 14}
  two_of_hearts: {suit: hearts, rank: 2, points: 1}
  three_of_hearts: {suit: hearts, rank: 3, points: 1}
  four_of_hearts: {suit: hearts, rank: 4, points: 1}
  five_of_hearts: {suit: hearts, rank: 5, points: 1}
  six_of_hearts: {suit: hearts, rank: 6, points: 1}
  seven_of_hearts: {suit: hearts, rank: 7, points: 1}
  eight_of_hearts: {suit: hearts, rank: 8, points: 1}
  nine_of_hearts: {suit: hearts, rank: 9, points: 1}
  ten_of_hearts: {suit: hearts, rank: 10, points: 1}
  jack_of_hearts: {suit: hearts, rank: 11, points: 1}
  queen_of_hearts: {suit: hearts, rank: 12, points: 1}
  king_of_hearts: {suit: hearts, rank: 13, points: 1}
  ace_of_hearts: {suit: hearts, rank: 14, points: 1}
  two_of_spades: {suit: spades, rank: 2}
  three_of_spades: {suit: spades, rank: 3}
  four_of_spades: {suit: spades, rank: 4}
  five_of_spades: {suit: spades, rank: 5}
  six_of_spades: {suit: spades, rank: 6}
  seven_of_spades: {suit: spades, rank: 7}
  eight_of_spades: {suit: spades, rank: 8}
  nine_of_spades: {suit: spades, rank: 9}
  ten_of_spades: {suit: spades, rank: 10}
  jack_of_spades: {suit: spades, rank: 11}
  queen_of_spades: {suit: spades, rank: 12, points: 13}
  king_of_spades: {suit: spades, rank: 13}
  ace_of_spades: {suit: spades, rank: 14}
