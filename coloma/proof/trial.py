"""One whole test run: the examples, the search for a failing game, and coverage."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from coloma.engine import dice
from coloma.proof.bench import Bench
from coloma.proof.claims import Goal
from coloma.proof.coverage import Gap, Spot
from coloma.proof.search import Findings, climb, explore
from coloma.proof.shrinking import shrink
from coloma.proof.story import Story, tell
from coloma.proof.verdicts import Verdicts, judge_examples
from coloma.proof.workers import Workers

GAMES = 200
"""How many games Hypothesis plays, shared among the player counts, at an effort of 1."""
_GAMES_IN_A_TASK = 50
# How many steps of play a climb may go without getting nearer.
_PATIENCE_FOR_A_RARE_EDGE = 120_000
_PATIENCE_FOR_A_COMMON_EDGE = 15_000
_PATIENCE_FOR_A_BOUND = 6_000
_PATIENCE_SHARED_BY_NEW_CLAIMS = 240_000


@dataclass
class Trial:
    bench: Bench
    seed: int
    verdicts: Verdicts
    findings: Findings = field(default_factory=Findings)
    story: Story | None = None
    gaps: list[Gap] = field(default_factory=list)


def run_trial(bench: Bench, seed: int, effort: float, workers: Workers) -> Trial:
    trial = Trial(bench, seed, judge_examples(bench, workers))
    trial.findings = search(bench, seed, effort, workers)
    return conclude(trial, workers)


def conclude(trial: Trial, workers: Workers) -> Trial:
    bench = trial.bench
    if trial.findings.failed:
        shrunk = shrink(bench, trial.findings.failed, trial.seed, workers.progress)
        trial.story = tell(bench, shrunk)
    else:
        trial.gaps = _gaps(trial, workers)
    return trial


def search(bench: Bench, seed: int, effort: float, workers: Workers) -> Findings:
    """Every task has a seed and a budget of its own, so the clock and the cores change nothing."""
    found, counts = Findings(), bench.rules.player_counts

    def gather(stage: str, task: Callable[..., Findings], tasks: Sequence[tuple[Any, ...]]) -> None:
        seeded = [(*given, dice.seeded(seed, f"{stage} {n}")) for n, given in enumerate(tasks)]
        with closing(workers.each(stage, task, bench, seeded)) as results:
            for result in results:
                found.absorb(result)
                if found.failed:
                    return

    games = max(ceil(GAMES * effort / len(counts)), 5)
    batches = ceil(games / _GAMES_IN_A_TASK)
    gather("Whole games", explore, [(n, ceil(games / batches)) for n in counts] * batches)
    if not found.failed:
        patience = {goal: int(effort * _patience(bench, goal, found)) for goal in bench.goals}
        # A variant's own claims are the newest, and so the likeliest to be wrong.
        new = [g for g in bench.goals if patience[g] and _from_a_variant(bench, g)]
        for goal in new:
            patience[goal] += int(effort * _PATIENCE_SHARED_BY_NEW_CLAIMS / len(new))
        order = sorted(bench.goals, key=lambda goal: (-patience[goal], -goal.number))
        climbs = [
            (goal.number, list(found.leads.get(goal.number, {}).values()), patience[goal])
            for goal in order
            if patience[goal]
        ]
        gather("Steering toward the edges", climb, climbs)
    return found


def _from_a_variant(bench: Bench, goal: Goal) -> bool:
    origin, file = bench.rules.origin, bench.claims[goal.claim].invariant.at.file
    stated = goal.claim < len(bench.rules.invariants)
    return stated and origin is not None and file in map(str, origin.variants)


def _patience(bench: Bench, goal: Goal, found: Findings) -> int:
    nearest = found.nearest.get(goal.number)
    if goal.claim >= len(bench.rules.invariants):  # A declared bound.
        reached = nearest and 10 * sum(distance < 2 for distance in nearest) > 9 * len(nearest)
        return 0 if reached else _PATIENCE_FOR_A_BOUND
    if not nearest or goal.number not in found.tried:
        return _PATIENCE_FOR_A_RARE_EDGE
    if min(nearest) == found.farthest[goal.number] and min(nearest) < 2:
        return 0  # Nothing that players do makes any difference to it.
    at_edge = sum(distance < 2 for distance in nearest)
    return _PATIENCE_FOR_A_COMMON_EDGE if 2 * at_edge > len(nearest) else _PATIENCE_FOR_A_RARE_EDGE


def _gaps(trial: Trial, workers: Workers) -> list[Gap]:
    """Tracing is slow, so games are traced only for as long as the examples leave a gap."""
    coverage, logs = trial.bench.coverage, trial.findings.logs[::-1]
    coverage.reached.update(*trial.verdicts.reached.values())
    if coverage.gaps():
        with closing(workers.each("Coverage", _trace, trial.bench, logs, together=8)) as traces:
            for reached in traces:
                coverage.reached |= reached
                if not coverage.gaps():
                    break
    return coverage.gaps()


def _trace(bench: Bench, players: int, log: str) -> set[Spot]:
    return bench.coverage.reached_by(players, log)
