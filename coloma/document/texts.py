"""The text of rule files, whether they lie on disk or were handed over as strings."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from coloma.document import files, limits
from coloma.document.errors import Location, RulesError, error
from coloma.document.reader import decoded, read_text

GIVEN = Path("<game>")
"""Stands for the folder of a game that was given as text."""


@dataclass(frozen=True, eq=False)
class Texts:
    """Files that were given as text, by name. Any other is read from disk."""

    game: dict[Path, str | bytes] = field(default_factory=dict)
    variants: dict[Path, str | bytes] = field(default_factory=dict)

    def read(self, path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
        text = self.game.get(path, self.variants.get(path))
        if text is None:
            return read_text(path, most_bytes)
        return decoded(as_bytes(text, most_bytes), str(path), most_bytes)

    def given_with(self, path: Path) -> dict[Path, str | bytes]:
        """The files that one which was given as text can name. Those on disk are not among them."""
        if path in self.variants:
            return self.game | self.variants
        return self.game if path in self.game else {}

    def inside(self, game: Path, folder: str = "") -> list[Path]:
        """The rule files directly in a game's folder, or in one of the folders in it."""
        if game != GIVEN:
            return files.yaml_files(game / folder)
        return files.yaml_among(path for path in self.game if path.parent == Path(folder))

    def files_of(self, game: Path, annexes: Collection[str]) -> list[Path]:
        paths = self.inside(game) if game == GIVEN or game.is_dir() else [game]
        if not paths:
            raise error(Location(str(game)), "This folder holds no .yaml file.")
        return paths + [path for annex in annexes for path in self.inside(game, annex)]


ON_DISK = Texts()


def as_bytes(content: str | bytes, most_bytes: int) -> bytes:
    kept = content[: most_bytes + 1]
    return kept.encode(errors="surrogatepass") if isinstance(kept, str) else kept


class SourceLines(dict[str, list[str]]):
    """By file. A sheet has none, nor has a place that is no file, such as `<expression>`."""

    def __init__(self, texts: Texts = ON_DISK) -> None:
        self._texts = texts

    def __missing__(self, file: str) -> list[str]:
        self[file] = []
        if not files.is_sheet(Path(file)):
            with suppress(RulesError):
                self[file] = self._texts.read(Path(file), limits.SAVE_BYTES).split("\n")
        return self[file]
