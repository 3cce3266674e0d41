# What a player is shown at the terminal.

display:
  map:
    title: Round {round}
    for_each: parcel
    in: parcels
    colour: "{parcel.owner.name if parcel.owner else ''}"
    edges: laid
    cell:
      - "{parcel} {parcel.owner.name if parcel.owner else ''}"
      - "{parcel.building.name if parcel.building else parcel.landmark.name if parcel.landmark else ''}"

  reserves:
    for_each: player
    in: turn_order
    colour: "{player}"
    columns:
      Player: "{player}"
      VP: "{player.vp}"
      Money: "${player.money}"
      Cowboys: "{player.cowboys}"
      Roads: "{player.roads}"
      Firepower: "{player.firepower}"
      Personality: "{player.personality}"
      Kept: "{player.unbuilt}"
