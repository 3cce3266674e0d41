"""Find a bot by its name, and ask it for a move."""

from __future__ import annotations

import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import Any

from coloma.document.errors import suggest
from coloma.engine import Action, Game, State, whole_number
from coloma.lab.expert import Progress, expert, prepare, quick_expert
from coloma.lab.greedy import greedy
from coloma.lab.mcts import mcts
from coloma.lab.turn import Turn

MOST_PLAYOUTS = 100_000
QUICK_EXPERT = "expert:quick"
BUILT_IN: dict[str, Callable[[Turn], Action]] = {
    "random": lambda turn: turn.random.choice(turn.actions),
    "greedy": greedy,
    "mcts": mcts,
    "expert": expert,
    QUICK_EXPERT: quick_expert,
}


class BotError(Exception):
    """A user's bot raised an exception, or chose something that is not a legal action."""


class Bot:
    """The player of one seat in one game. `make_bot` gives one."""

    def __init__(self, name: str, chooser: Any) -> None:
        self.name, self._chooser = name, chooser

    def choose(self, state: State) -> Action:
        """The bot's move for `state.player`. The state is unchanged."""
        if state.over:
            raise ValueError("The game is over, so there is nothing to choose.")
        return self.answer(Turn(state))

    def answer(self, turn: Turn) -> Action:
        """One of `turn.actions`."""
        actions = turn.actions.copy()
        if len(actions) == 1 and is_built_in(self.name):
            return actions[0]
        try:
            if inspect.isclass(self._chooser):
                self._chooser = self._chooser()
            chosen = getattr(self._chooser, "choose", self._chooser)(turn)
        except (Exception, SystemExit) as problem:
            if is_built_in(self.name):
                raise
            raise BotError(f"The bot {self.name} raised {_described(problem)}") from problem
        try:
            return actions[actions.index(whole_number(chosen, "action"))]  # type: ignore[arg-type]
        except (TypeError, ValueError):
            cause = f"returned {chosen!r:.80}, which is not one of turn.actions."
            raise BotError(f"The bot {self.name} {cause}") from None


def is_built_in(name: str) -> bool:
    """Whether `make_bot` would take this name without importing anything."""
    return name.partition(":")[0] in BUILT_IN


def prepare_bots(game: Game, names: Sequence[str], progress: Progress | None = None) -> None:
    """Have those that learn do so now, for a game with one of these in each seat."""
    if any(name.partition(":")[0] == "expert" for name in names):
        prepare(game, len(names), progress)


def make_bot(name: str) -> Bot:
    """One of `BUILT_IN`, `mcts:200`, or `module:object`. Raises `ValueError` if none."""
    return Bot(name, find_chooser(name))


def find_chooser(name: str) -> Any:
    head, colon, tail = name.partition(":")
    if name in BUILT_IN:
        return BUILT_IN[name]
    if head == "mcts":
        if not re.fullmatch("[0-9]{1,9}", tail) or not 1 <= int(tail) <= MOST_PLAYOUTS:
            budget = f"1 to {MOST_PLAYOUTS:,} playouts, as in mcts:200"
            raise ValueError(f"'{name}' is not a bot. The budget of mcts is {budget}.")
        return partial(mcts, budget=int(tail))
    if head == "expert":
        raise ValueError(f"'{name}' is not a bot. Write expert, or {QUICK_EXPERT}.")
    if head in BUILT_IN:
        raise ValueError(f"'{name}' is not a bot: only mcts takes a budget.")
    if not colon:
        hint = suggest(name, BUILT_IN)
        raise ValueError(f"There is no bot '{name}'.{hint} Name your own as module:object.")
    return _imported(head, tail)


def _imported(module: str, path: str) -> Any:
    name = f"{module}:{path}"
    if module.endswith(".py") or not all(
        part.isidentifier() for part in f"{module}.{path}".split(".")
    ):
        raise ValueError(f"'{name}' is not a bot. For `play` in my_bots.py, write my_bots:play.")
    # The `coloma` script, unlike `python`, does not look in the current folder.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found = reduce(getattr, path.split("."), importlib.import_module(module))
    except (Exception, SystemExit) as problem:
        raise ValueError(f"Cannot load the bot {name}: {_described(problem)}") from problem
    if not callable(getattr(found, "choose", found)):
        raise ValueError(f"{name} is not a bot: it is not a function, and has no method 'choose'.")
    return found


def _described(problem: BaseException) -> str:
    """The exception, and the last line of the user's own code that it passed through."""
    ours = (str(Path(__file__).parent.parent), str(Path(inspect.__file__).parent), "<")
    frames = traceback.extract_tb(problem.__traceback__)
    places = [f" ({f.filename}:{f.lineno})" for f in frames if not f.filename.startswith(ours)]
    return f"{type(problem).__name__}: {problem!s:.300}{''.join(places[-1:])}"
