"""Read a game and its variants, and check them."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from coloma.document import files
from coloma.document.errors import Faults, Location, RulesError
from coloma.document.merge import Merged, merge
from coloma.document.nodes import Node
from coloma.english.effects import EffectPhrases
from coloma.language.rules import CheckedRules
from coloma.language.vocabulary import Vocabulary
from coloma.loading.blame import SourceLines, blamed, sharpened


class Rules(CheckedRules):
    """Checked rules, with their English and the files that they came from."""

    def __init__(
        self,
        document: Node,
        origin: Origin | None = None,
        traced: bool = False,
        faults: Faults | None = None,
    ) -> None:
        self.origin = origin
        super().__init__(document, self._in_english, traced, Faults() if faults is None else faults)

    def _in_english(self, words: Vocabulary) -> EffectPhrases:
        self.wording = EffectPhrases(words)
        return self.wording


class Origin(NamedTuple):
    """The files that some rules were read from."""

    game: Path
    variants: tuple[Path, ...]

    def read(self, annexes: Collection[str] = ()) -> Rules:
        faults = Faults()
        merged = self.merge(annexes, faults)
        try:
            return Rules(merged.document, self, faults=faults)
        except RulesError as problem:
            raise self.blame(problem, merged, lambda alone: alone.read(annexes)) from None

    def merge(self, annexes: Collection[str], faults: Faults) -> Merged:
        return merge(self.game, self.variants, annexes, faults)

    def blame(
        self, problem: RulesError, merged: Merged, trial: Callable[[Origin], object]
    ) -> RulesError:
        """Point into the variants, unless the game alone fails the same `trial` there too."""
        sources, old = SourceLines(), set()
        faults = [sharpened(fault, sources) for fault in problem.faults]
        variants = set(map(str, self.variants))
        if variants and any(fault.at.file not in variants for fault in faults):
            try:
                trial(self._replace(variants=()))
            except RulesError as own:
                old = {Location(*fault.at[:3]) for fault in own.faults}
        return RulesError(*blamed(faults, merged.document, merged.changes, old))


def load_rules(
    game: files.PathLike, variants: Iterable[files.PathLike] = (), annexes: Collection[str] = ()
) -> Rules:
    path = files.find_game(game)
    variants = [variants] if isinstance(variants, str | os.PathLike) else variants or ()
    return Origin(path, tuple(files.find_variant(v, path) for v in variants)).read(annexes)
