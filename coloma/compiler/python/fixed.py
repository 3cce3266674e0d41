"""Work out the form's `Fixed` values, for a back end that keeps them as data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from coloma.compiler import form
from coloma.compiler.python.expressions import ExpressionPrinter
from coloma.compiler.python.statements import StatementPrinter
from coloma.compiler.python.syntax import Module
from coloma.document import limits
from coloma.language.vocabulary import Vocabulary


def fixed_values(
    definitions: Sequence[form.Definition], words: Vocabulary
) -> dict[form.Fixed, Any]:
    """Each definition must come after all that it uses."""
    py = Module(definitions[-1].at)
    py.namespace["s"] = [limits.STEPS_PER_MOVE, 1]
    printer = ExpressionPrinter(py, words, ())
    StatementPrinter(printer).define(definitions)
    found = py.run()
    return {one: found[printer.name_of(one)] for one in definitions if isinstance(one, form.Fixed)}
