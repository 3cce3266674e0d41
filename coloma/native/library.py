"""A game's compiled library: states packed for it, and calls into it.

The C lets go of Python's lock by itself, and takes it again now and then to notice Ctrl-C.
"""

from __future__ import annotations

import ctypes
import struct
import weakref
from array import array
from collections.abc import Iterator, Sequence
from ctypes import c_int64, c_void_p
from itertools import compress
from operator import is_not
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from coloma.compiler import form
from coloma.compiler.c.source import Sources
from coloma.compiler.layout import DICE, FUEL, SEATED, Slots
from coloma.document import limits

Position = tuple[Any, ...]
Terms = list[int]
"""The address of each term's function."""

_HEADING = struct.Struct("=Q6i")
"""The fields of a `State`, in values.h, before its slots."""
_HOST = ("PyEval_SaveThread", "PyEval_RestoreThread", "PyErr_CheckSignals")


class Unpacked(NamedTuple):
    values: Slots
    at: Position
    logged: int


class _Machine:
    """The memory for one call at a time."""

    def __init__(self, code: ctypes.PyDLL) -> None:
        host = [ctypes.cast(getattr(ctypes.pythonapi, name), c_void_p) for name in _HOST]
        self.address, self.pooled = c_void_p(code.coloma_machine((c_void_p * 3)(*host))), 0
        if not self.address:
            raise MemoryError
        weakref.finalize(self, code.coloma_free, self.address).atexit = False


class Library:
    def __init__(self, path: Path, sources: Sources) -> None:
        self.sources, self.heap = sources, sources.heap
        self.code = ctypes.PyDLL(str(path))
        self.code.coloma_machine.restype = c_void_p
        self._idle: list[_Machine] = []
        types = self.heap.slots
        self._places, self._padded = range(SEATED, len(types)), len(types) + len(types) % 2
        self._recent: tuple[Slots, array[int], array[int]]
        self._recent = [], array("i", [0]) * self._padded, array("i")

    def terms(self, path: Path, count: int) -> Terms:
        """A library is never unloaded, so the addresses stay good."""
        return list((c_void_p * count).in_dll(ctypes.PyDLL(str(path)), "coloma_terms"))

    def call(self, name: str, job: Job) -> bool:
        """Whether the job was finished. If not, Python must do the part that it stopped at."""
        try:
            machine = self._idle.pop()
        except IndexError:
            machine = _Machine(self.code)
        try:
            if machine.pooled != len(self.heap.pool):
                pool = array("i", self.heap.pool)
                self.code.coloma_set_pool(
                    machine.address, c_void_p(address(pool)), c_int64(len(pool))
                )
                machine.pooled = len(pool)
            return not getattr(self.code, f"coloma_{name}")(machine.address, c_void_p(job.address))
        finally:
            self._idle.append(machine)

    def packed(self, values: Slots, at: Position, logged: int = 0) -> bytes | None:
        """None if the state holds more than native code can."""
        try:
            slots, cells = self._cells_of(values)
            position = self.heap.written(at, cells)
        except OverflowError:
            return None
        heading = _HEADING.pack(values[DICE], len(cells), position, -1, -1, logged, -1)
        return b"".join([heading, slots, cells])

    def _cells_of(self, values: Slots) -> tuple[array[int], array[int]]:
        """Guesses share most of their values, so only what differs from a recent one is new."""
        base, slots, cells = self._recent
        changed = [*compress(self._places, map(is_not, values[SEATED:], base))]
        if anew := not base or len(changed) > len(self._places) // 4:
            changed, cells = [*self._places], array("i")
        slots, cells, written = slots[:], cells[:], self.heap.written
        for slot in changed:
            slots[slot] = written(values[slot], cells)
        if anew:
            self._recent = values[SEATED:], slots, cells[:]
        return slots, cells

    def call_on(self, name: str, packed: bytes, **fields: Field) -> bool:
        """A job of batch.c that changes no state, on just one."""
        states = array("Q", [address(packed)])
        return self.call(name, Job(states=states, next=0, end=1, one=0, **fields))

    def packed_states(self, count: int) -> PackedStates:
        return PackedStates(self, count)

    def unpacked(self, state: int) -> Unpacked:
        """From the address of a packed state."""
        dice, size, at, _, _, logged, _ = _HEADING.unpack(ctypes.string_at(state, _HEADING.size))
        types, read = self.heap.slots, self.heap.read
        first = self._padded
        body = array("i", ctypes.string_at(state + _HEADING.size, 4 * (first + size))).tolist()
        cells, values = body[first:], self.sources.layout.start(0, dice)
        values[SEATED:] = [read(body[n], types[n], cells) for n in self._places]
        values[FUEL] = limits.STEPS_PER_MOVE
        return Unpacked(values, read(at, form.POSITION, cells), logged)


class PackedStates:
    """A row of packed states in the library's own memory. Any of them may be missing."""

    def __init__(self, library: Library, count: int) -> None:
        self._library, self.addresses = library, array("Q", [0]) * count
        weakref.finalize(self, _drop, library.code, self.addresses).atexit = False

    def get(self, place: int) -> Unpacked:
        if not self.addresses[place]:
            raise MemoryError
        return self._library.unpacked(self.addresses[place])

    def put(self, places: Sequence[int], values: Slots, at: Position, logged: int) -> bool:
        """Whether the state could be packed. If not, these places are left empty."""
        packed = self._library.packed(values, at, logged)
        source, first = array("Q", [address(packed) if packed else 0]), array("q", [0])
        for place in places:
            self._copy(range(len(self.addresses))[place], source, first)
        return bool(packed)

    def copy(self, other: PackedStates, places: array[int]) -> None:
        self._copy(0, other.addresses, places)

    def _copy(self, first: int, source: array[int], places: array[int]) -> None:
        pointers = address(self.addresses) + 8 * first, address(source), address(places)
        self._library.code.coloma_copy(*map(c_void_p, pointers), c_int64(len(places)))

    def undone_by(self, name: str, places: range, fields: dict[str, Any]) -> Iterator[int]:
        """Does a job of batch.c, and stops at each place that it leaves to Python."""
        job = Job(states=self.addresses, next=places.start, end=places.stop, one=0, **fields)
        while not self._library.call(name, job):
            yield job["next"]
            job.update(next=job["next"] + 1)


def _drop(code: ctypes.PyDLL, addresses: array[int]) -> None:
    code.coloma_drop(c_void_p(address(addresses)), c_int64(len(addresses)))


def address(buffer: array[Any] | bytes) -> int:
    if isinstance(buffer, array):
        return buffer.buffer_info()[0]
    return c_void_p.from_buffer(ctypes.c_char_p(buffer)).value or 0


class Job:
    """A C struct whose fields are all 64 bits wide: numbers, and addresses of buffers or jobs.

    They are named in the struct's order, and can be read and set by name between calls.
    """

    def __init__(self, **fields: Field) -> None:
        self._held, self._names = fields, [*fields]
        self._cells = array("Q", map(_word, fields.values()))
        self.address = address(self._cells)

    def __getitem__(self, name: str) -> int:
        return self._cells[self._names.index(name)]

    def update(self, **fields: Field) -> None:
        self._held |= fields
        for name, value in fields.items():
            self._cells[self._names.index(name)] = _word(value)


def _word(value: Field) -> int:
    if isinstance(value, int):
        return value % 2**64
    if isinstance(value, float):
        return int.from_bytes(struct.pack("<d", value), "little")
    return value.address if isinstance(value, Job) else address(value)


Field: TypeAlias = "int | float | array[Any] | bytes | Job"
