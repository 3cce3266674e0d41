from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coloma.cli.faults import print_faults
from coloma.cli.options import GameName, Variants, find
from coloma.cli.terminal import complain, say, wrong_call
from coloma.document.errors import RulesError
from coloma.document.merge import ANNEXES
from coloma.loading.origin import Origin
from coloma.system import extras
from coloma.system.temporary import temporary_folder
from coloma.system.writing import cannot_write

if TYPE_CHECKING:
    from coloma.rulebook.book import Book


def command(
    game: GameName = "coloma",
    variant: Variants = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the site goes.", show_default="site")
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Serve the site, and rebuild it as the YAML is edited.")
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="For --serve; 0 is any free port.")
    ] = 8000,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Write Markdown, SVG and mkdocs.yml, not HTML.")
    ] = False,
    playable: Annotated[
        bool,
        typer.Option("--playable", help="Add pages to play and to make a variant. Needs npm."),
    ] = False,
) -> None:
    """Build a game's rulebook as a site that works offline."""
    origin = find(game, variant)
    if serve and markdown:
        wrong_call("--serve shows the built site, so it cannot go with --markdown.")
    if not markdown:
        extras.require("docs", "mkdocs", "material")
    if not serve:
        out = out or Path("site")
        if markdown and out.resolve() in [(origin.game / n).resolve() for n in ("", *ANNEXES)]:
            wrong_call(f"In {out}, mkdocs.yml would be read as rules. Choose another --out.")
        title = _write(origin, out, playable, markdown)
        say(f"{title}: wrote {out / ('mkdocs.yml' if markdown else 'index.html')}")
        if playable and not markdown:
            say("To play, put the folder on any web host, or add --serve.")
        return None
    try:
        with temporary_folder() as temporary:
            return _serve(origin, out or temporary, port, playable)
    except OSError as problem:
        wrong_call(cannot_write(problem, "the site"))


def _write(origin: Origin, out: Path, playable: bool, markdown: bool = False) -> str:
    from coloma.rulebook import folder, site
    from coloma.rulebook.book import write_book

    book, added = _playable(origin) if playable else (write_book(origin), {})
    for fault in book.left_out:
        complain(f"Left out of the rulebook: {fault}")
    for fault in book.unworded:
        complain(fault)
    source = site.book_project(book) | {f"docs/{name}": data for name, data in added.items()}
    try:
        folder.publish(source if markdown else site.build(source), out)
    except folder.FolderError as problem:
        wrong_call(str(problem))
    except OSError as problem:
        wrong_call(cannot_write(problem, "the site in the temporary folder"))
    except site.BuildError as problem:
        complain(problem)
        raise typer.Exit(1) from None
    return book.title


def _playable(origin: Origin) -> tuple[Book, dict[str, bytes]]:
    from coloma.playable.npm import NpmError
    from coloma.playable.site import playable_book

    try:
        return playable_book(origin)
    except NpmError as problem:
        wrong_call(str(problem))
    except OSError as problem:
        wrong_call(cannot_write(problem, "npm's packages"))


def _serve(origin: Origin, out: Path, port: int, playable: bool) -> None:
    from coloma.rulebook.serving import Server

    def rebuild() -> None:
        try:
            say(f"Rebuilt {_write(origin, out, playable)}.")
        except (RulesError, typer.Exit) as problem:
            print_faults(getattr(problem, "faults", ()))
            complain("Still serving the last good rulebook.")

    server = Server(origin, out, port, rebuild, lambda url: say(f"Serving {url} until Ctrl+C."))
    _write(origin, out, playable)
    try:
        server.serve()  # type: ignore[no-untyped-call]
    except KeyboardInterrupt:
        pass
    except OSError as problem:
        wrong_call(f"Cannot listen on port {port}: {problem.strerror}. Choose another --port.")
    finally:
        server.shutdown()
