"""`coloma table` as a process of its own, on 127.0.0.1."""

import http.client
import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

from coloma.table.folder import Folder
from tests.engine.support import ROOT
from tests.installed import need
from tests.table.support import MARKS, serving

pytestmark = pytest.mark.slow


@contextmanager
def connected(server, origin=None, **hello):
    from websockets.sync.client import connect

    with connect(f"ws://127.0.0.1:{server.port}/socket", origin=origin, proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", **server.hello, **hello}))
        yield socket


def reply(socket, wanted=lambda message: True):
    while not wanted(message := json.loads(socket.recv(60))):
        pass
    return message


def play(socket, view):
    ask = view["ask"]
    socket.send(json.dumps({"type": "move", "ask": ask["key"], "path": ask["moves"][0]["path"]}))
    return reply(socket)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table"), "tic-tac-toe", "--seats", "human,human") as it:
        yield it


def get(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def test_only_the_pages_own_files_are_served_and_only_under_our_own_name(server):
    page = get(server, "/")
    assert page.status == 200 and "default-src 'self'" in page.headers["content-security-policy"]
    assert get(server, "/", Host=f"localhost:{server.port}").status == 200
    assert get(server, "/", Host="elsewhere.invalid").status == 403
    assert get(server, "/../hall.py").status == 404


def test_another_sites_page_is_turned_away(server):
    from websockets.exceptions import InvalidStatus

    with pytest.raises(InvalidStatus, match="403"), connected(server, "http://elsewhere.invalid"):
        pass


def test_a_link_opens_its_own_seat_and_no_other(server):
    from websockets.exceptions import ConnectionClosed

    with connected(server) as host:
        host.send('{"type": "invite"}')
        links = reply(host, lambda message: message["type"] == "invite")["links"]
    assert [link["seat"] for link in links] == [0, 1, None]
    key = links[1]["url"].partition("#key=")[2]
    with connected(server, key=key) as second:
        assert (view := reply(second))["you"] == 1 and not view["host"]
        second.send('{"type": "invite"}')
        assert reply(second)["refused"]
    for wrong in ("", key.replace(".1.", ".0."), key.rpartition(".")[2]):
        with connected(server, key=wrong) as socket, pytest.raises(ConnectionClosed, match="1008"):
            reply(socket)


def test_a_killed_server_goes_on_with_the_same_links_and_follows_its_file(tmp_path):
    (rules := tmp_path / "marks.yaml").write_text(MARKS)
    arguments = rules, "--seats", "human,human"
    with serving(tmp_path, *arguments) as first, connected(first) as socket:
        before = reply(socket)
        play(socket, before)
    with serving(tmp_path, *arguments) as second, connected(second, **first.hello) as socket:
        assert second.hello == first.hello
        assert reply(socket)["log"]["lines"] == ["Ann: Mark A1"]
        assert play(socket, before)["replay"]["last"] == 1
        rules.write_text(MARKS.replace("square.x}", "10 * square.x}"))
        assert reply(socket)["rules"]["usable"]
        socket.send('{"type": "rules", "accept": true}')
        assert reply(socket)["players"][0]["score"] == 10


def test_two_servers_do_not_overwrite_each_others_moves(tmp_path):
    first, second = Folder(tmp_path), Folder(tmp_path)
    first.write("game", "one move")
    assert second.read("game") == "one move"
    first.write("game", "two moves")
    with pytest.raises(OSError, match="another program"):
        second.write("game", "another second move")
    assert first.read("game") == "two moves" and first.token() == second.token()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tic-tac-toe --seats human", "is for 2 players, not 1"),
        ("tic-tac-toe --seats human,greedi", "There is no bot 'greedi'"),
        ("nothing.json", "There is no such file"),
    ],
)
def test_a_wrong_call_says_why(tmp_path, arguments, cause):
    need("starlette", "uvicorn", "websockets", "segno")
    command = [sys.executable, "-m", "coloma", "table", *arguments.split(), "--no-browser"]
    command += ["--port", "0", "--save-in", str(tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
