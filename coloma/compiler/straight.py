"""Compile steps in which play cannot pause. They become ordinary Python statements."""

from __future__ import annotations

from coloma.compiler import runtime
from coloma.compiler.analysis import walk
from coloma.compiler.emitter import Emitter, joins_unchecked
from coloma.compiler.layout import NOTES, TRIAL
from coloma.compiler.looping import has_loop
from coloma.compiler.source import Code, identifier
from coloma.language import steps
from coloma.language.steps import Block, Step
from coloma.language.types import NUMBER


class Straight:
    def __init__(self, emit: Emitter) -> None:
        self.emit, self.py = emit, emit.py

    def block(self, block: Block) -> Code:
        at, toll = self.py.at, self.emit.effort.toll(block)
        code = self.emit.loops.burn(self.py.const(toll)) if toll else []
        for step in self.emit.effort.analysis.kept(block):
            self.py.move_to(step.at)
            code += self.step(step)
        self.py.move_to(at)
        return code

    def step(self, step: Step) -> Code:
        py, emit = self.py, self.emit
        match step:
            case steps.Set():
                return self._set(step)
            case steps.Let():
                return [py.assign(identifier(step.local), emit.value(step.value))]
            case steps.Require():
                fail = py.do(py.call(runtime.unmet, emit.value(step.because)))
                return [py.when(py.negation(emit.test(step.test)), [fail])]
            case steps.If():
                branches = map(self.block, step.blocks())
                return [py.when(emit.test(step.test), *branches)]
            case steps.ForEach():
                nested = any(
                    isinstance(inner, steps.ForEach) or any(map(has_loop, inner.terms()))
                    for inner in walk(step.body)
                )
                listed, body = emit.value(step.items), self.block(step.body)
                each_pass = emit.effort.block(step.body)
                return emit.loops.loop(step.local, step.items, listed, body, each_pass, nested)
            case steps.Turn():
                return self.block(step.body)
        assert isinstance(step, steps.Note)
        values = [emit.value(term) for term in step.terms()]
        if step.with_state:
            values.append(py.slice(py.name("s")))
        note = py.assign(NOTES, py.tuple([py.tuple([py.shared(step), *values]), py.slot(NOTES)]))
        return [py.when(py.negation(py.slot(TRIAL)), [note])]

    def _set(self, step: steps.Set) -> Code:
        py, variable = self.py, step.place.data
        value, checks = self.emit.value(step.value), []
        held = py.name("value")
        if variable.type == NUMBER:
            span, sides = self.emit.spans[step.value], []
            if span.low < variable.low:
                sides.append(py.binary(held, "<", py.const(variable.low)))
            if span.high > variable.high:
                sides.append(py.binary(held, ">", py.const(variable.high)))
            fail = py.do(py.call(runtime.out_of_bounds, py.shared(variable), held))
            checks = [py.when(py.junction("or", sides), [fail])] if sides else []
        elif step.value.op == "join" and joins_unchecked(step.value):
            checks = [self.emit.loops.length_check(held)]
        index = self.emit.index(step.place)
        if not checks:
            return [py.assign(index, value)]
        return [py.assign("value", value), *checks, py.assign(index, held)]
