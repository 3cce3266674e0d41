# yaml-language-server: $schema=../../schemas/coloma.schema.json
# What a player is shown at the terminal, from top to bottom.
# A folded panel is only named, until the player asks for it with `show`.
# No Pioneer is on a Site between turns.

display:
  town:
    when: not over
    title: Your Town
    for_each: card
    in: me.town
    columns:
      Building: "{card}"
      Ability: >-
        {card.trigger}{' and ' if card.needs_both else ' or ' if card.second_trigger else ''}{card.second_trigger
        if card.second_trigger else ''}{' on ' if names_its_site(card) else ''}{card.site if names_its_site(card) else ''}:
        {card.ability if card.ability else ''}{';' if card.ability and card.discount else ''}
        {card.discount if card.discount else ''} {'off each price in Bucks when you build' if card.discount else ''}
    lines:
      - >-
        Wagon: {me.wagon}. Bridges: {me.bridges}. Hotels: {me.hotels}. Barrels: {me.barrels}.
        Camps placed: {[e.name for e in me.event_camps] + [land.name for land in me.land_camps]}.

  character:
    when: not over and me.character_card
    title: Your character
    for_each: card
    in: "[me.character_card]"
    columns:
      Character: "{card}"
      Ability: >-
        {card.trigger if card.ability else ''}{' on ' if card.site else ''}{card.site if card.site else ''}{': '
        if card.ability else ''}{card.ability if card.ability else ''}

  hand:
    when: not over
    folded: me.site and not stands_on(sites.town)
    title: Your hand
    for_each: card
    in: me.hand
    columns:
      Card: "{card}"
      VP: "{card.vp}"
      Price and ability: >-
        {card.cost} (saw: {card.saw_cost})

        {card.trigger}{' and ' if card.needs_both else ' or ' if card.second_trigger else ''}{card.second_trigger
        if card.second_trigger else ''}{' on ' if names_its_site(card) else ''}{card.site if names_its_site(card) else ''}:
        {card.ability if card.ability else ''}{';' if card.ability and card.discount else ''}
        {card.discount if card.discount else ''} {'off each price in Bucks when you build' if card.discount else ''}

  cards:
    when: me.site and not stands_on(sites.town)
    title: Your hand
    lines: ["{me.hand if me.hand else ''}"]

  lodges:
    when: not over
    title: Lodges
    for_each: player
    in: player_order
    colour: "{player}"
    columns:
      Player: "{player} {'(Sheriff)' if player == sheriff else ''}"
      VP: "{player.vp}"
      Bucks: "{player.bucks}"
      Gold: "{player.gold}"
      Dudes: "{player.dudes}"
      Horses: "{player.horses}"
      Camps: "{player.camps}"
      Cards: "{len(player.hand)}"
      Gunmen: "{player.gunmen}"
      Rivers: "{player.rivers}"
    lines:
      - >-
        A nugget is worth {gold_value|Buck}.
        At the Shootout: {all_gunmen|Gunman|Gunmen} against {outlaws|Outlaw}.

  pioneers:
    when: any(p.site for p in players)
    title: Pioneers in round {round}, chapter {chapter}
    for_each: site
    in: sites
    where: crowd(site)
    colour: "{'red' if is_bust(site) else ''}"
    columns:
      Site: >-
        {site.number} {'Barker' if site == barker_site else site.name}
        {'(Signpost)' if site == signpost_site else ''}
      Here: "{[p.name for p in players if p.site == site] + (['Buster'] if buster == site else [])}"
      Boom: "{'BUST' if is_bust(site) else 'open'}"

  wheel:
    when: not over
    folded: any(p.site for p in players)
    title: The wheel in round {round}, chapter {chapter}
    for_each: site
    in: sites
    colour: "{'red' if any(p.site for p in players) and is_bust(site) else ''}"
    columns:
      Site: |-
        {site.number} {'Barker' if site == barker_site else site.name}
        {'(Signpost)' if site == signpost_site else ''}
        {'BUST' if any(p.site for p in players) and is_bust(site) else ''}
      Common: >-
        {unique([a.icon for a in common_actions(site)])}:
        {[a.does for a in common_actions(site)[:1]]}{'' if len(common_actions(site)) < 2 else
        ', or' if common_actions(site)[0].instead_of else ', and'}
        {common_actions(site)[1].does if common_actions(site)[1:] else ''}
        {'and more' if common_actions(site)[2:] else ''}
      Boom: >-
        {unique([a.icon for a in boom_actions(site)])}:
        {[a.does for a in boom_actions(site)[:1]]}{'' if len(boom_actions(site)) < 2 else
        ', or' if boom_actions(site)[0].instead_of else ', and'}
        {boom_actions(site)[1].does if boom_actions(site)[1:] else ''}
        {'and more' if boom_actions(site)[2:] else ''}

  shootout:
    when: not over
    folded: me.site != defend or barker_site == defend
    title: "Shootout: the town needs more Gunmen than its {outlaws|Outlaw}"
    for_each: chart
    in: shootout_charts
    columns:
      If: "{chart}"
      VP by rank: "{chart.vp_by_rank}"
      Those present bury: >-
        {chart.present_bury}{', and by rank ' if chart.bury_by_rank else ''}{chart.bury_by_rank
        if chart.bury_by_rank else ''}
      The absent bury: "{chart.absent_bury}"
    lines:
      - "The free rows take {[r.gunmen for r in shootout_rows if not (r.holder or is_neutral(r))]} Gunmen."
      - Your next Tombstone costs {tombstone_cost(me.buried_dudes)} VP.

  rank_rewards:
    when: not over and any(rank.if_won or rank.if_lost for rank in shootout_ranks)
    folded: me.site != defend or barker_site == defend
    title: What each rank at the Shootout gets besides VP
    for_each: rank
    in: shootout_ranks
    where: rank.if_won or rank.if_lost
    columns:
      Rank: "{rank.number}"
      If won: "{rank.if_won if rank.if_won else ''}"
      If lost: "{rank.if_lost if rank.if_lost else ''}"

  hideout:
    when: not over
    folded: me.site != barker_site
    title: Hideout
    for_each: barrel
    in: hideout
    columns:
      Barrel: "{barrel}"
      Open it to: "{barrel.benefit}"

  wagons:
    when: not over
    folded: not (steps_left or first_drive in open_actions or second_drive in open_actions)
    title: Wagons, and the trails near yours
    for_each: space
    in: "[me.wagon] + me.wagon.trails + reach(me.wagon, me.wagon.trails, trails)[len(me.wagon.trails):]"
    colour: "{me.name if space == me.wagon else ''}"
    columns:
      Steps: "{distance(me.wagon, space, trails)}"
      Space: "{space}"
      What it gives: "{space.kind.sign(space)}"
      Leads to: "{space.trails}"
    lines:
      - The Wagons of {players} are at {[p.wagon for p in players]}.

  bridges:
    when: not over
    folded: not (me.site and stands_on(sites.river))
    title: Bridges, which score at the end
    for_each: bridge
    in: bridges
    columns:
      Bridge: "{bridge}"
      Scores: "{bridge.vp} for each {bridge.per}{', up to ' if is_capped(bridge) else ''}{bridge.at_most if is_capped(bridge) else ''}"
      Left: "{count(bridge_supply, bridge)}"

  map:
    when: not over
    folded: true
    title: The Frontier
    for_each: space
    in: spaces
    columns:
      Space: "{space}"
      What it gives: "{space.kind.sign(space)}"
      Leads to: "{space.trails}"
      Wagons: "{[p for p in players if p.wagon == space] if space in [p.wagon for p in players] else ''}"

  camps:
    when: not over
    folded: true
    title: Camps
    for_each: land
    in: lands
    columns:
      Land: "{land}"
      Beside: "{land.beside}"
      Camps: "{[p for p in players if land in p.land_camps]}"
    lines:
      - Camps on 1 to {len(frontier_chart.vp_by_lands)} Lands score {frontier_chart.vp_by_lands} VP.

  events:
    when: not over
    folded: true
    title: Events, which a Camp doubles
    for_each: site
    in: sites
    columns:
      Chapter: "{site.number}"
      Event: "{'you may' if site.event.optional else ''} {site.event.reward}"
      Camps: "{[p for p in players if site.event in p.event_camps]}"

  holdings:
    when: not over
    folded: true
    title: What everyone has built and taken
    for_each: player
    in: player_order
    colour: "{player}"
    columns:
      Player: "{player}{', the ' if player.character_card else ''}{player.character_card if player.character_card else ''}"
      Town: "{player.town}"
      Hotels: "{player.hotels}"
      Bridges: "{player.bridges}"
      Barrels: "{player.barrels}"
      Face down: "{len(player.used_barrels)}"
      Graves: "{player.buried_dudes}"

  final_scores:
    when: over
    title: Where the VP came from
    for_each: player
    in: players
    colour: "{player}"
    columns:
      Player: "{player}"
      In play: "{player.vp - player.land_vp - player.bridge_vp - player.hotel_vp - player.tombstone_vp}"
      Lands: "{player.land_vp}"
      Bridges: "{player.bridge_vp}"
      Hotels: "{player.hotel_vp}"
      Tombstones: "{player.tombstone_vp}"
      Total: "{player.vp}"
