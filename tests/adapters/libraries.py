import importlib
import os

import pytest


def need(module, extra):
    """Import a library, or skip the tests that need it. CI may not skip."""
    if os.environ.get("CI_REQUIRE_ALL"):
        return importlib.import_module(module)
    return pytest.importorskip(module, reason=f'{module} is absent: pip install ".[{extra}]"')
