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
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.mutants import Mutant, mutants_of
from coloma.proof.mutation import MutantJudge
from coloma.proof.report import ReportLine, report
from coloma.proof.run import Run
from coloma.proof.workers import Workers

_CAUGHT = (mutation.EXAMPLE, mutation.GAME, mutation.CHECKER)
_HARMLESS, _UNNOTICED = "listed as harmless", "not noticed"
_ADVICE = """
Write an example that each change would break. If one makes no difference,
say why under 'testing', like this:
  harmless:
    {rule}:
      {change}: The reason."""


def chosen(
    tested: GameUnderTest, only: Collection[str], sample: int | None, seed: int
) -> list[Mutant]:
    mutants = mutation.selected(mutants_of(tested.rules), only)
    if sample is not None and sample < len(mutants):
        return [mutants[n] for n in sorted(Random(seed).sample(range(len(mutants)), sample))]
    return mutants


def harmless(tested: GameUnderTest) -> dict[tuple[str, str], Node]:
    return {
        (rule, change): reason
        for rule, changes in tested.settings.section("harmless").items()
        for change, reason in changes.entries.items()
    }


def stale_entries(tested: GameUnderTest) -> Iterator[ReportLine]:
    """Those that name no change. A variant may have replaced a rule, so it is given the doubt."""
    origin = tested.rules.origin
    variants = {str(path) for path in origin.variants} if origin else set()
    names = {(mutant.rule, mutant.change) for mutant in mutants_of(tested.rules)}
    for (rule, change), reason in harmless(tested).items():
        if (rule, change) not in names and (not variants or reason.at.file in variants):
            yield ReportLine(
                f"{reason.start}: Stale: {rule} has no change '{change}' any more.", "bad"
            )


def mutation_report(
    tested: GameUnderTest,
    mutants: Sequence[Mutant],
    seed: int,
    effort: float,
    workers: Workers,
    save_in: Path | None,
) -> Iterator[ReportLine]:
    effort *= mutation.EFFORT
    run = Run(tested, seed, effort, workers)
    if run.verdicts.failed or run.findings.failed:
        yield ReportLine("The rules fail their tests as they are, so no change was tried.", "bad")
        yield from report(run, save_in)
        return
    yield from stale_entries(tested)
    listed, tally = harmless(tested), Counter[tuple[str, str]]()
    to_list: list[Mutant] = []
    judge = MutantJudge(tested.rules, run.verdicts.reached)
    tasks, together = [(mutant, seed, effort) for mutant in mutants], 4 if mutants[100:] else 1
    yield ReportLine(f"Trying {counted(len(mutants), 'change')}, one at a time.", "heading")
    with closing(workers.each("Changes tried", MutantJudge.judge, judge, tasks, together)) as ends:
        for mutant, noticed_by in zip(mutants, ends, strict=True):
            reason = listed.get((mutant.rule, mutant.change))
            tally[mutant.mark, noticed_by or (_HARMLESS if reason else _UNNOTICED)] += 1
            what = f"{mutant.rule}: {mutant.change} [{mutant.mark}]"
            if noticed_by and reason:
                yield ReportLine(f"  {reason.start}: Stale: {noticed_by} notices {what}", "bad")
            elif reason:
                yield ReportLine(f"  {mutant.at}: Harmless: {what} {reason.text}")
            elif not noticed_by:
                invented = mutant.mark == "stand-in"
                to_list += [mutant] * (not invented)
                yield ReportLine(
                    f"  {mutant.at}: Not noticed: {what}", "doubt" if invented else "bad"
                )
    yield from _totals(tally)
    if to_list:
        rule, change = to_list[0].rule, json.dumps(to_list[0].change, ensure_ascii=False)
        yield from map(ReportLine, _ADVICE.format(rule=rule, change=change).split("\n"))


def _totals(tally: Counter[tuple[str, str]]) -> Iterator[ReportLine]:
    yield ReportLine()
    for mark in sorted({mark for mark, _ in tally}):
        ends = (*_CAUGHT, _HARMLESS, _UNNOTICED)
        parts = [
            f"{tally[mark, end]:,} {'caught by ' * (end in _CAUGHT)}{end}"
            for end in ends
            if tally[mark, end]
        ]
        total = counted(sum(tally[mark, end] for end in ends), "change")
        yield ReportLine(f"{mark}: {total}; {', '.join(parts)}.", "heading")
