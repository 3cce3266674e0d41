"""What Python in a browser is given: this package, the libraries that it needs, and one game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from coloma.document import files
from coloma.document.merge import ANNEXES
from coloma.document.sheets.finding import named_by
from coloma.language.schema import SECTIONS
from coloma.loading.origin import Origin
from coloma.playable.archives import Files

_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = {
    "PyYAML": ("yaml",),
    "jsonschema": ("jsonschema",),
    "jsonschema-specifications": ("jsonschema_specifications",),
    "referencing": ("referencing",),
    "attrs": ("attr", "attrs"),
}
_FOR_WORKBOOKS = {"openpyxl": ("openpyxl",), "et_xmlfile": ("et_xmlfile",)}
_NOT_NEEDED = {"__pycache__", "tests", "benchmarks"}
_ONLY_FOR_BUILDING = ("coloma/schemas/", "coloma/rules/", "coloma/playable/pins/")
_NOT_PYTHON = {".so", ".pyd", ".dll", ".dylib", ".pyc", ".pyi"}


class GameBundle(NamedTuple):
    files: Files
    game: str
    variants: list[str]
    """Where among the files the game and the book's variants are."""


def game_bundle(origin: Origin) -> GameBundle:
    """Only rule files and the sheets that they name: nothing else in the folder is published."""
    folder = origin.game if origin.game.is_dir() else origin.game.parent
    written = origin.texts.files_of(origin.game, (*ANNEXES, "variants"))
    found, variants = dict(_with_sheets(written, folder, "game", origin)), []
    for number, path in enumerate(origin.variants, 1):
        found |= _with_sheets([path], path.parent, f"variant-{number}", origin)
        variants.append(f"variant-{number}/{path.name}")
    game = "game" if origin.game.is_dir() else f"game/{origin.game.name}"
    return GameBundle(found, game, variants)


def _with_sheets(
    written: list[Path], folder: Path, place: str, origin: Origin
) -> Iterator[tuple[str, bytes]]:
    sheets = named_by(written, origin.texts)
    inside = [sheet for sheet in sheets if sheet.resolve().is_relative_to(folder.resolve())]
    for path in (*written, *inside):
        # The book has read all that it needs. Another variant's fault shows when that is chosen.
        if path.is_file():
            with suppress(OSError):
                yield f"{place}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def python_bundle(game: GameBundle) -> Files:
    """The libraries are those that run here, so that the site finds the same faults."""
    found = {
        name: content
        for name, content in _package(_PACKAGE)
        if name.endswith((".py", ".json")) and not name.startswith(_ONLY_FOR_BUILDING)
    }
    found[f"coloma/rules/{files.LIBRARY.name}"] = files.LIBRARY.read_bytes()
    for name in (f"{section}.schema.json" for section in ("language", *SECTIONS)):
        found[f"coloma/schemas/{name}"] = (files.SCHEMAS / name).read_bytes()
    found["rpds.py"] = found.pop("coloma/playable/persistent.py")
    for modules in _libraries(game).values():
        for module in modules:
            spec = find_spec(module)
            assert spec and spec.origin
            found |= _package(Path(spec.origin).parent)
    return found


def licences(game: GameBundle) -> Files:
    found = {}
    for name in ("coloma", *_libraries(game)):
        with suppress(metadata.PackageNotFoundError):
            texts = [
                Path(file.locate()).read_bytes()
                for file in metadata.files(name) or ()
                if file.name.upper().startswith(("LICEN", "COPYING"))
            ]
            heading = f"{name} {metadata.version(name)}\n".encode()
            found[f"licences/{name.lower()}.txt"] = b"\n".join([heading, *texts])
    return found


def _libraries(game: GameBundle) -> dict[str, tuple[str, ...]]:
    has_workbook = any(content.startswith(b"PK\x03\x04") for content in game.files.values())
    return _LIBRARIES | (_FOR_WORKBOOKS if has_workbook else {})


def _package(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        name = path.relative_to(folder.parent)
        needed = _NOT_NEEDED.isdisjoint(name.parts) and path.suffix not in _NOT_PYTHON
        if needed and path.is_file():
            yield name.as_posix(), path.read_bytes()
