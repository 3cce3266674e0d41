"""A mutation run in words, line by line as it goes, so that stopping it loses nothing."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from coloma.document.nodes import Node
from coloma.language.vocabulary import counted
from coloma.proof import mutation
from coloma.proof.bench import Bench
from coloma.proof.mutants import Mutant, mutants_of
from coloma.proof.report import Line, report
from coloma.proof.trial import Trial, conclude, search
from coloma.proof.verdicts import judge_examples
from coloma.proof.workers import Workers

_CAUGHT = (mutation.EXAMPLE, mutation.GAME, mutation.CHECKER)
_HARMLESS, _UNNOTICED = "listed as harmless", "not noticed"


def chosen(bench: Bench, only: Collection[str], sample: int | None, seed: int) -> list[Mutant]:
    mutants = mutation.selected(mutants_of(bench.rules), only)
    if sample is not None and sample < len(mutants):
        return [mutants[n] for n in sorted(Random(seed).sample(range(len(mutants)), sample))]
    return mutants


def harmless(bench: Bench) -> dict[tuple[str, str], Node]:
    return {
        (rule, change): reason
        for rule, changes in bench.settings.section("harmless").items()
        for change, reason in changes.entries.items()
    }


def stale_entries(bench: Bench) -> Iterator[Line]:
    """Those that name no change. A variant may have replaced a rule, so it is given the doubt."""
    origin = bench.rules.origin
    variants = {str(path) for path in origin.variants} if origin else set()
    names = {(mutant.rule, mutant.change) for mutant in mutants_of(bench.rules)}
    for (rule, change), reason in harmless(bench).items():
        if (rule, change) not in names and (not variants or reason.at.file in variants):
            yield Line(f"{reason.start}: Stale: {rule} has no change '{change}' any more.", "bad")


def mutation_report(
    bench: Bench,
    mutants: Sequence[Mutant],
    seed: int,
    effort: float,
    workers: Workers,
    save_in: Path | None,
) -> Iterator[Line]:
    effort *= mutation.EFFORT
    trial = Trial(bench, seed, judge_examples(bench, workers))
    trial.findings = search(bench, seed, effort, workers)
    if trial.verdicts.failed or trial.findings.failed:
        yield Line("The rules fail their tests as they are, so no change was tried.", "bad")
        yield from report(conclude(trial, workers), save_in)
        return
    yield from stale_entries(bench)
    listed, tally = harmless(bench), Counter[tuple[str, str]]()
    to_list: list[Mutant] = []
    jury = mutation.Jury(bench.rules, trial.verdicts.reached)
    yield Line(f"Trying {counted(len(mutants), 'change')}, one at a time.", "heading")
    with closing(mutation.judge_all(jury, mutants, seed, effort, workers)) as verdicts:
        for mutant, noticed_by in zip(mutants, verdicts, strict=True):
            reason = listed.get((mutant.rule, mutant.change))
            tally[mutant.mark, noticed_by or (_HARMLESS if reason else _UNNOTICED)] += 1
            what = f"{mutant.rule}: {mutant.change} [{mutant.mark}]"
            if noticed_by and reason:
                yield Line(f"  {reason.start}: Stale: {noticed_by} notices {what}", "bad")
            elif reason:
                yield Line(f"  {mutant.at}: Harmless: {what} {reason.text}")
            elif not noticed_by:
                invented = mutant.mark == "stand-in"
                to_list += [mutant] * (not invented)
                yield Line(f"  {mutant.at}: Not noticed: {what}", "doubt" if invented else "bad")
    yield from _totals(tally)
    if to_list:
        first = to_list[0]
        yield Line()
        yield Line("Write an example that each change would break. If one makes no difference,")
        yield Line("say why under 'testing', like this:")
        yield Line("  harmless:")
        yield Line(f"    {first.rule}:")
        yield Line(f"      {json.dumps(first.change, ensure_ascii=False)}: The reason.")


def _totals(tally: Counter[tuple[str, str]]) -> Iterator[Line]:
    yield Line()
    for mark in sorted({mark for mark, _ in tally}):
        ends = (*_CAUGHT, _HARMLESS, _UNNOTICED)
        parts = [
            f"{tally[mark, end]:,} {'caught by ' * (end in _CAUGHT)}{end}"
            for end in ends
            if tally[mark, end]
        ]
        total = counted(sum(tally[mark, end] for end in ends), "change")
        yield Line(f"{mark}: {total}; {', '.join(parts)}.", "heading")
