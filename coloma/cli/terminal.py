"""Print so that a user's text stays text: no markup, and no control character, takes effect."""

from __future__ import annotations

from typing import NoReturn

import typer
from rich.console import Console
from rich.text import Text

from coloma.system.text import printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, which here means faulty rules."""
        try:
            super().on_broken_pipe()
        except SystemExit:
            raise SystemExit(141) from None


out = _Console(markup=False, emoji=False, highlight=False)
err = _Console(markup=False, emoji=False, highlight=False, stderr=True)


def text(value: object, style: str = "") -> Text:
    """Anything that came from a file or from the user goes through here."""
    return Text(printable(str(value)), style)


def say(value: object = "", style: str = "") -> None:
    out.print(text(value, style), soft_wrap=True)


def complain(value: object, style: str = "") -> None:
    err.print(text(value, style), soft_wrap=True)


def wrong_call(cause: str) -> NoReturn:
    complain(cause)
    raise typer.Exit(2)
