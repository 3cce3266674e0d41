# yaml-language-server: $schema=../../schemas/coloma.schema.json
# The four columns in which a player may survey a River. Each pays at once.
river_columns:
  south_fork:
    name: South Fork
    source: stand-in
    vp: 1
    benefit:
      - gain: {gold: 2}

  middle_fork:
    name: Middle Fork
    source: stand-in
    vp: 2
    benefit:
      - gain: {horses: 1}

  north_fork:
    name: North Fork
    source: stand-in
    vp: 2
    benefit:
      - gain: {camps: 1, cards: 1}

  weber_creek:
    name: Weber Creek
    source: stand-in
    vp: 3
    benefit:
      - gain: {dudes: 1}

# Bridges score only at the end: so many VP for each of something, up to a cap.
# What four of them count is known. Their names and numbers are ours.
bridges:
  drovers:
    name: Drovers' Bridge
    source: stand-in
    vp: 3
    per: horse
    at_most: 12
    sources: {per: rulebook}

  miners:
    name: Miners' Bridge
    source: stand-in
    vp: 2
    per: dude_you_buried
    at_most: 10
    sources: {per: rulebook}

  surveyors:
    name: Surveyors' Bridge
    source: stand-in
    vp: 2
    per: river
    at_most: 8

  merchants:
    name: Merchants' Bridge
    source: stand-in
    vp: 1
    per: card_you_hold
    at_most: 10
    sources: {per: rulebook}

  settlers:
    name: Settlers' Bridge
    source: stand-in
    vp: 3
    per: placed_camp
    at_most: 9

  coopers:
    name: Coopers' Bridge
    source: stand-in
    vp: 4
    per: face_down_barrel
    at_most: 12
    sources: {per: rulebook}
