"""Tell a user which extra to install, in place of a bare import error."""

from __future__ import annotations

from importlib.util import find_spec


class MissingExtraError(ImportError):
    """A feature needs a library that the core install leaves out."""


def require(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise MissingExtraError(
            f"This needs {missing[0]}, which comes with the extra '{extra}'."
            f' In the coloma source folder, run: pip install ".[{extra}]"'
        )
