# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# What each building earns. Red starts with no money, so what Red ends with is the income.

examples:
  a_ranch:
    name: A Ranch earns $1 for each adjacent empty parcel, whoever owns it
    about: >-
      Of the eight parcels round C3, D4 has the house, B2 a mountain and C2 a Prison. The other
      five are empty, Blue's B3 among them.
    position:
      Red.money: 0
      Red.parcels: [c3]
      c3.owner: Red
      c3.building: ranch
      b2.landmark: mountain
      Blue.parcels: [b3, c2]
      b3.owner: Blue
      c2.owner: Blue
      c2.building: prison
    does: &earn [pay_estate_income]
    expect: {Red.money: 5}

  a_ranch_hemmed_in:
    name: A Ranch with no empty parcel beside it still earns $1
    position:
      Red.money: 0
      Red.parcels: [a1]
      a1.owner: Red
      a1.building: ranch
      a2.landmark: house
      b1.landmark: house
      b2.landmark: mountain
    does: *earn
    expect: {Red.money: 1}

  a_mine:
    name: A Mine earns $3 for each adjacent mountain that is its owner's or unowned
    about: Red's B2 and the unowned C2 and D2 pay $9. Blue's B3 and the house on D4 pay nothing.
    position:
      Red.money: 0
      Red.parcels: [c3, b2]
      c3.owner: Red
      c3.building: mine
      b2.owner: Red
      b2.landmark: mountain
      c2.landmark: mountain
      d2.landmark: mountain
      Blue.parcels: [b3]
      b3.owner: Blue
      b3.landmark: mountain
    does: *earn
    expect: {Red.money: 9}

  a_saloon:
    name: A Saloon earns $5 for each adjacent house that is its owner's or unowned
    about: The unowned D4 and Red's C4 pay $10. Blue's house on D3 and the mountain pay nothing.
    position:
      Red.money: 0
      Red.parcels: [c3, c4]
      c3.owner: Red
      c3.building: saloon
      c4.owner: Red
      c4.landmark: house
      b2.landmark: mountain
      Blue.parcels: [d3]
      d3.owner: Blue
      d3.landmark: house
    does: *earn
    expect: {Red.money: 10}

  an_unowned_house_serves_everyone:
    name: Every player's buildings may earn from a house whose parcel nobody owns
    position:
      Red.money: 0
      Red.parcels: [c4]
      c4.owner: Red
      c4.building: saloon
      Blue.money: 0
      Blue.parcels: [e4]
      e4.owner: Blue
      e4.building: saloon
    does: *earn
    expect: {Red.money: 5, Blue.money: 5}

  a_hotel:
    name: A Hotel earns $6, and counts as two houses for its owner only
    about: >-
      Red's Saloon has the house on D4 and Red's Hotel beside it, for 3 × $5, and the Hotel adds $6.
      Blue's Saloon stands beside both too, and counts only the house.
    position:
      Red.money: 0
      Red.parcels: [c3, c4]
      c3.owner: Red
      c3.building: saloon
      c4.owner: Red
      c4.building: hotel
      Blue.money: 0
      Blue.parcels: [c5]
      c5.owner: Blue
      c5.building: saloon
    does: *earn
    expect: {Red.money: 21, Blue.money: 5}

  a_church_and_a_prison:
    name: A Church and a Prison earn nothing, but the Church counts as a house
    about: The Saloon has the house on D4 and the Church beside it, for 2 × $5.
    position:
      Red.money: 0
      Red.parcels: [c3, c4, d3]
      c3.owner: Red
      c3.building: saloon
      c4.owner: Red
      c4.building: church
      d3.owner: Red
      d3.building: prison
    does: *earn
    expect: {Red.money: 10}

  a_drugstore:
    name: A Drugstore earns $3 for each adjacent house, and for each of its owner's Ranches anywhere
    about: >-
      The house on D4 and the Ranches on A1 and A8 pay $9, and Blue's Ranch nothing. Each of Red's
      Ranches earns $3 of its own, which makes $15.
    position:
      Red.money: 0
      Red.parcels: [c4, a1, a8]
      c4.owner: Red
      c4.building: drugstore
      a1.owner: Red
      a1.building: ranch
      a8.owner: Red
      a8.building: ranch
      Blue.parcels: [b4]
      b4.owner: Blue
      b4.building: ranch
    does: *earn
    expect: {income_of(c4): 9, Red.money: 15}

  a_ranch_counts_as_a_house:
    name: A Ranch counts as a house, so one beside its owner's Drugstore pays twice
    about: The house on D4 pays $3, and the Ranch $3 as a house and $3 as a Ranch.
    position:
      Red.parcels: [c4, b4]
      c4.owner: Red
      c4.building: drugstore
      b4.owner: Red
      b4.building: ranch
    does: *earn
    expect: {income_of(c4): 9}

  the_fifteen_dollar_drugstore:
    name: A Drugstore beside three houses and its owner's Ranch earns $15
    about: This is the rulebook's own case. The houses pay $9, and the Ranch $3 as a house and $3 as a Ranch.
    position:
      Red.parcels: [c4, b4]
      c4.owner: Red
      c4.building: drugstore
      b4.owner: Red
      b4.building: ranch
      d3.landmark: house
      d5.landmark: house
    does: *earn
    expect: {income_of(c4): 15}

  the_twelve_dollar_bank:
    name: A Bank beside a house and a Hotel, whose owner has a Mine, earns $12
    about: This is the rulebook's own case. The house pays $3, the Hotel $6 as two houses, and the Mine $3.
    position:
      Red.parcels: [c4, c3, a8]
      c4.owner: Red
      c4.building: bank
      c3.owner: Red
      c3.building: hotel
      a8.owner: Red
      a8.building: mine
    does: *earn
    expect: {income_of(c4): 12}

  a_bank:
    name: A Bank earns $3 for each adjacent house, and for each of its owner's Mines anywhere
    about: >-
      The house on D4 and the Mines on B4 and A8 pay $9, and Blue's Mine nothing. With no mountain
      beside them, the Mines themselves earn nothing.
    position:
      Red.money: 0
      Red.parcels: [c4, b4, a8]
      c4.owner: Red
      c4.building: bank
      b4.owner: Red
      b4.building: mine
      a8.owner: Red
      a8.building: mine
      Blue.parcels: [a1]
      a1.owner: Blue
      a1.building: mine
    does: *earn
    expect: {Red.money: 9}

  businesses_are_not_houses:
    name: With no house beside them, a Saloon, a Bank and a Drugstore earn nothing from each other
    position:
      Red.money: 0
      Red.parcels: [a1, a2, b1]
      a1.owner: Red
      a1.building: saloon
      a2.owner: Red
      a2.building: bank
      b1.owner: Red
      b1.building: drugstore
    does: *earn
    expect: {Red.money: 0}
