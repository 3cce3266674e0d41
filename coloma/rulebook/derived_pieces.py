"""The pieces of a derived book: boards, cards, dice, and all that players keep track of."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from coloma.english.course import Course
from coloma.english.grammar import Members, Names, Noun, phrase
from coloma.english.lexicon import called
from coloma.english.words import is_role, plural
from coloma.language.tables import Table
from coloma.language.types import EFFECTS, NUMBER, PLAYER, row_of
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import capitalised, listed
from coloma.loading.origin import Rules
from coloma.rulebook.derived_text import Text
from coloma.rulebook.faces import are_cards, cell_words, fact, links_of, written_columns
from coloma.rulebook.markup import bullets, escape, heading, paragraph, sentence, slug, table
from coloma.rulebook.pictures import Pictures

_SEEN_BY = {
    "everyone": "Everyone",
    "owner": "Only its owner",
    "others": "All but its owner",
    "team": "Its owner's team",
    "nobody": "Nobody",
}
_MOST_SHOWN = 24
"""More kinds of card than this are left to the reference."""


def dice_needed(rules: Rules) -> Iterator[str]:
    """As many of each as one list of steps rolls."""
    parser, wording, most = rules.parser, rules.wording, Counter[int]()
    entries = [*wording.verbs.values(), *rules.document.section("reactions").values()]
    nodes = [rules.document["play"], *(entry["does"] for entry in entries)]
    columns = (c for rows in rules.words.tables.values() for c in rows.columns.values())
    nodes += [cell for column in columns if column.type == EFFECTS for cell in column.cells]
    blocks = [parser.sequence(node) for node in nodes]
    blocks += [inner for block in blocks for step in block.walk() for inner in step.blocks.values()]
    for block in blocks:
        most |= Counter(filter(None, map(wording.naming.sides, block.effects)))
    for sides, count in sorted(most.items()):
        yield Members(f"{'six' if sides == 6 else sides}-sided die").counted("", str(count))


class Pieces:
    def __init__(self, text: Text, course: Course) -> None:
        self.text, self.course, self.edition = text, course, text.edition
        self.rules, self.words = text.edition.rules, text.edition.rules.words
        self.lexicon, self.pictures = (
            course.phrasing.lexicon,
            text.edition.annex.section("pictures"),
        )
        declared = self.rules.document.section("tables")
        self.tables = [self.words.tables[name] for name in declared]

    def is_large(self, rows: Table) -> bool:
        return len(rows.ids) > _MOST_SHOWN and not rows.plan

    def components(self) -> Iterator[str]:
        if needed := [
            *filter(None, map(self._in_the_box, self.tables)),
            *dice_needed(self.rules),
            *self._markers(),
        ]:
            yield "You need:"
            yield bullets(
                self.text.said(("box", n), sentence(item)) for n, item in enumerate(needed)
            )
        for rows in self.tables:
            if not self.is_large(rows):
                yield from self.described(rows, "components")
            else:
                link = self.edition.prose.link(
                    "They are all in the reference.", f"lists#{slug(rows.name)}"
                )
                yield heading(2, escape(capitalised(called(rows.name))), slug(rows.name))
                yield paragraph(f"{escape(self._anatomy(rows))} {link}")
        for name, picture in self.pictures.items():
            if name not in self.words.tables:
                yield Pictures(self.edition).markdown(name, picture, "components")

    def lists(self) -> Iterator[str]:
        for rows in filter(self.is_large, self.tables):
            yield from self.described(rows, "lists")

    def _in_the_box(self, rows: Table) -> str:
        members, count = Members(self.lexicon.kind(row_of(rows.name))), len(rows.ids)
        if rows.plan:
            return f"a board of {members.counted('', str(count))}"
        if links_of(rows):
            return f"a map of {members.counted('', str(count))}"
        held = any(
            v.type.kind == "amounts" and v.type.table == rows.name for v in self.rules.variables
        )
        if not (are_cards(self.rules, rows) or rows.copies or held):
            return ""
        total = sum(self.edition.quantities.of(rows.name))
        if total == count and not self._all_counted(rows):
            return f"{members.after('', True)} of {Members('kind').counted('', str(count))}"
        return members.counted("", str(total)) + f", of {count} kinds" * (1 < count < total)

    def _all_counted(self, rows: Table) -> bool:
        """Whether the rules tell how many there are, and not only which kinds."""
        starts = (v for v in self.rules.variables if v.type.item == row_of(rows.name))
        return bool(rows.copies) or any(v.start for v in starts)

    def _markers(self) -> Iterator[str]:
        """A player's piece on a board or a map, and a way to keep count."""
        for variable in self.rules.variables:
            name, on = (
                called(variable.name, variable.declared),
                self.words.tables.get(variable.owner),
            )
            if on and variable.type == PLAYER:
                piece = "piece" if is_role(name) else name
                yield f"{plural(piece)} for each player, to put on the {called(on.name)}"
            elif variable.owner == PLAYERS and self.lexicon.is_whereabouts(
                Noun(name, variable.type, part=name)
            ):
                yield "a pawn for each player"
        if any(variable.type == NUMBER for variable in self.rules.variables):
            yield "counters, or pencil and paper, to keep count"

    def _anatomy(self, rows: Table) -> str:
        keys = [called(key) for key in written_columns(self.rules, rows)]
        kind = self.lexicon.kind(row_of(rows.name))
        return sentence(f"each {kind} shows its {listed(keys)}") if keys else ""

    def described(self, rows: Table, page: str) -> Iterator[str]:
        declared, picture = self.rules.document["tables"][rows.name], self.pictures.get(rows.name)
        yield self.text.section(page, rows.name)
        yield paragraph(escape(phrase(declared.option("about", ""), self._grid(rows))))
        for key, column in written_columns(self.rules, rows).items():
            if about := column.declared.option("about"):
                yield f"**{escape(capitalised(called(key)))}.** {escape(about)}"
        if picture:
            yield Pictures(self.edition).markdown(rows.name, picture, page)
        yield self.listing(rows, page)
        if not (picture and "cards" in picture):
            yield self.text.folds(rows.name)

    def _grid(self, rows: Table) -> str:
        grid = self.rules.document["tables"][rows.name].get("grid")
        if not (grid and rows.plan):
            return ""
        kind = Members(self.lexicon.kind(row_of(rows.name)))
        parts = [f"One {kind.noun} is beside another if they share a side."]
        if lines := self.words.tables.get(grid.option("lines", "")):
            length = len(lines.columns["cells"].values[0]) if lines.ids else 0
            line = Members(self.lexicon.kind(row_of(lines.name))).after("a")
            ways = "" if rows.plan.hexes else ": across, down or diagonally"
            parts.append(
                f"{capitalised(line)} is {kind.counted('', str(length))} in a straight run{ways}."
            )
        if "directions" in grid:
            ways = "six" if rows.plan.hexes else "eight" if grid.option("diagonals") else "four"
            parts.append(
                f"A ray is the run of {plural(kind.noun)} straight on from one,"
                f" in any of the {ways} directions. North is up."
            )
        return " ".join(parts)

    def listing(self, rows: Table, page: str) -> str:
        """A table of all that is printed on them."""
        keys = [*written_columns(self.rules, rows), *["about"] * any(rows.columns["about"].values)]
        copies = self.edition.quantities.of(rows.name)
        counted = bool(rows.copies) or len({*copies}) > 1 or max(copies, default=0) > 1
        counted &= all(list(rows.columns[key].values) != copies for key in keys)
        names = [
            self.text.said((rows.name, i), capitalised(n))
            for i, n in zip(rows.ids, rows.columns["name"].values, strict=True)
        ]
        if not keys and not counted:
            order = ", in this order" * (len(names) > 1 and are_cards(self.rules, rows))
            return "" if rows.plan or not names else paragraph(f"They are{order}: {listed(names)}.")
        cells = []
        for row in rows.rows:
            if not rows.plan or rows.ids[row] in self.rules.document.section(rows.name):
                count = [self.text.said((rows.name, rows.ids[row], "copies"), str(copies[row]))]
                name = names[row] + self.text.trust.anchor(rows.name, rows.ids[row], page)
                cells.append([name, *count * counted, *(self.cell(rows, key, row) for key in keys)])
        headings = ["name", *["copies"] * counted, *keys]
        used = [n for n in range(len(headings)) if any(row[n] for row in cells)]
        titles = [escape(capitalised(called(headings[n]))) for n in used]
        return table(titles, ([row[n] for n in used] for row in cells))

    def summary(self, rows: Table) -> str:
        """A line for each row, for the aid."""
        lines = []
        for row, name in enumerate(rows.columns["name"].values):
            facts = (
                (key, fact(self.course.outliner, rows, key, row))
                for key in written_columns(self.rules, rows)
            )
            parts = [
                sentence(text if rows.columns[key].type == EFFECTS else f"{called(key)}: {text}")
                for key, text in facts
                if text
            ]
            text = phrase(*parts, rows.columns["about"].values[row])
            said = self.text.said((rows.name, rows.ids[row], "aid"), text)
            lines.append(f"**{escape(capitalised(name))}.** {said}")
        return bullets(lines)

    def cell(self, rows: Table, key: str, row: int) -> str:
        words = cell_words(self.course.outliner, rows, key, row)
        return self.text.said((rows.name, rows.ids[row], key), capitalised(words))

    def settings(self) -> Iterator[str]:
        for name, rows in self.words.tables.items():
            if rows.single:
                yield self.text.section("setup", name)
                cells = [
                    [
                        escape(
                            phrase(
                                capitalised(called(key)) + "." * ("about" in column.declared),
                                column.declared.option("about", ""),
                            )
                        ),
                        self.cell(rows, key, 0),
                    ]
                    for key, column in rows.columns.items()
                ]
                yield from (table(["Setting", "Value"], cells), self.text.folds(name))

    def starting(self) -> Iterator[str]:
        """What there is before the first step of set-up."""
        for owner in dict.fromkeys([GAME, PLAYERS, *self.words.variables]):
            variables = self.words.variables[owner]
            shown = [v for v in variables.values() if not self._is_engines(v)]
            if shown:
                whose = (
                    self.lexicon.kind(PLAYER if owner == PLAYERS else row_of(owner))
                    if owner != GAME
                    else ""
                )
                yield heading(
                    3,
                    escape(f"For each {whose}" if whose else "On the table"),
                    slug(f"state-{owner}"),
                )
                hidden = any(variable.hidden for variable in shown)
                headings = ["Keep track of", "At first", *["Who may see it"] * hidden]
                yield table(headings, (self._variable(v)[: len(headings)] for v in shown))

    def _is_engines(self, variable: Variable) -> bool:
        """State that the engine adds for its own use is not in the rules."""
        return self.rules.document.find(["state", variable.owner, variable.name]) is None

    def _variable(self, variable: Variable) -> list[str]:
        declared, phrasing = variable.declared, self.course.phrasing
        name = capitalised(self.lexicon.label(variable))
        names = Names(
            {"this": Noun("it", row_of(variable.owner))}
            if variable.owner in self.words.tables
            else {},
            teaching=True,
        )
        seen = _SEEN_BY.get(variable.seen_by) or self.course.outliner.plainly(
            phrasing.value(declared["seen_by"], names).text,
            names,
            declared["seen_by"].start,
            "Make it a definition with a 'says'.",
        )
        about = declared.option("about")
        return [
            escape(f"{name}. {about}" if about else name),
            self.text.said(variable.key, capitalised(self._start(variable))),
            escape(capitalised(seen or "some players")),
        ]

    def _start(self, variable: Variable) -> str:
        if len(set(variable.starts)) < 2:
            return self._value(variable, variable.start)
        rows = self.words.tables.get(variable.owner)
        owners = rows.columns["name"].values if rows else self.words.player_names
        by_value: dict[str, list[str]] = {}
        for owner, start in zip(owners, variable.starts, strict=True):
            by_value.setdefault(self._value(variable, start), []).append(owner)
        usual = max(by_value, key=lambda value: len(by_value[value]))
        rest = [f"any other: {usual}"] if len(by_value[usual]) > 4 and by_value.pop(usual) else []
        return "; ".join([*(f"{listed(who)}: {value}" for value, who in by_value.items()), *rest])

    def _value(self, variable: Variable, value: object) -> str:
        item = variable.type.item
        if not (item and isinstance(value, tuple)):
            return self.words.show(value, variable.type)
        rows = self.words.tables.get(item.table)
        if (
            rows
            and len(value) > 3
            and sorted(value)
            == [row for row, n in enumerate(rows.copies or [1] * len(rows.ids)) for _ in range(n)]
        ):
            return Members(self.lexicon.kind(item)).counted("all", str(len(value)))
        return self.lexicon.several(value, item) if value else "empty"
