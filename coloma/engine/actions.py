"""The moves that a player can make."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from coloma.engine.runtime import PlayError
from coloma.spec.steps import Option
from coloma.spec.vocabulary import Vocabulary, capitalised

_MOST_REMEMBERED = 20_000


class IllegalAction(Exception):
    """The action is not legal now. The state is unchanged."""


class Action(int):
    """One move. `str(action)` is plain English; actions are equal when their indexes are."""

    _text: str
    _name: str
    _picks: tuple[Any, ...]
    _offer: Offer

    @property
    def index(self) -> int:
        """A number below `game.action_count` that means this move in every state of the game."""
        return int(self)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {int(self)}: {self._text}>"

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __bool__(self) -> bool:
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return Action, (int(self),), {"_text": self._text, "_name": self._name}


class Offer(dict[Any, Action]):
    """The actions of one option, each made when first offered.

    The key is the picked values followed by whatever else the label shows; a lone value is bare.
    """

    take: Callable[..., Any]

    def __init__(self, option: Option, words: Vocabulary, doubtful: bool) -> None:
        self.option, self.words, self.doubtful = option, words, doubtful
        picked = [local for local, _ in option.picks]
        self.extras = [a for a in self._blanks() if not (a.op == "local" and a.data in picked)]
        self._key_positions = [
            len(picked) + self.extras.index(a) if a in self.extras else picked.index(a.data)
            for a in self._blanks()
        ]
        self.key_size = len(picked) + len(self.extras)

    def _blanks(self) -> tuple[Any, ...]:
        label = self.option.label
        return () if label.constant else label.args

    def __missing__(self, key: Any) -> Action:
        values = (key,) if self.key_size == 1 else key
        kind, label = self.option.kind, self.option.label
        picks = values[: len(kind.types)]
        offset = 0
        for value, size in zip(picks, kind.sizes, strict=True):
            if value is None:
                raise PlayError("This offers none as a choice.")
            if not 0 <= value < size:
                raise PlayError(f"This offers {value}, outside 0 to {size - 1}. Set 'up_to'.")
            offset = offset * size + value
        action = Action(kind.first_index + offset)
        shown = [values[position] for position in self._key_positions]
        text = label.data if label.constant else self.words.fill(label.data, shown)
        ids = (str(self.words.plain(*pick)) for pick in zip(picks, kind.types, strict=True))
        action._text, action._name = capitalised(text), " ".join([kind.name, *ids]).strip()
        action._picks, action._offer = picks, self
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        self[key] = action
        return action
