"""Find the files of a game or a variant, from a shipped name or a path."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path, PurePath, PureWindowsPath

from coloma.document.errors import Location, RulesError, error, unknown

PathLike = str | os.PathLike[str]

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the data inside the package; a checkout holds it beside the package.
_DATA = _PACKAGE if (_PACKAGE / "schemas").is_dir() else _PACKAGE.parent
RULES = _DATA / "rules"
SCHEMAS = _DATA / "schemas"
LIBRARY = RULES / "_standard.yaml"
_FIRST_GAMES = RULES / "_first_games.txt"


def yaml_files(folder: Path) -> list[Path]:
    """The rule files directly in a folder, without editors' hidden copies."""
    return yaml_among(_listed(folder))


def sheet_files(folder: Path) -> list[Path]:
    """The spreadsheets directly in a folder, readable or not, without their lock files."""
    kinds = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
    return sorted(p for p in _listed(folder) if p.suffix.lower() in kinds and p.name[0] not in ".~")


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir()) if folder.is_dir() else []
    except OSError as problem:
        raise error(Location(str(folder)), f"Cannot read it: {problem.strerror}.") from None


def yaml_among(paths: Iterable[Path]) -> list[Path]:
    found = (path for path in paths if is_yaml(path) and path.name[0] not in ".~")
    return sorted(found, key=lambda path: path.name)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def is_sheet(path: PurePath) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx")


def downwards(name: str) -> Path | None:
    """A file's name as rules give it, unless it could lead out of their folder."""
    written = PureWindowsPath(name)  # It knows both kinds of slash, and drives.
    if written.anchor or ".." in written.parts or ":" in name or "\0" in name:
        return None
    return Path(*written.parts)


def lies_in(path: Path, folder: Path) -> bool:
    """With every link followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def shipped_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RULES.iterdir()) if path.name[0] not in "._"}


def variants_of(game: Path) -> dict[str, Path]:
    return {path.stem: path for path in yaml_files(game / "variants")}


def find_game(game: PathLike) -> Path:
    """A user's own folder keeps its name when a later release ships a game of that name."""
    named = shipped_games()
    shadowed = game in named and yaml_files(Path(game))
    if shadowed and game not in _FIRST_GAMES.read_text(encoding="utf-8").split():
        return Path(game)
    return _find(game, named, "game")


def find_variant(variant: PathLike, game: Path) -> Path:
    return _find(variant, variants_of(game), "variant")


def _find(wanted: PathLike, named: dict[str, Path], what: str) -> Path:
    if isinstance(wanted, str) and wanted in named:
        return named[wanted]
    name = os.fspath(wanted)
    if not os.path.exists(name):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        cause = f"There is no {what} of this name, and no such file."
        raise RulesError(unknown(Location(name), cause, name, named))
    return Path(name)
