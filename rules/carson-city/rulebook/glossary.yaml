# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
rulebook:
  glossary:
    adjacent: {term: Adjacent, also: [adjacent], see: components#board, means: Sharing a side or a corner.}
    attack: {term: Attack, also: [attack, attacked, attacker], see: town#attacks, means: "To put a cowboy on a rival's building, for half of its income."}
    cash_limit: {term: Cash limit, also: [cash limit], see: round#end, means: The most money that your personality lets you keep when the round ends.}
    duel: {term: Duel, also: [duel, duels], see: round#duels, means: The fight that decides who gets a space with rival cowboys on it.}
    empty: {term: Empty parcel, also: [empty parcel], see: town#building, means: "A parcel with no building, house or mountain, whether or not someone owns it."}
    firepower: {term: Firepower, also: [firepower], see: round#duels, means: "Your revolvers, plus the cowboys in your reserve, plus any extra for this round."}
    house: {term: House, also: [house, houses], see: town#building, means: "A piece that comes free with most buildings, and raises the income of some of its neighbours."}
    market: {term: Market, also: [market], see: actions#buildings, means: "The {len(market)} squares where buildings are for sale, from ${market[0].price} to ${market[-1].price}."}
    mountain: {term: Mountain, also: [mountain, mountains], see: setup#town, means: "A piece that fills a parcel from the start, and pays adjacent Mines."}
    parcel: {term: Parcel, also: [parcel, parcels], see: actions#parcels, means: "A square of the map, which one player can own."}
    personality: {term: Personality, also: [personality, personalities], see: round#personalities, means: "Your helper for one round, who sets your place in the turn order and your cash limit."}
    property_tile: {term: Property tile, also: [property tile, property tiles], see: components#own, means: "The marker of a parcel that you own. You have {supplies.property_tiles_per_player}."}
    reserve: {term: Reserve, also: [reserve, reserves], see: components#own, means: "What you have in front of you and can use: cowboys, roads, revolvers and money."}
    revolver: {term: Revolver, also: [revolver, revolvers], see: round#duels, means: A point of firepower that you keep for the whole game.}
    road: {term: Road, also: [road, roads], see: town#building, means: A piece on the line between parcels. Most buildings need one.}
    supply: {term: General supply, also: [general supply], see: components#own, means: "Where spent cowboys go, and new ones come from."}
    turn_order: {term: Turn order, also: [turn order], see: round, means: "The order of play, which also breaks ties. It is set by the personalities, and again by passing."}

  # How the examples word a value. A second form is for none, no or 0.
  phrases:
    money: "{owner} has ${value}"
    players.cowboys: "{owner} has {value|cowboy} in reserve"
    roads: "{owner} has {value|road}"
    revolvers: "{owner} has {value|revolver}"
    vp: "{owner} has {value} VP"
    firepower: "{owner} has {value} firepower"
    extra_firepower: "{owner} has {value} extra firepower"
    spare_cowboys: "{owner} has {value|cowboy} in the general supply"
    property_tiles: "{owner} has {value|property tile} left"
    personality: ["{owner} has the {value}", "{owner} has no personality"]
    has_white_cowboy: ["{owner} has the white cowboy", "{owner} does not hold the white cowboy"]
    half_price: ["{owner} buys at half price", "{owner} pays the full price"]
    promised: ["{owner} waits for a reward {value}", "{owner} waits for no reward"]
    doubled: ["{owner} doubles the income of each {value}", "{owner} doubles no income"]
    parcels: ["{owner} owns {value}", "{owner} owns no parcel"]
    unbuilt: ["{owner} has kept the {value}", "{owner} keeps no unbuilt building"]
    owner: ["{value} owns {owner}", "{owner} is unowned"]
    building: ["A {value} is on {owner}", "No building is on {owner}"]
    landmark: ["A {value} is on {owner}", "No house or mountain is on {owner}"]
    cowboys: ["{value} has a cowboy on {owner}", "No cowboy is on {owner}"]
    white_cowboy: ["{value}'s white cowboy is on {owner}", "The white cowboy is not on {owner}"]
    income_of: The building on {owner} earns ${value}
    round: It is round {value}
    rounds_played: The game has run for {value|round}
    turn_order: The turn order is {value}
    passed: ["{value} has passed", Nobody has passed]
    for_sale: "For sale, cheapest first: {value}"
    bag: ["The bag holds: {value}", The bag is empty]
    len(bag): The bag holds {value|building}
    len(for_sale): The market holds {value|building}
    len(laid): The map has {value|road}
    robbed: ["The building on {value} was robbed", Nothing was robbed]
    on_the_road: Roads touch {value}
    over: [The game is over, The game goes on]
    winners: The win goes to {value}
    # These are the engine's own bookkeeping.
    claimed: ""
    laid: ""
    built: ""
    agreed_house_site: ""
    house_sites_asked: ""
