"""What a page may say, and who says it."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from coloma.document import limits

MESSAGE_BYTES = 4_096
UPLOAD_BYTES = limits.SAVE_BYTES
"""For the one message that holds a saved game, which only the host may send."""

Message = dict[str, Any]
_TEXTS, _MAYBE_NUMBER = list[str], int | None
_FIELDS: dict[str, dict[str, Any]] = {
    "hello": {"key": str, "table": str},
    "lobby": {},
    "describe": {"game": str, "variants": _TEXTS},
    "start": {"game": str, "variants": _TEXTS, "seats": _TEXTS, "free_undo": bool},
    "open": {"table": str},
    "load": {"text": str},
    "save": {},
    "download": {},
    "invite": {},
    "move": {"ask": str, "path": _TEXTS},
    "undo": {"ask": str},
    "why": {"spots": _TEXTS},
    "score": {"seat": int},
    "look": {"at": _MAYBE_NUMBER},
    "sit": {"seat": int},
    "seat": {"seat": int, "by": str},
    "pace": {"pace": str},
    "rules": {"accept": bool},
    "ping": {},
}


class RefusedError(Exception):
    """A request that cannot be granted. The person is told why, and nothing has changed."""


@dataclass(eq=False)
class Guest:
    """One open page. Whoever makes a guest has checked its right to the first three."""

    host: bool = False
    table: str = ""
    seat: int | None = None
    """The seat whose own link it has opened. The host and onlookers have none."""
    sitting: int | None = None
    """Who has last said, at a shared screen, that it is they who are looking."""
    looking_at: int | None = None
    """The place in the replay, or None for the present."""
    sent: Message = field(default_factory=dict)
    heard: tuple[object, int] = (None, 0)
    """Which log the page holds, and how many lines of it."""


Outgoing = list[tuple[Guest, Message]]


def parsed(text: str, guest: Guest) -> Message:
    most = UPLOAD_BYTES if guest.host else MESSAGE_BYTES
    size = len(text.encode(errors="replace"))
    if size > most:
        raise RefusedError(f"A message has at most {most:,} bytes.")
    try:
        message = json.loads(text)
        fields = _FIELDS[message["type"]]
        understood = all(_fits(message[key], kind) for key, kind in fields.items())
    except (ValueError, KeyError, TypeError, RecursionError):
        understood = False
    if not understood:
        raise RefusedError("The table does not understand this message.")
    if size > MESSAGE_BYTES and message["type"] != "load":
        raise RefusedError(f"A message has at most {MESSAGE_BYTES:,} bytes.")
    return {key: message[key] for key in ("type", *fields)}


def _fits(value: object, kind: Any) -> bool:
    if kind is _TEXTS:
        return type(value) is list and all(type(item) is str for item in value)
    return type(value) in ((int, type(None)) if kind is _MAYBE_NUMBER else (kind,))


def notice(text: str) -> Message:
    return {"type": "notice", "text": text}
