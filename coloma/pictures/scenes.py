"""Fill in texts, by asking the engine about a position."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from coloma.document.errors import Location, error
from coloma.document.nodes import Node
from coloma.engine import Engine, Stepper, Values
from coloma.english.words import a_or_an
from coloma.language import terms
from coloma.language.rules import ONLOOKER
from coloma.language.syntax import parse_expression, split_text
from coloma.language.terms import Local, Term
from coloma.language.types import ANY, LIST, NUMBER, TEXT, Type
from coloma.language.values import bindable
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules

_USUAL_PLAYERS = 4
_SEATED = Node("players", Location("<scene>"))


class Piece(NamedTuple):
    text: str
    blank: bool = False
    """It came from the rules, so it is not the author's Markdown."""
    changed: bool = False


class NobodyLooksError(Exception):
    """An onlooker has no seat, so what speaks of `me` is not for them."""


class Memory:
    """What one edition printed, so that a variant's edition can tell what it prints otherwise."""

    def __init__(self, base: Memory | None = None) -> None:
        self.base = base
        self.printed: dict[Hashable, Any] = {}

    def differs(self, key: Hashable, value: Any) -> bool:
        self.printed[key] = value
        return self.base is not None and self.base.printed.get(key) != value


class Stage:
    """Lays the table. Without a `memory`, no text is marked as changed."""

    def __init__(self, rules: Rules, memory: Memory | None = None) -> None:
        self.rules, self.memory = rules, memory
        self.reads: set[str] = set()
        """The state that scenes have asked about, and `me`. The caller may empty it."""
        self._questions: dict[Hashable, tuple[Term, Callable[..., Any] | None]] = {}
        self._openings: dict[tuple[int, int], Values] = {}

    @cached_property
    def engine(self) -> Engine:
        return Engine(self.rules)

    def question(
        self, node: Node, type_: Type, names: dict[str, Term]
    ) -> tuple[Term, Callable[..., Any] | None]:
        """It is checked and compiled once, whichever items the names stand for."""
        written = node if isinstance(node.value, dict | list) else (node.value, node.at)
        key = written, type_, *((name, term.type) for name, term in names.items())
        if key not in self._questions:
            bound = [Local(name, term.type) for name, term in names.items()]
            scope = {local.name: terms.name(local) for local in bound}
            term = self.rules.expression(node, type_, names=scope)
            ask = None if term.constant else self.engine.function(term, [*ONLOOKER, *bound])
            self._questions[key] = term, ask
        return self._questions[key]

    def opening(self, players: int | None = None, seed: int = 1) -> Scene:
        """A new game at its first decision, with the nearest allowed number of players."""
        counts = self.rules.player_counts
        players = max(counts[0], min(players or _USUAL_PLAYERS, counts[-1]))
        if (players, seed) not in self._openings:
            stepper = Stepper.new(self.engine, players, seed)
            stepper.settle()
            self._openings[players, seed] = stepper.values
        return Scene(self, self._openings[players, seed], {}, (players,))

    def seen(self, values: Values, seat: int | None, over: bool = False) -> Scene:
        """A position of a game in play, as a seat or else an onlooker may see it."""
        return Scene(self, self.engine.seen_by(values, seat), {}, (None,), seat, over)

    def scene(self, written: Node) -> Scene:
        scene = self.opening(written.option("players"), written.option("seed", 1))
        return scene.after(written.get("does"))


@dataclass(frozen=True)
class Scene:
    """A position, with the names that loops have bound."""

    stage: Stage
    values: Values
    names: dict[str, Term] = field(default_factory=dict)
    trail: tuple[Any, ...] = ()
    """The number of players, then each loop's item by id: the same in every edition."""
    me: int | None = 0
    over: bool = False

    @property
    def item(self) -> Term:
        """The innermost loop's item."""
        return next(reversed(self.names.values()))

    @cached_property
    def players(self) -> int:
        return len(self.term(_SEATED).data)

    def after(self, effects: Node | None) -> Scene:
        """Every decision takes its first option."""
        if effects is None:
            return self
        engine = self.stage.engine
        entry = engine.entry(self.stage.rules.effects(effects, self.names))
        stepper = Stepper.running(engine, entry, self.values, 0)
        stepper.finish()
        return replace(self, values=stepper.values)

    def term(self, node: Node, type_: Type = ANY) -> Term:
        """The expression's value, as a constant."""
        term, ask = self.stage.question(node, type_, self.names)
        if ask is None:
            return term
        self.stage.reads |= term.reads
        if ONLOOKER[0] in term.names:
            self.stage.reads.add("me")
            if self.me is None:
                raise NobodyLooksError
        items = [item.data for item in self.names.values()]
        return terms.const(ask(self.values, self.me, self.over, 0, None, *items), term.type)

    def holds(self, condition: Node | None) -> bool:
        """It is asked as a blank, where effects count as true unless there are none."""
        if condition is None or isinstance(condition.value, list):
            return all(map(self.holds, condition.items if condition else ()))
        return bool(self.term(_as_blank(str(condition.value), condition.at), TEXT).data)

    def number(self, node: Node | None, default: int = 0) -> int:
        return int(self.term(node, NUMBER).data) if node else default

    def each(self, loop: Node) -> Iterator[Scene]:
        """One scene for each item of `for_each` and `in`; without them, this scene."""
        if "for_each" not in loop and "in" not in loop:
            yield self
            return
        if "for_each" not in loop or "in" not in loop:
            raise error(loop.start, "'for_each' and 'in' go together.")
        name = bindable(loop["for_each"].text, loop["for_each"].at)
        items = self.term(loop["in"], LIST)
        for item in items.data:
            inner = self.naming(name, terms.const(item, items.type.item or NUMBER))
            if inner.holds(loop.get("where")):
                yield inner

    def naming(self, name: str, item: Term) -> Scene:
        outer = {key: term for key, term in self.names.items() if key != name}
        trail = (*self.trail, str(self.stage.rules.words.plain(item.data, item.type)))
        return Scene(self.stage, self.values, {**outer, name: item}, trail, self.me, self.over)

    def seated(self, players: int) -> Scene:
        return replace(self.stage.opening(players), names=self.names)

    def text(self, node: Node | None) -> str:
        if node and isinstance(node.value, str) and self.stage.memory is None:
            parts = _parts(node.value, node.at)
            if len(parts) == 1 and isinstance(parts[0], Node):  # A board asks this of every cell.
                return capitalised(self.term(parts[0], TEXT).data).strip()
        return "".join(piece.text for piece in self.pieces(node)).strip()

    def pieces(self, node: Node | None) -> list[Piece]:
        """A text is a string, a list of texts, or a `text` with `when` or `for_each`."""
        return _grammatical(self.as_written(node)) if node else []

    def as_written(self, node: Node) -> list[Piece]:
        """The pieces before capitals and articles are put right."""
        if isinstance(node.value, list):
            return _joined([self.as_written(part) for part in node.value], [Piece(" ")])
        if not isinstance(node.value, dict):
            return self._filled(node)
        if not self.holds(node.get("when")):
            return []
        parts = [scene.as_written(node["text"]) for scene in self.each(node)]
        link = node.get("joined_by")
        return _joined(parts, self._filled(link) if link and len(parts) > 1 else [Piece(" ")])

    def _filled(self, node: Node) -> list[Piece]:
        memory, key = self.stage.memory, (node.at[:3], node.text, self.trail)
        is_new = memory is not None and memory.differs(key, True)
        pieces = []
        for place, part in enumerate(_parts(node.text, node.at)):
            if isinstance(part, str):
                pieces.append(Piece(part, changed=is_new))
            else:
                text = self.term(part, TEXT).data
                changed = memory is not None and memory.differs((key, place), text)
                pieces.append(Piece(text, True, changed))
        return [piece for piece in pieces if piece.text]


@lru_cache(maxsize=4096)
def _parts(text: str, at: Location) -> list[str | Node]:
    """Plain text, and each blank by itself."""
    return [
        part if isinstance(part, str) else Node(f"{{{'|'.join([part[0], *part[1]])}}}", at)
        for part in split_text(text, at)
    ]


@lru_cache(maxsize=4096)
def _as_blank(condition: str, at: Location) -> Node:
    parse_expression(condition, at)
    return Node(f"{{'yes' if ({condition}) else ''}}", at)


def _joined(parts: list[list[Piece]], link: list[Piece]) -> list[Piece]:
    pieces: list[Piece] = []
    for part in filter(None, parts):
        pieces += [*link, *part] if pieces else part
    return pieces


def _grammatical(pieces: list[Piece]) -> list[Piece]:
    """A blank takes a capital where a sentence starts, and decides between "a" and "an"."""
    out: list[Piece] = []
    for piece in pieces:
        before = "".join(p.text for p in out[-3:])
        if piece.blank and re.search(r"(^|[.!?]\**\s|\n\n)\**$", before):
            piece = piece._replace(text=capitalised(piece.text))
        elif piece.blank and re.search(r"(^|\s)[aA] $", out[-1].text) and not out[-1].blank:
            article = a_or_an(piece.text).partition(" ")[0]
            out[-1] = out[-1]._replace(text=f"{out[-1].text[:-1]}{article[1:]} ")
        out.append(piece)
    return out
