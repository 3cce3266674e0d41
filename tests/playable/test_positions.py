"""A worked example, opened at a table, is the position that the example describes."""

import json
import re

import pytest

from coloma.document.merge import ANNEXES
from coloma.document.nodes import Node
from coloma.engine import Moved, Rolled, Stepper, engine_of, history_of, rules_of
from coloma.loading.origin import find_origin
from coloma.playable.examples import position_of
from coloma.playable.positions import BEGIN, FILLERS, record_at
from coloma.proof.examples import Examples


def opens_as_written(game, every):
    origin = find_origin(game)
    rules = origin.read(ANNEXES)
    examples, document, compared = Examples(rules), origin.read().document, 0
    for key in list(examples.written)[::every]:
        outcome = examples.run(key)
        position = json.loads(json.dumps(position_of(rules, outcome)))
        record = record_at(position, document, seed=1)
        players, seed, opened = history_of(record.now.state)
        engine, written = engine_of(record.box.game), outcome.written
        stepper = Stepper.new(engine, players, seed)
        next(at for at in stepper.replay(opened) if at.asking and FILLERS[0] in at.ids())
        assert (BEGIN in stepper.ids()) != ("refused" in written), key
        assert record.now.state.over or record.now.state.player in record.people, key
        if "refused" in written:
            assert written["refused"].text.lower() in stepper.refusals()[0].because.lower()
            continue
        # From there, the example's own moves and dice lead to what it expects.
        stepper.take(stepper.ids().index(BEGIN))
        steps = [event for event in outcome.events if isinstance(event, Moved | Rolled)]
        for step in steps["does" in written :]:
            name = step.action.id if isinstance(step, Moved) else rules.words.plain(*step)
            stepper.take(stepper.place_of(name))
        assert stepper.log.startswith(opened), key
        claims = written["expect"].value if "expect" in written else {}
        me = rules.words.player_names.index(written.option("as", rules.words.player_names[0]))
        for claim in claims if isinstance(claims, dict) else ():
            if not re.search(r"before|winners|over|choices", f"{claim} {claims[claim].plain()}"):
                own = rules_of(record.box.game)
                found = own.expression(Node(claim, written.at), names=examples.names)
                wanted = own.expression(claims[claim], found.type, names=examples.names)
                values = [engine.ask(term, stepper.values, me) for term in (found, wanted)]
                assert values[0] == values[1], (key, claim)
                compared += 1
    return compared


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "every"),
    [("tinkers", 1), ("leduc-poker", 1), ("chess", 3), ("coloma", 23), ("carson-city", 17)],
)
def test_an_example_opens_where_its_own_moves_give_its_result(game, every):
    assert opens_as_written(game, every) > 0
