# yaml-language-server: $schema=../../schemas/tinkers.schema.json
game: tinkers
name: Tinkers
about: >-
  A deck-builder of our own. Each turn you play your hand for coins and cogs, and spend them on
  better cards. Cogs keep, but coins do not. After ten rounds, the most famous deck wins.
source: rulebook
players: {min: 2, max: 4}

tables:
  goods: {}
  cards:
    sheet: cards.csv
    copies: copies
    columns:
      at_start: {type: number, default: 0, about: How many each player begins with.}
      cost: amounts of goods
      yield: amounts of goods
      fame: {type: number, default: 0}
      effect: effects
goods: {coins: {name: coin}, cogs: {name: cog}}
settings:
  setup: {rounds: number, hand: number, market: number}
setup: {rounds: 10, hand: 4, market: 5}

state:
  game:
    round: number
    supply: {type: list of cards, start: for_sale, seen_by: nobody}
    market: list of cards
    scrapheap: list of cards
  players:
    deck: {type: list of cards, start: starting_deck, seen_by: nobody}
    hand: {type: list of cards, seen_by: owner}
    played: list of cards
    discards: list of cards
    purse: amounts of goods

definitions:
  starting_deck: {is: "[card for card in cards for copy in range(card.at_start)]"}
  for_sale: {is: copies(card for card in cards if not card.at_start)}
  collection: {is: me.deck + me.hand + me.played + me.discards}

verbs:
  draw:
    says: draw {count|card}
    about: When your deck runs out, shuffle your discards to make a new one.
    takes: {count: number}
    does:
      - times: count
        do:
          - if: not me.deck
            then:
              - {move_all: me.discards, from: me.discards, to: me.deck}
              - shuffle: me.deck
          - {deal: 1, from: me.deck, to: me.hand}
  scrap:
    says: scrap up to {count|card} from your discards
    takes: {count: number}
    does:
      - {pick: junk, from: me.discards, up_to: count, label: "Scrap the {junk}"}
      - {move_all: junk, from: me.discards, to: scrapheap}
  play_hand:
    says: play every card in your hand
    does:
      - while: me.hand
        repeat:
          - let: {card: "me.hand[0]"}
          - say: "{me} plays the {card}."
          - {move: card, from: me.hand, to: me.played}
          - {gain: card.yield, to: me.purse}
          - run: card.effect
  buy:
    says: buy the {card}
    takes: {card: one of cards}
    does:
      - {pay: card.cost, from: me.purse}
      - {move: card, from: market, to: me.discards}
  clear_up:
    says: lose your coins, discard what you played, draw a new hand and fill the market
    does:
      - set: {me.purse.coins: 0}
      - {move_all: me.played, from: me.played, to: me.discards}
      - draw: setup.hand
      - {deal: setup.market - len(market), from: supply, to: market}
  take_turn:
    says: take a turn
    does:
      - play_hand
      - repeat:
          - menu:
              buy: {choose: card, from: market, label: "Buy the {card}", do: [buy: card]}
              end_turn: {do: [stop]}
      - clear_up

play:
  - shuffle: supply
  - {deal: setup.market, from: supply, to: market}
  - in_turn: players
    do: [shuffle: me.deck, draw: setup.hand]
  - times: setup.rounds
    do:
      - change: {round: 1}
      - {in_turn: players, do: [take_turn]}
result:
  score: sum(card.fame for card in collection)
  tie_breaks: [me.purse.cogs]

invariants:
  cards_are_conserved:
    says: No card is made or lost.
    holds: >-
      len(supply + market + scrapheap) + sum(len(p.collection) for p in players)
      == len(for_sale) + len(starting_deck) * len(players)
  coins_do_not_keep:
    says: Only the player whose turn it is has coins.
    holds: len(p for p in players if p.purse.coins) <= 1
  the_market_is_filled:
    says: After a turn the market is full, while the supply lasts.
    across: clear_up
    holds: len(market) == min(setup.market, len(market + supply))

examples:
  a_turn:
    name: Three coins and a cog buy a Lathe, and the cog keeps
    position: {me.hand: [odd_job, odd_job, odd_job, rummage], market: [lathe, patron]}
    does: [take_turn]
    moves: [Buy the Lathe]
    expect: {me.purse.coins: 0, me.purse.cogs: 1, len(me.hand): 4, "me.discards[0]": lathe}
  drawn_cards_are_played:
    name: What an Apprentice draws is played too, from the discards if need be
    position: {me.hand: [apprentice], me.deck: [patron], me.discards: [lathe]}
    does: [play_hand]
    expect: {me.purse.coins: 3, me.purse.cogs: 2, me.played: [apprentice, patron, lathe]}
  scrapping:
    name: A Workshop scraps two Odd Jobs
    position: {me.hand: [workshop], me.deck: [rummage], me.discards: [odd_job, patron, odd_job]}
    does: [play_hand]
    moves: [Scrap the Odd Job, Scrap the Odd Job]
    expect: {scrapheap: [odd_job, odd_job], me.discards: [patron], me.purse.cogs: 2}
  saving_up:
    name: Two Patrons and five saved cogs buy an Orrery
    position: {me.hand: [patron, patron], me.purse.cogs: 5, market: [orrery]}
    does: [take_turn]
    moves: [Buy the Orrery]
    expect: {me.purse.cogs: 0, "sum(card.fame for card in collection)": 9}
