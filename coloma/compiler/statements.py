"""Lower steps in which play cannot pause. They become ordinary statements."""

from __future__ import annotations

from typing import assert_never

from coloma.compiler import form
from coloma.compiler.analysis import walk
from coloma.compiler.expressions import TermLowering, joins_unchecked
from coloma.compiler.fuel import burn, has_loop
from coloma.compiler.layout import FUEL
from coloma.language import steps, terms
from coloma.language.steps import Block, Step
from coloma.language.terms import Local
from coloma.language.types import FLAG, NUMBER

_FEW_CHECKS = 12


def lower_block(lower: TermLowering, block: Block) -> form.Block:
    at, toll = lower.at, lower.prices.toll(block)
    code: form.Block = [burn(at, toll)] if toll else []
    for step in lower.analysis.kept(block):
        code += lower_step(lower, step)
    lower.at = at
    return code


def lower_step(lower: TermLowering, step: Step) -> form.Block:
    at = lower.at = step.at
    match step:
        case steps.Set():
            return _store(lower, step)
        case steps.Let():
            named = form.Assign(at, step.local, lower.value(step.value))
            grows = step.renews and step.value.op == "join"
            return [named, form.CheckLength(at, step.local)] if grows else [named]
        case steps.Require():
            fail = form.Fail(at, lower.value(step.because))
            return [form.If(at, lower.apply("not", FLAG, lower.test(step.test)), [fail])]
        case steps.If():
            test = lower.test(step.test)
            return [form.If(at, test, *(lower_block(lower, way) for way in step.blocks()))]
        case steps.ForEach():
            nested = any(
                isinstance(inner, steps.ForEach) or any(map(has_loop, inner.terms()))
                for inner in walk(step.body)
            )
            listed, body = lower.value(step.items), lower_block(lower, step.body)
            each_pass = lower.prices.block(step.body)
            return lower.loop(step.local, step.items, listed, body, each_pass, nested)
        case steps.Turn():
            return lower_block(lower, step.body)
        case steps.Note():
            values = tuple(map(lower.value, step.terms()))
            return [form.Note(at, lower.source(step), values, step.with_state)]
        case steps.Chance() | steps.Decision() | steps.Repeat() | steps.Run() | steps.Stop():
            raise AssertionError("Play can pause here.")
        case _:
            assert_never(step)


def _store(lower: TermLowering, step: steps.Set) -> form.Block:
    at, variable, value = step.at, step.place.data, lower.value(step.value)
    store = form.Store(at, lower.slot(step.place), value, variable.name)
    if variable.ranges:
        store.value = lower.read(held := Local("amounts", variable.type))
        return [form.Assign(at, held, value), *_within_bounds(lower, step, store.value), store]
    if variable.type == NUMBER:
        span = lower.bounds[step.value]
        store.low = variable.low if span.low < variable.low else None
        store.high = variable.high if span.high > variable.high else None
    elif step.value.op == "join" and joins_unchecked(step.value):
        store.value = lower.read(held := Local("joined", variable.type))
        return [form.Assign(at, held, value), form.CheckLength(at, held), store]
    return [store]


def _within_bounds(lower: TermLowering, step: steps.Set, amounts: form.Expression) -> form.Block:
    """A count that is out of bounds fails as a number does: in a store that is never made."""
    at, variable = step.at, step.place.data

    def outside(least: form.Expression, low: int, most: form.Expression, high: int) -> form.Logic:
        under = lower.apply("<", FLAG, least, lower.const(low))
        return form.Logic(at, FLAG, "or", (under, lower.apply(">", FLAG, most, lower.const(high))))

    checks: form.Block = []
    for row, (row_id, low, high) in enumerate(variable.ranges):
        if not lower.bounds[terms.amount(step.value, row)].within(low, high):
            count = lower.apply("index", NUMBER, amounts, lower.const(row))
            name, anywhere = f"{variable.name}.{row_id}", form.Slot(at, NUMBER, FUEL)
            fails = form.Store(at, anywhere, count, name, low, high)
            checks.append(form.If(at, outside(count, low, count, high), [fails]))
    if len(checks) <= _FEW_CHECKS:
        return checks
    _, lows, highs = zip(*variable.ranges, strict=True)
    least, most = lower.apply("min", NUMBER, amounts), lower.apply("max", NUMBER, amounts)
    return [form.If(at, outside(least, max(lows), most, min(highs)), checks)]
