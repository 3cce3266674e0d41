"""Read a game and its variants, and check them."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from coloma.document import files
from coloma.document.doubts import doubts
from coloma.document.errors import Faults, Location, RulesError, warn
from coloma.document.merge import Merged, merge
from coloma.document.nodes import Node
from coloma.document.reader import parse_yaml
from coloma.document.sheets.finding import named_by
from coloma.document.sheets.joining import refuse_sheets
from coloma.document.texts import GIVEN, ON_DISK, SourceLines, Texts
from coloma.document.validation import inlined, settle_texts
from coloma.english.effects import EffectPhrases
from coloma.language.parser import Parser
from coloma.language.rules import CheckedRules
from coloma.language.schema import SECTIONS, section_schema
from coloma.language.vocabulary import Vocabulary
from coloma.loading.blame import blamed, sharpened

GivenFiles = Mapping[str, str | bytes]
"""By name. Only a sheet may be bytes."""


class Rules(CheckedRules):
    """Checked rules, with their English and the files that they came from."""

    def __init__(
        self,
        document: Node,
        origin: Origin | None = None,
        traced: bool = False,
        faults: Faults | None = None,
        lazy: bool = False,
    ) -> None:
        self.origin = origin
        refuse_sheets(document)
        faults = Faults() if faults is None else faults
        super().__init__(document, self._in_english, traced, faults, lazy)

    def _in_english(self, words: Vocabulary, parser: Parser) -> Callable[[Node], str]:
        self.wording = EffectPhrases(words, parser)
        return self.wording.effects


class Origin(NamedTuple):
    """The files that some rules were read from."""

    game: Path
    variants: tuple[Path, ...]
    texts: Texts = ON_DISK

    def read(self, annexes: Collection[str] = ()) -> Rules:
        faults = Faults()
        merged = self.merge(annexes, faults)
        try:
            rules = Rules(merged.document, self, faults=faults)
        except RulesError as problem:
            raise self.blame(problem, merged, lambda alone: alone.read(annexes)) from None
        for doubt in doubts(rules.document):
            warn(doubt)
        return rules

    def merge(self, annexes: Collection[str], faults: Faults) -> Merged:
        merged = merge(self.game, self.variants, self.texts, annexes, faults)
        for name in SECTIONS:  # They are validated only when used, which may be after a save.
            if section := merged.document.get(name):
                settle_texts(section, inlined(section_schema(name), section_schema(name)))
        return merged

    def sheets(self) -> list[Path]:
        """Those that its files name now, whether or not they load."""
        return list(named_by([*self.texts.files_of(self.game, ()), *self.variants], self.texts))

    def variants_as_written(self) -> list[Node]:
        return [parse_yaml(self.texts.read(path), str(path)) for path in self.variants]

    def blame(
        self, problem: RulesError, merged: Merged, trial: Callable[[Origin], object]
    ) -> RulesError:
        """Point into the variants, unless the game alone fails the same `trial` there too."""
        sources, old = SourceLines(self.texts), set()
        faults = [sharpened(fault, sources) for fault in problem.faults]
        variants = set(map(str, self.variants))
        if variants and any(fault.at.file not in variants for fault in faults):
            try:
                trial(self._replace(variants=()))
            except RulesError as own:
                old = {Location(*fault.at[:3]) for fault in own.faults}
        return RulesError(*blamed(faults, merged.document, merged.changes, old))


def find_origin(game: files.PathLike, variants: Iterable[files.PathLike] = ()) -> Origin:
    path = files.find_game(game)
    return Origin(path, tuple(files.find_variant(variant, path) for variant in _several(variants)))


def load_rules(
    game: files.PathLike, variants: Iterable[files.PathLike] = (), annexes: Collection[str] = ()
) -> Rules:
    return find_origin(game, variants).read(annexes)


def text_origin(game: str | GivenFiles, variants: Iterable[str] | GivenFiles = ()) -> Origin:
    """A game is YAML, a folder as file names with their YAML, or the name of a shipped game.

    Each variant is YAML, or the name of one of the game's own. A mapping gives them file names,
    and may hold their sheets.
    """
    folder = files.shipped_games().get(game, GIVEN) if isinstance(game, str) else GIVEN
    given = game if isinstance(game, Mapping) else {"game.yaml": game}
    texts = Texts(_by_path(given) if folder == GIVEN else {})
    if isinstance(variants, Mapping):
        texts.variants.update(_by_path(variants))
        paths = [path for path in texts.variants if not files.is_sheet(path)]
    else:
        own, paths = {path.stem: path for path in texts.inside(folder, "variants")}, []
        for number, text in enumerate(_several(variants), 1):
            texts.variants.update(named := _by_path({f"variant-{number}.yaml": text}))
            paths += [own[text]] if text in own else named
    for path in paths:
        if path in texts.variants and path in texts.game:
            raise ValueError(f"A variant and a file of the game are both called {path}.")
    return Origin(folder, tuple(paths), texts)


def _several(variants: Any) -> Iterable[Any]:
    return [variants] if isinstance(variants, str | os.PathLike) else variants or ()


def _by_path(texts: GivenFiles) -> dict[Path, str | bytes]:
    for name, text in texts.items():
        if not isinstance(text, str | bytes if files.is_sheet(Path(name)) else str):
            raise TypeError(f"{name} must be given as a str, not as {type(text).__name__}.")
    return {Path(name): text for name, text in texts.items()}
