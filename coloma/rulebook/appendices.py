"""The pages that every game gets from its rules: marks, invariants, differences and so on."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import Node
from coloma.english.grammar import Names
from coloma.english.words import spaced
from coloma.language.tables import COMMON_COLUMNS, Column, type_node
from coloma.language.types import EFFECTS
from coloma.language.vocabulary import capitalised, listed
from coloma.loading.origin import Rules
from coloma.rulebook.decks import copies_of
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.markup import box, bullets, escape, heading, paragraph, sentence, slug, table
from coloma.rulebook.pictures import Pictures
from coloma.rulebook.provenance import Mark, Rule, chips

REFERENCE, SOURCES = "Reference", "Behind the rules"
MEANINGS = {
    "rulebook": "The game's rules text says so.",
    "ruling": "The rules text is silent or unclear, and this is our reading.",
    "stand-in": "The rules text does not give this, so it is our invention.",
    "variant": "A variant added or changed it.",
}
_CARDS_ON_A_SHEET, _MOST_COPIES = 9, 99
_FAMILIES = {"verbs": "Procedures", "reactions": "Procedures", "modifiers": "Definitions"}


def glossary(edition: Edition) -> Iterator[Page]:
    page, prose = Page("glossary", "Glossary", REFERENCE, style="glossary"), edition.prose
    entries = edition.annex.section("glossary")
    for key in sorted(entries, key=lambda key: entries[key]["term"].text.casefold()):
        entry = entries[key]
        with edition.passage(entry["means"]):
            prose.linked = {key}
            text = prose.inline(edition.stage.opening().pieces(entry["means"]), entry.at)
            if see := entry.get("see"):
                text += " " + prose.link("See the rule.", see.text, see.at)
            page.blocks += [heading(3, escape(entry["term"].text), key), paragraph(text)]
    if page.blocks:
        yield page


def print_and_play(edition: Edition) -> Iterator[Page]:
    page = Page("print-and-play", "Print and play", REFERENCE, style="sheets")
    advice = (
        "Print this page at 100%, with no scaling, on A4 or Letter. A card is 63 by 88 mm."
        " For boards, tokens, backs and other sizes, `coloma print` writes a PDF."
    )
    for name, picture in edition.annex.section("pictures").items():
        if "cards" in picture:
            with edition.passage(picture):
                images = [
                    card.image
                    for card in Pictures(edition).cards(name, picture)
                    for _ in range(min(copies_of(edition, card.face), _MOST_COPIES))
                ]
                pieces = edition.scene(picture).pieces(picture.get("caption"))
                page.blocks.append(paragraph(edition.prose.inline(pieces, picture.at, False)))
                for first in range(0, len(images), _CARDS_ON_A_SHEET):
                    sheet = images[first : first + _CARDS_ON_A_SHEET]
                    page.blocks.append(box("sheet", "".join(sheet)))
    if page.blocks:
        page.blocks.insert(0, advice)
        yield page


def always_true(edition: Edition) -> Iterator[Page]:
    page = Page("always-true", "What is always true", SOURCES, style="truths")
    page.blocks.append(
        "These hold in every game. If one is false at your table, a step has been missed."
        " `coloma test` searches played games for a position that breaks one."
    )
    for invariant in edition.rules.invariants:
        rule = edition.trust.rules["invariants", invariant.name]
        page.blocks += [paragraph(escape(sentence(invariant.says))), edition.trust.folds([rule])]
    if edition.rules.invariants:
        yield page


def _family(rule: Rule, rules: Rules) -> str:
    if len(rule.path) == 1 or rule.path[0] == "tables":
        return "Settings"
    own = rule.path[0] in rules.words.tables
    return capitalised(spaced(rule.path[0] if own else _FAMILIES.get(rule.path[0], rule.path[0])))


def _by_family(edition: Edition, kind: str = "") -> Iterator[tuple[str, list[Rule]]]:
    families: dict[str, list[Rule]] = {}
    for rule in edition.trust.rules.values():
        if not kind or kind in rule.kinds:
            families.setdefault(_family(rule, edition.rules), []).append(rule)
    yield from families.items()


def rulings(edition: Edition) -> Iterator[Page]:
    """Each under the section that teaches it, in the order of the book."""
    page = Page("rulings", "Rulings", SOURCES)
    found = [rule for rule in edition.trust.rules.values() if "ruling" in rule.kinds]
    page.blocks.append(f"{chips(['ruling'])} {MEANINGS['ruling']} Each is given with its reason.")
    order = list(edition.trust.sections)
    found.sort(key=lambda rule: order.index(rule.taught_at[0]) if rule.taught_at else len(order))
    for place, group in groupby(found, lambda rule: rule.taught_at[:1]):
        title, target = place[0] if place else ("Other rules", "")
        linked = edition.prose.link(escape(title), target) if target else title
        page.blocks.append(heading(2, linked, slug(target.replace("#", "-") or "other")))
        page.blocks.append(
            bullets(
                _subject(rule, mark, edition) + escape(mark.reason)
                for rule in group
                for mark in rule.marks
                if mark.kind == "ruling"
            )
        )
    if found:
        yield page


def _subject(rule: Rule, mark: Mark, edition: Edition) -> str:
    """The component or value that is marked. The section's title says enough of a procedure."""
    if rule.taught_at and rule.path[0] not in edition.rules.words.tables:
        return ""
    keys = [] if any(key.isdecimal() for key in mark.path) else mark.path
    return f"**{escape(', '.join([rule.title, *map(edition.trust.worded, keys)]))}.** "


def stand_ins(edition: Edition) -> Iterator[Page]:
    page = Page("stand-ins", "Stand-ins", SOURCES)
    for family, rules in _by_family(edition, "stand-in"):
        wholly, partly = [], []
        for rule in rules:
            target = rule.taught_at[0][1] if rule.taught_at else f"all-rules#{slug(family.lower())}"
            title = edition.prose.link(escape(rule.title), target)
            if ours := " ".join(map(sentence, dict.fromkeys(_invented(rule, edition)))):
                partly.append([title, escape(ours)])
            else:
                wholly.append(title)
        page.blocks.append(heading(2, escape(family), slug(family.lower())))
        page.blocks += [f"**Wholly ours:** {listed(wholly)}."] * bool(wholly)
        page.blocks.append(table(["Partly ours", "What we invented"], partly))
    if page.blocks:
        advice = "If you own the game, put its values in a variant, and this rulebook will follow."
        page.blocks.insert(0, f"{chips(['stand-in'])} {MEANINGS['stand-in']} {advice}")
        yield page


def _invented(rule: Rule, edition: Edition) -> Iterator[str]:
    """The parts of a rule that are stand-ins. Nothing if all of it is."""
    excepted = {mark.path[0] for mark in rule.marks if mark.path and mark.kind != "stand-in"}
    if rule.marks[0].kind == "stand-in" and not excepted:
        return
    for mark in (mark for mark in rule.marks if mark.kind == "stand-in"):
        if mark.path:
            yield mark.reason or _stated(rule, mark.path, edition)
        elif rule.path[0] in edition.rules.words.tables:
            others = (*MARK_KEYS, *COMMON_COLUMNS, *excepted)
            yield from (_stated(rule, (k,), edition) for k in rule.node.entries if k not in others)
        else:
            yield "all but the steps that have a mark of their own"


def _stated(rule: Rule, path: tuple[str, ...], edition: Edition) -> str:
    rules, node = edition.rules, rule.node.find(path)
    label = " ".join(f"(entry {k})" if k.isdecimal() else edition.trust.worded(k) for k in path)
    owner = rules.words.tables.get(rule.path[0])
    column = owner.columns.get(path[0]) if owner else None
    if node is None:
        return label
    if owner and column and len(path) == 1 and not column.runs:
        row = 0 if owner.single else owner.positions[rule.path[1]]
        return f"{label}: {rules.words.show(column.values[row], column.type)}"
    if column and column.type == EFFECTS:
        return rules.wording.effects(rule.node[path[0]])
    if column and column.formula:
        return f"{label}: {cell_text(rule.node[path[0]], column, rules)}"
    if path[0] == "does" and path[-1].isdecimal():
        return rules.wording.step(rules.parser.step(node)) or f"step {path[-1]}"
    if path[-2:-1] == ("menu",):
        return f"the option '{spaced(path[-1])}'"
    return label if isinstance(node.value, dict | list) else f"{label}: {node.value}"


def cell_text(cell: Node, column: Column, rules: Rules) -> str:
    """What a formula says, in words."""
    type_ = type_node(column.declared).text.removesuffix(" formula")
    return rules.wording.argument(cell, type_, Names()).text


def all_rules(edition: Edition) -> Iterator[Page]:
    page = Page("all-rules", "Every rule", SOURCES)
    page.blocks.append("Everything that the engine runs. Open a rule to see its YAML.")
    for family, rules in _by_family(edition):
        page.blocks += [
            heading(2, escape(family), slug(family.lower())),
            edition.trust.folds(rules),
        ]
    page.blocks.append(heading(2, "The course of the game", "course-of-play"))
    page.blocks.append(edition.trust.folds([edition.trust.play]))
    yield page


def where_taught(edition: Edition) -> dict[str, str]:
    """By a rule's name, the address of the section that teaches it, or else of its family."""
    found = {"play": "all-rules.html#course-of-play", "result": "all-rules.html"}
    for family, rules in _by_family(edition):
        for rule in rules:
            target = rule.taught_at[0][1] if rule.taught_at else f"all-rules#{slug(family.lower())}"
            page, sign, anchor = target.partition("#")
            if rule.path[-1] not in found or rule.path[0] == "verbs":
                found[rule.path[-1]] = f"{edition.page_names.get(page, page)}.html{sign}{anchor}"
    return found


def legend(edition: Edition) -> list[str]:
    used = {kind for rule in edition.trust.rules.values() for kind in rule.kinds}
    pages = {"ruling": "rulings", "stand-in": "stand-ins", "variant": "differences"}
    lines = [
        f"{chips([kind])} {meaning} "
        + (edition.prose.link("See them all.", pages[kind]) if kind in pages else "")
        for kind, meaning in MEANINGS.items()
        if kind in used
    ]
    return [
        heading(2, "Where the rules come from", "where-the-rules-come-from"),
        "This book is made from the files that the engine plays by. Each section ends with the"
        " rules behind it, and each of those opens to show its YAML. Their marks mean:",
        box("legend", *lines),
    ]
