"""Put a game's pages in order, as plain Markdown and SVG files."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from coloma.document.errors import Fault, error
from coloma.document.merge import ANNEXES
from coloma.document.nodes import Node
from coloma.loading.origin import Origin, Rules
from coloma.rulebook import appendices
from coloma.rulebook.changes import changes_page
from coloma.rulebook.chapters import Chapters, in_order
from coloma.rulebook.derived import LEARN, Derived
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.faces import derived_pictures
from coloma.rulebook.markup import box, escape, marked
from coloma.rulebook.outdated import withhold_outdated
from coloma.rulebook.prose import Link
from coloma.rulebook.stories import Footer, Stories

Nav = list[dict[str, Any]]
_RESERVED = ("index", "aid", "glossary", "rulings", "differences")
_ANCHOR = re.compile(r"^#+ .* \{#([\w-]+)\}$", re.MULTILINE)


class Book(NamedTuple):
    title: str
    files: dict[str, str]
    nav: Nav
    left_out: list[Fault]
    """Passages and examples that could not be printed, and why."""
    unworded: list[Fault]
    """The lines that need a `says`, or other new words."""
    rows: list[dict[str, Any]]
    """For search: each row of each table, and where it is told of."""
    taught: dict[str, str]
    """Where each rule is explained, by its name."""


def write_book(origin: Origin, under_examples: Footer | None = None) -> Book:
    """Raises `RulesError` if the rules, or the rulebook's own YAML, are faulty."""
    rules, base, outdated = origin.read(ANNEXES), None, []
    if origin.variants:
        # The base game's pages are written only to learn what the variants change in them.
        plain = origin._replace(variants=()).read(ANNEXES)
        outdated = withhold_outdated(plain, rules)
        base = Edition(plain)
        _pages(base, Stories(base))
        base.faults.check()
    edition = Edition(rules, base.memory if base else None)
    stories = Stories(edition, base.rules if base else None)
    stories.footer = under_examples
    pages = _pages(edition, stories)
    variants = edition.rules.document.option("variants", [])
    if base:
        pages.insert(1, changes_page(edition, base, stories.untrue, pages[0].group))
        changes = edition.prose.link("See what changed.", "differences")
        played = escape(" and ".join(variants))
        pages[0].blocks.insert(0, box("note", f"This is the rulebook for **{played}**. {changes}"))
    else:
        edition.left_out += [outcome.faults[0] for outcome in stories.untrue]
    title = title_of(edition.rules)
    for page in (page for page in pages if page.style == "aid"):  # It is handed round on its own.
        page.label, page.title = page.label or page.title, f"{page.title} for {title}"
    files = _linked(edition, pages)
    edition.faults.check()
    groups: dict[str, Nav] = {}
    for page in pages:
        label = escape(page.label or page.title)
        groups.setdefault(page.group, []).append({label: f"{page.name}.md"})
    nav = [{group: entries} for group, entries in groups.items()]
    left_out, unworded = (
        list(dict.fromkeys(edition.left_out)),
        sorted([*edition.unworded, *outdated], key=lambda fault: fault.at[:3]),
    )
    taught = appendices.where_taught(edition)
    return Book(title, edition.files | files, nav, left_out, unworded, list(_rows(edition)), taught)


def title_of(rules: Rules) -> str:
    variants = rules.document.option("variants", [])
    return f"{rules.name}{': ' * bool(variants)}{', '.join(variants)}"


def write_aid(edition: Edition) -> str:
    """The aid alone, as Markdown without links. It is derived if the game has written none."""
    if aid := edition.annex.get("aid"):
        chapters = Chapters(edition, lambda _: "")
        page = chapters.page("aid", aid, appendices.REFERENCE, brief=True)
    else:
        page = next(page for page in _derived(edition) if page.name == "aid")
    return edition.prose.resolved("\n\n".join(page.blocks), lambda _: None)


def _derived(edition: Edition) -> list[Page]:
    annex = edition.annex
    pictures = annex.section("pictures") or derived_pictures(edition.rules)
    annex.value = annex.entries | {"pictures": Node(pictures, annex.at)}
    return Derived(edition).pages()


def _pages(edition: Edition, stories: Stories) -> list[Page]:
    annex = edition.annex
    chapters = Chapters(edition, stories.chosen)

    def written(section: str, group: str) -> list[Page]:
        pages = []
        for place, (name, node) in enumerate(in_order(annex.section(section))):
            opens = section == "chapters" and place == 0
            if not opens and (name in _RESERVED or name in edition.page_names):
                raise error(node.start, f"Another page is called '{name}'. Choose another id.")
            edition.page_names[name] = "index" if opens else name
            pages.append(chapters.page(name, node, group))
        return pages

    if not (pages := written("chapters", LEARN)):
        pages = _derived(edition)
        edition.page_names |= {page.name: page.name for page in pages}
    pages[0].blocks.insert(0, _lead(edition))
    pages[0].blocks += appendices.legend(edition)
    pages += written("reference", appendices.REFERENCE)
    pages += appendices.glossary(edition)
    if aid := annex.get("aid"):
        pages.append(chapters.page("aid", aid, appendices.REFERENCE, brief=True))
        pages[-1].style = "aid"
    pages += appendices.print_and_play(edition)
    pages += stories.pages()
    for write in (appendices.rulings, appendices.stand_ins, appendices.always_true):
        pages += write(edition)
    return [*pages, *appendices.all_rules(edition)]


def _rows(edition: Edition) -> Iterator[dict[str, Any]]:
    """A row is best found on its own card or section, or else on its line of a table."""
    for path, rule in edition.trust.rules.items():
        table = edition.rules.words.tables.get(path[0])
        if table and not table.single:
            name, about = (
                table.columns[k].values[table.positions[path[1]]] for k in ("name", "about")
            )
            own = [to for title, to in rule.taught_at if title.casefold() == name.casefold()]
            if not own:
                others = [to for _, to in rule.taught_at]
                page, sign, anchor = (rule.listed_at or [*others, "all-rules"][0]).partition("#")
                yield {
                    "location": f"{edition.page_names.get(page, page)}.html{sign}{anchor}",
                    "title": escape(name),
                    "text": escape(f"One of the {edition.trust.worded(table.name)}. {about}"),
                    "boost": 0.99 if rule.listed_at else 0.9,
                }


def _lead(edition: Edition) -> str:
    counts = edition.rules.player_counts
    players = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
    players = marked(players, edition.memory.differs("player counts", players))
    about = escape(edition.rules.document.option("about", ""))
    return box("lead", f"For {players} player{'s' * (counts[-1] > 1)}. {about}")


def _linked(edition: Edition, pages: list[Page]) -> dict[str, str]:
    texts = {page.name: _markdown(page) for page in pages}
    addresses = {}
    for page in pages:
        name, page.name = page.name, edition.page_names.get(page.name, page.name)
        addresses[name] = f"{page.name}.md"
        addresses |= {f"{name}#{a}": f"{page.name}.md#{a}" for a in _ANCHOR.findall(texts[name])}

    def address(link: Link) -> str | None:
        if link.target not in addresses:
            edition.report_broken(link, set(addresses))
        return addresses.get(link.target)

    return {addresses[name]: edition.prose.resolved(text, address) for name, text in texts.items()}


def _markdown(page: Page) -> str:
    """Without a `title` up front, the theme would unescape the heading into <title>."""
    title = escape(page.title)
    front = f"title: {json.dumps(title, ensure_ascii=False)}"
    if page.style == "stories":
        front += "\nsearch: {boost: 0.3}"  # Whoever looks up a card wants it before its examples.
    blocks = [f"---\n{front}\n---", f"# {title}"]
    if page.style:
        blocks.append(f'<div class="page-{page.style}" hidden></div>')
    body = [box("panels", *page.blocks)] if page.style == "aid" else page.blocks
    return "\n\n".join(filter(None, [*blocks, *body])) + "\n"
