import ast
import graphlib
import re
import subprocess
import sys

import pytest

from tests.engine.support import ROOT

PACKAGE = ROOT / "coloma"
SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))}
LAYERS = [
    "system",
    "document",
    "language",
    "english",
    "loading",
    "compiler",
    "native",
    "engine",
    "pictures",
    "proof",
    "lab",
    "rulebook",
    "printing",
    "table",
    "adapters",
    "authoring",
    "playable",
    "cli",
]
"""Each may import those before it, and none after."""

NOUNS = """
    barker barrel bridge buck buster camp carson cowboy dude duel gold gunman gunmen hideout horse
    hotel kuhn lodge nugget outlaw parcel personality pioneer poker ranch revolver river saloon
    sheriff shootout signpost tombstone wagon
"""


def imported(path):
    for node in ast.walk(ast.parse(SOURCES[path])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.slow
def test_imports_run_one_way():
    backwards = []
    for path in SOURCES:
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if layer not in ("__init__", "__main__"):
            allowed = LAYERS[: LAYERS.index(layer) + 1]
            backwards += [
                f"{path.relative_to(ROOT)} imports {name}"
                for name in imported(path)
                if name.startswith("coloma.") and name.split(".")[1] not in allowed
            ]
    assert backwards == []


@pytest.mark.slow
def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions and for type checking count too."""
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in SOURCES
    }
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imported(path)}
        for module, path in modules.items()
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as circle:
        raise AssertionError(" <- ".join(circle.args[1])) from None


@pytest.mark.slow
def test_no_package_imports_anothers_private_name():
    """Ruff's SLF001 does the same for attributes."""
    private = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in SOURCES
        for name in imported(path)
        if name.startswith("coloma.") and re.search(r"\._[^_]", name)
        if name.split(".")[1] != path.relative_to(PACKAGE).parts[0]
    ]
    assert private == []


@pytest.mark.slow
def test_playing_a_game_imports_no_extra():
    code = "import sys, coloma; coloma.load('kuhn-poker').new(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    extras = {"dask", "hypothesis", "mkdocs", "numpy", "pettingzoo", "pyspiel", "scipy"}
    assert "coloma.engine" in modules
    assert not extras.intersection(modules)


def test_the_python_knows_no_games_noun():
    noun = re.compile(rf"(?<![a-z])({'|'.join(NOUNS.split())})s?(?![a-z])")
    found = [
        f"{path.relative_to(ROOT)}:{number}: {line.strip()}"
        for path, text in SOURCES.items()
        for number, line in enumerate(text.splitlines(), 1)
        if noun.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", line).lower())
    ]
    assert found == []
