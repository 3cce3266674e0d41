"""Check all that a game declares: its outline, tables, marks, state and names."""

from __future__ import annotations

from coloma.document.errors import Faults, RulesError, error
from coloma.document.marks import MARK_KEYS, check_marks
from coloma.document.nodes import Node
from coloma.document.validation import Path, inlined, mended
from coloma.language.effects import RESERVED
from coloma.language.links import check_connected
from coloma.language.schema import GameSchema, language_schema
from coloma.language.tables import check_name, declare_tables, fill_tables
from coloma.language.tree import STEP_NOTES
from coloma.language.variables import GAME, PLAYERS, declare_state
from coloma.language.vocabulary import Vocabulary

_DECLARING = ("game", "players", "tables", "settings", "state", "definitions")
_PROSE = ("about", "name", "says", *MARK_KEYS)


def declarations(document: Node, faults: Faults) -> Vocabulary:
    """Faults are only gathered, unless they leave the meaning of some name in doubt."""
    outline = inlined(language_schema(), language_schema())
    document = mended(document, outline, faults, _declares_nothing)
    fatal = Faults()
    with fatal.gathering():
        tables = declare_tables(document, [*language_schema()["properties"], "me"], fatal)
    _stop_if(fatal, faults)
    content = GameSchema(document, tables).content()
    document = mended(document, content, faults, lambda p: len(p) > 1)
    as_written = not faults
    check_marks(document, faults)
    with fatal.gathering():
        fill_tables(document, tables, fatal)
        variables = declare_state(document, tables, fatal)
        for name, node in document.section("definitions").items():
            with faults.gathering():
                taken = name in tables or name in variables[GAME] or name in (PLAYERS, "me")
                if check_name(name, node.start) and taken:
                    raise error(node.start, f"The name '{name}' is already in use.")
    for name, node in document.section("verbs").items():
        with fatal.gathering():
            if check_name(name, node.start) in (*RESERVED, *STEP_NOTES):
                raise error(node.start, f"'{name}' is a word of the rule language. Choose another.")
    names = _player_names(document["players"], fatal)
    _stop_if(fatal, faults)
    if as_written:
        check_connected(document, tables, faults)
    return Vocabulary(document, tables, variables, names)


def _declares_nothing(path: Path) -> bool:
    if len(path) < 2:
        return path in (("play",), ("name",), ("about",), ("testing",), ("lab",))
    if path[0] in _DECLARING or "takes" in path:
        return "sources" in path or (path[-1] in _PROSE and path[-2] not in ("columns", "takes"))
    return True


def _stop_if(fatal: Faults, faults: Faults) -> None:
    try:
        fatal.check()
    except RulesError as problem:
        faults.absorb(problem)
        faults.check()
        raise


def _player_names(players: Node, faults: Faults) -> tuple[str, ...]:
    most = players["max"].value
    names = players.option("names", [f"Player {seat + 1}" for seat in range(most)])
    if players["min"].value > most:
        faults.add(players["min"].at, "'min' is more than 'max'.")
    if len(set(names)) < max(most, len(names)):
        faults.add(players["names"].at, f"Give {most} different names, one for each seat.")
    return tuple(names[:most])
