"""The two sections of a game that only its tests read: `testing` and `examples`."""

from __future__ import annotations

import json
from functools import cache

from coloma.spec.errors import Faults
from coloma.spec.files import SCHEMAS
from coloma.spec.nodes import Node
from coloma.spec.schema import Schema, validate


def checked_section(document: Node, name: str) -> Node:
    section = document.get(name) or Node({}, document.at)
    faults = Faults()
    validate(section, _schema(name), faults)
    faults.check()
    return section


@cache
def _schema(name: str) -> Schema:
    schema: Schema = json.loads((SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8"))
    return schema
