"""Any loaded game for PettingZoo, for OpenSpiel, or in NumPy arrays. See docs/adapters.md."""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    """Each adapter is imported on first use, since each needs its own extra."""
    if name in ("openspiel", "pettingzoo", "vector"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
