# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red Sheriff
game: carson-city
about: The Sheriff's published red side. It goes with any of the others.
source: rulebook

personalities:
  sheriff:
    card_colour: red
    ability:
      - keep_the_peace

settings:
  peacekeeping: {vp_per_duel_lost: number}
peacekeeping:
  vp_per_duel_lost: 3

state:
  players:
    keeps_the_peace: flag

modifiers:
  peacekeepers_pick_no_fights:
    about: Defending your own building is no challenge, even against a cowboy already there.
    of: may_pick_fights
    is: value and not me.keeps_the_peace

reactions:
  peacekeepers_score_for_losing:
    after: lose_duel
    does:
      - if: me.keeps_the_peace
        then:
          - gain: {vp: peacekeeping.vp_per_duel_lost}
  the_peace_lasts_a_round:
    after: end_round
    does:
      - for_each: player
        in: players
        do:
          - set: {player.keeps_the_peace: false}

verbs:
  place_or_pass:
    does:
      at menu: {menu: {white_cowboy: remove}}
  take_white_cowboy: remove
  place_white_cowboy: remove
  send_white_cowboy: remove

  keep_the_peace:
    says: >-
      do not attack or challenge this round, but gain {peacekeeping.vp_per_duel_lost} VP for each
      duel you lose
    does:
      - set: {me.keeps_the_peace: true}

invariants:
  the_white_cowboy_stands_alone: remove

rulebook:
  chapters:
    components:
      sections:
        shared:
          points:
            white: remove
    special_cases:
      sections:
        white_cowboy: remove
        red_sheriff:
          title: The red Sheriff
          text: >-
            The Sheriff may not attack, or go where a rival's cowboy would have to be duelled. Rivals
            may still come to the Sheriff, who may always defend their own buildings.
          rules: [peacekeepers_pick_no_fights, peacekeepers_score_for_losing, peacekeeping]
  phrases:
    keeps_the_peace: ["{owner} has the red Sheriff", ""]
    may_pick_fights: ["{owner} may attack and challenge", "{owner} may not attack or challenge"]
