"""Hypothesis, set up so that nothing but the seed decides what it does."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Drawn = TypeVar("Drawn")


def find(
    strategy: SearchStrategy[Drawn],
    wanted: Callable[[Drawn], bool],
    tries: int,
    seed: int,
    shrink: bool = False,
) -> None:
    """Have Hypothesis look for a value that is `wanted`, which keeps what it needs of each."""
    import hypothesis

    settings = hypothesis.settings(
        max_examples=tries,
        phases=[hypothesis.Phase.generate, *[hypothesis.Phase.shrink] * shrink],
        verbosity=hypothesis.Verbosity.quiet,
        backend="hypothesis",
        derandomize=False,
        database=None,
        deadline=None,
    )
    with contextlib.suppress(hypothesis.errors.NoSuchExample):
        hypothesis.find(strategy, wanted, settings=settings, random=Random(seed))
