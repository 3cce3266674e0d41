"""The moves that a player can make."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from coloma.compiler.analysis import shown_by
from coloma.compiler.program import fixed
from coloma.language import terms
from coloma.language.builtins import PlayError
from coloma.language.secrecy import is_secret
from coloma.language.steps import Option
from coloma.language.vocabulary import HIDDEN, Vocabulary, capitalised

_MOST_REMEMBERED = 20_000


class IllegalAction(Exception):
    """The action is not legal now. The state is unchanged."""


class Action(int):
    """One move. `str(action)` is plain English; actions are equal when their indexes are."""

    # For this package's tools. A pickled action keeps only the first two.
    text: str
    id: str
    """The option's name and the ids of its picks, as a save holds them."""
    picks: tuple[Any, ...]
    extras: tuple[Any, ...]
    option: Option
    offer: Offer

    @property
    def index(self) -> int:
        """A number below `game.action_count` that means this move in every state of the game."""
        return int(self)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Action {int(self)}: {self.text}>"

    def __format__(self, spec: str) -> str:
        return format(self.text, spec)

    def __bool__(self) -> bool:
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return Action, (int(self),), {"text": self.text, "id": self.id}


class Offer(dict[Any, Action]):
    """The actions of one option, each made when first offered.

    The key is the picked values, then the `extras`: what the label shows that the picks alone do
    not settle. A lone value is bare.
    """

    __slots__ = ("doubtful", "extras", "key_size", "option", "take", "words")
    take: Callable[..., Any]

    def __init__(self, option: Option, words: Vocabulary, doubtful: bool) -> None:
        self.option, self.words, self.doubtful = option, words, doubtful
        self.extras = shown_by(option)
        self.key_size = len(option.picks) + len(self.extras)

    def _text(self, picks: tuple[Any, ...], extras: tuple[Any, ...]) -> str:
        label, shown = self.option.label, dict(zip(self.extras, extras, strict=True))
        for blank in set(label.args) - shown.keys():
            value = blank
            for (local, _), pick in zip(self.option.picks, picks, strict=True):
                value = terms.substitute(value, local, terms.const(pick, local.type))
            shown[blank] = (
                value.data if value.constant else fixed(value, self.words, self.option.at)
            )
        if label.constant:
            return str(label.data)
        return self.words.fill(label.data, [shown[blank] for blank in label.args])

    def told(self, action: Action) -> str:
        """How an open move reads to the other players, who are not told the mover's secrets."""
        pairs = zip(self.extras, action.extras, strict=True)
        extras = tuple(HIDDEN if is_secret(blank) else value for blank, value in pairs)
        return (
            action.text
            if extras == action.extras
            else capitalised(self._text(action.picks, extras))
        )

    def __missing__(self, key: Any) -> Action:
        values, kind = (key,) if self.key_size == 1 else key, self.option.kind
        picks = values[: len(kind.types)]
        offset = 0
        for value, size in zip(picks, kind.sizes, strict=True):
            if value is None:
                raise PlayError("This offers none as a choice.")
            if not 0 <= value < size:
                advice = "Set 'up_to'." if value > 0 else "Offer it with a number added."
                raise PlayError(f"This offers {value}, outside 0 to {size - 1}. {advice}")
            offset = offset * size + value
        action = Action(kind.first_index + offset)
        action.extras = values[len(picks) :]
        text = self._text(picks, action.extras)
        ids = (str(self.words.plain(*pick)) for pick in zip(picks, kind.types, strict=True))
        action.text, action.id = capitalised(text), " ".join([kind.name, *ids]).strip()
        action.picks, action.option, action.offer = picks, self.option, self
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        self[key] = action
        return action
