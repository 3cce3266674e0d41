# yaml-language-server: $schema=../../schemas/coloma.schema.json
# How Wagons move and Camps are placed.

definitions:
  taken_spaces:
    source: rulebook
    about: The Horseshoes and Towns that hold another Wagon.
    is: "[p.wagon for p in players if p != me and p.wagon.kind.holds_one_wagon]"

  spaces_near:
    source: rulebook
    about: The spaces one step from here, and the taken ones that are jumped to reach them.
    takes: {here: one of spaces}
    is: reach(here, [space for space in taken_spaces if space not in behind], trails)

  one_step_away:
    source: rulebook
    is: "[space for space in spaces_near(me.wagon) if space not in taken_spaces]"

  doubles_back:
    source: ruling
    reason: >-
      The text forbids doubling back within the turn. We read that as turning round, even between
      two moves of one turn. Coming round a whole loop is not doubling back.
    takes: {space: one of spaces}
    is: space in behind

verbs:
  move_wagon:
    source: rulebook
    says: make a Wagon move
    does:
      - require: me.horses > 0
        because: A Wagon needs a Horse.
      - set: {steps_left: me.horses}
        source: ruling
        reason: The length of a move is fixed when it starts, so a Horse found on the way adds nothing.
      - choose: space
        from: one_step_away
        where: not doubles_back(space)
        because: A Wagon may not double back within a turn.
        ask: Where do you drive? You have {steps_left|step}.
        label: Drive to {space} ({space.kind.sign(space)})
        quietly: true
      - enter: space
      - repeat:
          - menu:
              drive_on:
                choose: space
                from: one_step_away if steps_left else []
                where: not doubles_back(space)
                because: A Wagon may not double back within a turn.
                label: Drive on to {space} ({space.kind.sign(space)})
                quietly: true
                do:
                  - if: me.wagon.kind == city
                    then:
                      - gain: {dudes: me.wagon.dudes}
                  - enter: space
              halt:
                label: Stop at {me.wagon}
                quietly: true
                do: [stop]
            ask: Do you drive on? You have {steps_left|step} left.
      - set: {steps_left: 0}
      - if: me.wagon.kind == city
        then:
          - stop_in: me.wagon

  enter:
    source: rulebook
    says: drive to {space}
    takes: {space: one of spaces}
    does:
      - let:
          jumped: "[s for s in taken_spaces if s in spaces_near(me.wagon) and s in spaces_near(space)]"
      - set:
          behind: "[me.wagon] + jumped"
          me.wagon: space
      - change: {steps_left: -1}
      - say: "{me} drives to {space}."
      - if: space.kind == horseshoe
        then:
          - set_off: horseshoe_entered
      - if: space.kind == town
        source: ruling
        reason: The text gives a Town's reward without saying that the Wagon must stop there.
        then:
          - if_able:
              - run: space.reward

  stop_in:
    source: rulebook
    says: take the City's Dudes or its other reward
    takes: {city: one of spaces}
    does:
      - menu:
          dudes:
            label: Gain {city.dudes|Dude}
            quietly: true
            do:
              - gain: {dudes: city.dudes}
          reward:
            label: "{city.reward}"
            quietly: true
            do:
              - run: city.reward
        ask: What do you take in {city}?

  place_camp:
    source: rulebook
    says: place a Camp
    does:
      - require: me.camps > 0
        because: You have no Camp in your Lodge.
      - menu:
          event:
            choose: event
            from: events
            where: event not in me.event_camps
            because: You already have a Camp on {event}.
            label: Camp on {event} ({event.reward})
            quietly: true
            do:
              - add: event
                to: me.event_camps
              - say: "{me} camps on {event}."
          land:
            choose: land
            from: lands
            where: me.wagon in land.beside
            because: Your Wagon must be in a City beside {land}.
            label: Camp on {land}
            quietly: true
            do:
              - require: land not in me.land_camps
                because: You already have a Camp on {land}.
                source: ruling
                reason: The chart counts Lands, so a second Camp on one would only be wasted.
              - add: land
                to: me.land_camps
              - say: "{me} camps on {land}."
        ask: Where do you camp?
      - change: {me.camps: -1}
