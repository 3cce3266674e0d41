import json
import queue
import re
import runpy
import signal
import socket
import subprocess
import threading
import time
from urllib.request import ProxyHandler, build_opener

import pytest
from rulebook_support import ENVIRONMENT, ROOT, SMALL_GAME, command, docs, written

from coloma.rulebook import site
from coloma.rulebook.folder import MANIFEST, FolderError, publish
from tests.installed import need


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_rebuild_removes_only_what_it_wrote(tmp_path):
    publish({"index.html": b"1", "old/a.html": b"1", "edited.html": b"1"}, tmp_path)
    (tmp_path / "old/notes.txt").write_bytes(b"mine")
    (tmp_path / "edited.html").write_bytes(b"mine")
    publish({"index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == {
        "index.html": b"2",
        "old/notes.txt": b"mine",
        "edited.html": b"mine",
    }


@pytest.mark.parametrize("name", ["index.html", "assets"])
def test_a_users_file_in_the_way_stops_everything(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(FolderError, match="nothing was written"):
        publish({"a.html": b"1", "index.html": b"1", "assets/b.css": b"1"}, tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


def test_nothing_outside_the_folder_is_touched(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside"
    publish({"a.html": b"1"}, out)
    publish({"a.html": b"1"}, outside)
    sums = json.loads((out / MANIFEST).read_text())["files"]["a.html"]
    paths = {"../outside/a.html": sums, str(outside / "a.html"): sums, "link/a.html": sums}
    (out / MANIFEST).write_text(json.dumps({"files": paths}))
    (out / "link").symlink_to(outside)
    publish({}, out)
    with pytest.raises(FolderError):
        publish({"link/b.html": b"2"}, out)
    assert contents(outside) == {"a.html": b"1"}


@pytest.mark.slow
def test_the_command_builds_a_site(tmp_path):
    need("mkdocs", "material")
    done = docs("tic-tac-toe", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Tic-tac-toe" in (tmp_path / "site/index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_markdown_needs_no_plugin_of_ours(tmp_path):
    assert docs("kuhn-poker", "--markdown", "--out", tmp_path).returncode == 0
    config = (tmp_path / "mkdocs.yml").read_text(encoding="utf-8")
    assert "plugins:\n- search\n- offline\n" in config
    assert "hooks" not in config
    assert (tmp_path / "docs/index.md").is_file()


@pytest.mark.slow
def test_wrong_calls_and_faulty_rules(tmp_path):
    game = written(tmp_path, SMALL_GAME + "rulebook: {chapter: {}}")
    for arguments, status, message in [
        (["tiddlywinks"], 2, "no game of this name"),
        (["kuhn-poker", "--markdown", "--out", game], 2, "is a file"),
        ([tmp_path, "--markdown", "--out", "rulebook"], 2, "would be read as rules"),
        (["--serve", "--markdown"], 2, "cannot go with"),
        ([game, "--markdown"], 1, "Did you mean 'chapters'"),
    ]:
        done = docs(*arguments, cwd=tmp_path)
        assert (done.returncode, message in done.stderr) == (status, True), done.stderr
        assert "Traceback" not in done.stderr
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_a_port_in_use(tmp_path):
    need("mkdocs", "material")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = docs("tic-tac-toe", "--serve", "--port", taken.getsockname()[1])
    assert done.returncode == 2
    assert "Choose another --port" in done.stderr


@pytest.mark.slow
def test_serve_rebuilds_and_survives_a_fault(tmp_path):
    need("mkdocs", "material")
    game = written(tmp_path, SMALL_GAME)
    lines = queue.Queue()

    def wait_for(pattern):
        while not (found := re.search(pattern, lines.get(timeout=120))):
            pass
        return found[0]

    def served(url):
        with build_opener(ProxyHandler({})).open(f"{url}components.html", timeout=60) as page:
            return page.read().decode()

    with subprocess.Popen(
        command(game, "--serve", "--port", 0),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=ENVIRONMENT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as server:
        threading.Thread(target=lambda: [lines.put(x) for x in server.stdout], daemon=True).start()
        try:
            url = wait_for(r"http://127\.0\.0\.1:\d+/")
            assert "Score 7 points" in served(url)
            time.sleep(0.1)
            written(tmp_path, SMALL_GAME.replace("points: 7", "points: seven"))
            wait_for("Still serving")
            assert "Score 7 points" in served(url)
            written(tmp_path, SMALL_GAME.replace("points: 7", "points: 12"))
            wait_for("Rebuilt")
            assert "Score 12 points" in served(url)
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        finally:
            server.kill()


@pytest.mark.slow
def test_a_build_is_strict():
    need("mkdocs", "material")
    with pytest.raises(site.BuildError, match=r"gone\.md"):
        site.build(site.project({"site_name": "S"}, {"index.md": "[a link](gone.md)"}))


def test_the_readme_becomes_the_front_page(tmp_path):
    (tmp_path / "docs").mkdir()
    written(tmp_path, "[a](docs/a.md#top) [licence](LICENSE) [b](docs/b.md)", "README.md")
    written(tmp_path, "[home](../README.md)", "docs/a.md")
    written(tmp_path, "MIT", "LICENSE")
    pages = runpy.run_path(ROOT / "scripts/build_site.py")["manual"](tmp_path)
    assert pages == {
        "index.md": "[a](a.md#top) [licence](repository/LICENSE.txt) [b](docs/b.md)",
        "a.md": "[home](index.md)",
        "repository/LICENSE.txt": b"MIT",
    }
