"""Print faults in rules, variants and saves."""

from __future__ import annotations

from collections.abc import Iterable

from coloma.cli.terminal import complain
from coloma.spec.errors import Fault


def print_faults(faults: Iterable[Fault]) -> None:
    for fault in faults:
        complain(fault)
