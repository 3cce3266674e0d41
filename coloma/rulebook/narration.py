"""Turn the engine's log of an example, line by line, into a paragraph."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, takewhile

from coloma.language.vocabulary import listed
from coloma.rulebook.markup import sentence

_COMMAND = re.compile(
    r"[A-Z][a-z]+ ((\w+ )?[$A-Z]?\d|\w+'s "
    r"|(an?|the|your|any|one|it|to|on|up|in|at|again|nothing)\b)"
)
_OFFER = re.compile(r"(.+?) may choose '(.+)'\.")
_REFUSAL = re.compile(r"(?:'(.+)'|It) is not allowed\. (.+)")
_MOST_JOINED = 3


class Narrator:
    def __init__(self, players: Collection[str], names: Collection[str]) -> None:
        """A move that is one of the `names` is a thing to pick, not a thing to do."""
        self.players, self.names = players, {*names, *players}

    def told(self, log: Sequence[str], who: str, task: str) -> list[str]:
        """`task` is what `who` was asked to do. It is told unless it is plain, or everyone's."""
        lines = [sentence(line) for line in log]
        task, opening = _of_another(task), []
        if task and lines and (refusal := _REFUSAL.fullmatch(lines[0])) and not refusal[1]:
            return [f"{who} tries to {task}, but may not: “{refusal[2]}”"]
        others = tuple(f"{name} " for name in self.players if name != who)
        if task and not any(_echoes(x, who, task) or x.startswith(others) for x in lines):
            opening = [f"{who} is to {task}."]
        return opening + self._joined(list(self._reworded(lines)))

    def _reworded(self, lines: list[str]) -> Iterator[str]:
        refused: list[str] = []
        for line, following in zip(lines, [*lines[1:], ""], strict=False):
            who, colon, move = line.removesuffix(".").partition(": ")
            if (refusal := _REFUSAL.fullmatch(line)) and refusal[1]:
                refused.append(refusal[1])
                if not following.endswith(f"' is not allowed. {refusal[2]}"):
                    deeds = self._deeds(refused)
                    what = f"It is not allowed to {deeds}" if deeds else ""
                    yield f"{what or f'{_quoted(refused)} is not allowed'}: “{refusal[2]}”"
                    refused = []
            elif (offer := _OFFER.fullmatch(line)) and offer[1] in self.players:
                moves = re.split("'(?:,| or) '", offer[2])
                only = "only " * (len(moves) == 1)
                yield f"{offer[1]} may {only}{self._deeds(moves) or f'choose {_quoted(moves)}'}."
            elif colon and who in self.players:
                if not (deed := self._deeds([move])):
                    yield f"{who} chooses {_quoted([move])}."
                elif not _echoes(following, who, deed):
                    yield f"{who} chooses to {deed}."
            else:
                yield line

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

    def _joined(self, lines: list[str]) -> list[str]:
        """A player's deeds in a row make one sentence, and each choice starts another."""
        runs: list[tuple[str, list[str]]] = []
        for line, repeats in groupby(lines):
            if (count := len(list(repeats))) > 1:
                line = f"{line[:-1]}, {'twice' if count == 2 else f'{count} times'}."
            who = next((name for name in self.players if line.startswith(f"{name} ")), "")
            deed = line.removeprefix(f"{who} ").removesuffix(".")
            if not who or re.search(r"[.:?,] |^(and|may) |[?!”]$", deed):
                runs.append(("", [line]))
            elif (
                runs
                and runs[-1][0] == who
                and len(runs[-1][1]) < _MOST_JOINED
                and not deed.startswith("chooses ")
            ):
                runs[-1][1].append(deed)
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


def _echoes(line: str, who: str, deed: str) -> bool:
    """Whether the line only reports that deed as done."""
    verb, _, rest = deed.partition(" ")
    return line == f"{who} {verb}s {rest}."
