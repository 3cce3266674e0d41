# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# The neutral Gunmen and Buster.

examples:
  neutral_gunmen_count:
    name: With two players, three neutral Gunmen count for the town and take a rank
    about: >-
      They and Red's one Gunman make 4 against 3. Nobody gets the 8 VP of their first rank, and
      Red is second.
    position: {outlaws: 3, row_1.holder: Red, Red.gunmen: 1}
    does: &fight [shoot_out]
    expect: {all_gunmen: 4, Red.vp: 5, Blue.vp: 0}

  a_tie_with_the_neutral_gunmen:
    name: A tie with the neutral Gunmen goes to the nearer row, like any other
    about: >-
      All three sides have three Gunmen. Blue holds row 1, the neutral Gunmen row 4, and Red row
      5.
    position:
      outlaws: 2
      row_5.holder: Red
      Red.gunmen: 3
      row_1.holder: Blue
      row_2.holder: Blue
      Blue.gunmen: 3
    does: *fight
    expect: {Blue.vp: 8, Red.vp: 3}

  the_neutral_row:
    name: The neutral Gunmen hold the nearer row of 3 all game
    does: [clean_up, fill_shootout_row]
    moves:
      - {refused: row 4, because: Row 4 is taken}
      - offered: [row 1, row 2, row 3, row 5, row 6]
      - row 6
    expect: {all_gunmen: 7}

  buster_shows_two_cards:
    name: Buster shows two Sites where he will not go, and his next card places him after the reveal
    about: He joins Red in Town, which makes it the most crowded Site.
    does: [pick_sites, reveal_picks]
    moves:
      - dice: [defend, workday, town]
      - expect: {buster_avoids: [defend, workday], buster: none}
      - Red: Site 3
      - Blue: Site 2
    expect: {buster: town, crowd(town): 2, crowd(river): 1, bust_tile: town}

  buster_takes_no_turn:
    name: Buster takes no turn, and has all five cards again for the next chapter
    about: >-
      He is alone on the Frontier, so the three Sites tie and the Bust tile stays on the Signpost.
    does:
      - play_chapter: 2
    moves:
      - dice: [workday, river, frontier]
      - Red: Site 1
      - Blue: Site 3
      - Red: End your turn
      - Blue: End your turn
    expect: {over: true, bust_tile: defend, buster: none, buster_avoids: [], len(buster_deck): 5}
