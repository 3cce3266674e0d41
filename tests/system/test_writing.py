import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from coloma.system.text import shell_words
from coloma.system.writing import Draft, write_file


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.fixture(params=["hard links", "no hard links"])
def folder(request, tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", unsupported)
    return tmp_path


def test_a_file_that_appears_meanwhile_is_not_replaced(folder):
    path = folder / "a.txt"
    with Draft(path, "refuse") as draft:
        draft.write("ours")
        path.write_text("theirs")
        with pytest.raises(FileExistsError) as raised:
            draft.keep()
    assert raised.value.filename == str(path)
    assert contents(folder) == {"a.txt": "theirs"}


def test_writers_that_race_for_a_name_each_get_their_own(folder):
    with ThreadPoolExecutor(4) as threads:
        paths = list(threads.map(lambda t: write_file(folder / "a.txt", t, "number"), "wxyz"))
    assert contents(folder) == {path.name: text for path, text in zip(paths, "wxyz", strict=True)}
    assert set(contents(folder)) == {"a.txt", "a-2.txt", "a-3.txt", "a-4.txt"}


def test_counting_on_continues_a_series(folder):
    names = [write_file(folder / "a-1.txt", "", "count on").name for _ in range(2)]
    assert names == ["a-1.txt", "a-2.txt"]


def test_a_draft_that_is_not_kept_leaves_nothing(tmp_path):
    with Draft(tmp_path / "a.txt", "replace") as draft:
        draft.write("half")
    assert contents(tmp_path) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_replacing_keeps_a_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600), link.symlink_to(real)
    write_file(link, "new", "replace")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("platform", "typed"),
    [
        ("linux", r"a.yaml 'my games\a&b.json'"),
        ("win32", r'a.yaml "my games\a&b.json"'),
    ],
)
def test_a_suggested_command_is_quoted_for_the_shell(monkeypatch, platform, typed):
    monkeypatch.setattr(sys, "platform", platform)
    assert shell_words("a.yaml", r"my games\a&b.json") == typed
