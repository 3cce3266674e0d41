"""Write YAML in the style of the rule files."""

from __future__ import annotations

from typing import Any

import yaml


class RulesDumper(yaml.SafeDumper):
    """Lists are indented under their key, and a repeated value is written again."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True
