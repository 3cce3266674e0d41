# What a player is shown at the terminal. A folded panel waits until someone asks for it.

display:
  wheel:
    when: not over
    title: Round {round} of {len(setup.outlaws)}, chapter {chapter} of {len(sites)}
    for_each: site
    in: sites
    colour: "{'red' if revealed and is_bust(site) else ''}"
    columns:
      Site: >-
        {site.number} {'Barker' if site == barker_site else site.name}{', Signpost' if site == signpost_site else ''}
      Common: "{common_in_words(site)}"
      Boom: "{'BUST' if revealed and is_bust(site) else boom_in_words(site)}"
