"""The two sections of a game that only its tests read: `testing` and `examples`."""

from __future__ import annotations

from coloma.document.errors import Faults
from coloma.document.nodes import Node
from coloma.language.schema import section_schema, validate


def checked_section(document: Node, name: str) -> Node:
    section = document.get(name) or Node({}, document.at)
    faults = Faults()
    validate(section, section_schema(name), faults)
    faults.check()
    return section
