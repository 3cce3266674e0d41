# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# What lies where at `coloma table`. The pictures are the rulebook's, with the pieces put on them.
rulebook:
  table:
    counters:
      Round: round
      Chapter: chapter
      Sheriff: sheriff
      Bucks for a nugget: gold_value
      Outlaws: outlaws
      Gunmen: all_gunmen

    players:
      Bucks: me.bucks
      Gold: me.gold
      Dudes: me.dudes
      Horses: me.horses
      Camps: me.camps
      Gunmen: me.gunmen
      Rivers: me.rivers
      Hotels: me.hotels
      Graves: me.buried_dudes
      Cards: len(me.hand)
      Character: me.character_card
      Town: me.town
      Bridges: me.bridges
      Barrels: me.barrels
      Opened: me.used_barrels

    zones:
      wheel:
        place: board
        picture: wheel
        wheel:
          title: "{'The Barker' if site == barker_site else site.name}"
          centre: Chapter {chapter}
          colour: >-
            {'grey' if any(p.site for p in players) and is_bust(site)
            else ['yellow', 'blue', 'orange', 'green', 'red', 'teal'][(site.number - 1) % 6]}
          facts:
            Common:
              for_each: action
              in: common_actions(site)
              text: "{action.does if action in workday.common else action.name}"
              joined_by: "{' or ' if common_actions(site)[0].instead_of else ' and/or '}"
            Boom:
              for_each: action
              in: boom_actions(site)
              text: "{action.does if action in workday.boom else action.name}"
              joined_by: "{' or ' if boom_actions(site)[0].instead_of else ' and/or '}"
          markers:
            - "{'Signpost' if site == signpost_site else ''}"
            - "{'BUST' if any(p.site for p in players) and is_bust(site) else ''}"
            - "{'Not Buster' if site in buster_avoids and not buster else ''}"
          pieces:
            - "[p for p in players if p.site == site]"
            - "'Buster' if buster == site else ''"

      frontier:
        place: board
        picture: frontier
        graph:
          pieces: ["[p for p in players if p.wagon == space]"]
          areas:
            pieces: ["[p for p in players if land in p.land_camps]"]

      hand:
        title: Your hand
        place: hand
        picture: building
        cards:
          in: me.hand
          facts:
            Price with the hammer: ""
            Price with the saw: ""
            Hammer: "{card.cost}"
            Saw: "{card.saw_cost}"

      town:
        title: Your Town
        picture: building
        cards:
          in: me.town
          facts: {Price with the hammer: "", Price with the saw: ""}

      shootout:
        title: "Shootout: {all_gunmen|Gunman|Gunmen} against {outlaws|Outlaw}"
        tracks:
          for_each: row
          in: shootout_rows
          title: Row {row.number}
          colour: "{row.holder.name if row.holder else 'grey' if is_neutral(row) else 'sand'}"
          icon: dude
          spaces: row.gunmen
          filled: row.gunmen if row.holder or is_neutral(row) else 0
          text: "{row.holder.name if row.holder else 'Neutral' if is_neutral(row) else ''}"

      hideout: {show: hideout}

      bridges:
        place: more
        picture: bridge
        cards: {badge: "{count(bridge_supply, bridge)} left"}

      rivers:
        place: more
        cards:
          for_each: column
          in: river_columns
          title: "{column}"
          badge: "{column.vp} VP"
          text: "{column.benefit}."
          colour: blue
          pieces: ["[p for p in players if column in p.surveyed]"]

      events:
        place: more
        cards:
          for_each: event
          in: "[site.event for site in sites]"
          title: "{event}"
          text: "{'You may' if event.optional else ''} {event.reward}. A Camp doubles it."
          icon: tent
          colour: "{'red' if event == barker_site.event else 'green'}"
          pieces: ["[p for p in players if event in p.event_camps]"]

      charts: {title: Shootout charts, place: more, panel: shootout}

      rank_rewards: {title: Ranks, place: more, panel: rank_rewards}

      final_scores: {place: hand, panel: final_scores}
