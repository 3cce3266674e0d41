# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# Wagon moves. The map is drawn at the top of ../frontier.yaml.

examples:
  a_step_for_each_horse:
    name: A Wagon moves up to one space for each Horse, and the Horses are not spent
    about: >-
      Dutch Creek is a Horseshoe, which gives nothing and costs a step. Garden Valley gives a
      Dude.
    position: {me.horses: 2}
    does: &drive [move_wagon]
    moves:
      - offered: [Dutch Creek, Gold Hill, Uniontown]
      - Dutch Creek
      - expect: {me.dudes: 4, me.vp: 0, steps_left: 1}
      - Garden Valley
      - offered: [Stop at Garden Valley]
    expect: {me.wagon: garden_valley, me.dudes: 5, me.horses: 2}

  no_horse_no_move:
    name: A Wagon with no Horse cannot move
    position: {me.horses: 0}
    does: *drive
    refused: A Wagon needs a Horse.

  stopping_early:
    name: A Wagon may stop early, and its unused steps are lost
    position: {me.horses: 3}
    does: *drive
    moves: [Uniontown, Stop at]
    expect: {me.wagon: uniontown, me.bucks: 4, steps_left: 0}

  a_new_horse_adds_no_step:
    name: A Horse that is found on the way does not lengthen the move
    position: {me.wagon: georgetown}
    does: *drive
    moves:
      - Greenwood
      - offered: [Stop at Greenwood]
    expect: {me.horses: 2}

  a_town_pays_on_entering:
    name: A Town gives its reward to a Wagon that only passes through
    position: {me.horses: 2}
    does: *drive
    moves: [Gold Hill, Cold Springs]
    expect: {me.wagon: cold_springs, me.gold: 2}

  no_doubling_back:
    name: A Wagon may not double back, even between the two moves of one turn
    about: On its next turn it may go either way.
    position: {chapter: 3, me.site: frontier, bust_tile: river, me.horses: 2}
    does: [take_turn, take_turn]
    moves:
      - Make a Wagon move (Common)
      - Gold Hill
      - {refused: Coloma, because: may not double back}
      - Cold Springs
      - Make a Wagon move (Boom)
      - {refused: Gold Hill, because: may not double back}
      - Hangtown
      - Stop at
      - dudes
      - End your turn
      - Make a Wagon move (Common)
      - offered: [Cold Springs, Chili Bar, Diamond Springs]

  jumping:
    name: A Wagon hops over an occupied Town or Horseshoe, which neither costs a step nor pays
    about: >-
      Blue is on Gold Hill and Green on Cold Springs, so one Horse takes Red all the way to
      Hangtown.
    players: 3
    position: {Blue.wagon: gold_hill, Green.wagon: cold_springs}
    does: *drive
    moves:
      - offered: [Dutch Creek, Uniontown, Hangtown]
      - Hangtown
      - dudes
    expect: {me.wagon: hangtown, me.gold: 1}

  jumping_at_a_fork:
    name: A Wagon that jumps a fork may land on either branch, and may not jump back to the other
    position: {me.wagon: uniontown, me.horses: 2, Blue.wagon: hastings_fork}
    does: *drive
    moves:
      - offered: [Coloma, Pilot Hill, Salmon Falls]
      - Salmon Falls
      - offered: [Folsom, Stop at]
      - Folsom
      - reward
    expect: {me.wagon: folsom, me.vp: 4}

  a_wagon_beside_the_trail:
    name: Only a Wagon that was jumped counts as being behind you
    about: >-
      Blue, on Gold Hill, is next to Coloma but was not passed on the way in, so Red may jump it
      on the way out.
    position: {me.wagon: uniontown, me.horses: 2, Blue.wagon: gold_hill}
    does: *drive
    moves:
      - Coloma
      - offered: [Dutch Creek, Cold Springs, Stop at]

  passing_through_a_city:
    name: A City is never jumped, and gives its Dudes to a Wagon that passes through
    position: {me.wagon: garden_valley, me.horses: 2, Blue.wagon: georgetown}
    does: *drive
    moves:
      - offered: [Dutch Creek, Georgetown]
      - Georgetown
      - Rock Creek
    expect: {me.wagon: rock_creek, me.dudes: 6, me.gold: 1}

  stopping_for_dudes:
    name: A Wagon that stops in a City may take its Dudes, and any number of Wagons may stand there
    position: {me.wagon: garden_valley, Blue.wagon: georgetown}
    does: *drive
    moves:
      - Georgetown
      - offered: [Gain 2 Dudes, Gain 2 Gold]
      - Gain 2 Dudes
    expect: {me.wagon: georgetown, me.dudes: 6, me.gold: 1}

  stopping_for_the_reward:
    name: A Wagon that stops in a City may take its other reward in place of the Dudes
    position: {me.wagon: garden_valley}
    does: *drive
    moves: [Georgetown, Gain 2 Gold]
    expect: {me.dudes: 4, me.gold: 3, me.vp: 2}

  the_northern_loop:
    name: Coming round a whole loop is not doubling back
    about: >-
      Eleven steps lead through Georgetown and Auburn and home. They give 1 + 2 + 2 Dudes, a Horse,
      2 cards and 2 Bucks, and Coloma's reward is 1 Gold.
    position: {me.horses: 11}
    does: *drive
    moves: [Dutch Creek, Garden Valley, Georgetown, Greenwood, Knickerbocker Flat, Murderers Bar,
            Auburn, Pilot Hill, Hastings Fork, Uniontown, Coloma, reward]
    expect: {me.wagon: coloma, me.dudes: 9, me.horses: 12, len(me.hand): 6, me.bucks: 4, me.gold: 2}

  the_southern_road:
    name: The long road to Auburn runs through Hangtown and Folsom
    about: >-
      The two Cities give 2 + 3 Dudes, and the four Towns 2 Gold, 3 Bucks, a Camp and 1 VP.
      Auburn's reward is a Horse.
    position: {me.horses: 11}
    does: *drive
    moves: [Gold Hill, Cold Springs, Hangtown, Diamond Springs, Mud Springs, Shingle Springs,
            White Rock, Folsom, Beals Bar, Rattlesnake Bar, Auburn, reward]
    expect: {me.dudes: 9, me.gold: 3, me.bucks: 5, me.camps: 2, me.vp: 1, me.horses: 12}

  the_kelsey_trail:
    name: The trail from Georgetown to Hangtown gives a Camp at Kelsey, and another at its end
    position: {me.wagon: georgetown, me.horses: 4}
    does: *drive
    moves: [Rock Creek, Kelsey, Chili Bar, Hangtown, reward]
    expect: {me.camps: 3, me.bucks: 3}
