"""Turn what happened in an example into a paragraph."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from coloma.engine import Said
from coloma.language.vocabulary import listed
from coloma.proof.example_moves import Offered, Refused
from coloma.proof.examples import Chose, Told
from coloma.rulebook.markup import sentence

_COMMAND = re.compile(
    r"[A-Z][a-z]+ ((\w+ )?[$A-Z]?\d|\w+'s "
    r"|(an?|the|your|any|one|it|to|on|up|in|at|again|nothing)\b)"
)
_HAS_CLAUSES = re.compile(r"[.:?,] |^(and|may) |[?!”]$")
_MOST_JOINED = 3


class _Sentence(NamedTuple):
    who: str
    """The player whose deed it is, if it is one."""
    text: str
    """What follows the player's name, or else all of it."""


class Narrator:
    def __init__(self, players: Sequence[str], names: Collection[str]) -> None:
        """A move that is one of the `names` is a thing to pick, not a thing to do."""
        self.players, self.names = players, {*names, *players}

    def told(self, events: Sequence[Told], who: str, task: str) -> list[str]:
        """`task` is what `who` was asked to do. It is told unless it is plain, or everyone's."""
        task = _of_another(task)
        if task and events and isinstance(first := events[0], Refused) and first.move is None:
            return [f"{who} tries to {task}, but may not: {_reason(first)}"]
        said = [self._said(event) for event in events if isinstance(event, Said)]
        actors = {line.who for line in said}
        actors |= {self.players[event.seat] for event in events if isinstance(event, Offered)}
        plain = not task or _as_done(who, task) in said or actors - {who, ""}
        return [f"{who} is to {task}."] * (not plain) + _joined(self._sentences(events))

    def _said(self, said: Said) -> _Sentence:
        """A line of the rules' own is a player's deed if it starts with their name."""
        line = sentence(said.text)
        who = next((name for name in self.players if line.startswith(f"{name} ")), "")
        return _Sentence(who, line[len(who) + 1 :] if who else line)

    def _sentences(self, events: Sequence[Told]) -> Iterator[_Sentence]:
        refused: list[str] = []
        for event, following in zip(events, [*events[1:], None], strict=False):
            match event:
                case Said():
                    yield self._said(event)
                case Chose(seat, move):
                    who, move = self.players[seat], move.removesuffix(".")
                    said = self._said(following) if isinstance(following, Said) else None
                    if not (deed := self._deeds([move])):
                        yield _Sentence(who, f"chooses {_quoted([move])}.")
                    elif said != _as_done(who, deed):
                        yield _Sentence(who, f"chooses to {deed}.")
                case Offered(seat, moves):
                    what = self._deeds(moves) or f"choose {_quoted(moves)}"
                    yield _Sentence(self.players[seat], f"may {'only ' * (len(moves) == 1)}{what}.")
                case Refused(None, because):
                    yield _Sentence("", sentence(f"It is not allowed. {because}"))
                case Refused(str(move), because):
                    refused.append(move)
                    if not (isinstance(following, Refused) and following.because == because):
                        deeds = self._deeds(refused)
                        what = f"It is not allowed to {deeds}" if deeds else ""
                        what = what or f"{_quoted(refused)} is not allowed"
                        yield _Sentence("", f"{what}: {_reason(event)}")
                        refused = []

    def _deeds(self, moves: Sequence[str]) -> str:
        """The moves as they follow "to", or nothing unless each is worded as a command."""
        if not any(map(_COMMAND.match, moves)) or not all(
            " " in move and move.partition(": ")[0] not in self.names for move in moves
        ):
            return ""
        # What follows a colon or stands in brackets with one is a reminder of the card.
        short = [re.sub(r" \([^()]*: .*\)$|(?<!\d): .*", "", move) for move in moves]
        short = short if len(set(short)) == len(moves) else list(moves)
        deeds = [_of_another(move[0].lower() + move[1:]) for move in short]
        columns = zip(*(deed.split(" ")[:-1] for deed in deeds), strict=False)
        shared = " ".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, columns))
        shared = shared.removesuffix(" the")
        ends = [deed.removeprefix(shared).strip() for deed in deeds]
        if " " in shared and not any(" and " in end or ":" in end for end in ends):
            return f"{shared} {listed(ends, 'or')}"
        return f"{', '.join(deeds[:-1])}, or {deeds[-1]}" if deeds[1:] else deeds[0]


def _joined(sentences: Iterator[_Sentence]) -> list[str]:
    """A player's deeds in a row make one sentence, and each choice starts another."""
    runs: list[tuple[str, list[str]]] = []
    for (who, text), repeats in groupby(sentences):
        if (count := len(list(repeats))) > 1:
            text = f"{text[:-1]}, {'twice' if count == 2 else f'{count} times'}."
        deed, (last, deeds) = text.removesuffix("."), runs[-1] if runs else ("", [])
        if not who or _HAS_CLAUSES.search(deed):
            runs.append(("", [f"{who} {text}" if who else text]))
        elif last == who and len(deeds) < _MOST_JOINED and not deed.startswith("chooses "):
            deeds.append(deed)
        else:
            runs.append((who, [deed]))
    return [f"{who} {clauses(deeds)}." if who else deeds[0] for who, deeds in runs]


def clauses(parts: Sequence[str]) -> str:
    """A list, with a last comma where its "and" could be taken for part of an item."""
    if len(parts) > 1 and re.search(r" and |^chooses to ", "".join(parts)):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts)


def _quoted(moves: Sequence[str]) -> str:
    return listed([f"“{move}”" for move in moves], "or")


def _of_another(text: str) -> str:
    text = re.sub(r"\byour(s?)\b", r"their\1", text)
    return re.sub(r"\byou\b", "they", text)


def _reason(refused: Refused) -> str:
    """In the rules' own words, so it keeps their first letter."""
    return f"“{refused.because[:1]}{sentence(refused.because)[1:]}”"


def _as_done(who: str, deed: str) -> _Sentence:
    """The line that only reports a deed as done."""
    verb, _, rest = deed.partition(" ")
    return _Sentence(who, f"{verb}s {rest}.")
