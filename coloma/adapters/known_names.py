"""Which of the names bound at a decision the deciding player is sure to know.

State says who may see it, but a name does not. So one is taken to be secret if its value can come
from hidden state, a secret pick or chance, unless the decision itself shows it to the player.
"""

from __future__ import annotations

from coloma.compiler.analysis import every_step
from coloma.engine import Engine, Point
from coloma.language import steps
from coloma.language.terms import Local, Term
from coloma.language.variables import SNAPSHOT


class KnownNames:
    def __init__(self, engine: Engine) -> None:
        hidden = {variable.key for variable in engine.rules.variables if variable.hidden}
        self._bound: set[Local] = set()
        self._secret: set[Local] = set()
        flows: list[tuple[Local, Term]] = []
        secret_option = False
        for step in every_step(engine.rules.play):
            match step:
                case steps.Let():
                    flows.append((step.local, step.value))
                case steps.ForEach():
                    flows.append((step.local, step.items))
                case steps.Run():
                    flows += zip(step.procedures.parameters, step.arguments, strict=True)
                case steps.Chance():
                    self._secret.add(step.local)
                case steps.Decision():
                    for option in step.options:
                        secret_option |= option.secret
                        picked = self._secret if option.secret else self._bound
                        picked.update(local for local, _ in option.picks)
        self._bound.update(local for local, _ in flows)
        unseen = hidden | SNAPSHOT.reads
        while further := {
            local
            for local, term in flows
            if local not in self._secret and (term.reads & unseen or term.names & self._secret)
        }:
            self._secret |= further
        self.decisions = {
            number: point
            for number, point in enumerate(engine.points)
            if isinstance(point.step, steps.Decision) and not point.step.automatic
        }
        held = any(self._secret.intersection(point.names) for point in self.decisions.values())
        self.has_secrets = bool(hidden) or secret_option or held

    def known(self, point: Point) -> list[tuple[int, Local]]:
        """Each with its place in the position. The deciding player is left out."""
        step = point.step
        assert isinstance(step, steps.Decision)
        in_every_label = set.intersection(*(_shown(option.label) for option in step.options))
        known = (self._bound - self._secret) | _shown(step.question) | in_every_label
        return [
            (place, local)
            for place, local in enumerate(point.names, 2)
            if local in known and place != point.player
        ]


def _shown(text: Term) -> set[Local]:
    blanks = text.args if text.op == "text" else ()
    return {blank.data for blank in blanks if blank.op == "local"}
