"""`coloma docs --playable`, and the Python that it hands to a browser."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
import rpds
from openpyxl import Workbook

from coloma.document import files
from coloma.loading.origin import find_origin
from coloma.playable import bundles, npm, persistent
from coloma.playable.archives import zipped
from tests.engine.support import ROOT
from tests.installed import need

ALONE = """
import json, sys
from coloma.playable.worker import Worker
worker = Worker(".")
for task in json.loads(sys.argv[1]):
    print(worker.handle(json.dumps(task)))
assert not {"ctypes", "multiprocessing", "coloma.native.library"} & set(sys.modules)
"""


def docs(*arguments, **environment):
    command = [sys.executable, "-m", "coloma", "docs", *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run(command, capture_output=True, text=True, env=environment, cwd=ROOT)


@pytest.mark.slow
def test_without_npm_it_says_what_to_install_and_a_plain_book_needs_none(tmp_path):
    need("mkdocs", "material")
    bare = {"PATH": tmp_path, "COLOMA_CACHE": tmp_path / "cache"}
    done = docs("tic-tac-toe", "--playable", "--out", tmp_path / "site", **bare)
    assert done.returncode == 2 and "Install Node.js" in " ".join(done.stderr.split())
    assert not (tmp_path / "site").exists()
    assert docs("tic-tac-toe", "--out", tmp_path / "site", **bare).returncode == 0
    assert not any("play-here" in page.read_text() for page in tmp_path.glob("site/*.html"))


@pytest.mark.skipif(os.name == "nt", reason="It needs a shell script and modes.")
def test_packages_are_fetched_once_into_a_private_folder(tmp_path, monkeypatch):
    cache, fetched = tmp_path / "cache", [{"a.js": b"1"}, {"a.js": b"2"}]
    monkeypatch.setenv("COLOMA_CACHE", str(cache))
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'no route' >&2; exit 1")
    (tmp_path / "npm").chmod(0o700)
    with pytest.raises(npm.NpmError, match=r"online.\nno route"):
        npm.packages()
    monkeypatch.setattr(npm, "_fetched", lambda: fetched.pop(0))
    assert npm.packages() == npm.packages() == {"a.js": b"1"}
    (kept,) = cache.glob("npm/*.zip")
    assert kept.parent.stat().st_mode & 0o077 == 0
    kept.write_bytes(kept.read_bytes()[:-9])
    assert npm.packages() == {"a.js": b"2"}
    kept.parent.chmod(0o777)
    with pytest.raises(npm.NpmError, match="COLOMA_CACHE"):
        npm.packages()


def test_every_package_is_pinned_by_its_checksum():
    lock = json.loads((npm.PINS / "package-lock.json").read_bytes())["packages"]
    wanted = json.loads((npm.PINS / "package.json").read_bytes())["dependencies"]
    assert {name: lock[f"node_modules/{name}"]["version"] for name in wanted} == wanted
    assert all("integrity" in p and "resolved" not in p for name, p in lock.items() if name)


@pytest.mark.slow
def test_the_bundles_are_enough_for_a_game_with_sheets_and_hold_no_other_file(tmp_path):
    game, mine = tmp_path / "game", tmp_path / "mine"
    for folder in (game / "variants", mine):
        folder.mkdir(parents=True)
    for path in files.find_game("tinkers").iterdir():
        (game / path.name).write_bytes(path.read_bytes())
    for private in (game / "plans.csv", mine / "other.yaml", tmp_path / "outside.csv"):
        private.write_text("Private")
    (game / "variants" / "link.csv").symlink_to(tmp_path / "outside.csv")
    (game / "variants" / "odd.yaml").write_text("variant: O\ntables: {cards: {sheet: link.csv}}")
    (mine / "more.yaml").write_text("variant: More\ntables: {cards: {sheet: more.xlsx}}")
    workbook = Workbook()
    for row in (["Name", "Copies", "Cost: coins", "Yield: coins", "Effect"], ["Kiln", 2, 4, 3]):
        workbook.active.append(row)
    workbook.save(mine / "more.xlsx")

    bundle = bundles.game_bundle(find_origin(game, [mine / "more.yaml"]))
    assert set(bundle.files) == {
        *("game/game.yaml", "game/cards.csv", "game/variants/odd.yaml"),
        *("variant-1/more.yaml", "variant-1/more.xlsx"),
    }
    contents = {"id": "tinkers", "game": bundle.game, "variants": bundle.variants, "examples": {}}
    given = bundle.files | bundles.python_bundle(bundle)
    assert zipped(given) == zipped(dict(reversed(given.items())))
    for name, content in (given | {"contents.json": json.dumps(contents).encode()}).items():
        (tmp_path / "fs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "fs" / name).write_bytes(content)
    if sys.version_info < (3, 13):  # The browser's Python is newer, and does without.
        shutil.copy(find_spec("typing_extensions").origin, tmp_path / "fs")
    seats = {"variants": ["more"], "seats": ["human", "greedy"], "free_undo": False}
    tasks = [
        {"type": "table", "request": {"type": "start", "game": "tinkers", **seats}},
        {"type": "check", "text": "variant: V\ncards: {kiln: {copies: 3}}"},
        {"type": "check", "text": "variant: V\nplayers: {min: many}"},
    ]
    alone = [sys.executable, "-S", "-E", "-c", ALONE, json.dumps(tasks)]  # No site-packages.
    said = subprocess.check_output(alone, cwd=tmp_path / "fs").splitlines()
    started, sound, faulty = map(json.loads, said)
    assert started["replies"][0]["title"] == "Tinkers + More" and len(started["changes"]) == 1
    assert sound["answer"]["sound"]["changes"] == ["Kiln, copies: 2 → 3"]
    assert [fault["line"] for fault in faulty["answer"]["faults"]] == [2]


def test_the_stand_in_for_rpds_agrees_with_it():
    def results(module):
        entries, items = module.HashTrieMap.convert({"a": 1}), module.HashTrieSet().insert("a")
        maps = [entries.insert("a", 2), entries.update({"b": 2}), entries.remove("a"), entries]
        sets = [items.update(["b"]), items.discard("a"), items.discard("z"), items]
        with pytest.raises(KeyError):
            entries.remove("z")
        pushed = list(module.List().push_front(1).push_front(2))
        return [dict(m.items()) for m in maps], list(map(set, sets)), pushed

    assert results(persistent) == results(rpds)
