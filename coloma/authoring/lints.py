"""Things that are allowed, but are seldom what their author meant."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from coloma.authoring.unforeseen import unforeseen
from coloma.document import files, limits
from coloma.document.doubts import doubts
from coloma.document.errors import Fault, Location, near_miss, suggest
from coloma.document.nodes import Node
from coloma.document.overlay import Change
from coloma.document.sheets.finding import named_by
from coloma.document.texts import GIVEN
from coloma.engine import leaks_in
from coloma.language.vocabulary import listed
from coloma.loading.origin import Rules


def lints(rules: Rules, changes: Sequence[Change]) -> list[Fault]:
    found = [
        *doubts(rules.document),
        *_unnamed_sheets(rules),
        *_unused_verbs(rules, changes),
        *_misspelt_ids(rules, changes),
        *unforeseen(rules),
        *leaks_in(rules),
        *_choices_of_one(rules),
        *_copies_left_out(rules),
        *_copies_never_given(rules),
        *_signed_numbers(rules, changes),
        *_links_left_over(rules, changes),
    ]
    return found[: limits.FAULTS]


def _unnamed_sheets(rules: Rules) -> Iterator[Fault]:
    """A game of one file may share its folder, so there a sheet counts only if it looks its own."""
    if not (origin := rules.origin) or origin.game == GIVEN:
        return
    own = [origin.game, origin.game / "variants"] if origin.game.is_dir() else []
    read = {origin.game, *origin.variants}
    for folder in dict.fromkeys([*own, *(path.parent for path in read if path.is_file())]):
        sheets, beside = files.sheet_files(folder), files.yaml_files(folder)
        if folder not in own and beside != [origin.game]:
            sheets = [sheet for sheet in sheets if sheet.stem.lower() in rules.words.tables]
        # cards.xlsx is what a cards.csv was saved from.
        named = {path.stem.lower() for path in named_by(beside, origin.texts)} if sheets else ()
        for sheet in sheets:
            if sheet.stem.lower() not in named:
                cause = "No table names this sheet, so it is not read. To use it, write"
                yield Fault(Location(str(sheet)), f"{cause} 'sheet: {sheet.name}' in a table.")


def _unused_verbs(rules: Rules, changes: Sequence[Change]) -> Iterator[Fault]:
    """Only the first of a chain is named. A verb that lays the table for examples is in use."""
    unused = {k: v for k, v in rules.unused_verbs.items() if v.at.file != str(files.LIBRARY)}
    mentioned = set(_mentions(rules.document.get("testing")))
    for name, verb in unused.items():
        mentioned |= _steps_in(verb["does"]) - {name}
    last_users = {name: c for c in changes if c.old and unused for name in _steps_in(c.old)}
    dropped: dict[Location, list[str]] = defaultdict(list)
    for name, verb in unused.items():
        if name in last_users:
            dropped[last_users[name].at].append(f"'{name}'")
        elif name not in mentioned:
            yield Fault(verb.start, f"The verb '{name}' is never used.")
    for at, names in dropped.items():
        yield Fault(at, f"After this change, nothing uses {listed(names, 'or')}.")


def _choices_of_one(rules: Rules) -> Iterator[Fault]:
    """`up_to` on a choice of rows reads as "several of them"."""
    for up_to, has_effect in rules.bounds_a_number.items():
        if not has_effect:
            cause = "'choose' picks exactly one, and its 'up_to' only bounds a number."
            advice = f"To pick up to {up_to.text} of these, write 'pick' in place of 'choose'."
            yield Fault(up_to.start, f"{cause} {advice}")


def _copies_left_out(rules: Rules) -> Iterator[Fault]:
    """A table's name lists each row once, however many copies it has."""
    if not any(table.copies for table in rules.words.tables.values()):
        return
    for variable in rules.variables if "copies(" not in str(rules.plain()) else ():
        start = variable.declared.get("start")
        table = rules.words.tables.get(str(start.value)) if start else None
        if start and table and variable.type.item and max(table.copies, default=1) > 1:
            advice = f"For all their copies, write 'copies({table.name})'."
            yield Fault(start.at, f"This starts with one of each of the {table.name}. {advice}")


def _copies_never_given(rules: Rules) -> Iterator[Fault]:
    """The column that `copies` names need not be declared, so a misspelt name makes a new one."""
    for name, declared in rules.document.section("tables").items():
        table = rules.words.tables[name]
        if (key := table.copies_column) and key not in declared.section("columns"):
            column = table.columns[key]
            if all(cell is column.default for cell in column.cells):
                hint = suggest(key, declared.section("columns"))
                yield Fault(declared["copies"].at, f"No row gives '{key}', so each has 1.{hint}")


def _steps_in(node: Node) -> set[str]:
    """The words that could name a verb."""
    words = {part.value for part in node.walk() if isinstance(part.value, str)}
    return words.union(*(part.value for part in node.walk() if isinstance(part.value, dict)))


def _signed_numbers(rules: Rules, changes: Sequence[Change]) -> Iterator[Fault]:
    """To YAML, `+2` is just 2. In a table it reads like two more."""
    for change in changes:
        new = rules.document.find(change.path)
        signed = new and new.start == change.at and (new.typed or "").startswith("+")
        if change.path[0] in rules.words.tables and change.old and new and signed:
            yield Fault(change.at, f"This sets the value to {new.value}. It adds nothing.")


def _links_left_over(rules: Rules, changes: Sequence[Change]) -> Iterator[Fault]:
    """Replacing a row's links leaves those that are written at their other end."""
    replaced = {change.path: change for change in changes if change.old and not change.removes}
    for path, change in replaced.items():
        table = rules.words.tables.get(path[0])
        if not (table and len(path) == 3 and path[1] in table.positions):
            continue
        column, row = table.columns.get(path[2]), table.positions[path[1]]
        if column and column.declared.option("both_ways"):
            written, cells = column.cells[row].plain(), column.cells
            left = [
                table.ids[other]
                for other in column.values[row]
                if table.ids[other] not in written and cells[other].at.file != change.at.file
                if (path[0], table.ids[other], path[2]) not in replaced
            ]
            if left and cells[row] is not change.old:
                cause = f"'{path[1]}' stays linked to {listed([f'{name!r}' for name in left])}."
                yield Fault(change.at, f"{cause} A link is changed at the end where it is written.")


def _misspelt_ids(rules: Rules, changes: Sequence[Change]) -> Iterator[Fault]:
    """A variant that misspells the id of what it would change adds an entry instead."""
    document = rules.document
    sections = {"definitions", *(n for n, table in rules.words.tables.items() if not table.single)}
    added = [c for c in changes if len(c.path) == 2 and c.path[0] in sections and c.old is None]
    mentions = _mentions(document) if added else Counter()
    for change in added[:200]:
        section, key = change.path
        entries = document.section(section)
        if key not in entries or mentions[key] > 1 or "name" in entries[key]:
            continue
        # Whoever adds a row on purpose, beside rows that have names, gives it one.
        others = [
            other
            for other, entry in entries.items()
            if entry.at.file != change.at.file and (section == "definitions" or "name" in entry)
        ]
        if meant := near_miss(key, others, 0.8):
            cause = f"This adds '{key}' to {section}. Did you mean to change '{meant}'?"
            yield Fault(change.at, cause)


def _mentions(node: Node | None) -> Counter[str]:
    return Counter(re.findall(r"\w+", str(node.plain())) if node else ())
