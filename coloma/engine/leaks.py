"""Where the rules themselves tell a secret, as far as reading them can show."""

from __future__ import annotations

from collections.abc import Iterator

from coloma.compiler.analysis import every_step
from coloma.document.errors import Fault
from coloma.language import steps
from coloma.language.secrecy import secrets_read, sources_of
from coloma.language.terms import Local, Term
from coloma.language.variables import Variable
from coloma.loading.origin import Rules


def offer_tells(option: steps.Option, what: str) -> Fault:
    named = f"'{option.kind.name}'" if option.kind.name else "a choice"
    cause = f"Whether {named} is offered tells the player something about {what}."
    return Fault(option.at, f"{cause} Offer it anyway and use 'if', or 'show' the secret first.")


def leaks_in(rules: Rules) -> list[Fault]:
    if not any(variable.hidden for variable in rules.variables):
        return []
    play = list(every_step(rules.play))
    asked = [step for step in play if isinstance(step, steps.Decision) and not step.automatic]
    found = [*_announced(asked, play), *_telling_offers(asked, play), *_blind_labels(asked)]
    return list({fault.at[:3]: fault for fault in found}.values())


def _announced(asked: list[steps.Decision], play: list[steps.Step]) -> Iterator[Fault]:
    """An open pick that goes into hidden state, and nowhere that the others could see it."""
    stored = {
        local: step.place.data
        for step in play
        if isinstance(step, steps.Set) and step.place.data.hidden
        for local in _pieces(step.value)
    }
    for decision in asked:
        for option in (option for option in decision.options if option.picks and not option.secret):
            picks = [decision.picking.picked] if decision.picking else dict(option.picks)
            for local in (local for local in picks if local in stored):
                if not any(local in sources_of(t.names) for step in play for t in _shown(step)):
                    cause = (
                        f"Everyone is told this pick, though it goes into '{stored[local].name}'"
                    )
                    yield Fault(option.at, f"{cause}, which is hidden. Add 'secretly: true'.")


def _pieces(value: Term) -> Iterator[Local]:
    """The names whose values become part of this one as they are."""
    if value.op == "local":
        yield value.data
        yield from _pieces(value.data.made_from) if value.data.made_from else ()
    elif value.op in ("join", "list", "if", "sorted", "+"):
        for part in value.args[value.op == "if" :]:
            yield from _pieces(part)


def _shown(step: steps.Step) -> list[Term]:
    if isinstance(step, steps.Say):
        return [step.text if step.to.constant else step.others_hear]
    return [step.value] if isinstance(step, steps.Set) and not step.place.data.hidden else []


def _telling_offers(asked: list[steps.Decision], play: list[steps.Step]) -> Iterator[Fault]:
    """Only of state that nobody is ever shown. `coloma test` finds the rest by playing."""
    for option in (option for decision in asked for option in decision.options):
        tests = [option.where, *_required(option.body)]
        for variable in (
            v for test in tests for v in _secrets_behind(test) if v.seen_by == "nobody"
        ):
            shown = [step.text for step in play if isinstance(step, steps.Say)]
            for decision in asked:
                shown += [decision.question]
                shown += [
                    term for o in decision.options for term in (o.label, *dict(o.picks).values())
                ]
            if not any(variable in _secrets_behind(term) for term in shown):
                yield offer_tells(option, f"'{variable.name}'")


def _required(block: steps.Block) -> Iterator[Term]:
    for step in block:
        if isinstance(step, steps.Require):
            yield step.test
        elif not isinstance(step, steps.Decision):
            for inner in step.blocks():
                yield from _required(inner)


def _secrets_behind(term: Term) -> list[Variable]:
    made = sorted(sources_of(term.names), key=lambda local: local.serial)
    terms = [term, *(local.made_from for local in made if local.made_from)]
    return [read.data for one in terms for read in secrets_read(one)]


def _blind_labels(asked: list[steps.Decision]) -> Iterator[Fault]:
    for option in (option for decision in asked for option in decision.options):
        for blank in option.label.args:
            if blank.op == "if" and blank.args[0].constant and (read := _secrets_behind(blank)):
                cause = f"This label has a '?' for '{read[0].name}', which the player may not see."
                yield Fault(option.at, f"{cause} To let them see it, name it first with 'let'.")
