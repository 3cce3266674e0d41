"""Board game rules as data: whole games in YAML, run by a small effect engine."""

from coloma import adapters
from coloma.document.errors import RulesError
from coloma.engine.actions import Action, IllegalAction
from coloma.engine.game import Game, State, load, loads
from coloma.engine.refusals import Refusal
from coloma.engine.resuming import resume

__all__ = [
    "Action",
    "Game",
    "IllegalAction",
    "Refusal",
    "RulesError",
    "State",
    "adapters",
    "load",
    "loads",
    "resume",
]
