# yaml-language-server: $schema=../../../schemas/coloma.schema.json
rulebook:
  glossary:
    barker: {term: Barker, see: actions#barker, means: "The tile that covers one Site in each chapter, and offers its own actions there."}
    barrel: {term: Barrel, see: actions#barrels, means: "A benefit that you keep, and may take once, on any of your turns."}
    boom: {term: Boom, see: round#turns, means: The half of a Site that is lost when the Site goes Bust.}
    bridge: {term: Bridge, see: actions#river, means: "A tile that goes on one of your Rivers, and scores at the end."}
    buck: {term: Buck, see: gold#paying, means: The game's money. Gold can be paid in its place.}
    bust: {term: Bust, see: round#bust, means: "What happens to the most crowded Site: it has no Boom for that chapter."}
    buster: {term: Buster, see: special_cases#two_players, means: A neutral Pioneer who crowds the Sites in a game of two players.}
    camp: {term: Camp, see: actions#defend, means: A piece that doubles an Event for you or claims a Frontier Land.}
    cart: {term: Cart, also: [cart], see: gold#paying, means: Where spent Gold waits until the pools are refilled.}
    chapter: {term: Chapter, also: [chapter, chapters], see: round, means: "An Event, a secret pick and a turn for each player. A round has {len(sites)}."}
    city: {term: City, also: [Cities], see: actions#frontier, means: "A space on the Frontier that holds any number of Wagons: {[s for s in spaces if s.kind == city]}."}
    common: {term: Common, see: round#turns, means: The half of a Site that a Bust never takes away.}
    dude: {term: Dude, see: components#own, means: "A hired hand. Dudes pay for building, fight as Gunmen and fill Hotels."}
    event: {term: Event, see: round#event, means: What happens for everyone at the start of a chapter.}
    gold: {term: Gold, also: [nugget, nuggets], see: gold#value, means: "Nuggets from the pools. Each is worth from {min(pools.values)} to {max(pools.values)} Bucks, and less as the pools empty."}
    gunman: {term: Gunman, also: [Gunmen], see: shootout#fight, means: A Dude in a row of the Shootout.}
    hideout: {term: Hideout, see: actions#barker, means: Where the Barrels on offer lie.}
    horse: {term: Horse, see: actions#frontier, means: Each Horse in your Lodge is a step in every Wagon move.}
    horseshoe: {term: Horseshoe, see: actions#frontier, means: A space on the Frontier that gives nothing.}
    hotel: {term: Hotel, see: actions#town, means: "A card that covers a Town Building, and scores at the end for the Dudes in your Lodge."}
    land: {term: Frontier Land, also: [Land, Lands], see: actions#defend, means: "An area beside a City. The more of them you camp on, the more each scores."}
    lodge: {term: Lodge, see: components#own, means: "Where you keep what you can use: Dudes, Camps, Horses, Bucks and Gold."}
    outlaw: {term: Outlaw, see: shootout#fight, means: One of the gang that the town's Gunmen must outnumber.}
    pioneer: {term: Pioneer, see: round#bust, means: Your figure on the wheel. It shows which Site you picked.}
    player_order: {term: Player order, also: [player order, Sheriff badge], see: setup#players, means: "Clockwise, starting with whoever has the Sheriff badge."}
    reserve: {term: Reserve, also: [reserve, reserves], see: components#own, means: Your Dudes and Camps that you have yet to gain. You cannot spend them.}
    river: {term: River, see: actions#river, means: "A tile in a column of your board. It pays at once, and makes room for a Bridge."}
    shootout: {term: Shootout, see: shootout, means: The fight against the Outlaws that ends each round.}
    signpost: {term: Signpost, see: round#turn_the_wheel, means: The tile that replaces one Site's Boom with the Boom of the Site before it.}
    site: {term: Site, see: actions, means: "One of the places on the wheel: {sites}."}
    tombstone: {term: Tombstone, also: [Graveyard], see: shootout#burying, means: A place in your own Graveyard. It costs you VP once a Dude lies under it.}
    town_building: {term: Town Building, see: actions#town, means: "A card that scores when you build it, and gives you an ability at its Site."}
    wagon: {term: Wagon, see: actions#frontier, means: Your piece on the Frontier map.}

  # How the examples word a value. A second form is for none, no or 0.
  phrases:
    bucks: ["{owner} has {value|Buck}", "{owner} has no Bucks"]
    gold: ["{owner} has {value} Gold", "{owner} has no Gold"]
    dudes: ["{owner} has {value|Dude} in the Lodge", "{owner} has no Dudes in the Lodge"]
    horses: ["{owner} has {value|Horse}", "{owner} has no Horses"]
    camps: ["{owner} has {value|Camp}", "{owner} has no Camps left"]
    gunmen: ["{owner} has {value|Gunman|Gunmen}", "{owner} has no Gunmen"]
    rivers: ["{owner} has {value|River}", "{owner} has no Rivers"]
    hotels: ["{owner} has {value|Hotel}", "{owner} has no Hotels"]
    vp: "{owner} has {value} VP"
    spare_dudes: "{owner} has {value|Dude} in reserve"
    spare_camps: "{owner} has {value|Camp} in reserve"
    discount: "{owner}'s discount is {value|Buck}"
    hand: ["{owner} holds the {value}", "{owner} holds no cards"]
    deck: ["{owner}'s deck is, from the top: {value}", "{owner}'s deck is empty"]
    town: ["{owner} owns the {value}", "{owner} has no working Town Building"]
    covered: ["{owner} has built over the {value}", "{owner} has no Hotels"]
    bridges: ["{owner} owns the {value}", "{owner} has no Bridges"]
    barrels: ["{owner} keeps the unopened {value}", "{owner} has no face-up Barrels"]
    used_barrels: ["{owner} keeps the face-down {value}", "{owner} has no face-down Barrels"]
    surveyed: ["{owner} has surveyed {value}", "{owner} has no Rivers"]
    event_camps: &camped ["{owner} is camped on {value}", "{owner} is not camped there"]
    land_camps: *camped
    character_card: ["{owner} is the {value}", "{owner} has no character"]
    shootout_place: ["{owner} holds rank {value}", "{owner} has no rank"]
    tombstone_vp: "{owner}'s Tombstones come to {value} VP"
    wagon: "{owner}'s Wagon is at {value}"
    site: ["{owner} is at the {value} Site", "{owner}'s Pioneer is at home"]
    pick: ["{owner} has secretly picked {value}", "{owner} has no secret pick"]
    len(hand): "{owner} has {value|card} in hand"
    len(deck): "{owner} has {value|card} in the deck"
    len(bridges): "{owner} has {value|Bridge}"
    len(land_camps): "{owner} is camped on {value|Land}"
    holder: ["{value} holds {owner}", "{owner} is empty"]
    round: It is round {value}
    chapter: It is chapter {value}
    sheriff: "{value} holds the Sheriff badge"
    outlaws: The Shootout has {value|Outlaw}
    all_gunmen: The town has {value|Gunman|Gunmen}
    graveyard: ["In order of burial, the dead Dudes belong to {value}", The Graveyards are empty]
    gold_value: A nugget is worth {value|Buck}
    pooled_gold: ["The pools hold {value} Gold", The pools are empty]
    cart: ["The cart holds {value} Gold", The cart is empty]
    all_gold: The game has {value} Gold in all
    horse_supply: The supply holds {value|Horse}
    hotel_supply: ["The supply holds {value|Hotel}", No Hotel is left]
    bridge_supply: ["The supply holds the {value}", The supply holds no Bridge]
    len(bridge_supply): The supply holds {value|Bridge}
    len(barrel_supply): The pile holds {value|Barrel}
    hideout: ["The Hideout holds a {value}", The Hideout is empty]
    len(hideout): The Hideout holds {value|Barrel}
    discarded_barrels: ["Out of the game: a {value}", No Barrel has left the game]
    bust_tile: The Bust tile is on {value}
    barker_site: The Barker covers {value}
    signpost_site: The Signpost lies on {value}
    is_bust: ["{owner} is Bust", "{owner} is not Bust"]
    crowd: "{owner} has {value|Pioneer}"
    buster: ["Buster is at {value}", Buster is off the wheel]
    buster_avoids: ["Buster stays away from {value}", None of Buster's cards is shown]
    len(buster_deck): Buster's deck has {value|card}
    chapters_played: The game has run for {value|chapter}
    shootouts_fought: The town has fought {value|Shootout}
    over: [The game is over, The game goes on]
    winners: The win goes to {value}
    # These are the engine's own bookkeeping.
    open_actions: ""
    open_abilities: ""
    open_character: ""
    resting: ""
    steps_left: ""
