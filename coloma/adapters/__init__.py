"""Any loaded game as a PettingZoo environment or an OpenSpiel game. See docs/adapters.md."""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    """Each adapter is imported on first use, since each needs its own extra."""
    if name in ("openspiel", "pettingzoo"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
