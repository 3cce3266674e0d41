"""Views as they are without memory, for tests whose expected values know of none."""

import coloma
from coloma.engine import engine_of, known_to, values_of
from coloma.language.vocabulary import HIDDEN

_VIEW = coloma.State.view


def agrees(known, true):
    if isinstance(known, tuple):
        return len(known) == len(true) and all(map(agrees, known, true))
    return known in (HIDDEN, true)


def view_without_memory(state, seat):
    """The view, with "?" again for each hidden piece that the seat knows. Those must be right."""
    engine, true, view = engine_of(state.game), values_of(state), _VIEW(state, seat)
    known, masked = known_to(state, seat), engine.seen_by(true, seat)
    assert all(map(agrees, masked[6:], known[6:])) and all(map(agrees, known[6:], true[6:]))
    assert view == view | engine.secrets.view(known)
    view.pop("somewhere_in", None)
    if seat == state.player:
        view["question"] = engine.question(true, state._at)
    return view | engine.secrets.view(masked)
