# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The Event of the Site under the Barker happens for everyone. A Camp on an Event doubles it.
# An optional Event may be turned down, and with a Camp it is offered twice.

events:
  site_1:
    name: Event 1
    source: rulebook
    reward:
      - gain: {dudes: 2}

  site_2:
    name: Event 2
    source: rulebook
    reward:
      - gain: {gold: 1}

  site_3:
    name: Event 3
    source: rulebook
    reward:
      - draw: 2

  site_4:
    name: Event 4
    source: rulebook
    reward:
      - gain: {bucks: 2}

  site_5:
    name: Event 5
    source: rulebook
    optional: true
    reward:
      - pay: {gold: 1}
      - gain: {vp: 3}
