"""Every game that some rules allow, sorted by how it looks to each seat. It uses no knowledge."""

from collections import defaultdict

from coloma.engine import Moved, Stepper, engine_of, heard, narration, state_at, stepper_of


def world(stepper):
    """A whole state. The numbers of its points are those of the plain engine."""
    return stepper.situation()


def look_alikes(game, players):
    """Pairs of a seat and all the states, at some decision, that it cannot tell apart."""
    engine, groups = engine_of(game), defaultdict(dict)
    start = Stepper.new(engine, players, 0), Stepper.new(engine.narrated, players, 0)
    pending = [(*start, [()] * players)]
    while pending:
        plain, told, pasts = pending.pop()
        pasts = [_with(past, told, seat) for seat, past in enumerate(pasts)]
        for seat, past in enumerate(pasts) if plain.asking else ():
            groups[seat, past].setdefault(world(plain), state_at(game, plain, 0))
        for outcome in dict.fromkeys(plain.offered):
            place = plain.offered.index(outcome)
            pending.append((plain.after(place), told.after(place), pasts))
    return [(seat, states) for (seat, _), states in groups.items()]


def _with(past, stepper, seat):
    """A secret move of which nothing is said, and after which all looks the same, is not seen."""
    signs = tuple(_signs(stepper, seat))
    return past if stepper.asking and signs == past[-1:] else past + signs


def _signs(stepper, seat):
    """What the latest step showed to a seat: the story, open moves, the table and its choices."""
    yield from heard(narration(stepper.events, stepper.engine.words.player_names), seat)
    for event in stepper.events:
        if isinstance(event, Moved) and not event.forced:
            yield from [event.action.index] * (event.seat == seat or not event.option.secret)
    if stepper.asking:
        yield stepper.player, repr(stepper.engine.seen_by(stepper.values, seat)[6:])
        if stepper.player == seat:
            yield stepper.question(), *map(repr, stepper.offered)


def sampled(state, seat, seed):
    return world(stepper_of(state.sample(seat, seed)))
