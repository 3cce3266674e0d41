"""The files that `coloma new` writes."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from coloma.authoring import editor
from coloma.authoring.worksheet import worksheet
from coloma.authoring.writing import comment, create, entry
from coloma.document import files
from coloma.document.marks import MARK_KEYS
from coloma.language.types import EFFECTS, NUMBER
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Origin, Rules

_STARTER_GAME = files.RULES / "_starter.yaml"
_SAMPLE_ID = "my_own"
_TIE = re.compile(r"# yaml-language-server: \$schema=\S*/(\S+)\n")
_NAMING = re.compile(r"^(game|name): .*\n", re.MULTILINE)


def new_variant(path: Path, origin: Origin, from_box: bool) -> None:
    rules = origin.read()
    schema = editor.schema_paths(origin.game).variant
    heading = editor.tie(path, schema) + entry("variant", _title(path))
    heading += entry("game", rules.document["game"].text)
    create(path, f"{heading}\n{worksheet(rules) if from_box else _suggestions(rules)}")
    if not schema.exists():
        editor.write_schemas(rules, editor.schema_paths(origin.game))


def new_game(path: Path) -> Path:
    """A path that ends in .yaml is the game's one file, and any other is its folder."""
    file = path if files.is_yaml(path) else path / "game.yaml"
    if files.yaml_files(path):
        raise FileExistsError(path)
    schemas = editor.schema_paths(path)
    heading = editor.tie(file, schemas.game) + entry("game", _game_id(path))
    heading += entry("name", _title(path))
    create(file, heading + _STARTER_GAME.read_text(encoding="utf-8"))
    editor.write_schemas(Origin(path, ()).read(), schemas)
    return file


def copy_of_game(path: Path, shipped: Path) -> Path:
    """A shipped game under a new name, with its examples, sheets and variants. Gives its path."""
    if shipped.is_dir():
        sources = (file for file in sorted(shipped.rglob("*")) if file.is_file())
        copies = {path / source.relative_to(shipped): source for source in sources}
    else:
        copies = {path if files.is_yaml(path) else path / "game.yaml": shipped}
    if taken := files.yaml_files(path) or [copy for copy in copies if copy.exists()]:
        raise FileExistsError(None, "It exists", str(taken[0]))
    schemas = editor.schema_paths(path)
    moved = dict(zip((s.name for s in editor.schema_paths(shipped)), schemas, strict=True))
    for copy, source in copies.items():
        if files.is_yaml(source):
            create(copy, _renamed(source.read_text(encoding="utf-8"), copy, path, moved))
        else:
            create(copy, source.read_bytes())
    editor.write_schemas(Origin(path, ()).read(), schemas)
    return path if shipped.is_dir() else next(iter(copies))


def _renamed(text: str, file: Path, game: Path, schemas: dict[str, Path]) -> str:
    """Only three lines change, so that every comment stays."""
    if tie := _TIE.match(text):
        text = editor.tie(file, schemas.get(tie[1], files.SCHEMAS / tie[1])) + text[tie.end() :]
    names = {"game": _game_id(game), "name": _title(game)}
    return _NAMING.sub(lambda line: entry(line[1], names[line[1]]), text)


def _game_id(path: Path) -> str:
    return "-".join(_title(path).lower().split())


def _title(path: Path) -> str:
    return capitalised(" ".join(re.findall(r"[^\W_]+", path.resolve().stem))) or "Mine"


def _suggestions(rules: Rules) -> str:
    text = comment(
        f"Write only what differs from {rules.name}. Maps merge key by key, a list replaces a list,"
        " and the value `remove` deletes an entry. To try a change below, delete the # before it."
    )
    for advice, sample in _samples(rules):
        text += f"\n## {advice}\n{textwrap.indent(sample, '# ')}"
    return text


def _samples(rules: Rules) -> Iterator[tuple[str, str]]:
    tables = list(rules.words.tables.values())
    numbers = [
        (table.name, key, column.values[0])
        for table in tables
        for key, column in table.columns.items()
        if table.single and column.type == NUMBER and not column.runs
    ]
    for name, key, value in numbers[:1]:
        yield f"Change a number. This one was {value}.", entry(name, {key: value + 1}, depth=1)
    with_effects = [
        table
        for table in tables
        if not (table.single or table.generated) and table.ids
        if any(column.type == EFFECTS for column in table.columns.values())
    ]
    if table := max(with_effects, key=lambda table: len(table.columns), default=None):
        row = rules.document[table.name][table.ids[0]].plain()
        row = {key: value for key, value in row.items() if key not in MARK_KEYS}
        sample = {_SAMPLE_ID: row | {"name": "My Own"}}
        yield "Add a row to a table.", entry(table.name, sample, depth=2)
    step = {"say": "These are house rules."}
    advice = "Edit a list with `before STEP`, `after STEP`, `at STEP` or `append`."
    yield advice, entry("play", {"before 1": [step]}, depth=1)
