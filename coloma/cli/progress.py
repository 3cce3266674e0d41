"""Show how far a long run has come: a bar in a terminal; in a log, a line every few seconds."""

from __future__ import annotations

import time

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from coloma.cli.terminal import complain, err

_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BETWEEN_LINES = 10


class ProgressBar:
    def __init__(self) -> None:
        columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        # No refreshing thread: processes are forked while the bar is up.
        self._bar = Progress(
            *columns,
            console=err,
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task, self._stage, self._shown = self._bar.add_task(""), "", time.monotonic()

    def show(self, stage: str, done: int, total: int) -> None:
        waited = time.monotonic() - self._shown
        if err.is_interactive and (stage != self._stage or waited > _SECONDS_BETWEEN_FRAMES):
            if stage != self._stage:
                self._bar.reset(self._task, description=stage, total=total)
            self._bar.start()
            self._bar.update(self._task, completed=done, total=total, refresh=True)
        elif waited > _SECONDS_BETWEEN_LINES:
            complain(f"{stage}: {done:,} of {total:,}")
        else:
            return
        self._stage, self._shown = stage, time.monotonic()

    def close(self) -> None:
        """Take the bar down, until there is more to show."""
        if err.is_interactive:
            self._bar.stop()
