"""A test run in words, for the terminal and for pytest alike."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from coloma.document.errors import Fault
from coloma.language.vocabulary import counted, listed
from coloma.proof.claims import Claim
from coloma.proof.coverage import Coverage, Gap
from coloma.proof.failure_story import FailureStory
from coloma.proof.leaks import find_leaks
from coloma.proof.nearness import FAR
from coloma.proof.run import Run
from coloma.system.text import shell_words

_MOST_MOVES = 80
_LAST_MOVES = 10
_MOST_LINES_FOR_A_MOVE = 20
_WIDTH = 100


class ReportLine(NamedTuple):
    text: str = ""
    tone: Literal["", "heading", "doubt", "bad"] = ""
    """A `doubt` is something left untested: it fails only a strict run."""


def passes(lines: Sequence[ReportLine], strict: bool) -> bool:
    return not any(line.tone == "bad" or (strict and line.tone == "doubt") for line in lines)


def report(run: Run, save_in: Path | None) -> Iterator[ReportLine]:
    """All the work is done before the first line is given."""
    story = run.story()
    gaps = [] if story else run.gaps()
    leaks = None if story else find_leaks(run.tested.game, [*run.findings.logs])
    yield from _examples(run)
    yield ReportLine()
    games = Counter(players for players, _ in run.findings.games)
    if story:
        played = counted(games.total(), "distinct game")
        yield ReportLine(f"Games: a failure was found after {played}.", "heading")
        yield from _story(story, save_in)
        return
    by_count = [f"{games[count]:,} with {counted(count, 'player')}" for count in sorted(games)]
    yield ReportLine(f"Distinct games: {listed(by_count)}.", "heading")
    yield ReportLine(
        "  Each ended, with no dead end, no value out of bounds and no error in a rule."
    )
    for key, node in run.tested.settings.section("prefer").items():
        if key not in run.findings.preferred:
            yield ReportLine(f"  {node.start}: No move on offer was ever '{key}'.", "doubt")
    yield ReportLine()
    yield from _invariants(run)
    yield ReportLine()
    if leaks:
        found = f"{counted(len(leaks.found), 'leak')} found" if leaks.found else "no leak found"
        compared = f"{counted(leaks.compared, 'position')} compared with another deal"
        yield ReportLine(f"Secrets: {found}, with {compared}.", "heading")
        yield from (ReportLine(f"  {leak}", "doubt") for leak in leaks.found)
        yield ReportLine()
    yield from _coverage(run.tested.coverage, gaps)


def _examples(run: Run) -> Iterator[ReportLine]:
    verdicts, written = run.verdicts, run.tested.examples.written
    counts = [f"{len(verdicts.passed):,} passed"]
    counts += [f"{len(verdicts.changed):,} changed by a variant"] * bool(verdicts.changed)
    counts += [f"{len(verdicts.failed):,} failed"] * bool(verdicts.failed)
    yield ReportLine(f"Examples: {', '.join(counts) if written else 'there are none'}.", "heading")

    def causes(faults: Sequence[Fault]) -> Iterator[ReportLine]:
        return (ReportLine(f"    {fault}") for fault in faults)

    for key, faults in verdicts.changed.items():
        yield ReportLine(f"  Changed: {written[key]['name'].text} ({key})")
        yield from causes(faults[:1])
    alike: dict[tuple[Fault, ...], list[str]] = {}
    for key, faults in verdicts.failed.items():
        alike.setdefault(tuple(faults), []).append(key)
    for faults, (key, *others) in alike.items():
        example = written[key]
        more = f", and {len(others):,} more for the same reason" * bool(others)
        yield ReportLine(
            f"  Failed: {example['name'].text} ({key} at {example.start}){more}", "bad"
        )
        yield from causes(faults)


def _invariants(run: Run) -> Iterator[ReportLine]:
    claims = run.tested.claims[: len(run.tested.rules.invariants)]
    if not claims:
        yield ReportLine("Invariants: there are none.", "heading")
        return
    yield ReportLine(f"Invariants: none of {len(claims)} broke. How near each came:", "heading")
    width = min(max(len(claim.invariant.name) for claim in claims), 40)
    for claim in claims:
        name = f"  {claim.invariant.name:{width}}  "
        untried = [goal for goal in claim.goals if goal.number not in run.findings.tried]
        if untried:
            extent = "never tried" if untried == claim.goals else "partly never tried"
            yield ReportLine(
                f"{name}{extent}: its case never arose ({claim.invariant.at})", "doubt"
            )
        else:
            yield ReportLine(name + _nearness(run, claim))


def _nearness(run: Run, claim: Claim) -> str:
    """An invariant is only as well tested as its least tested clause."""
    nearest = [(goal, best) for goal in claim.goals if (best := run.findings.best(goal))]
    if not nearest:
        return "cannot break: it follows from fixed values and declared bounds"
    goal, (distance, _, moment) = max(nearest, key=lambda pair: int(pair[1].distance))
    if distance >= FAR:
        return "held"
    values = goal.distance.closest(*moment)
    if not values and distance < 2:
        return "held: it is yes or no, with no edge to measure"
    where = "at the edge" if distance < 2 else f"{int(distance) - 1:,} short of the edge"
    return f"{where}: {values}" if values else where


def _coverage(coverage: Coverage, gaps: list[Gap]) -> Iterator[ReportLine]:
    whole = f"{counted(len(coverage.rows), 'row')} and {len(coverage.branches):,} branches"
    found = f"{len(gaps):,} not reached" if gaps else "all reached"
    yield ReportLine(f"Coverage: {whole}, {found}.", "heading")
    for gap in gaps:
        yield ReportLine(f"  {gap.at}: No example or game reached {gap.what}.", "doubt")
    if coverage.unmeasured:
        yield ReportLine(
            f"  Only ever read as a whole, so not counted: {listed(coverage.unmeasured)}."
        )


def _story(story: FailureStory, save_in: Path | None) -> Iterator[ReportLine]:
    yield ReportLine()
    yield from (ReportLine(line, "bad") for line in story.heading.splitlines())
    yield from (ReportLine(f"  {value}") for value in story.details)
    yield ReportLine()
    moves = story.moves
    marked = " A * marks a change in what the invariant reads."
    size = f"{counted(story.history.players, 'player')} and {counted(len(moves) - 1, 'move')}"
    told = "The start of the game:" if story.endless else "The game, cut down to"
    yield ReportLine(f"{told} {size}." + marked * bool(story.marked))
    shown: Sequence[int] = range(len(moves))
    if len(moves) > _MOST_MOVES:
        ends = {*shown[:3], *shown[-_LAST_MOVES:]}
        shown = sorted(ends.union(sorted(story.marked)[len(ends) - _MOST_MOVES :]))
    for earlier, number in zip([-1, *shown], shown, strict=False):
        if number > earlier + 1:
            yield ReportLine(f"       … {counted(number - earlier - 1, 'move')} …")
        lines = moves[number]
        if len(lines) > _MOST_LINES_FOR_A_MOVE:
            half = _MOST_LINES_FOR_A_MOVE // 2
            lines = [*lines[:half], "…", *lines[-half:]]
        margin = f"{number or '':5}{'*' if number in story.marked else ' '} "
        yield from map(ReportLine, _wrapped(" ".join(lines), margin))
    if ending := story.ending + "And so it goes on." * story.endless:
        yield ReportLine(ending)
    try:
        if save_in:
            path = story.save(save_in)
            yield ReportLine()
            yield ReportLine(f"To see it again: coloma replay {shell_words(path)}")
    except OSError as problem:
        yield ReportLine(f"The game could not be saved in {save_in}: {problem.strerror}.")


def _wrapped(text: str, margin: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=margin, subsequent_indent=" " * len(margin))
