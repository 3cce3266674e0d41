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

  has_two_icons:
    source: stand-in
    takes: {card: one of buildings}
    is: card.second_trigger and card.trigger.on_your_turn and card.second_trigger.on_your_turn

testing:
  warnings:
    site_without_the_icon:
      for_each: card
      in: buildings
      where: card.site and not can_be_met(card.trigger, card.site)
      says: >-
        The {card} has `site` {card.site}, where no action has its trigger ({card.trigger}), so the
        site has no effect. Give it another, or `site: none`.
    icon_on_no_action:
      for_each: card
      in: buildings
      where: >-
        (card.ability and not can_be_met(card.trigger, none))
        or (card.second_trigger and not can_be_met(card.second_trigger, none))
      says: The {card} shows an icon that no action on the wheel has.
    discount_where_nothing_is_built:
      for_each: card
      in: buildings
      where: card.discount and card.trigger == always and card.site and not prints_icon(card.site, hammer)
      says: The {card} gives its discount only at {card.site}, which has no hammer to build with.
    character_with_no_icon:
      for_each: card
      in: dealt_characters
      where: not can_be_met(card.trigger, card.site)
      says: >-
        No action{' at its site' if card.site else ''} has the {card}'s trigger ({card.trigger}), so
        that {'site' if card.site else 'trigger'} has no effect.
    dudes_outside_a_city:
      for_each: space
      in: spaces
      where: space.dudes and space.kind != city
      says: "{space} is no City, so its `dudes` have no effect. Put them in its reward, or write 0."
    reward_on_a_horseshoe:
      for_each: space
      in: spaces
      where: space.reward and space.kind == horseshoe
      says: "{space} is a Horseshoe, so its reward has no effect. Write `reward: []`."
    action_off_the_wheel:
      for_each: action
      in: actions
      where: action not in actions_on_the_wheel
      says: No Site offers the action '{action}', and nor does the Barker.

# These would make a game go wrong, so they stop it.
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
      - require: not [card for card in buildings if card.needs_both and not has_two_icons(card)]
        because: A card that `needs_both` must have a trigger and a second_trigger that work on a turn.
