"""Carry a hall's messages over WebSockets, run its bots, and watch its rule files."""

from __future__ import annotations

import asyncio
import ipaddress
import json
import socket
import threading
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from coloma.engine import Action
from coloma.table import PAGE
from coloma.table.folder import Folder
from coloma.table.hall import Hall
from coloma.table.messages import (
    UPLOAD_BYTES,
    Guest,
    Message,
    Outgoing,
    RefusedError,
    parsed,
)
from coloma.table.table import BotTurn

MESSAGES_A_SECOND, BURST = 50, 200
MOST_PAGES = 500
_UNSENT, _HELLO_SECONDS, _WATCH_SECONDS, _BOTS_AT_ONCE = 500, 10, 0.5, 4
_NOT_ALLOWED = 1008
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
    )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server:
    def __init__(self, hall: Hall, folder: Folder, listener: socket.socket, host: str) -> None:
        self.hall, self.folder, self._listener = hall, folder, listener
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.local = address.is_loopback
        """Whether other devices cannot reach it."""
        name = _own_address() if address.is_unspecified else host
        self.url = f"http://{f'[{name}]' if ':' in name else name}:{port}/"
        self._own_url = f"http://localhost:{port}/" if address.is_unspecified else self.url
        self._names = {"localhost", name.lower()}
        self._pages: dict[Guest, asyncio.Queue[Message | None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinkers = asyncio.Semaphore(_BOTS_AT_ONCE)
        self._files = {p.name: p for p in PAGE.iterdir() if p.suffix in _TYPES}
        self._stamps = {game: self._stamp(game) for game in hall.shelf.games}

    def link(self, table: str = "", seat: int | None = None) -> str:
        """The token follows '#', so that no request and no log holds it."""
        return f"{self.url if table else self._own_url}#key={self.folder.token(table, seat)}"

    def run(self) -> None:
        routes = [WebSocketRoute("/socket", self._socket), Route("/{name:path}", self._file)]
        config = uvicorn.Config(
            Starlette(routes=routes, lifespan=self._lifespan),
            log_level="error",
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=2 * UPLOAD_BYTES,
            ws_per_message_deflate=not self.local,
            timeout_graceful_shutdown=1,
        )
        uvicorn.Server(config).run([self._listener])

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        self._begin(self._watch())
        yield

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _is_for_us(self, connection: HTTPConnection) -> bool:
        """Another site could have its own name point here, but cannot use a bare address."""
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if (
                name not in self._names
                and not ipaddress.ip_address(name).is_loopback
                and self.local
            ):
                return False
        except ValueError:
            return False
        return origin in (None, f"http://{host}", f"https://{host}")

    async def _file(self, request: Request) -> Response:
        if not self._is_for_us(request):
            return PlainTextResponse("This table does not answer to that name.", 403)
        path = self._files.get(request.path_params["name"] or "index.html")
        if path is None:
            return PlainTextResponse("There is no such page.", 404)
        return Response(path.read_bytes(), headers=_HEADERS, media_type=_TYPES[path.suffix])

    async def _socket(self, page: WebSocket) -> None:
        if not self._is_for_us(page) or len(self._pages) >= MOST_PAGES:
            return await page.close(_NOT_ALLOWED)
        await page.accept()
        with suppress(WebSocketDisconnect, TimeoutError, KeyError):  # KeyError: it was not text.
            hello = await asyncio.wait_for(page.receive_text(), _HELLO_SECONDS)
            guest = None
            with suppress(RefusedError):
                guest = self.folder.guest(parsed(hello, Guest()).get("key", ""))
            if guest is None:
                return await page.close(_NOT_ALLOWED)
            self._pages[guest] = queue = asyncio.Queue[Message | None]()
            self._begin(self._write(page, queue))
            try:
                await self._read(page, guest, hello)
            finally:
                del self._pages[guest]
                queue.put_nowait(None)
                self.hall.leave(guest)

    async def _read(self, page: WebSocket, guest: Guest, text: str) -> None:
        """A page that talks too fast is made to wait, so that none of its moves is lost."""
        allowance, then = float(BURST), time.monotonic()
        while self._pages[guest].qsize() < _UNSENT:
            self._send(self._invitation(guest, text) or self.hall.receive(guest, text))
            now = time.monotonic()
            allowance, then = min(BURST, allowance + (now - then) * MESSAGES_A_SECOND) - 1, now
            await asyncio.sleep(max(0, -allowance / MESSAGES_A_SECOND))
            text = await page.receive_text()

    async def _write(self, page: WebSocket, queue: asyncio.Queue[Message | None]) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The page has gone.
            while message := await queue.get():
                await page.send_text(json.dumps(message, separators=(",", ":")))

    def _send(self, outgoing: Outgoing) -> None:
        for guest, message in outgoing:
            if (queue := self._pages.get(guest)) and queue.qsize() <= _UNSENT:
                queue.put_nowait(message if queue.qsize() < _UNSENT else None)
        for turn in self.hall.bot_turns():
            self._begin(self._play(turn))

    def _invitation(self, guest: Guest, text: str) -> Outgoing:
        table = self.hall.tables.get(guest.table)
        if not (guest.host and table and text.replace(" ", "") == '{"type":"invite"}'):
            return []
        links = [
            {"seat": seat, "url": url, "code": segno.make(url).svg_data_uri(border=3, light="#fff")}
            for seat in (*table.record.people, None)
            if (url := self.link(table.name, seat))
        ]
        return [(guest, {"type": "invite", "links": links, "local": self.local})]

    async def _play(self, turn: BotTurn) -> None:
        """The thread is a daemon, so that a bot deep in thought does not keep the server alive."""
        loop, began = asyncio.get_running_loop(), time.monotonic()
        chosen = asyncio.Queue[Action | str]()

        def think() -> None:
            choice: Action | str = "It failed without saying why."
            try:
                choice = turn.think()
            finally:
                with suppress(RuntimeError):  # The server has stopped.
                    loop.call_soon_threadsafe(chosen.put_nowait, choice)

        async with self._thinkers:
            threading.Thread(target=think, daemon=True).start()
            choice = await chosen.get()
        await asyncio.sleep(max(0, began + turn.pause - time.monotonic()))
        self._send(self.hall.bot_moved(turn, choice))

    def _stamp(self, game: str) -> dict[Path, tuple[int, int]]:
        origin, stamps = self.hall.shelf.games[game], {}
        folders = [origin.game, origin.game / "rulebook", origin.game / "variants"]
        paths = [origin.game, *origin.variants]
        # A game that is one file, and a variant, may keep their sheets beside them.
        beside = [path.parent for path in paths if not path.is_dir()]
        for folder in (*folders, *beside):
            with suppress(OSError):
                kinds = (".csv", ".tsv", ".xlsx", *((".yaml", ".yml") * (folder in folders)))
                paths += [p for p in folder.iterdir() if p.suffix.lower() in kinds]
        for path in paths:
            with suppress(OSError):
                if path.is_file() and path.name[0] not in ".~":
                    stamps[path] = (found := path.stat()).st_mtime_ns, found.st_size
        return stamps

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            for game in self.hall.shelf.opened():
                if (stamps := self._stamp(game)) != self._stamps[game]:
                    self._stamps[game] = stamps
                    self._send(self.hall.rules_saved(game))


def _own_address() -> str:
    """Where other devices find this machine, as far as its own name tells."""
    name = socket.gethostname()
    with suppress(OSError):
        for address in socket.gethostbyname_ex(name)[2]:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    return name if "." in name else f"{name}.local"
