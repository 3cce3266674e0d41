# yaml-language-server: $schema=../schemas/kuhn-poker.schema.json
game: kuhn-poker
name: Kuhn poker
about: Harold Kuhn's three-card poker. Both ante a chip and get a card; one more chip may be bet.
source: rulebook
players: {min: 2, max: 2}
tables: {cards: {}}
cards: {jack: {}, queen: {}, king: {}}
state:
  game:
    deck: {type: list of cards, start: cards, seen_by: nobody}
  players:
    card: {type: one of cards, seen_by: owner, drawn_from: deck}
    stake: {type: number, start: 1, max: 2}
    winnings: {type: number, min: -2, max: 2}
definitions:
  rival: {is: "following(players, me, 1)"}
  strength: {is: "[me.stake, me.card.number]", about: Whoever folds has the lower stake.}
play:
  - in_turn: players
    says: deal each player one card, face down. The third stays hidden
    do:
      - chance: card
        from: deck
      - set: {me.card: card, deck: "without(deck, card)"}
      - say: "{me} is dealt the {card}."
        to: me
  - in_turn: players
    do:
      - if: me.stake == rival.stake == 1
        says: "if nobody has bet yet:"
        then:
          - menu:
              check: {}
              bet:
                do:
                  - set: {me.stake: 2}
                  - as: rival
                    do:
                      - menu:
                          fold: {}
                          call: {do: [{set: {me.stake: 2}}]}
  - in_turn: players
    says: >-
      a player who folded loses. If nobody did, show the cards, and the higher wins: the King beats
      the Queen, who beats the Jack. The loser pays their stake to the winner, as winnings
    do:
      - if: me.stake == rival.stake
        then: [say: "{me} shows the {me.card}."]
      - set: {me.winnings: rival.stake if strength > rival.strength else -me.stake}
result: {score: me.winnings}
