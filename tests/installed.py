"""Skip a test for what is not installed. CI may not skip."""

import os
from importlib.util import find_spec

import pytest


def missing(what):
    if os.environ.get("CI_REQUIRE_ALL"):
        pytest.fail(f"{what} is not installed.")
    pytest.skip(f"{what} is not installed.")


def need(*modules):
    for module in modules:
        if find_spec(module) is None:
            missing(module)
