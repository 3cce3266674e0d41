"""Build pages into a site with MkDocs and its Material theme."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from coloma.rulebook.book import Book
from coloma.rulebook.markup import escape
from coloma.system.temporary import temporary_folder

Files = dict[str, bytes]
_ASSETS = Path(__file__).with_name("assets")
_UNUSED = ("404.html", "sitemap.xml", "sitemap.xml.gz")
"""They need to know the site's address, and a site that is a folder has none."""
_ROWS, _WORKER, _INDEX = "assets/rows.json", "assets/search-worker.js", "search/search_index"


class BuildError(Exception):
    """MkDocs had warnings, which a strict build takes for errors."""


def project(settings: Mapping[str, Any], pages: Mapping[str, str | bytes]) -> Files:
    """A folder that `mkdocs build` or `zensical build` turns into the site."""
    theme = yaml.safe_load((_ASSETS / "theme.yml").read_text(encoding="utf-8"))
    merged = {**theme, **settings, "theme": theme["theme"] | settings.get("theme", {})}
    config = yaml.safe_dump(merged, sort_keys=False, allow_unicode=True)
    assets = {f"assets/{p.name}": p.read_bytes() for p in _ASSETS.iterdir() if p.suffix != ".yml"}
    files = {"mkdocs.yml": config} | {f"docs/{name}": c for name, c in {**pages, **assets}.items()}
    return {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}


def book_project(book: Book) -> Files:
    rows = {_ROWS: json.dumps(book.rows)}
    return project({"site_name": escape(book.title), "nav": book.nav}, book.files | rows)


def build(source: Files) -> Files:
    from mkdocs.commands.build import build as mkdocs_build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    warnings = _Warnings(logging.WARNING)
    log = logging.getLogger("mkdocs")
    log.addHandler(warnings)
    try:
        with temporary_folder() as root:
            for name, content in source.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content)
            site = root / "site"
            config = load_config(str(root / "mkdocs.yml"), strict=True, site_dir=str(site))
            config.plugins.on_startup(command="build", dirty=False)
            mkdocs_build(config)
            config.plugins.on_shutdown()
            paths = {p.relative_to(site).as_posix(): p for p in site.rglob("*") if p.is_file()}
            built = {name: path.read_bytes() for name, path in paths.items() if name not in _UNUSED}
            return _with_our_search(built)
    except MkDocsException as problem:
        raise BuildError("\n".join([*warnings.messages, str(problem).strip()])) from None
    finally:
        log.removeHandler(warnings)


def _with_our_search(site: Files) -> Files:
    """The theme indexes only headings, so each row joins them. Our worker replaces its own."""
    index, worker = json.loads(site[f"{_INDEX}.json"]), site.pop(_WORKER)
    for name in [name for name in site if name.endswith(_ROWS)]:
        folder = name.removesuffix(_ROWS)
        index["docs"] += [
            r | {"location": folder + r["location"]} for r in json.loads(site.pop(name))
        ]
    text = json.dumps(index).encode()
    site |= {f"{_INDEX}.json": text, f"{_INDEX}.js": b"var __index = " + text}
    for name in list(site):
        if name.startswith("assets/javascripts/workers/search.") and name.endswith(".js"):
            site[name] = worker
        elif name.startswith(("assets/javascripts/lunr/", "assets/javascripts/workers/")):
            del site[name]
    return site


class _Warnings(logging.Handler):
    def __init__(self, level: int) -> None:
        super().__init__(level)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())
