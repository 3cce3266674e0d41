from __future__ import annotations

import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.options import Seed, Variants, find
from coloma.cli.terminal import say, wrong_call
from coloma.document import files, limits
from coloma.document.reader import read_text
from coloma.loading.origin import Origin
from coloma.system import extras
from coloma.system.writing import cannot_write

_GAME = "A shipped game's name, a game's folder or file, or a .json save."
_SEATS = "Who plays, in seat order: human, or a bot. If left out, the first page asks."
_HOST = "The address to listen on. For other devices, give this machine's own, or 0.0.0.0."
_USUAL_PORT = 8016


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help=_GAME)] = "coloma",
    variant: Variants = None,
    seats: Annotated[str | None, typer.Option(metavar="A,B,...", help=_SEATS)] = None,
    seed: Seed = None,
    free_undo: Annotated[
        bool, typer.Option("--free-undo", help="Let undo go back past what has been revealed.")
    ] = False,
    new: Annotated[
        bool, typer.Option("--new", help="Begin anew, though such a game is unfinished.")
    ] = False,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help=_HOST)] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 is any free port.")
    ] = _USUAL_PORT,
    save_in: Annotated[
        Path, typer.Option(metavar="DIR", file_okay=False, help="Where the games are kept.")
    ] = Path("coloma-tables"),
    browser: Annotated[bool, typer.Option(help="Open the host's link.")] = True,
) -> None:
    """Play in a browser: at one screen, or each on their own device."""
    extras.require("table", "starlette", "uvicorn", "websockets", "segno")
    from coloma.cli.playing.seats import bots_for, split
    from coloma.table.folder import Folder
    from coloma.table.hall import Hall
    from coloma.table.messages import RefusedError
    from coloma.table.server import Server, listen
    from coloma.table.shelf import Shelf

    save = Path(game) if game.lower().endswith(".json") else None
    if save and not save.is_file():
        wrong_call(f"{save}: There is no such file.")
    if save and (variant or seed is not None):
        wrong_call("A save has its own rules and seed. Leave out --variant and --seed.")
    if seats is None and (seed is not None or free_undo or new):
        wrong_call("--seed, --free-undo and --new go with --seats.")
    games = {name: Origin(path, ()) for name, path in files.shipped_games().items()}
    if not save:
        origin = find(game, variant)
        name = origin.game.resolve().stem
        games = {name: origin} | {key: other for key, other in games.items() if key != name}
    names, shelf = split(seats) if seats is not None else [], Shelf(games)
    bots_for(names)
    choice = shelf.usual(next(iter(games)))
    if not save:
        shelf.open(choice)
    try:
        listener = listen(host, port)
    except OSError as problem:
        wrong_call(f"Cannot listen on {host}, port {port}: {problem.strerror}. Choose another.")
    try:
        folder = Folder(save_in)
    except OSError as problem:
        wrong_call(f"{cannot_write(problem, save_in)} Choose another --save-in.")
    hall, table, resumed = Hall(shelf, folder), None, None
    server = Server(hall, folder, listener, host)
    try:
        if save:
            table = hall.load(read_text(save, limits.SAVE_BYTES), str(save), names)
        elif names:
            resumed = None if new else hall.unfinished(choice, names, seed)
            table = resumed or hall.start(choice, names, seed, free_undo)
    except RefusedError as problem:
        wrong_call(str(problem))
    link = server.link() + (f"&table={table}" if table else "")
    say(link)
    if table:
        record = hall.tables[table].record
        for seat in record.people if record.people[1:] else ():
            say(f"{record.box.looks.words.player_names[seat]}: {server.link(table, seat)}")
    if resumed:
        say("An unfinished game with these seats goes on. For another, give --new.")
    say(f"The first link is the host's. Every move is saved in {save_in}. Ctrl+C stops.", "dim")
    sys.stdout.flush()
    if browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    sys.setswitchinterval(0.0005)  # A click should not wait long for a bot that is thinking.
    with suppress(KeyboardInterrupt):
        server.run()
