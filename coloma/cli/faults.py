"""Print faults in rules, variants and saves, each over the line that it is in."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from typing import Any

from rich.cells import cell_len

from coloma.cli.terminal import complain, text
from coloma.document.errors import Fault, Location, VariantWarning
from coloma.document.texts import SourceLines

_SHOWN = 100
"""How much of a long line is shown on each side of the fault."""
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[-+$]?(\d+\.\d+|\w*)""")


def print_faults(faults: Iterable[Fault]) -> None:
    sources, count = SourceLines(), 0
    for fault in faults:
        complain(fault, "bold")
        _quote(fault.at, sources, "red")
        count += 1
    if count > 1:
        complain(f"{count} faults found.")


def print_warning(fault: Fault) -> None:
    complain(Fault(fault.at, f"Warning: {fault.cause}"), "bold")
    _quote(fault.at, SourceLines(), "yellow")


def print_variant_warnings() -> None:
    """From now on, print each warning about variants once, in the manner of a fault."""
    usual, seen = warnings.showwarning, set()

    def show(message: Warning | str, *details: Any, **options: Any) -> None:
        if not isinstance(message, VariantWarning):
            usual(message, *details, **options)
        elif message.fault not in seen:
            seen.add(message.fault)
            print_warning(message.fault)

    warnings.simplefilter("always", VariantWarning)
    warnings.showwarning = show


def _quote(at: Location, sources: SourceLines, colour: str) -> None:
    line = "".join(sources[at.file][at.line - 1 : at.line]).replace("\t", "→")
    if not line.strip():
        return
    start = at.column - 1
    before = ("…" if start > _SHOWN else "") + line[max(start - _SHOWN, 0) : start]
    after = line[start : start + _SHOWN] + ("…" if len(line) > start + _SHOWN else "")
    word = _TOKEN.match(after)
    indent, width = cell_len(text(before).plain), cell_len(word[0] if word else "")
    complain(f"{at.line:>5} | {before}{after}")
    complain(f"      | {' ' * indent}{'^' * max(width, 1)}", colour)
