"""Refusals that tell a player nothing but what they know."""

from __future__ import annotations

from functools import cached_property

from coloma.compiler.analysis import every_step
from coloma.document.errors import Location, RulesError
from coloma.engine.actions import Action
from coloma.engine.knowledge import Knowledge, Moment
from coloma.engine.refusals import UNMET, Refusal, Refusals
from coloma.language import steps
from coloma.language.terms import Term
from coloma.language.vocabulary import HIDDEN, capitalised

_GUESSES = 8


class Explainer:
    """It asks in several of the player's samples and never in the truth, and keeps what agrees."""

    def __init__(self, refusals: Refusals, knowledge: Knowledge) -> None:
        self._refusals, self._knowledge = refusals, knowledge
        self._rules = refusals.machine.rules

    def refusals(self, moment: Moment) -> list[Refusal]:
        slots, at, legal, seat, _ = moment.pause
        if not legal or self._knowledge.is_sure(moment, seat):
            return self._refusals.at(slots, at, legal)
        answers, failure = [], None
        for seed in range(_GUESSES):
            try:
                found = self._refusals.at(*self._knowledge.sample(moment, seat, seed)[:2], legal)
                answers.append({refusal.action: refusal for refusal in found})
            except RulesError as problem:
                failure = problem
        if failure and not answers:
            raise failure
        agreed, unsure = [], dict[steps.Option, list[Refusal]]()
        for action in dict.fromkeys(action for answer in answers for action in answer):
            versions = [answer[action] for answer in answers if action in answer]
            if len(versions) == len(answers):
                agreed.append(self._merged(versions))
            else:
                unsure.setdefault(action.option, []).extend(versions)
        return agreed + [self._merged(versions, unnamed=True) for versions in unsure.values()]

    def _merged(self, versions: list[Refusal], unnamed: bool = False) -> Refusal:
        action, because, at = versions[0]
        if unnamed or len({str(version.action) for version in versions}) > 1:
            blank = Action(action)
            blank.__dict__ |= vars(action) | {"text": self._blanked(action.option.label)}
            action = blank
        if len({version.at for version in versions}) > 1:
            return Refusal(action, UNMET, action.option.at)
        if len({version.because for version in versions}) > 1:
            because = self._blanked(self._reasons[at]) if at in self._reasons else ""
        return Refusal(action, because or UNMET, at)

    def _blanked(self, text: Term) -> str:
        if text.op != "text":
            return capitalised(text.data) if text.constant else ""
        return capitalised(self._rules.words.fill(text.data, [HIDDEN] * len(text.args)))

    @cached_property
    def _reasons(self) -> dict[Location, Term]:
        found = {}
        for step in every_step(self._rules.play):
            if isinstance(step, steps.Require):
                found[step.at] = step.because
            elif isinstance(step, steps.Decision):
                found |= {o.condition.at: o.because for o in step.options if o.condition}
        return found
