"""`run`: carry out a row's effects, or those given to a verb."""

from __future__ import annotations

from coloma.document.errors import error
from coloma.language import steps
from coloma.language.checker import Checkable, Site
from coloma.language.expressions import Expression
from coloma.language.functions import need
from coloma.language.scope import Passed
from coloma.language.syntax import parse_expression
from coloma.language.tree import Form, Key
from coloma.language.types import EFFECTS
from coloma.language.values import Blaming


class Run(Checkable):
    FORM = Form("run", {"run": Key("value", "A row's effects, or those given to this verb.", True)})

    def check(self, site: Site) -> None:
        checker, scope, at = site.checker, site.scope, site.at
        with Blaming(at):
            effects = Expression(checker.values, scope, at).check(
                parse_expression(self.head.text, at)
            )
            need(effects, EFFECTS, "What is run")
        if isinstance(effects.data, Passed):
            written = effects.data.scope._replace(me=scope.me, turns=scope.turns)
            site.into += checker.block(effects.data.effects, written)
            return
        procedures = checker.procedures_of(effects.args[0].type.table, effects.data)
        if len(effects.args) != len(procedures.parameters):
            names = ", ".join(local.name for local in procedures.parameters[2:])
            raise error(at, f"Write it as '{self.head.text}({names})'.")
        site.into += [*site.handles(effects.args[0], at), steps.Run(at, procedures, effects.args)]
