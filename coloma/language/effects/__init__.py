"""The core effects, one to a file. A new one is added to `CoreEffect`."""

from __future__ import annotations

from typing import cast, get_args

from coloma.document.errors import RulesError
from coloma.language.checker import Checkable
from coloma.language.effects.as_ import As as As
from coloma.language.effects.chain import Chain as Chain
from coloma.language.effects.chance import Chance as Chance
from coloma.language.effects.change import Change as Change
from coloma.language.effects.choose import Choose as Choose
from coloma.language.effects.end_game import EndGame as EndGame
from coloma.language.effects.for_each import ForEach as ForEach
from coloma.language.effects.if_ import If as If
from coloma.language.effects.if_possible import IfPossible as IfPossible
from coloma.language.effects.let import Let as Let
from coloma.language.effects.menu import Menu as Menu
from coloma.language.effects.pick import Pick as Pick
from coloma.language.effects.repeat import Repeat as Repeat
from coloma.language.effects.require import Require as Require
from coloma.language.effects.run import Run as Run
from coloma.language.effects.say import Say as Say
from coloma.language.effects.set import Set as Set
from coloma.language.effects.show import Show as Show
from coloma.language.effects.spread_to import SpreadTo as SpreadTo
from coloma.language.effects.stop import Stop as Stop
from coloma.language.effects.verb import Verb as Verb
from coloma.language.tree import Effect, Faulty

CoreEffect = (
    Set | Change | Let | If | ForEach | Repeat | Stop | Require | Choose | Menu | Chance | As | Run
    | Say | Show | EndGame | Chain | SpreadTo | Pick | IfPossible
)  # fmt: skip
CORE_EFFECTS: dict[str, type[Checkable]] = {kind.FORM.word: kind for kind in get_args(CoreEffect)}
RESERVED = (
    "set", "change", "let", "if", "for_each", "repeat", "stop", "require", "choose", "menu",
    "chance", "as", "run", "say",
)  # fmt: skip
"""No verb may have these names. A game's own verb replaces any effect that was added later."""
BLOCK_KEYS = frozenset(
    name
    for kind in CORE_EFFECTS.values()
    for name, key in kind.FORM.keys.items()
    if key.holds == "steps"
)


def sound(effect: Effect) -> CoreEffect | Verb:
    """The effect, as a type whose every case a `match` must have. A faulty one raises its fault."""
    if isinstance(effect, Faulty):
        raise RulesError(*effect.problem.faults)
    return cast("CoreEffect | Verb", effect)
