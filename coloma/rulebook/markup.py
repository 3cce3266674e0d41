"""Write Markdown in which a user's text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from coloma.language.vocabulary import capitalised
from coloma.system.text import one_line

_SPECIAL = re.compile(r"""[\\`*_{}\[\]<>&#|~"]""")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+=!?:/]|(?<=\d)[.)])")


def escape(text: str) -> str:
    """Character references mean the same in Markdown, in HTML and in an attribute."""
    return _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", one_line(text))


def paragraph(markdown: str) -> str:
    """Keep a line that starts with "-" or "1." from becoming a list."""
    return _STARTS_A_BLOCK.sub(lambda found: f"{found[1]}&#{ord(found[2])};", markdown.strip())


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "!", "?", ":")) or not text else ".")


def slug(text: str) -> str:
    """A file name or an anchor. Different ids give different slugs, whatever their script."""
    return re.sub(r"[^a-z0-9_-]", lambda found: f"-{ord(found[0]):x}-", text)[:120]


def heading(level: int, markdown: str, anchor: str) -> str:
    return f"{'#' * level} {markdown} {{#{anchor}}}"


def box(classes: str, *blocks: str) -> str:
    return "\n\n".join([f'<div class="{classes}" markdown="1">', *filter(None, blocks), "</div>"])


def fold(summary: str, html: str) -> str:
    return f'<details class="rule"><summary>{summary}</summary>{html}</details>'


def folds(closed: Iterable[str]) -> str:
    html = "".join(closed)
    return f'<div class="rules" data-search-exclude="">{html}</div>' if html else ""


def bullets(items: Iterable[str], marker: str = "-") -> str:
    return "\n".join(f"{marker} {paragraph(item)}" for item in items if item)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows)]
    return "\n".join(lines) if len(lines) > 2 else ""


def marked(markdown: str, changed: bool) -> str:
    return f"<mark>{markdown}</mark>" if changed and markdown else markdown
