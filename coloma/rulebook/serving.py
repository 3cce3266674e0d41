"""Serve a built site on this machine alone, and rebuild it when the rules are saved."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from coloma.document import files
from coloma.document.errors import RulesError
from coloma.document.merge import ANNEXES
from coloma.loading.origin import Origin

_LOOPBACK = "127.0.0.1"


class Server(LiveReloadServer):
    """MkDocs' own server, which also has the browser reload."""

    def __init__(
        self,
        origin: Origin,
        site: Path,
        port: int,
        rebuild: Callable[[], None],
        announce: Callable[[str], None],
    ) -> None:
        super().__init__(self._rebuild_if_saved, _LOOPBACK, port, str(site))
        self._origin, self._rebuild, self._announce = origin, rebuild, announce
        self._saved = self._stamps()
        for path in (origin.game, *origin.variants, *filter(Path.exists, origin.sheets())):
            # Editors save by replacing a file, so it is its folder that must be watched.
            self.watch(str(path if path.is_dir() else path.parent), recursive=path.is_dir())

    def server_activate(self) -> None:
        super().server_activate()
        self._announce(f"http://{_LOOPBACK}:{self.server_address[1]}/")

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        game, stamps = self._origin.game, {}
        folders = [game, *(game / annex for annex in ANNEXES)]
        written = [path for folder in folders for path in files.yaml_files(folder)]
        with suppress(RulesError):  # The rebuild will say what is wrong.
            written = [*(written or [game]), *self._origin.sheets()]
        for path in (*written, *self._origin.variants):
            with suppress(OSError):
                stamps[path] = path.stat().st_mtime_ns, path.stat().st_size
        return stamps

    def _rebuild_if_saved(self) -> None:
        """The site itself may lie in a watched folder."""
        if (stamps := self._stamps()) != self._saved:
            self._saved = stamps
            self._rebuild()
