"""Build the project's site, strictly: the manual, the API reference and the rulebooks."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from coloma.document.files import find_game
from coloma.loading.origin import Origin
from coloma.rulebook import folder, site
from coloma.rulebook.book import write_book

ROOT = Path(__file__).resolve().parent.parent
PICTURE = ROOT / "docs/images/frontier.svg"
_CODE_OR_LINK = re.compile(r"(?s:```.*?```)|(?<=\]\()([^)#:\s]+)(?=[)#])")


def manual(root: Path) -> dict[str, str | bytes]:
    """The files of docs/, the README as the front page, and whatever else they link to."""
    docs = root / "docs"
    names = {path: path.relative_to(docs).as_posix() for path in docs.rglob("*") if path.is_file()}
    names[root / "README.md"] = "index.md"
    pages: dict[str, str | bytes] = {}

    def relinked(page: Path) -> str:
        def address(found: re.Match[str]) -> str:
            target = (page.parent / (found[1] or "")).resolve()
            if not target.is_file():
                return found[0]  # A broken link is for MkDocs to report.
            if target not in names:
                name = f"repository/{target.relative_to(root).as_posix().lstrip('.')}.txt"
                pages[name] = target.read_bytes()
                return name
            return names[target]

        return _CODE_OR_LINK.sub(address, page.read_text(encoding="utf-8"))

    for path, name in names.items():
        pages[name] = relinked(path) if path.suffix == ".md" else path.read_bytes()
    return pages


def _under(prefix: str, nav: Any) -> Any:
    if isinstance(nav, str):
        return prefix + nav
    return [{title: _under(prefix, inner) for title, inner in entry.items()} for entry in nav]


def source() -> site.Files:
    settings = yaml.safe_load((ROOT / "mkdocs.yml").read_text(encoding="utf-8"))
    pages = manual(ROOT)
    for entry in settings["nav"]:
        [(title, place)] = entry.items()
        if isinstance(place, str) and place.startswith("rulebooks/"):
            book = write_book(Origin(find_game(Path(place).name), ()))
            if book.left_out:
                raise site.BuildError("\n".join(map(str, book.left_out)))
            pages |= {place + name: text for name, text in book.files.items()}
            entry[title] = _under(place, book.nav)
    return site.project(settings, pages)


def picture() -> str:
    """The README's picture, as the rules now draw it."""
    return write_book(Origin(find_game("coloma"), ())).files[f"pictures/{PICTURE.name}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "site", metavar="DIR")
    parser.add_argument("--picture", action="store_true", help="only redraw the README's picture")
    arguments = parser.parse_args()
    out = arguments.out
    if arguments.picture:
        PICTURE.write_text(picture(), encoding="utf-8")
        return print(f"Wrote {PICTURE}")
    try:
        folder.publish(site.build(source()), out)
    except (site.BuildError, folder.FolderError) as problem:
        sys.exit(str(problem))
    return print(f"Wrote {out / 'index.html'}")


if __name__ == "__main__":
    main()
