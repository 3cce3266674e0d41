"""Add to a rulebook the pages on which its game is played and changed."""

from __future__ import annotations

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from coloma.document.errors import Faults
from coloma.loading.origin import Origin, Rules
from coloma.playable import bundles, npm
from coloma.playable.archives import Files, zipped
from coloma.playable.examples import position_of
from coloma.playable.positions import Position
from coloma.proof.examples import Outcome
from coloma.rulebook.book import Book, write_book

# A chapter's id has no hyphen, so none can have these names.
PLAY, VARIANT, FILES = "play-here.html", "make-a-variant.html", "play-files"
_HERE = Path(__file__).parent


def playable_book(origin: Origin) -> tuple[Book, Files]:
    """The book with its links, and the files that they lead to.

    Raises `RulesError` if the rules are faulty, or `NpmError`.
    """
    positions: dict[str, Position] = {}

    def link(rules: Rules, outcome: Outcome) -> str:
        positions[outcome.key] = position_of(rules, outcome)
        address = f"{PLAY}#example={quote(outcome.key, safe='')}"
        return f'<p data-search-exclude=""><a href="{address}">Try this position</a></p>'

    book, game = write_book(origin, link), bundles.game_bundle(origin)
    name = origin.merge((), Faults()).document["game"].text
    contents = {"id": name, "game": game.game, "variants": game.variants, "examples": positions}
    packages = npm.packages()
    files = packages | bundles.licences(game) | _scripts("table") | _scripts("playable")
    files["python.zip"] = zipped(bundles.python_bundle(game))
    files["game.zip"] = zipped(game.files | {"contents.json": json.dumps(contents).encode()})
    page = _page(book, packages)
    nav = [{"Try it": [{"Play": PLAY}, {"Make a variant": VARIANT}]}, *book.nav]
    invitation = (
        f'\n<p><a class="md-button md-button--primary" href="{PLAY}">Play</a>'
        f' <a class="md-button" href="{VARIANT}">Make a variant</a></p>\n'
    )
    front, title, rest = _at_title(book.files["index.md"])
    pages = book.files | {"index.md": front + title + invitation + rest}
    placed = {f"{FILES}/{name}": content for name, content in files.items()}
    return book._replace(files=pages, nav=nav), placed | {PLAY: page, VARIANT: page}


def _at_title(markdown: str) -> tuple[str, str, str]:
    front, mark, rest = markdown.partition("\n# ")
    title, end, rest = rest.partition("\n")
    return front, mark + title + end, rest


def _scripts(package: str) -> Files:
    """They lie as in the source, so that their imports hold."""
    paths = (_HERE.parent / package / "page").iterdir()
    wanted = [path for path in paths if path.suffix in (".js", ".css", ".svg")]
    return {f"{package}/page/{path.name}": path.read_bytes() for path in wanted}


def _page(book: Book, packages: Files) -> bytes:
    """One page under two names, so that Python need not start again between them."""
    modules = {
        name.removeprefix("editor/").removesuffix(".js"): f"./{FILES}/{name}"
        for name in sorted(packages)
        if name.startswith("editor/")
    }
    import_map = json.dumps({"imports": modules})
    blanks = {
        "title": escape(book.title),
        "rules": escape(json.dumps(book.taught)),
        "import_map": f'<script type="importmap">{import_map}</script>',
        "import_map_hash": b64encode(sha256(import_map.encode()).digest()).decode(),
    }
    template = Template((_HERE / "page" / "index.html").read_text(encoding="utf-8"))
    return template.substitute(blanks, play=PLAY, variant=VARIANT, files=FILES).encode()
