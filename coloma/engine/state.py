"""Import these from `coloma.engine`."""

from coloma.engine.core import whole_number
from coloma.engine.game import State

__all__ = ["State", "whole_number"]
