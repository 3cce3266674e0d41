# yaml-language-server: $schema=../schemas/powder-mill.schema.json
game: powder-mill
name: Powder Mill
about: >-
  The fireworks mill is alight. Together, drag every crate to the door before the sparks reach it.
  A room that blows up throws sparks into the next, but then it is safe for good, so it can pay to
  set one off yourselves.
source: stand-in
players: {min: 1, max: 4, names: [Ann, Bo, Cy, Di]}

tables:
  rooms: {grid: {side: 4}}
settings:
  mill:
    door: one of rooms
    stores: {type: list of rooms, about: Each starts with a crate.}
    flash_point: {type: number, about: A room blows up when it has this many sparks.}
    first_sparks: {type: number, about: These never land on a crate or blow a room up.}
    sparks_a_turn: number
    actions: number
mill:
  door: b1
  stores: [d2, a4, c3, d4]
  flash_point: 3
  first_sparks: 14
  sparks_a_turn: 2
  actions: 3

state:
  game:
    embers: {type: list of rooms, start: rooms * mill.flash_point, seen_by: nobody}
    falling: {type: list of rooms, name: sparks about to fall}
    crates: {type: list of rooms, start: mill.stores, name: crates in the mill}
  players:
    room: {type: one of rooms, start: mill.door}
    out: {type: flag, name: knocked out}
  rooms:
    sparks: {type: number, max: mill.flash_point}
    burnt: flag

definitions:
  within_reach: {is: "[me.room] + me.room.beside"}
  present:
    takes: {room: one of rooms}
    is: "[player for player in players if player.room == room and not player.out]"
  risk:
    about: For the bots. How much it matters that this room may soon blow up.
    takes: {room: one of rooms}
    unless:
      - {if: "room.sparks + count(falling, room) >= mill.flash_point", then: 5000}
    is: 100 * room.sparks

verbs:
  spark:
    says: drop {count|spark} in {start}
    about: Each room that blows up drops a spark in every room beside it.
    takes: {start: one of rooms, count: {type: number, default: 1}}
    does:
      - chain: room
        from: "[start] * count"
        again: true
        says: "take the sparks one at a time. For each, in the room where it lands:"
        do:
          - if: not room.burnt
            then:
              - change: {room.sparks: 1}
              - if: room.sparks == mill.flash_point
                then:
                  - blow_up: room
                  - spread_to: room.beside
                    says: a new spark lands in each room beside it

  blow_up:
    says: "{room} blows up, and knocks out whoever is in it"
    about: The game is lost if a crate is in it, or if nobody is left standing.
    takes: {room: one of rooms}
    does:
      - set: {room.burnt: true, room.sparks: 0}
      - say: "{room} blows up!"
      - in_turn: players
        skip_if: me.out or me.room != room
        do:
          - set: {me.out: true}
          - say: "{me} is knocked out."
      - if: room in crates
        then: [say: "A crate goes up, and the mill with it.", end_game]
      - if: all(player.out for player in players)
        then: [end_game]

  act:
    says: walk, drag a crate, damp a room, set one off or wait
    takes: {left: {type: number, about: "The actions left, with this one."}}
    does:
      - menu:
          walk:
            choose: room
            from: me.room.beside
            label: Walk to {room}
            do: [{set: {me.room: room}}]
          drag:
            choose: room
            from: me.room.beside
            where: me.room in crates
            because: There is no crate here.
            label: Drag a crate to {room}
            do:
              - drop: me.room
                from: crates
              - set: {me.room: room}
              - if: room == mill.door
                then: [say: The crate is safe.]
                else: [{add: room, to: crates}]
              - if: not crates
                then: [end_game]
          damp:
            choose: room
            from: within_reach
            where: room.sparks
            because: It has no sparks.
            label: Damp the sparks in {room}
            do: [{set: {room.sparks: 0}}]
          set_off:
            choose: room
            from: me.room.beside
            where: room.sparks
            because: It has no sparks.
            label: Set off {room}
            do: [{spark: room, count: mill.flash_point}]
          wait: {}
        ask: You have {left|action} left. What do you do?

  see_the_next_sparks:
    says: turn up the rooms where the next sparks will fall
    about: If there are none left, the roof falls in and the game is lost.
    does:
      - if: not embers
        then: [say: The roof falls in., end_game]
      - deal: mill.sparks_a_turn
        from: embers
        to: falling

play:
  - shuffle: embers
  - {show: "embers[:mill.first_sparks]", says: ""}
  - for_each: room
    in: embers[:mill.first_sparks]
    says: >-
      turn up {mill.first_sparks|ember}, each of which names a room. Put a spark in that room, unless
      it holds a crate or already has {mill.flash_point - 1|spark}
    where: room not in crates and room.sparks < mill.flash_point - 1
    do: [{change: {room.sparks: 1}}]
  - set: {embers: "embers[mill.first_sparks:]"}
    says: put those embers away
  - repeat:
      - in_turn: players
        skip_if: me.out
        do:
          - see_the_next_sparks
          - for_each: action
            in: range(mill.actions)
            where: not me.out
            says: "take {mill.actions|action}, but stop if you are knocked out. For each:"
            do: [{act: mill.actions - action}]
          - say: Sparks fall in {falling}.
          - for_each: room
            in: falling
            says: "for each room that you turned up:"
            do: [{spark: room}]
          - set: {falling: []}
            says: put those embers away

result:
  won: not crates
  about: Everyone wins when the last crate is out, even those who were knocked out.

display:
  mill:
    title: The mill. Its door is at {mill.door}, and numbers are sparks
    for_each: room
    in: rooms
    colour: "{'red' if room.sparks == mill.flash_point - 1 else ''}"
    cell:
      - "{'burnt' if room.burnt else room.sparks if room.sparks else ''}"
      - "{'Crates' if count(crates, room) > 1 else 'Crate' if room in crates else ''}"
      - "{present(room) if present(room) else ''}"
  fire:
    when: not over
    lines:
      - "After this turn, sparks fall in {falling}. A room blows up at {mill.flash_point|spark}."
      - "The roof will hold for {len(embers) // mill.sparks_a_turn|more turn}."

lab:
  look_ahead: {until: len(embers)}
  worth:
    crates_to_drag: -300 * sum(1 + distance([room], [mill.door], beside) for room in crates)
    way_to_a_crate: -100 * (distance([me.room], crates, beside) if crates else 0)
    crates_at_risk: -sum(risk(room) for room in unique(crates))
    own_risk: -2000 if me.out else -risk(me.room)

invariants:
  no_room_waits_to_blow_up:
    holds: over or all(room.sparks < mill.flash_point for room in rooms)
  burnt_rooms_stay_cold:
    holds: all(room.burnt and not room.sparks for room in rooms if before(room.burnt))
  nobody_acts_once_out:
    holds: over or not me.out
  all_or_nobody:
    says: The players win together or lose together.
    at_end: true
    holds: len(winners) in [0, len(players)]

examples:
  a_chain:
    name: One spark can blow up a row of rooms
    about: B2 blows up and sets off C2. Each throws a spark into the rooms beside it.
    position: {b2.sparks: 2, c2.sparks: 2}
    does: [{spark: b2}]
    expect: {b2.burnt: true, c2.burnt: true, a2.sparks: 1, d2.sparks: 1, b2.sparks: 0}
  a_crate_goes_up:
    name: Everyone loses if a chain reaches a crate
    players: 2
    position: {c2.sparks: 2, d2.sparks: 2}
    does: [{spark: c2}, {set: {a1.sparks: 1}}]
    expect: {winners: [], a1.sparks: 0}
  too_slow:
    name: Everyone loses when the sparks run out
    position: {embers: []}
    does: [see_the_next_sparks]
    expect: {winners: []}
  knocked_out:
    name: A player in a room that blows up is out, and the others play on
    players: 2
    position: {Bo.room: a2, a2.sparks: 2}
    does: [{spark: a2}]
    expect: {Bo.out: true, Ann.out: false}
  the_last_crate:
    name: Everyone wins when the last crate reaches the door
    players: 2
    position: {crates: [b2], Ann.room: b2, Bo.out: true}
    does: [{act: 1}]
    moves: [Drag a crate to B1]
    expect: {winners: [Ann, Bo]}
