import multiprocessing.connection
import os
import sys
import threading
import time
from contextlib import closing
from operator import add, truediv

import pytest

from coloma.proof.workers import Workers
from coloma.system.processes import Pool, WorkersError


def die_at(fatal, number):
    return os._exit(9) if number == fatal else number


def die_while_answering(_):
    multiprocessing.connection.Connection._send_bytes = lambda pipe, _: (
        os.write(pipe.fileno(), b"\0\0\1\0half"),
        os._exit(9),
    )


def test_results_come_in_order():
    tasks = [(number,) for number in range(11)]
    assert list(Workers(2).each("", add, 100, tasks, together=3)) == list(range(100, 111))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(WorkersError, match="died"):
        list(Workers(2).each("", die_at, 3, [(number,) for number in range(9)]))
    assert not multiprocessing.active_children()


@pytest.mark.skipif(sys.platform == "win32", reason="writes to a file descriptor")
def test_so_is_one_that_dies_halfway_through_its_answer():
    with closing(Pool(1, None)) as pool, pytest.raises(WorkersError, match="died"):
        pool.submit(die_while_answering).result(timeout=60)


def test_an_exception_comes_back_and_the_worker_goes_on():
    with closing(Pool(1, 6)) as pool:
        with pytest.raises(ZeroDivisionError):
            pool.submit(truediv, 0).result()
        assert pool.submit(truediv, 2).result() == 3


def test_closing_ends_busy_workers_and_their_threads():
    threads = set(threading.enumerate())
    with closing(Pool(1, 3600)) as pool:
        pool.submit(time.sleep), pool.submit(time.sleep)
    assert set(threading.enumerate()) <= threads and not multiprocessing.active_children()


def own_id(_):
    return os.getpid()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="starting so many is cheap only by forking")
def test_there_may_be_more_workers_than_windows_can_wait_for_at_once(monkeypatch):
    wait, forking = multiprocessing.connection.wait, multiprocessing.get_context("fork")

    def as_on_windows(handles, timeout=None):
        assert len(handles) <= 63
        return wait(handles, timeout)

    monkeypatch.setattr(multiprocessing.connection, "wait", as_on_windows)
    monkeypatch.setattr(multiprocessing, "get_context", lambda _: forking)
    monkeypatch.setattr(sys, "platform", "win32")
    with closing(Pool(64, None)) as pool:
        assert len({pool.submit(own_id).result() for _ in range(64)}) == 64
