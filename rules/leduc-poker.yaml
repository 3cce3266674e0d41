# yaml-language-server: $schema=../schemas/leduc-poker.schema.json
game: leduc-poker
name: Leduc poker
about: >-
  A poker of six cards, made for research by Southey and others. Each player has one secret card and
  shares another. A pair beats any other hand, and otherwise the higher card wins.
source: rulebook
players: {min: 2, max: 2}

tables: {cards: {columns: {rank: number}}}
cards:
  black_jack: {name: black Jack, rank: 1}
  red_jack: {name: red Jack, rank: 1}
  black_queen: {name: black Queen, rank: 2}
  red_queen: {name: red Queen, rank: 2}
  black_king: {name: black King, rank: 3}
  red_king: {name: red King, rank: 3}
settings:
  betting: {ante: number, first_raise: number, second_raise: number, most_raises: number}
betting: {ante: 1, first_raise: 2, second_raise: 4, most_raises: 2}

state:
  game:
    deck: {type: list of cards, start: cards, seen_by: nobody}
    board: {type: one of cards, name: shared card}
    raises: {type: number, max: betting.most_raises}
  players:
    card: {type: one of cards, seen_by: owner}
    stake: {type: number, start: betting.ante, max: highest_stake}
    to_speak: flag
    winnings: {type: number, min: -highest_stake, max: highest_stake}

definitions:
  rival: {is: "following(players, me, 1)"}
  highest_stake:
    is: betting.ante + betting.most_raises * (betting.first_raise + betting.second_raise)
  strength:
    about: A pair counts first, and then the card.
    is: "[1 if me.card.rank == board.rank else 0, me.card.rank]"

verbs:
  hold_a_betting_round:
    says: hold a betting round, with raises of {size|chip}
    takes: {size: number}
    does:
      - set: {raises: 0}
      - in_turn: players
        do: [{set: {me.to_speak: true}}]
      - repeat:
          - in_turn: players
            skip_if: not me.to_speak
            do: [{speak: size}]
        while: any(player.to_speak for player in players)
        says: "go round, from the first player, until nobody is left to speak:"

  speak:
    says: check, fold, call, or raise by {size|chip}
    takes: {size: number}
    does:
      - set: {me.to_speak: false}
      - menu:
          check:
            where: me.stake == rival.stake
            because: There is a bet to answer.
          fold:
            where: me.stake < rival.stake
            because: There is no bet to answer.
            do: [lose_your_stake, end_game]
          call:
            where: me.stake < rival.stake
            because: There is no bet to answer.
            do: [{set: {me.stake: rival.stake}}]
          raise:
            where: raises < betting.most_raises
            because: A round has at most {betting.most_raises|raise}.
            do:
              - change: {raises: 1}
              - set: {me.stake: rival.stake + size, rival.to_speak: true}

  lose_your_stake:
    says: lose your stake to your rival
    does:
      - set: {me.winnings: -me.stake, rival.winnings: me.stake}
        says: your rival wins as many chips as you have staked, and you lose as many
      - say: "{rival} wins {me.stake|chip}."

play:
  - in_turn: players
    says: deal each player one card, face down
    do:
      - chance: card
        from: deck
      - set: {me.card: card}
      - drop: card
        from: deck
      - say: "{me} is dealt a {card}."
        to: me
  - hold_a_betting_round: betting.first_raise
  - chance: card
    from: deck
    says: turn up one card from the deck. It is the shared card
  - {set: {board: card}, says: ""}
  - {drop: card, from: deck, says: ""}
  - say: The shared card is a {board}.
  - hold_a_betting_round: betting.second_raise
  - in_turn: players
    do:
      - say: "{me} shows a {me.card}."
  - in_turn: players
    skip_if: strength >= rival.strength
    says: >-
      show the cards. One that pairs the shared card is best, and otherwise the higher is: the King,
      then the Queen, then the Jack. The weaker player loses their stake to the other. With equal
      ranks, nobody loses
    do: [lose_your_stake]

result: {score: me.winnings}

invariants:
  no_chip_is_made_or_lost:
    holds: sum(player.winnings for player in players) == 0
  there_are_six_cards:
    holds: len(deck) + len(players) + (1 if board else 0) == 6
  a_round_ends_with_level_stakes:
    across: hold_a_betting_round
    holds: players[0].stake == players[1].stake

examples:
  a_fold:
    name: Whoever folds loses what they have staked so far
    about: The first player has staked the ante and one raise, which is 3 chips.
    moves: [{offered: [Check, Raise]}, Raise, Raise, {offered: [Fold, Call]}, Fold]
    expect: {over: true, board: none, "players[1].winnings": 3}
  the_highest_stakes:
    name: Each round allows two raises
    about: The ante of 1, two raises of 2 and two of 4 make 13.
    moves: [{dice: [red_king, red_jack]}, Raise, Raise, Call, {dice: red_queen}, Raise, Raise, Call]
    expect: {"players[0].winnings": 13}
  a_pair:
    name: A pair of Jacks beats a King
    about: The stakes are the ante of 1 and the second round's raise of 4.
    moves: [{dice: [red_jack, red_king]}, Check, Check, {dice: black_jack}, Check, Raise, Call]
    expect: {"players[0].winnings": 5, "players[1].winnings": -5}
  a_split_pot:
    name: Equal ranks split the pot
    moves: [{dice: [red_queen, black_queen]}, Raise, Call, {dice: red_king}, Check, Check]
    expect: {winners: players, "players[0].winnings": 0}
