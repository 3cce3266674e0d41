# yaml-language-server: $schema=../../../schemas/coloma.variant.schema.json
variant: Hard Luck
game: coloma
about: >-
  Our own invention, not a published variant. Each Bust toughens you by 1 Grit, up to 3. When you
  Bust with 2 or more, you may spend 2 in place of gaining one, and keep your Boom. Grit that is
  left scores 1 VP each. Joining a crowd on purpose becomes a plan, and a rival with Grit cannot
  be kept from a Boom.

settings:
  grit_rules:
    at_most: number
    price_of_boom: number
    vp_each: number

grit_rules:
  at_most: 3
  price_of_boom: 2
  vp_each: 1

state:
  players:
    grit: {type: number, name: Grit, max: grit_rules.at_most}
    digging_in: {type: flag, about: Has spent Grit to keep the Boom in this chapter.}

definitions:
  busted_players:
    name: the players who are Bust
    is: "[p for p in player_order if is_bust(p.site)]"

modifiers:
  grit_keeps_the_boom:
    about: The Site is still Bust, so Bust abilities work as well.
    of: loses_boom
    is: value and not me.digging_in

reactions:
  digging_in_ends:
    after: take_turn
    does:
      - set: {me.digging_in: false}

  grit_scores:
    after: score_the_game
    does:
      - in_turn: player_order
        do: [score_grit]

verbs:
  play_chapter:
    does:
      after reveal_picks: [show_grit]

  show_grit:
    about: Everyone decides before the first turn, so the others can plan for it.
    says: let each player who is Bust gain or spend Grit
    does:
      - in_turn: busted_players
        do: [face_the_bust]

  face_the_bust:
    says: gain 1 Grit, or spend {grit_rules.price_of_boom} to keep your Boom
    does:
      - menu:
          dig_in:
            where: me.grit >= grit_rules.price_of_boom
            because: Keeping your Boom takes {grit_rules.price_of_boom} Grit.
            label: Spend {grit_rules.price_of_boom} Grit and keep your Boom
            do:
              - change: {me.grit: -grit_rules.price_of_boom}
              - set: {me.digging_in: true}
          bear_it:
            label: Bear the Bust
            quietly: true
            do:
              - set:
                  me.grit: min(me.grit + 1, grit_rules.at_most)
              - say: "{me} bears the Bust, and has {me.grit} Grit."
        ask: You are Bust, with {me.grit} Grit. Do you dig in?

  score_grit:
    says: score {grit_rules.vp_each} VP for each Grit
    does:
      - if: me.grit
        then:
          - say: "{me} scores {me.grit * grit_rules.vp_each} VP for Grit."
      - change: {me.vp: me.grit * grit_rules.vp_each}

display:
  grit:
    when: not over
    title: Grit
    for_each: player
    in: player_order
    where: player.grit or player.digging_in
    columns:
      Player: "{player}"
      Grit: "{player.grit}{' (keeps the Boom)' if player.digging_in else ''}"

invariants:
  only_the_busted_dig_in:
    says: Only a player who is Bust can be digging in.
    holds: all(not p.digging_in or is_bust(p.site) for p in players)

  grit_comes_one_at_a_time:
    says: Nobody gains more than 1 Grit in a chapter.
    across: play_chapter
    holds: all(p.grit <= before(p.grit) + 1 for p in players)

examples:
  hard_luck_a_bust_gives_grit:
    name: In Hard Luck, each player who Busts gains 1 Grit, up to 3
    about: Red's one Grit is too little to spend. Green did not Bust.
    players: 3
    position: {Red.pick: river, Red.grit: 1, Blue.pick: river, Blue.grit: 3, Green.pick: town}
    does: &reveal [reveal_picks, show_grit]
    moves:
      - {refused: dig_in, because: Keeping your Boom takes 2 Grit}
      - Red: Bear the Bust
      - Blue: Bear the Bust
    expect: {Red.grit: 2, Blue.grit: 3, Green.grit: 0}

  hard_luck_at_the_signpost:
    name: In Hard Luck, a Bust at the Signpost gives Grit like any other
    players: 3
    position: {Red.pick: frontier, Blue.pick: river, Green.pick: town}
    does: *reveal
    expect: {Red.grit: 1, Blue.grit: 0, Green.grit: 0}

  hard_luck_grit_keeps_the_boom:
    name: In Hard Luck, 2 Grit keep your Boom through one Bust, and your Bust abilities still work
    players: 3
    position:
      Red.grit: 2
      Red.town: [boarding_house]
    does:
      - play_chapter: 2
    moves:
      - Red: Site 1
      - Blue: Site 1
      - Green: Site 3
      - Red: Spend 2 Grit
      - offered: [(Common), (Boom), Boarding House, End your turn]
      - Red: End your turn
      - offered: [(Common), End your turn]
      - Blue: End your turn
    expect: {Red.grit: 0, Red.digging_in: false, Blue.grit: 1}

  hard_luck_grit_scores:
    name: In Hard Luck, Grit that is left at the end scores 1 VP each
    position: {Red.grit: 3, Blue.vp: 2}
    does: [score_the_game]
    expect: {Red.vp: 3, winners: [Red]}

rulebook:
  chapters:
    components:
      sections:
        shared:
          points:
            grit: Counters for **Grit**, up to {grit_rules.at_most} for each player. You start with none.
    round:
      sections:
        overview:
          steps:
            grit: {after: reveal, text: Gain or spend Grit.}
        grit:
          after: bust
          title: Gain or spend Grit
          text: "Before the first turn, each player who is Bust chooses one of these, in player order:"
          points:
            bear_it: "**Bear it.** Gain a Grit. You may hold at most {grit_rules.at_most}."
            dig_in: >-
              **Dig in.** Spend {grit_rules.price_of_boom} Grit, and keep your Boom for this turn.
              The Site is still Bust, so your Bust abilities work as well.
          rules: [show_grit, face_the_bust, grit_keeps_the_boom, grit_rules]
        turns:
          points:
            boom: Take its **Boom** action, once, unless the Site is Bust and you did not dig in.
    scoring:
      sections:
        final:
          steps:
            grit: "**Grit.** Score {grit_rules.vp_each} VP for each that you have left."
  aid:
    sections:
      chapter:
        steps:
          grit:
            after: bust
            text: "**Grit**, if you are Bust: gain one (up to {grit_rules.at_most}), or spend {grit_rules.price_of_boom} to keep your Boom."
      scoring:
        points:
          grit: "**Grit**: {grit_rules.vp_each} VP each."
  glossary:
    grit: {term: Grit, see: round#grit, means: What a Bust leaves you with. Enough of it keeps your Boom.}
  phrases:
    grit: "{owner} has {value} Grit"
    digging_in: ["{owner} is digging in", "{owner} is not digging in"]
