import json
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from coloma.document import files
from coloma.loading.origin import Origin, text_origin
from coloma.table.hall import Hall
from coloma.table.messages import Guest
from coloma.table.shelf import Shelf
from tests.engine.support import ROOT
from tests.installed import need

ANIMALS = ["aardvark", "basilisk", "chimera", "dugong", "echidna", "firefly", "gharial", "hoopoe"]
BIDDING = f"""
game: bidding
source: stand-in
players: {{min: 2, max: 3, names: [Ann, Bo, Cy]}}
tables: {{cards: {{}}}}
cards: {json.dumps({card: {} for card in ANIMALS})}
state:
  game:
    deck: {{type: list of cards, start: cards, seen_by: nobody}}
  players:
    hand: {{type: list of cards, seen_by: owner}}
    bid: {{type: one of cards, seen_by: owner}}
    points: number
verbs:
  deal_hands:
    does:
      - shuffle: deck
      - in_turn: players
        do: [{{deal: 2, from: deck, to: me.hand}}]
play:
  - deal_hands
  - times: 3
    do:
      - in_turn: players
        do:
          - choose: card
            from: me.hand
            label: Bid the {{card}}
            secretly: true
          - set: {{me.bid: card}}
      - in_turn: players
        do:
          - if: me.bid.number == max([p.bid.number for p in players])
            then: [{{change: {{me.points: 1}}}}, say: "{{me}} wins the round."]
result: {{score: me.points}}
"""
"""No card is ever shown, so no message to one seat may name another's."""

MARKS = """
game: marks
source: stand-in
players: {min: 2, max: 2, names: [Ann, Bo]}
tables: {squares: {grid: {width: 3, height: 2}}}
state:
  squares: {mark: player}
  players: {points: number}
verbs:
  mark:
    does:
      - choose: square
        from: squares
        where: not square.mark
        because: That square is taken.
        label: Mark {square}
      - set: {square.mark: me}
      - change: {me.points: square.x}
play:
  - times: 3
    do: [{in_turn: players, do: [mark]}]
result: {score: me.points}
"""


class Memory(dict):
    full = False

    def names(self):
        return list(reversed(self))

    def read(self, name):
        return self[name]

    def write(self, name, text):
        if self.full:
            raise OSError(28, "No space left on device")
        self.pop(name, None)
        self[name] = text


def origin_of(game):
    shipped = files.shipped_games()
    return Origin(shipped[game], ()) if game in shipped else text_origin(game)


class Room:
    """A hall with one table, and pages that talk to it as a browser would."""

    def __init__(self, game, seats, seed=1, store=None, variants=(), **options):
        self.store = Memory() if store is None else store
        self.hall = Hall(Shelf({"game": origin_of(game)}), self.store)
        self.pages = {}
        self.name = seats and self.hall.start(("game", variants), seats.split(","), seed, **options)

    @property
    def state(self):
        return self.hall.tables[self.name].record.now.state

    def page(self, seat=None, host=False):
        page = Page(self, Guest(host=host, table="" if host else self.name, seat=seat))
        self.pages[page.guest] = page
        page.send("hello", key="", table=self.name)
        return page

    def deliver(self, outgoing):
        for guest, message in outgoing:
            self.pages[guest].received.append(json.loads(json.dumps(message)))
        while turns := self.hall.bot_turns():
            for guest, message in self.hall.bot_moved(turns[0], turns[0].think()):
                self.pages[guest].received.append(json.loads(json.dumps(message)))


class Page:
    def __init__(self, room, guest):
        self.room, self.guest, self.received = room, guest, []

    def send(self, type, **fields):
        """Gives the last thing that this page has been sent."""
        self.room.deliver(self.room.hall.receive(self.guest, json.dumps({"type": type, **fields})))
        return self.received[-1]

    @property
    def view(self):
        return next(m for m in reversed(self.received) if m["type"] == "view")

    @property
    def log(self):
        lines = []
        for log in (m["log"] for m in self.received if m["type"] == "view"):
            lines[log["first"] :] = log["lines"]
        return lines

    def play(self, move=0):
        ask = self.view["ask"]
        texts = [offered["text"] for offered in ask["moves"]]
        path = ask["moves"][move if isinstance(move, int) else texts.index(move)]["path"]
        return self.send("move", ask=ask["key"], path=path)

    def undo(self):
        return self.send("undo", ask=self.view["undo"]["key"])

    def zone(self, name):
        return next(zone for zone in self.view["zones"] if zone["id"] == name)


@contextmanager
def serving(folder, *arguments, port=0):
    """A real `coloma table` on 127.0.0.1. It gives the process, whose `link` is the host's."""
    need("starlette", "uvicorn", "websockets", "segno")
    command = [sys.executable, "-m", "coloma", "table", *map(str, arguments), "--no-browser"]
    command += ["--port", str(port), "--save-in", str(folder / "tables")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as server:
        try:
            server.link = server.stdout.readline().strip()
            address = urlsplit(server.link)
            assert address.hostname == "127.0.0.1"
            server.port = address.port
            server.hello = {"table": ""} | {k: v[0] for k, v in parse_qs(address.fragment).items()}
            yield server
        finally:
            server.kill()
