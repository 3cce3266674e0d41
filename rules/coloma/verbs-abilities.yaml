# yaml-language-server: $schema=../../schemas/coloma.schema.json
# Where and when the abilities of Town Buildings and characters work.

definitions:
  stands_on:
    source: ruling
    reason: >-
      The text says that a Pioneer at the Signpost counts as on both halves. It does not limit
      that to actions, so it holds for abilities too. On the Barker, they are on no Site.
    takes: {site: one of sites}
    unless:
      - {if: me.site == barker_site, then: false}
      - {if: me.site == signpost_site, then: site == signpost_site or site == lending_site}
    is: site == me.site

  is_in_place:
    source: rulebook
    about: A card that names a Site works only there.
    takes: {site: one of sites}
    is: not site or stands_on(site)

  busts_on:
    source: rulebook
    takes: {site: one of sites}
    is: is_bust(me.site) and is_in_place(site)

  prints_icon:
    source: rulebook
    about: Whether one of a Site's own actions has this icon.
    takes: {site: one of sites, icon: one of triggers}
    is: any(action.icon == icon for action in site.common + site.boom)

  icon_is_offered:
    source: ruling
    reason: >-
      The text asks for the Pioneer on the card's Site and the action available there. So the action
      must be that Site's own, not one that the Signpost has brought from another. A Site that has
      no such action could never set the card off, so it is then not asked for.
    takes: {icon: one of triggers, site: one of sites}
    is: >-
      any(action.icon == icon
      and (not site or (stands_on(site) and action in site.common + site.boom)
      or not prints_icon(site, icon))
      for action in open_actions)

  trigger_is_met:
    source: rulebook
    about: Whether a trigger is met, on a card of this Site, as a turn begins.
    takes: {trigger: one of triggers, site: one of sites}
    unless:
      - {if: trigger == bust, then: busts_on(site)}
      - {if: trigger == always, then: is_in_place(site)}
    is: icon_is_offered(trigger, site)

  is_set_off:
    source: rulebook
    about: >-
      An ability works at its Site when its icon is on an action that is available, whether or not
      that action is taken. A Bust ability works when its owner Busts there.
    takes: {building: one of buildings}
    unless:
      - if: building.trigger == bust
        then: busts_on(building.site)
    is: trigger_is_met(building.trigger, building.site)

  can_be_used:
    source: stand-in
    about: A card with two icons needs either of them, or both if it says so.
    takes: {building: one of buildings}
    is: >-
      is_set_off(building) if not building.second_trigger
      else count([is_set_off(building), trigger_is_met(building.second_trigger, building.site)], true)
      >= (2 if building.needs_both else 1)

  waits_for_a_bust:
    source: ruling
    reason: >-
      The text says that some abilities need a Bust on their Site before they can be activated, and
      makes no exception for the Foundry. So it stands in for an icon, but never for a Bust.
    takes: {building: one of buildings}
    is: >-
      bust in [building.trigger, building.second_trigger]
      and (building.needs_both or not building.second_trigger) and not busts_on(building.site)

  names_its_site:
    source: rulebook
    takes: {building: one of buildings}
    is: building.site and can_be_met(building.trigger, building.site)

  sites_of_card:
    source: rulebook
    about: The Site that a Town Building belongs to. One of the Barker's has none.
    takes: {building: one of buildings}
    is: >-
      [building.site] if names_its_site(building)
      else [site for site in sites if prints_icon(site, building.trigger)]

  character_is_set_off:
    source: stand-in
    is: me.character_card.ability and trigger_is_met(me.character_card.trigger, me.character_card.site)

  dealt_characters:
    source: rulebook
    is: "[card for card in character_cards if card.dealt]"

verbs:
  activate_another:
    source: rulebook
    says: use the ability of another of your Town Buildings
    takes: {activator: one of buildings}
    does:
      - choose: building
        from: me.town
        where: building != activator and building.ability and not waits_for_a_bust(building)
        because: >-
          The {building} {'cannot activate itself' if building == activator
          else 'needs a Bust on its Site' if building.ability else 'has no ability to activate'}.
        ask: Which Town Building does the {activator} activate?
        label: >-
          Activate the {building}{': ' if building.ability else ''}{building.ability
          if building.ability else ''}
        source: ruling
        reason: >-
          Activating itself would never end, and a card built this turn does not work yet. Only
          an ability that its owner could use on a turn can be activated, even if already used.
      - require: building not in resting
        because: The {building} was built this turn, or is already at work.
      - require: building.trigger.on_your_turn
        because: The {building} works by itself, and cannot be activated.
      - add: activator
        to: resting
      - run: building.ability

  set_off:
    source: stand-in
    about: Each of the player's cards with this trigger acts, if it can.
    says: set off your cards that work {moment}
    takes: {moment: one of triggers}
    does:
      - for_each: building
        in: me.town
        where: (building.trigger == moment or building.second_trigger == moment) and building not in resting
        do:
          - if_able:
              - say: "{me}'s {building} goes to work."
              - run: building.ability
      - if: me.character_card and me.character_card.trigger == moment
        then:
          - if_able:
              - say: "{me}'s {me.character_card} goes to work."
              - run: me.character_card.ability

  take_character:
    source: rulebook
    says: take a character that nobody has, if one is left
    takes: {cards: list of character_cards}
    does:
      - let:
          left: "[card for card in cards if card not in [p.character_card for p in players]]"
      - if: left
        then:
          - chance: card
            from: left
            source: stand-in
            reason: That characters are dealt at random.
          - set: {me.character_card: card}
          - say: "{me} is the {card}."
          - take_if_able:
              - run: card.at_set_up

  take_if_able:
    source: stand-in
    about: For effects outside a turn. What limits one turn does not pass to the next player.
    says: "{effects}, if you can"
    takes: {effects: effects}
    does:
      - if_able:
          - run: effects
      - set: {resting: [], behind: [], row_filled: false}

  take_either:
    source: stand-in
    says: either {first} or {or_else}
    takes: {first: effects, or_else: effects}
    does:
      - menu:
          first:
            label: "{first}"
            do:
              - run: first
          second:
            label: "{or_else}"
            do:
              - run: or_else
        ask: Which do you take?

  forgo_action:
    source: stand-in
    says: give up a {icon} action
    takes: {icon: one of triggers}
    does:
      - let:
          left: "[action for action in open_actions if action.icon == icon]"
      - require: left
        because: You have no {icon} action left this turn.
      - set:
          open_actions: "[a for a in without(open_actions, left[0]) if a not in left[0].instead_of]"
