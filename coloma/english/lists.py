"""Put into English the expressions that make lists, and those that look into them."""

from __future__ import annotations

import ast
from dataclasses import replace

from coloma.english.grammar import Members, Names, Noun, joined, restricted
from coloma.english.named import NOTHING, NamedPhrases, same
from coloma.english.words import (
    ORDINALS,
    plural,
    singular,
    spaced,
)
from coloma.language.terms import const
from coloma.language.types import (
    ANY,
    NUMBER,
    PLAYER,
    Type,
    list_of,
    row_of,
)
from coloma.language.vocabulary import listed

Loops = list[ast.comprehension]


class ListPhrases(NamedPhrases):
    def members(self, items: Noun) -> Members:
        kind = self.lexicon.kind(items.type.item)
        return items.members or Members(kind, f"{'among' if items.many else 'in'} {items}")

    def group(self, members: Members, type_: Type) -> Noun:
        return Noun(members.after("the", True), type_, True, members=members, trails=True)

    def _number_of(self, items: Noun) -> Noun:
        members = self.members(items)
        text = members.after("the number of", True)
        if items.owner and items.part:
            return Noun(
                text, NUMBER, members=self.lexicon.held(items), owner=items.owner, trails=True
            )
        return Noun(text, NUMBER, members=members, trails=True)

    def _gathered(self, word: str, element: ast.expr, loops: Loops, names: Names) -> Noun:
        members, item, inner = self.loop(loops, names)
        each = self.noun(element, inner)
        superlative = {"sum": "total", "min": "lowest", "max": "highest"}[word]
        whole = (
            members.among if members.among and not members.that[1] else members.after("the", True)
        )
        if word == "sum" and each.bare == "1":
            return self._number_of(self.group(members, ANY))
        if each.owner is item and each.part:
            part = each.part if word == "sum" or not each.many else f"number of {each.part}"
            text = f"the {superlative} {part} {'of' if word == 'sum' else 'among'} {whole}"
        elif word == "sum":
            text = f"{self._operand(each, names)} for {members.after('each')}"
            return Noun(text, each.type, trails=True, loose=True)
        else:
            names.reading.strained("", 1)
            text = f"the {superlative}, for {members.after('any')}, of {each}"
            return Noun(text, each.type, trails=True, loose=True)
        return Noun(text, each.type, trails=True)

    def _numbers(self, start: ast.expr, end: ast.expr, names: Names) -> Noun:
        match end:
            case ast.BinOp(last, ast.Add(), ast.Constant(1)):
                top = self._operand(self.noun(last, names), names)
            case _ if fixed := self.constants.of(ast.BinOp(end, ast.Sub(), ast.Constant(1)), names):
                top = str(fixed.data)
            case _:
                top = f"one less than {self.noun(end, names)}"
        return self.group(
            Members("number", f"from {self.noun(start, names)} to {top}"), list_of(NUMBER)
        )

    def _following(self, circle: Noun, item: Noun, places: ast.expr, names: Names) -> Noun:
        way = "after"
        if isinstance(places, ast.UnaryOp) and isinstance(places.op, ast.USub):
            way, places = "before", places.operand
        count, kind = self.noun(places, names), self.lexicon.kind(circle.type.item)
        seats = circle.members == Members("player")
        if count.bare == "1" and way == "after" and not names.teaching:
            text = f"the next after {item} among {circle}"
        elif seats and count.bare in ("1", "2") and len(self.words.player_names) == 2:
            text = (
                "the other player"
                if count.bare == "1" and item.text == "you"
                else f"the player {way} {item}"
            )
        else:
            unit = "seats" if seats else "places"
            far = "" if count.bare == "1" else f"{count} {unit} " if count.bare else ""
            text = f"the {kind} {far}{way} {item}" + ("" if seats else f" in {circle}, going round")
            if not count.bare:
                text = f"{text}, by as many {unit} as {count}"
        return Noun(text, circle.type.item or ANY, trails=True)

    def _listing(self, items: list[Noun], names: Names) -> Noun:
        if not items:
            return NOTHING
        type_, fixed = list_of(items[0].type), None
        if all(item.fixed and item.type == items[0].type for item in items):
            fixed = const(tuple(item.fixed.data for item in items if item.fixed), type_)
        if items[0].type.kind == "list":
            names.reading.strained("it is a list of lists")
        text = listed([self._operand(item, names) for item in items])
        if names.teaching and items[1:] and len({item.text for item in items}) == 1:
            text = f"{len(items)} of {items[0]}"
        if fixed and names.teaching and len(items) > 1:
            text = self.lexicon.constant(fixed, names).text
        return Noun(text, type_, len(items) > 1, fixed=fixed, trails=True)

    def amounts(self, counts: dict[str, ast.expr], table_name: str, names: Names) -> Noun:
        tables = [self.words.tables[table_name]] if table_name else self.words.tables.values()
        table = next((t for t in tables if counts.keys() <= t.positions.keys()), None)
        parts = []
        for key, written in counts.items():
            count = self.noun(written, names)
            if table is None:
                parts.append(f"{count} {spaced(key)}")
            elif not (count.fixed and count.type == NUMBER):
                several = table.columns["plural"].values[table.positions[key]]
                parts.append(f"{count} {several}" if count.bare else f"{several} equal to {count}")
            elif count.fixed.data:
                parts.append(self.words.counted(count.fixed.data, table.name, table.positions[key]))
        return Noun(
            listed(parts) or "nothing",
            Type("amounts", table.name) if table else ANY,
            True,
            trails=True,
        )

    def _end(self, items: Noun) -> tuple[str, str]:
        """A pile that lies face down has a top and a bottom."""
        return ("top", "bottom") if items.part in ("deck", "pile", "stack") else ("first", "last")

    def _slice(
        self, tree: ast.expr, start: ast.expr | None, end: ast.expr | None, names: Names
    ) -> Noun:
        match tree, start, end:
            case ast.Call(ast.Name("clockwise_from"), [first]), ast.Constant(1), None:
                return self.group(
                    Members("other player", f"clockwise from {self.noun(first, names)}"),
                    list_of(PLAYER),
                )
        items = self.noun(tree, names)
        members, (top, bottom) = self.members(items), self._end(items)

        def part(bound: ast.expr) -> str:
            back = isinstance(bound, ast.UnaryOp) and isinstance(bound.op, ast.USub)
            count = self.noun(bound.operand if isinstance(bound, ast.UnaryOp) else bound, names)
            if not count.bare:
                names.reading.strained("", 2)
            return f"the {bottom if back else top}" + f" {count}" * (count.bare != "1")

        names.reading.strained("", 1)
        if start and end:
            names.reading.strained("it takes a stretch of a list by position")
        if end and not start and not isinstance(end, ast.UnaryOp):
            text = members.after(part(end), ast.unparse(end) != "1")
            return Noun(
                text, items.type, True, members=Members(members.noun, among=text), trails=True
            )
        if start and not end and isinstance(start, ast.UnaryOp):
            text = members.after(part(start), ast.unparse(start) != "-1")
        else:
            text = (
                f"all of {items} but {listed([part(b) for b in (start, end) if b])}"
                if start or end
                else items.text
            )
        return Noun(text, items.type, True, trails=True)

    def _entry(self, items: Noun, index: ast.expr, names: Names) -> Noun:
        if items.type.kind == "amounts":
            row = self.noun(index, names)
            if row.fixed and row.type == row_of(items.type.table):
                return self._member(
                    items, self.words.tables[row.type.table].ids[row.fixed.data], [], names
                )
            text, counted = f"the amount of {row} in {items}", Members("", among=row.text)
            return Noun(text, NUMBER, members=counted, owner=items, trails=True)
        type_, members = items.type.item or ANY, self.members(items)
        if members == Members("player") and ast.unparse(index) == "1 - me.seat":
            return Noun(
                "the other player" if names.me.text == "you" else f"the opponent of {names.me}",
                PLAYER,
            )
        place = self.constants.of(index, replace(names, teaching=True))
        top, bottom = self._end(items)
        words = {**dict(enumerate(ORDINALS)), 0: top, -1: bottom, -2: "last but one"}
        if (
            place
            and place.type == NUMBER
            and members == Members("player")
            and names.teaching
            and (seat := self.lexicon.seat(place.data))
        ):
            return seat
        if (
            place
            and place.data in (0, 1, -1)
            and not names.teaching
            and members != Members("player")
        ):
            return Noun(
                f"the {('first', 'second', 'last')[place.data]} of {items}", type_, trails=True
            )
        if place and place.type == NUMBER and place.data in words:
            text = members.after(f"the {words[place.data]}")
            owner = items.owner if members.place == f"in {items.owner}" else None
            part = f"{words[place.data]} {members.noun}" if owner else ""
            return Noun(
                text, type_, owner=owner, part=part, trails=members != Members(members.noun)
            )
        names.reading.strained("it picks from a list by position")
        return Noun(f"the entry at {self.noun(index, names)} of {items}", type_, trails=True)

    def loop(self, loops: Loops, names: Names, some: str = "any") -> tuple[Members, Noun, Names]:
        """The items that `for` clauses go through, one of them, and the names inside.

        An outer name stands in the inner list as "any player", or with another word for `some`.
        """
        inner = names.within()
        for loop in loops:
            name, items = ast.unparse(loop.target), self.noun(loop.iter, inner)
            members, item = self.members(items), self.lexicon.item(name, items)
            item = inner.bind(name, item)
            if item.type.kind in ("list", "number") and not members.among:
                members = members._replace(noun=item.part, nouns="")
            if loop.ifs:
                tests = joined("and", [self.statement(test, inner) for test in loop.ifs])
                members = restricted(members, tests, item)
            names.reading.strained("", 1)
            if loop is not loops[-1]:
                text = members.after(some)
                inner.bound[name] = Noun(text, item.type, trails=members != Members(members.noun))
        for loop in loops[:-1]:
            name = ast.unparse(loop.target)
            inner.bound[name] = self.lexicon.item(name, Noun("", list_of(inner.bound[name].type)))
        return members, item, inner

    def _collection(self, element: ast.expr, loops: Loops, names: Names) -> Noun:
        match loops:
            case [first, ast.comprehension(_, ast.Call(ast.Name("range"), [count]), [])] if same(
                element, ast.Name(ast.unparse(first.target), ast.Load())
            ):
                members, item, inner = self.loop([first], names)
                text = f"as many of {members.after('each')} as {self.noun(count, inner)}"
                return Noun(text, list_of(item.type), True, trails=True)
        members, item, inner = self.loop(loops, names)
        each = self.noun(element, inner)
        if each is item:
            names.reading.strained("", 2 * bool(loops[1:] and members.among))
            return self.group(members, list_of(item.type))
        if each.owner is item and each.part:
            members = Members(
                singular(each.part), f"of {members.after('the', True)}", nouns=plural(each.part)
            )
            return self.group(members, list_of(each.type))
        names.reading.strained("it makes one list out of another")
        return Noun(
            f"{each} for {members.after('each')}", list_of(each.type), True, trails=True, loose=True
        )
