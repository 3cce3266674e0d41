# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The Shootout, the Graveyard and the clean-up.

examples:
  a_shootout_won:
    name: With more Gunmen than Outlaws the town wins, and players score by their number of Gunmen
    about: >-
      The chart gives 8, 5, 3, 2 and 1. Green and Blue have two Gunmen each, and Green's row is
      nearer.
    players: 5
    position:
      outlaws: 10
      row_1.holder: Red
      Red.gunmen: 1
      row_2.holder: Green
      Green.gunmen: 2
      row_3.holder: Blue
      Blue.gunmen: 2
      row_4.holder: Yellow
      Yellow.gunmen: 3
      row_6.holder: Purple
      Purple.gunmen: 4
    does: &fight [shoot_out]
    expect:
      Purple.shootout_place: 1
      Purple.vp: 8
      Yellow.vp: 5
      Green.vp: 3
      Blue.vp: 2
      Red.vp: 1
      graveyard: []

  won_by_one:
    name: One Gunman more than the Outlaws is enough, and each player who stayed away buries a Dude
    players: 3
    position: {outlaws: 2, row_4.holder: Blue, Blue.gunmen: 3}
    does: *fight
    expect: {Blue.vp: 8, Red.vp: 0, graveyard: [Red, Green], Red.spare_dudes: 7, Red.dudes: 4}

  lost_on_equal_numbers:
    name: With as many Gunmen as Outlaws, the town loses
    about: >-
      Eight stand against eight. The chart gives 4, 2, 1 and 0. Each player who came buries one
      Gunman, and Purple, who stayed away, buries two Dudes.
    players: 5
    position:
      outlaws: 8
      row_1.holder: Red
      Red.gunmen: 1
      row_2.holder: Blue
      Blue.gunmen: 2
      row_3.holder: Green
      Green.gunmen: 2
      row_4.holder: Yellow
      Yellow.gunmen: 3
    does: *fight
    expect:
      Yellow.vp: 4
      Blue.vp: 2
      Green.vp: 1
      Red.vp: 0
      Yellow.gunmen: 2
      Purple.spare_dudes: 6
      graveyard: [Red, Blue, Green, Yellow, Purple, Purple]

  a_tie_goes_to_the_nearest_row:
    name: Between equal numbers of Gunmen, the player with the row nearest the Outlaws ranks higher
    about: Red holds rows 2 and 4, and Blue rows 1 and 6. Each has five Gunmen, and row 1 decides.
    players: 3
    position:
      outlaws: 2
      row_2.holder: Red
      row_4.holder: Red
      Red.gunmen: 5
      row_1.holder: Blue
      row_6.holder: Blue
      Blue.gunmen: 5
    does: *fight
    expect: {Blue.vp: 8, Red.vp: 5, Blue.shootout_place: 1, Red.shootout_place: 2}

  a_rank_below_the_chart:
    name: A rank that a chart does not list scores nothing
    about: This chart pays only the first rank, which the three neutral Gunmen hold.
    position: {row_1.holder: Red, Red.gunmen: 1}
    does:
      - score_shootout: [8]
    expect: {Red.vp: 0}

  burial_order:
    name: When nobody comes, everyone buries Dudes in their own Graveyard
    about: Green has the Sheriff badge and goes first, but all pay the same for their two Tombstones.
    players: 3
    position: {outlaws: 2, sheriff: Green}
    does: *fight
    expect:
      graveyard: [Green, Green, Red, Red, Blue, Blue]
      Green.tombstone_vp: -2
      Blue.tombstone_vp: -2

  only_vp_by_rank:
    name: On our charts, a rank brings VP and nothing else
    about: A printed chart may give each rank other rewards, or burials of its own.
    players: 5
    position:
      - for_each: player
        in: players
        do:
          - set: {player.shootout_place: player.seat + 1, player.gunmen: 1}
    does:
      - {settle_the_ranks: players, chart: won}
      - {settle_the_ranks: players, chart: lost}
    expect: {Red.gunmen: 1, Red.bucks: 2, Purple.gunmen: 1, graveyard: []}

  burying_from_the_lodge:
    name: Buried Dudes come from the reserve, and from the Lodge when the reserve is empty
    position: {me.spare_dudes: 1}
    does: &bury
      - bury: 2
    expect: {me.spare_dudes: 0, me.dudes: 3, graveyard: [Red, Red]}

  nobody_left_to_bury:
    name: A player with too few Dudes buries those that there are
    position: {me.spare_dudes: 0, me.dudes: 1}
    does: *bury
    expect: {me.dudes: 0, graveyard: [Red]}

  the_clean_up:
    name: >-
      After a Shootout the Gunmen and Outlaws leave, the Barrels are replaced and the pools are
      refilled
    about: >-
      The Gunmen go to the reserve, not to the Lodge. The dead stay where they are, and the badge
      moves on.
    players: 3
    position:
      outlaws: 4
      row_4.holder: Green
      Green.gunmen: 3
      Green.spare_dudes: 5
      Green.shootout_place: 1
      graveyard: [Red]
      hideout: [nails]
      barrel_supply: [coin, oats, canvas, coin, whiskey]
      pooled_gold: 5
      cart: 10
      sheriff: Green
    does: [clean_up]
    expect:
      outlaws: 0
      row_4.holder: none
      Green.gunmen: 0
      Green.spare_dudes: 8
      Green.shootout_place: 0
      Green.dudes: 4
      graveyard: [Red]
      hideout: [coin, oats, canvas, coin]
      discarded_barrels: [nails]
      pooled_gold: 15
      cart: 0
      sheriff: Red
