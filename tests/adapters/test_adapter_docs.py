import re
import subprocess
import sys

import pytest

from tests.adapters.libraries import need
from tests.engine.support import ROOT

LIBRARIES = {"pettingzoo": "pettingzoo", "openspiel": "pyspiel"}
PAGE = (ROOT / "docs/adapters.md").read_text(encoding="utf-8")


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)


@pytest.mark.slow
@pytest.mark.parametrize("extra", LIBRARIES)
def test_the_example_prints_what_the_page_says(extra):
    need(LIBRARIES[extra], extra)
    examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)
    [(code, printed)] = [example for example in examples if f"import {extra}" in example[0]]
    ran = run(code)
    assert (ran.returncode, ran.stdout) == (0, printed), ran.stderr


@pytest.mark.parametrize("extra", LIBRARIES)
def test_a_missing_extra_gives_the_install_line(extra):
    absent = f"import sys; sys.modules[{LIBRARIES[extra]!r}] = None"
    ran = run(f"{absent}; import coloma.adapters; coloma.adapters.{extra}")
    assert ran.stderr.strip().endswith(f'pip install ".[{extra}]"')
