# yaml-language-server: $schema=../../schemas/coloma.schema.json
# Values that could have no effect. These are no rules of the game: they catch slips in a variant.

definitions:
  actions_on_the_wheel:
    source: rulebook
    is: "[action for site in sites for action in site.common + site.boom] + barker.common + barker.boom"

  can_be_met:
    source: stand-in
    about: Whether a card of this Site could ever be set off so.
    takes: {trigger: one of triggers, site: one of sites}
    is: >-
      trigger in [bust, always] or (prints_icon(site, trigger) if site
      else not trigger.on_your_turn or any(action.icon == trigger for action in actions_on_the_wheel))

  # Release 0.1 accepted the next three, so they stop no game. The example
  # `every_value_has_an_effect` names them when a variant is tested.
  idle_cards:
    source: stand-in
    name: the Town Buildings whose Site or trigger has no effect
    is: "[card for card in buildings if not can_be_met(card.trigger, card.site)]"

  idle_spaces:
    source: stand-in
    name: the spaces whose Dudes or reward have no effect
    is: "[s for s in spaces if (s.dudes and s.kind != city) or (s.reward and s.kind == horseshoe)]"

  idle_actions:
    source: stand-in
    name: the actions that no Site offers
    is: "[action for action in actions if action not in actions_on_the_wheel]"

reactions:
  components_fit_together:
    source: stand-in
    before: set_up
    does:
      - require: len(pools.spaces) == len(pools.values)
        because: >-
          The pools' spaces_for_{len(players)} must have a number for each of the
          {len(pools.values)|pool}.
      - require: len(tombstones.row_lengths) <= len(tombstones.cost_by_row)
        because: Each row in the Tombstones' row_lengths needs a cost in cost_by_row.
      - for_each: card
        in: buildings
        do:
          - require: not card.second_trigger or can_be_met(card.second_trigger, none)
            because: No action shows the {card.second_trigger}, which is the {card}'s second_trigger.
          - require: >-
              not card.needs_both
              or (card.second_trigger and card.trigger.on_your_turn and card.second_trigger.on_your_turn)
            because: The {card} needs_both, so it must have a trigger and a second_trigger that work on a turn.
      - for_each: card
        in: character_cards
        do:
          - require: not card.dealt or can_be_met(card.trigger, card.site)
            because: >-
              The {card} could never be used, as no action{' of its site' if card.site else ''} has the
              icon '{card.trigger}'.
