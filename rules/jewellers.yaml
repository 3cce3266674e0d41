# yaml-language-server: $schema=../schemas/jewellers.schema.json
game: jewellers
name: Jewellers
about: >-
  Collect gems and spend them on jewels. Each jewel makes later ones cheaper, and the finer ones
  bring fame.
source: stand-in
players: {min: 2, max: 4, names: [Ann, Bo, Cy, Di]}

tables:
  gems: {}
  jewels:
    copies: quantity
    columns:
      cost: amounts of gems
      bonus: {type: one of gems, about: Your later jewels cost one less of this gem.}
      fame: {type: number, default: 0}
settings:
  limits: {gems_held: number, on_display: number, fame_to_end: number, rounds: number}

gems:
  amber: {name: amber, plural: amber}
  jade: {name: jade, plural: jade}
  opal: {name: opal}
  pearl: {name: pearl}
jewels:
  bead: {cost: {jade: 2, opal: 1}, bonus: amber, quantity: 4}
  ring: {cost: {opal: 2, pearl: 1}, bonus: jade, quantity: 4}
  pin: {cost: {pearl: 2, amber: 1}, bonus: opal, quantity: 4}
  earring: {cost: {amber: 2, jade: 1}, bonus: pearl, quantity: 4}
  comb: {cost: {pearl: 4, jade: 1}, bonus: amber, fame: 2, quantity: 2}
  bangle: {cost: {amber: 4, opal: 1}, bonus: jade, fame: 2, quantity: 2}
  locket: {cost: {jade: 4, pearl: 1}, bonus: opal, fame: 2, quantity: 2}
  clasp: {cost: {opal: 4, amber: 1}, bonus: pearl, fame: 2, quantity: 2}
  crown: {cost: {amber: 3, jade: 3, opal: 2, pearl: 2}, bonus: opal, fame: 5}
limits: {gems_held: 8, on_display: 5, fame_to_end: 8, rounds: 30}

state:
  game:
    bank: {type: amounts of gems, start: 5, max: 5}
    deck: {type: list of jewels, start: copies(jewels), seen_by: nobody}
    display_case: list of jewels
    round: number
  players:
    purse: {type: amounts of gems, max: 5}
    discount: amounts of gems
    collection: list of jewels

definitions:
  fame: {is: sum(jewel.fame for jewel in me.collection)}

verbs:
  collect:
    says: take three different gems
    does:
      - pick: taken
        from: gems
        each: gem
        where: bank[gem]
        because: The bank has no {gem.plural}.
        exactly: 3
        label: Take 1 {gem}
      - gain: taken
        from: bank
        to: me.purse
  buy:
    says: buy {jewel}
    takes: {jewel: one of jewels}
    does:
      - pay: jewel.cost - me.discount
        from: me.purse
        to: bank
        says: pay its cost to the bank, less your discount in each kind of gem
      - change:
          me.discount[jewel.bonus]: 1
      - move: jewel
        from: display_case
        to: me.collection
      - deal: 1
        from: deck
        to: display_case
  return_gems:
    says: give back the gems that you cannot hold
    does:
      - pick: returned
        from: me.purse
        each: gem
        exactly: max(sum(me.purse) - limits.gems_held, 0)
        label: Give back 1 {gem}
        says: if you have more than {limits.gems_held|gem}, pick as many as you have too many
      - pay: returned
        from: me.purse
        to: bank

play:
  - shuffle: deck
  - deal: limits.on_display
    from: deck
    to: display_case
  - repeat:
      - change: {round: 1}
      - in_turn: players
        do:
          - menu:
              collect: {do: [collect]}
              pair:
                choose: gem
                from: gems
                where: bank[gem] >= 4
                because: A pair comes only from a pile of 4 or more.
                label: Take 2 {gem.plural}
                do: [{gain: [gem, gem], from: bank, to: me.purse}]
              buy:
                choose: jewel
                from: display_case
                label: Buy the {jewel}
                do: [{buy: jewel}]
              pass:
                where: len(gem for gem in gems if bank[gem]) < 3
          - return_gems
    while: round < limits.rounds and all(p.fame < limits.fame_to_end for p in players)

result:
  score: me.fame
  tie_breaks: [-len(me.collection)]

invariants:
  gems_are_kept:
    says: Every gem is in the bank or in a purse.
    holds: bank + sum(p.purse for p in players) == gems * 5
  jewels_are_kept:
    says: Every jewel is in the deck, on display or in a collection.
    holds: >-
      sorted(deck + display_case + [jewel for p in players for jewel in p.collection])
      == copies(jewels)
  discounts_are_earned:
    says: Each jewel in a collection gives one discount.
    holds: all(p.discount == [jewel.bonus for jewel in p.collection] for p in players)
  purses_hold_eight:
    says: Nobody ends a turn with too many gems.
    across: return_gems
    holds: all(sum(p.purse) <= limits.gems_held for p in players)

examples:
  discount:
    name: A discount is taken off the cost
    position:
      display_case: [bead]
      me.purse: {jade: 1, opal: 1}
      me.discount: {jade: 1}
      bank: {jade: 4, opal: 4}
    does: [{buy: bead}]
    expect:
      sum(me.purse): 0
      bank: {jade: 5, opal: 5}
      me.discount: {amber: 1, jade: 1}
  too_dear:
    name: A jewel must be paid for in full
    position: {display_case: [comb], me.purse.pearl: 2}
    does: [{buy: comb}]
    refused: you are 1 jade and 2 pearls short
  ten_gems:
    name: With ten gems, you give back two
    position:
      me.purse: {amber: 5, jade: 4, pearl: 1}
      bank: {jade: 1, opal: 5, pearl: 4}
    does: [return_gems]
    moves:
      - offered: [Give back 1 amber, Give back 1 jade]
      - Give back 1 jade
      - Give back 1 pearl
    expect:
      me.purse: {amber: 5, jade: 3}
