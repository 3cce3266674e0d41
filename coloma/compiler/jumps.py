"""The former home of `ROOM`."""

from coloma.compiler.program import ROOM as ROOM
