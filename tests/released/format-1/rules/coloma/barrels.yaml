# yaml-language-server: $schema=../../schemas/coloma.schema.json
# Open a Barrel on any of your turns for its benefit. It then stays with you, face down.

barrels:
  gold_dust:
    name: Barrel of Gold Dust
    source: stand-in
    benefit:
      - gain: {gold: 2}

  coin:
    name: Barrel of Coin
    source: stand-in
    benefit:
      - gain: {bucks: 4}

  whiskey:
    name: Barrel of Whiskey
    source: stand-in
    benefit:
      - gain: {dudes: 3}

  oats:
    name: Barrel of Oats
    source: stand-in
    benefit:
      - gain: {horses: 1, vp: 1}

  canvas:
    name: Barrel of Canvas
    source: stand-in
    benefit:
      - place_camp

  nails:
    name: Barrel of Nails
    source: stand-in
    benefit:
      - build_town_building: saw

  axle_grease:
    name: Barrel of Axle Grease
    source: stand-in
    benefit:
      - move_wagon

  gunpowder:
    name: Barrel of Gunpowder
    source: stand-in
    benefit:
      - fill_shootout_row
