# What a player is shown at the terminal.

display:
  wheel:
    when: not over
    title: Round {round}, chapter {chapter}
    for_each: site
    in: sites
    columns:
      Site: "{site.number} {place_name(site)}{' (Signpost)' if site == signpost_site else ''}"
      Common: "{[action.name for action in common_actions(site)]}"
      Boom: "{[action.name for action in boom_actions(site)]}"
      Here: "{[p for p in players if p.site == site]}"
