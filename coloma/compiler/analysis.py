"""What each step reads, writes and names, and whether play can pause inside it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coloma.language import steps
from coloma.language.steps import Block, Procedures, Step
from coloma.language.terms import Local, Term

Touched = tuple[frozenset[str], frozenset[str]]

_PAUSING = (steps.Decision, steps.Chance, steps.Run, steps.Repeat, steps.Stop)


class Facts(NamedTuple):
    reads: frozenset[str]
    writes: frozenset[str]
    names: frozenset[Local]
    pauses: bool
    escapes: frozenset[object]
    """The loops round the step that it may `stop`, and `THE_GAME` if it may end that."""


def walk(block: Block) -> Iterator[Step]:
    for step in block:
        yield step
        for inner in step.blocks():
            yield from walk(inner)


def every_step(play: Block) -> Iterator[Step]:
    """Those of the rows that play may run, too."""
    blocks, entered = [play], set()
    for block in blocks:
        for step in walk(block):
            yield step
            if isinstance(step, steps.Run) and step.procedures not in entered:
                entered.add(step.procedures)
                blocks += step.procedures.blocks


def bound_by(step: Step) -> set[Local]:
    if isinstance(step, steps.Decision):
        return {local for option in step.options for local, _ in option.picks}
    if isinstance(step, steps.Let) and step.renews:
        return set()
    return {step.local} if isinstance(step, steps.Let | steps.Chance | steps.ForEach) else set()


def in_order(names: Iterable[Local]) -> list[Local]:
    return sorted(names, key=lambda local: local.serial)


def shown_by(option: steps.Option) -> list[Term]:
    """What an option's label shows that its picks alone do not settle."""
    picked = {local for local, _ in option.picks}
    return [blank for blank in option.label.args if blank.reads or blank.names - picked]


class Analysis:
    """`observed` keeps narration. Without it, narration and all that only serves it is dropped."""

    def __init__(self, observed: bool) -> None:
        self.observed = observed
        self._facts: dict[Step, Facts] = {}
        self._kept: dict[int, tuple[Block, frozenset[Local], Block]] = {}
        self._rows: dict[Procedures, Touched] = {}
        self._ending: dict[Procedures, bool] = {}

    def kept(self, block: Block) -> Block:
        return self._survey(block)[0]

    def free_names(self, block: Block) -> frozenset[Local]:
        return self._survey(block)[1]

    def _survey(self, block: Block) -> tuple[Block, frozenset[Local], Block]:
        if id(block) not in self._kept:
            kept: Block = []
            live: set[Local] = set()
            for step in reversed(block):
                if self._matters(step, live):
                    kept.append(step)
                    live = (live - bound_by(step)) | self.facts(step).names
            # The block itself is held so that its id stays its own.
            self._kept[id(block)] = kept[::-1], frozenset(live), block
        return self._kept[id(block)]

    def _matters(self, step: Step, live: set[Local]) -> bool:
        if isinstance(step, steps.Let):
            return step.local in live or step.renews
        if isinstance(step, steps.If | steps.ForEach | steps.Turn):
            return any(self.kept(inner) for inner in step.blocks())
        return self.observed or not isinstance(step, steps.Note)

    def facts(self, step: Step) -> Facts:
        if step not in self._facts:
            reads, writes = _touched(step)
            names: set[Local] = set().union(*(term.names for term in step.terms()))
            pauses = isinstance(step, _PAUSING)
            escapes = {step.loop} if isinstance(step, steps.Stop) else set()
            if isinstance(step, steps.Run):
                run_reads, run_writes = self.touched_by_rows(step.procedures)
                reads, writes = reads | run_reads, writes | run_writes
                escapes |= {steps.THE_GAME} if self._rows_may_end(step) else set()
            for block in step.blocks():
                names |= self.free_names(block)
                for inner in map(self.facts, block):
                    reads, writes = reads | inner.reads, writes | inner.writes
                    pauses, escapes = pauses or inner.pauses, escapes | inner.escapes
            if isinstance(step, steps.Repeat):
                escapes.discard(step.loop)
            free = frozenset(names - bound_by(step))
            self._facts[step] = Facts(reads, writes, free, pauses, frozenset(escapes))
        return self._facts[step]

    def _rows_may_end(self, run: steps.Run) -> bool:
        if run.procedures not in self._ending:
            stops = (step for step in every_step([run]) if isinstance(step, steps.Stop))
            self._ending[run.procedures] = any(stop.loop is steps.THE_GAME for stop in stops)
        return self._ending[run.procedures]

    def touched_by_rows(self, procedures: Procedures) -> Touched:
        """What any row's effects, or those they run, may read and write."""
        if procedures not in self._rows:
            reached = [procedures]
            reads, writes = frozenset[str](), frozenset[str]()
            for current in reached:
                for step in (step for block in current.blocks for step in walk(block)):
                    step_reads, step_writes = _touched(step)
                    reads, writes = reads | step_reads, writes | step_writes
                    if isinstance(step, steps.Run) and step.procedures not in reached:
                        reached.append(step.procedures)
            self._rows[procedures] = reads, writes
        return self._rows[procedures]


def _touched(step: Step) -> Touched:
    terms = [] if isinstance(step, steps.Note) else step.terms()
    writes = step.place.data.reads if isinstance(step, steps.Set) else frozenset()
    return frozenset[str]().union(*(term.reads for term in terms)), writes
