"""The page that says what a game's variants change."""

from __future__ import annotations

from collections.abc import Iterator

from coloma.english.differences import Difference, differences
from coloma.language.vocabulary import capitalised, counted, listed
from coloma.loading.origin import Rules
from coloma.proof.examples import Outcome
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.markup import bullets, escape, fold, folds, heading, sentence, table
from coloma.rulebook.provenance import Provenance


def changes_page(edition: Edition, base: Edition, untrue: list[Outcome], group: str) -> Page:
    rules, blocks = edition.rules, []
    for header in rules.origin.variants_as_written() if rules.origin else ():
        about = escape(header.option("about", ""))
        blocks.append(f"**{escape(sentence(header['variant'].text))}** {about}")
    blocks.append(
        f"Throughout this book, whatever differs from plain {escape(base.rules.name)} is"
        " <mark>highlighted like this</mark>."
    )
    parts = [
        ("How play differs", "play", _passages(edition)),
        ("Components and values", "values", _values(edition, base.rules)),
        ("The rules behind the changes", "rules", _rules(edition.trust, base.trust)),
        ("Examples that no longer hold", "examples", _examples(untrue)),
    ]
    for title, anchor, written in parts:
        if body := list(filter(None, written)):
            blocks += [heading(2, title, anchor), *body]
    return Page("differences", "What changed", group, blocks)


def _passages(edition: Edition) -> Iterator[str]:
    link, sections = edition.prose.link, edition.changed_sections
    for (title, target), passages in sections.items():
        if passages:
            yield from (f"**{link(escape(title), target)}**", bullets(passages))
    if others := [link(escape(title), to) for (title, to), lines in sections.items() if not lines]:
        yield f"See the changed cards, tables or pictures in {listed(others)}."


def _is_printed(change: Difference, rules: Rules) -> bool:
    """Whether it is a value on a component. Formulas and procedures are shown as their YAML."""
    owner = rules.words.tables.get(change.path[0])
    if owner is None:
        return change.path[0] in ("players", "name") or (
            change.path[0] in ("tables", "state") and None not in (change.before, change.after)
        )
    written = [column for column in owner.columns.values() if not column.generated]
    return not (written and all(column.formula for column in written))


def _values(edition: Edition, base: Rules) -> Iterator[str]:
    def worded(text: str) -> str:
        return escape(capitalised(edition.trust.initialled(text)))

    rows, known = [], edition.trust.rules
    for change in differences(base, edition.rules):
        if _is_printed(change, edition.rules):
            what = worded(", ".join(filter(None, (change.subject, change.aspect))))
            rule = known.get(change.path[:2]) or known.get(change.path[:1])
            if rule and rule.taught_at:
                what = edition.prose.link(what, rule.taught_at[0][1])
            before = "*New*" if change.before is None else worded(change.before)
            after = "*Removed*" if change.after is None else worded(change.after)
            rows.append([what, before, after])
    yield table(["What", "Before", "Now"], rows)


def _rules(trust: Provenance, base: Provenance) -> Iterator[str]:
    yield trust.folds(rule for rule in (trust.play, *trust.rules.values()) if rule.changed)
    if gone := [escape(rule.title) for path, rule in base.rules.items() if path not in trust.rules]:
        yield f"Removed: {'; '.join(gone)}."


def _examples(untrue: list[Outcome]) -> Iterator[str]:
    if untrue:
        yield "Some of the base game's examples come out differently now, and are left out."
        names = "".join(f"<li>{escape(outcome.written['name'].text)}</li>" for outcome in untrue)
        yield folds([fold(counted(len(untrue), "example"), f"<ul>{names}</ul>")])
