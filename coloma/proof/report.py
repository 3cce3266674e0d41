"""A test run in words, for the terminal and for pytest alike."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from coloma.document.errors import Fault
from coloma.language.vocabulary import counted, listed
from coloma.proof.claims import Claim
from coloma.proof.nearness import FAR
from coloma.proof.story import Story
from coloma.proof.trial import Trial
from coloma.system.text import shell_words

_MOST_SCENES = 80
_LAST_SCENES = 10
_MOST_LINES_IN_A_SCENE = 20
_WIDTH = 100


class Line(NamedTuple):
    text: str = ""
    tone: Literal["", "heading", "doubt", "bad"] = ""
    """A `doubt` is something left untested: it fails only a strict run."""


def passes(lines: Sequence[Line], strict: bool) -> bool:
    return not any(line.tone == "bad" or (strict and line.tone == "doubt") for line in lines)


def report(trial: Trial, save_in: Path | None) -> Iterator[Line]:
    yield from _examples(trial)
    yield Line()
    games = trial.findings.games
    if trial.story:
        played = counted(sum(games.values()), "game")
        yield Line(f"Games: a failure was found after {played}.", "heading")
        yield from _story(trial.story, save_in)
        return
    by_count = [f"{games[count]:,} with {counted(count, 'player')}" for count in sorted(games)]
    yield Line(f"Games: {listed(by_count)}.", "heading")
    yield Line("  Each ended, with no dead end, no value out of bounds and no error in a rule.")
    for key, node in trial.bench.settings.section("prefer").items():
        if key not in trial.findings.preferred:
            yield Line(f"  {node.start}: No move on offer was ever '{key}'.", "doubt")
    yield Line()
    yield from _invariants(trial)
    yield Line()
    yield from _coverage(trial)


def _examples(trial: Trial) -> Iterator[Line]:
    verdicts, written = trial.verdicts, trial.bench.examples.written
    counts = [f"{len(verdicts.passed):,} passed"]
    counts += [f"{len(verdicts.changed):,} changed by a variant"] * bool(verdicts.changed)
    counts += [f"{len(verdicts.failed):,} failed"] * bool(verdicts.failed)
    yield Line(f"Examples: {', '.join(counts) if written else 'there are none'}.", "heading")

    def causes(faults: Sequence[Fault]) -> Iterator[Line]:
        return (Line(f"    {fault}") for fault in faults)

    for key, faults in verdicts.changed.items():
        yield Line(f"  Changed: {written[key]['name'].text} ({key})")
        yield from causes(faults[:1])
    alike: dict[tuple[Fault, ...], list[str]] = {}
    for key, faults in verdicts.failed.items():
        alike.setdefault(tuple(faults), []).append(key)
    for faults, (key, *others) in alike.items():
        example = written[key]
        more = f", and {len(others):,} more for the same reason" * bool(others)
        yield Line(f"  Failed: {example['name'].text} ({key} at {example.start}){more}", "bad")
        yield from causes(faults)


def _invariants(trial: Trial) -> Iterator[Line]:
    claims = trial.bench.claims[: len(trial.bench.rules.invariants)]
    if not claims:
        yield Line("Invariants: there are none.", "heading")
        return
    yield Line(f"Invariants: none of {len(claims)} broke. How near each came:", "heading")
    width = min(max(len(claim.invariant.name) for claim in claims), 40)
    for claim in claims:
        name = f"  {claim.invariant.name:{width}}  "
        untried = [goal for goal in claim.goals if goal.number not in trial.findings.tried]
        if untried:
            extent = "never tried" if untried == claim.goals else "partly never tried"
            yield Line(f"{name}{extent}: its case never arose ({claim.invariant.at})", "doubt")
        else:
            yield Line(name + _nearness(trial, claim))


def _nearness(trial: Trial, claim: Claim) -> str:
    """An invariant is only as well tested as its least tested clause."""
    leads = [(goal, lead) for goal in claim.goals if (lead := trial.findings.best(goal.number))]
    if not leads:
        return "cannot break: it follows from fixed values and declared bounds"
    goal, lead = max(leads, key=lambda pair: (int(pair[1].approach.distance), -pair[0].number))
    distance, _, moment = lead.approach
    if distance >= FAR:
        return "held"
    values = goal.closest(*moment)
    if not values and distance < 2:
        return "held: it is yes or no, with no edge to measure"
    where = "at the edge" if distance < 2 else f"{int(distance) - 1:,} short of the edge"
    return f"{where}: {values}" if values else where


def _coverage(trial: Trial) -> Iterator[Line]:
    coverage, gaps = trial.bench.coverage, trial.gaps
    whole = f"{counted(len(coverage.rows), 'row')} and {len(coverage.branches):,} branches"
    found = f"{len(gaps):,} not reached" if gaps else "all reached"
    yield Line(f"Coverage: {whole}, {found}.", "heading")
    for gap in gaps:
        yield Line(f"  {gap.at}: No example or game reached {gap.what}.", "doubt")
    if coverage.unmeasured:
        yield Line(f"  Only ever read as a whole, so not counted: {listed(coverage.unmeasured)}.")


def _story(story: Story, save_in: Path | None) -> Iterator[Line]:
    yield Line()
    yield from (Line(line, "bad") for line in story.heading.splitlines())
    yield from (Line(f"  {value}") for value in story.values)
    yield Line()
    scenes = story.scenes
    marked = " A * marks a change in what the invariant reads."
    size = f"{counted(story.players, 'player')} and {counted(len(scenes) - 1, 'move')}"
    told = "The start of the game:" if story.endless else "The game, cut down to"
    yield Line(f"{told} {size}." + marked * any(s.matters for s in scenes))
    shown: Sequence[int] = range(len(scenes))
    if len(scenes) > _MOST_SCENES:
        mattered = [number for number in shown if scenes[number].matters]
        ends = {*shown[:3], *shown[-_LAST_SCENES:]}
        shown = sorted(ends.union(mattered[len(ends) - _MOST_SCENES :]))
    for earlier, number in zip([-1, *shown], shown, strict=False):
        if number > earlier + 1:
            yield Line(f"       … {counted(number - earlier - 1, 'move')} …")
        lines = scenes[number].sentences()
        if len(lines) > _MOST_LINES_IN_A_SCENE:
            half = _MOST_LINES_IN_A_SCENE // 2
            lines[half:-half] = ["…"]
        margin = f"{number or '':5}{'*' if scenes[number].matters else ' '} "
        yield from map(Line, _wrapped(" ".join(lines), margin))
    if story.ending:
        yield Line(story.ending)
    try:
        if save_in:
            path = story.save(save_in)
            yield Line()
            yield Line(f"To see it again: coloma replay {shell_words(path)}")
    except OSError as problem:
        yield Line(f"The game could not be saved in {save_in}: {problem.strerror}.")


def _wrapped(text: str, margin: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=margin, subsequent_indent=" " * len(margin))
