# yaml-language-server: $schema=../../schemas/coloma.schema.json
# How the Shootout is manned and fought, and how Dudes are buried.

definitions:
  neutral_count:
    source: rulebook
    is: neutral_gunmen.count if against_buster else 0

  is_neutral:
    source: rulebook
    takes: {row: one of shootout_rows}
    is: against_buster and row == neutral_gunmen.row

  all_gunmen:
    name: the town's Gunmen
    source: rulebook
    is: sum(p.gunmen for p in players) + neutral_count

  standing:
    source: rulebook
    about: More Gunmen rank higher. Between equals, the row nearest the Outlaws does.
    is: "[me.gunmen, -min(row.number for row in shootout_rows if row.holder == me)]"

  ranking:
    source: rulebook
    about: The players who have Gunmen, from the highest rank down.
    is: ranked([p for p in players if p.gunmen], [p.standing for p in players if p.gunmen])

  ranks_above:
    source: rulebook
    about: How many stand higher than this player, the neutral Gunmen included.
    is: >-
      len(p for p in players if p.gunmen and p.standing > me.standing)
      + (1 if neutral_gunmen.take_a_rank and neutral_standing > me.standing else 0)

  ranks_get_more:
    source: stand-in
    about: Whether any rank has a reward besides VP, or burials of its own.
    is: >-
      len([rank for rank in shootout_ranks if rank.if_won or rank.if_lost])
      + len([chart for chart in shootout_charts if chart.bury_by_rank]) > 0

  neutral_standing:
    source: stand-in
    about: Neutral Gunmen who hold no row stand behind them all.
    is: "[neutral_count, -(neutral_gunmen.row.number if neutral_gunmen.row else len(shootout_rows) + 1)]"

verbs:
  fill_shootout_row:
    source: rulebook
    says: fill a Shootout row with Gunmen
    does:
      - require: not row_filled
        because: You may fill only one row a turn.
      - choose: row
        from: shootout_rows
        where: not row.holder and not is_neutral(row)
        because: Row {row.number} is taken.
        ask: Which row do you fill? The town has {all_gunmen|Gunman|Gunmen} against {outlaws|Outlaw}.
        label: Fill row {row.number} with {row.gunmen|Dude}
        quietly: true
      - require: me.dudes >= row.gunmen
        because: Row {row.number} must be filled with {row.gunmen|Dude} from your Lodge.
      - set: {row.holder: me, row_filled: true}
      - change: {me.dudes: -row.gunmen, me.gunmen: row.gunmen}
      - say: "{me} fills row {row.number} with {row.gunmen|Gunman|Gunmen}."

  add_outlaws:
    source: stand-in
    says: add {count|Outlaw} to the Shootout
    takes: {count: number}
    does:
      - set:
          outlaws: max(min(outlaws + count, supplies.outlaws), 0)
      - say: "The Shootout now has {outlaws|Outlaw}."

  shoot_out:
    source: rulebook
    says: fight the Shootout
    does:
      - let:
          chart: won if all_gunmen > outlaws else lost
      - say: "Shootout: {all_gunmen|Gunman|Gunmen} against {outlaws|Outlaw}. The town has {chart}."
      - in_turn: ranking
        do:
          - score_shootout: chart.vp_by_rank
      - in_turn: player_order
        do:
          - if: me.gunmen
            then:
              - bury_gunmen: chart.present_bury
            else:
              - bury: chart.absent_bury
      - change: {shootouts_fought: 1}
      - settle_the_ranks: players if ranks_get_more else []
        chart: chart
        source: stand-in
        reason: That the ranks' own burials and other rewards come last.

  score_shootout:
    source: rulebook
    about: A rank below the end of the chart scores nothing.
    says: score for your rank at the Shootout
    takes: {vp_by_rank: list of numbers}
    does:
      - let: {above: ranks_above}
      - say: "{me} takes rank {above + 1}, with {me.gunmen|Gunman|Gunmen}."
      - if: above < len(vp_by_rank)
        then:
          - gain:
              vp: vp_by_rank[above]
      - set: {me.shootout_place: above + 1}

  settle_the_ranks:
    source: stand-in
    says: have each rank bury its Gunmen and take its other reward, from the first down
    takes: {among: list of players, chart: one of shootout_charts}
    does:
      - let:
          placed: "[p for p in among if p.shootout_place]"
      - in_turn: sorted(placed, [p.shootout_place for p in placed])
        do:
          - let:
              above: me.shootout_place - 1
          - bury_gunmen: chart.bury_by_rank[above] if above < len(chart.bury_by_rank) else 0
          - for_each: rank
            in: shootout_ranks[above:above + 1]
            do:
              - take_if_able:
                  - if: chart == won
                    then:
                      - run: rank.if_won
                    else:
                      - run: rank.if_lost

  bury_gunmen:
    source: stand-in
    about: The text gives a penalty only to those who stay away. That Gunmen fall too is ours.
    says: bury {count} of your Gunmen
    takes: {count: number}
    does:
      - times: min(count, me.gunmen)
        do:
          - change: {me.gunmen: -1}
          - lay_to_rest

  bury:
    source: rulebook
    about: The Lodge loses a Dude only once the reserve has run out.
    says: bury {count|Dude}
    takes: {count: number}
    does:
      - times: min(count, me.spare_dudes + me.dudes)
        do:
          - if: me.spare_dudes
            then:
              - change: {me.spare_dudes: -1}
            else:
              - change: {me.dudes: -1}
          - lay_to_rest

  lay_to_rest:
    source: rulebook
    says: lay the Dude under your next Tombstone
    does:
      - say: "{me} buries a Dude, under a Tombstone that costs {tombstone_cost(me.buried_dudes)} VP."
      - add: me
        to: graveyard
      - set_off: dude_buried
