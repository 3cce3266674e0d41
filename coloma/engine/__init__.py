"""The one interface through which every tool runs a game.

`Engine` holds compiled rules and answers questions about a state's values. `Stepper` walks through
moves and chance, and collects what happens as events. `engine_of`, `stepper_of` and `state_at`
lead to them from the public `Game` and `State`, and back.
"""

from coloma.compiler.program import Point, Position
from coloma.engine.actions import Action, IllegalAction
from coloma.engine.batch import Batch, with_dice
from coloma.engine.core import Engine, Values, refuelled, whole_number
from coloma.engine.dice import Dice, derived, seeded
from coloma.engine.display import Edge, Picture, Row, pictures
from coloma.engine.events import (
    Changed,
    Event,
    Failed,
    Moved,
    Noted,
    Reached,
    Rolled,
    Said,
    Watched,
    heard,
    narration,
)
from coloma.engine.game import (
    Game,
    State,
    engine_of,
    hints_to,
    history_of,
    known_to,
    origin_of,
    reveals,
    rules_of,
    save_text,
    standings_of,
    state_at,
    stepper_of,
    values_of,
    write_save,
)
from coloma.engine.knowledge import KnowledgeWarning, Origin
from coloma.engine.leaks import leaks_in
from coloma.engine.machine import NOBODY, START
from coloma.engine.playouts import Playouts
from coloma.engine.refusals import Refusal
from coloma.engine.resuming import Saved, read_save
from coloma.engine.secrets import path_to
from coloma.engine.standings import Standings
from coloma.engine.stepper import History, Stepper, events_of

__all__ = [
    "NOBODY",
    "START",
    "Action",
    "Batch",
    "Changed",
    "Dice",
    "Edge",
    "Engine",
    "Event",
    "Failed",
    "Game",
    "History",
    "IllegalAction",
    "KnowledgeWarning",
    "Moved",
    "Noted",
    "Origin",
    "Picture",
    "Playouts",
    "Point",
    "Position",
    "Reached",
    "Refusal",
    "Rolled",
    "Row",
    "Said",
    "Saved",
    "Standings",
    "State",
    "Stepper",
    "Values",
    "Watched",
    "derived",
    "engine_of",
    "events_of",
    "heard",
    "hints_to",
    "history_of",
    "known_to",
    "leaks_in",
    "narration",
    "origin_of",
    "path_to",
    "pictures",
    "read_save",
    "refuelled",
    "reveals",
    "rules_of",
    "save_text",
    "seeded",
    "standings_of",
    "state_at",
    "stepper_of",
    "values_of",
    "whole_number",
    "with_dice",
    "write_save",
]
