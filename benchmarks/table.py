"""How quickly `coloma table` answers a click, and whether many tables at once lose a move.

A real server runs on 127.0.0.1. A click is timed from sending the move until the new view has
been read, so it includes saving the game to disk. It is held against an empty round trip on the
same connection. Exits with 1 if a target is missed.
"""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.client import connect

TABLES, MOVES_EACH, SAMPLE = 50, 10, 40


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "coloma", "table", "--no-browser", "--port", "0"]
        with subprocess.Popen([*command, "--save-in", folder], stdout=subprocess.PIPE) as server:
            try:
                link = urlsplit(server.stdout.readline().decode().strip())
                yield f"ws://{link.netloc}/socket", parse_qs(link.fragment)["key"][0], Path(folder)
            finally:
                server.terminate()


async def ask(socket, **message):
    began = time.perf_counter()
    await socket.send(json.dumps(message))
    reply = json.loads(await socket.recv())
    return reply, 1000 * (time.perf_counter() - began)


async def play(address, key, game, most, pause=0.0):
    """Three people at one screen. Gives the table, its moves, and its clicks and trips in ms."""
    chance, made, clicks, trips = random.Random(1), [], [], []
    async with connect(address, proxy=None, max_size=None, open_timeout=None) as socket:
        await ask(socket, type="hello", key=key, table="")
        start = {"game": game, "variants": [], "seats": ["human"] * 3, "free_undo": False}
        view, _ = await ask(socket, type="start", **start)
        while not view["result"] and len(clicks) < most:
            await asyncio.sleep(pause)
            if view["curtain"] is not None:
                view, _ = await ask(socket, type="sit", seat=view["curtain"])
            trips.append((await ask(socket, type="ping"))[1])
            path, seat = chance.choice(view["ask"]["moves"])["path"], view["you"]
            view, took = await ask(socket, type="move", ask=view["ask"]["key"], path=path)
            clicks.append(took)
            made += [{"seat": seat, "move": move} for move in path]
    return view["table"], made, clicks, trips


async def main(address, key, folder):
    met = True
    for game in ("coloma", "carson-city"):
        # The pause keeps under the server's limit on messages a second.
        _, _, clicks, trips = await play(address, key, game, 10_000, pause=0.06)
        limit = 10 * statistics.median(trips) + 50
        print(f"{game}: empty round trip {statistics.median(trips):.2f} ms, limit {limit:.0f} ms")
        for name, part in (("first", clicks[:SAMPLE]), ("last", clicks[-SAMPLE:])):
            middle, high = statistics.median(part), statistics.quantiles(part, n=20)[-1]
            print(
                f"  {name} {SAMPLE} of {len(clicks)} clicks: median {middle:.0f} ms, 95% {high:.0f}"
            )
            met &= middle <= limit
    games = await asyncio.gather(
        *(play(address, key, "carson-city", MOVES_EACH) for _ in range(TABLES))
    )
    sent = lost = 0
    for table, made, _, _ in games:
        saved = iter(json.loads((folder / f"{table}.json").read_text(encoding="utf-8"))["moves"])
        sent, lost = sent + len(made), lost + sum(move not in saved for move in made)
    print(f"{len(games)} tables at once: {sent:,} moves sent, {lost} missing from the saves")
    return met and not lost


if __name__ == "__main__":
    with serving() as running:
        sys.exit(not asyncio.run(main(*running)))
