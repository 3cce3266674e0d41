"""The folder in which a server keeps its games, and the key from which its links are made."""

from __future__ import annotations

import errno
import hashlib
import hmac
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from coloma.document import limits
from coloma.system.writing import write_file
from coloma.table.messages import Guest

_NAME = re.compile(r"[a-z0-9-]{1,60}")
_TOKEN = re.compile(r"(?:([a-z0-9-]{1,60})\.([0-9]{1,3}|watch)\.)?[0-9a-f]{32}")


class Folder:
    """The key outlives the server, so that every link still works after a restart."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = path / "key"
        with suppress(FileExistsError):
            write_file(file, "", "refuse").chmod(0o600)
        if len(file.read_bytes()) < 32:
            write_file(file, secrets.token_hex(32), "replace")
        self._stamps: dict[str, tuple[int, int]] = {}
        self._key = file.read_bytes()

    def names(self) -> list[str]:
        with os.scandir(self.path) as entries:
            found = [(e.stat().st_mtime_ns, e.name) for e in entries if e.is_file()]
        saves = [name[:-5] for _, name in sorted(found, reverse=True) if name.endswith(".json")]
        return list(filter(_NAME.fullmatch, saves))

    def read(self, name: str) -> str:
        with (self.path / f"{name}.json").open("rb") as file:
            self._stamps.setdefault(name, _stamp(os.fstat(file.fileno())))
            return file.read(limits.SAVE_BYTES + 1).decode(errors="replace")

    def write(self, name: str, text: str) -> None:
        """Two servers may share a folder, but neither overwrites the other's moves."""
        path = self.path / f"{name}.json"
        if path.exists() and self._stamps.get(name) != _stamp(path.stat()):
            raise OSError(errno.EBUSY, "another program has changed it; restart this server")
        self._stamps[name] = _stamp(write_file(path, text, "replace").stat())

    def token(self, table: str = "", seat: int | None = None) -> str:
        """A seat's at a table, an onlooker's if it has no seat, or with no table the host's."""
        right = f"{table}.{'watch' if seat is None else seat}." if table else ""
        return right + hmac.new(self._key, right.encode(), hashlib.sha256).hexdigest()[:32]

    def guest(self, token: str) -> Guest | None:
        if not (parts := _TOKEN.fullmatch(token)):
            return None
        table, seat = parts[1] or "", None if parts[2] in (None, "watch") else int(parts[2])
        genuine = hmac.compare_digest(token, self.token(table, seat))
        return Guest(host=not table, table=table, seat=seat) if genuine else None


def _stamp(found: os.stat_result) -> tuple[int, int]:
    return found.st_mtime_ns, found.st_size
