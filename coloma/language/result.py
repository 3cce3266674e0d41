"""The `result` section: each player's score, who plays together, and who wins."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.scope import Scope
from coloma.language.terms import TRUE, ZERO, Local, Term, const, make
from coloma.language.types import FLAG, NUMBER, PLAYER, list_of
from coloma.language.values import Values
from coloma.language.variables import SEATED

_PLAYERS = Term("engine", list_of(PLAYER), data=SEATED)
_ONE = const(1, NUMBER)


class Result(NamedTuple):
    """Every term but `winners` is about `me`."""

    score: Term
    """The player's own, even in a team. It is 0 in a game that has none."""
    team: Term
    """The first seat of the player's team. Without teams, each seat is its own."""
    total: Term
    """The team's score."""
    can_win: Term
    rank: Term
    """1 or 0 for `can_win`, then the team's score and tie-breaks. The highest wins, if it can."""
    winners: Term
    """Those who win if the game ends as it stands."""
    has_score: bool
    has_teams: bool
    can_be_lost: bool
    """Whether there may be no winner."""
    cooperative: bool
    """Whether all the players win or lose together, whatever happens."""


def check_result(written: Node, values: Values, me: Local) -> Result:
    if "score" not in written and "won" not in written:
        raise error(written.start, "The result needs a 'score', or a condition under 'won'.")
    scope = Scope(me=terms.name(me))
    ties = written["tie_breaks"].items if "tie_breaks" in written else []
    score, *others = (
        values.value(node, scope, NUMBER, "A score") if node else ZERO
        for node in (written.get("score"), *ties)
    )
    numbers, can_win = [score, *others], values.test(written.get("won"), scope)

    def of(player: Local, term: Term) -> Term:
        return terms.substitute(term, me, terms.name(player))

    def for_all(term: Term) -> Term:
        return terms.each(player := Local("player", PLAYER), _PLAYERS, TRUE, of(player, term))

    if "team" in written:
        side, mate = values.value(written["team"], scope), Local("mate", PLAYER)
        ours = make("==", FLAG, of(mate, side), side)
        numbers = [make("total", NUMBER, _PLAYERS, ours, of(mate, n), data=mate) for n in numbers]
        can_win = make("every", FLAG, _PLAYERS, ours, of(mate, can_win), data=mate)
        team, cooperative = make("position", NUMBER, for_all(side), side), me not in side.names
    else:
        cooperative = "won" in written and not any(me in t.names for t in (can_win, *numbers))
        team = ZERO if cooperative else Term("seat", NUMBER, (terms.name(me),))
    able = terms.placed(make("if", NUMBER, can_win, _ONE, ZERO), (written.get("won") or written).at)
    rank = make("list", list_of(NUMBER), able, *numbers)

    def is_best(ranks: Term, player: Term) -> Term:
        mine = make("index", rank.type, ranks, Term("seat", NUMBER, (player,)))
        best = make("==", FLAG, mine, make("max", rank.type, ranks))
        return terms.all_of([terms.truth(make("index", NUMBER, mine, ZERO)), best])

    winners = _players_for_whom(is_best, for_all(rank))
    for term in (team, numbers[0], can_win, rank, winners):
        terms.placed(term, written.start)
    return Result(
        score,
        team,
        numbers[0],
        can_win,
        rank,
        winners,
        has_score="score" in written,
        has_teams="team" in written,
        can_be_lost="won" in written,
        cooperative=cooperative,
    )


def _players_for_whom(test: Callable[[Term, Term], Term], shared: Term) -> Term:
    """A loop over a list of one works `shared` out once for them all."""
    held, player = Local("ranks", shared.type), Local("player", PLAYER)
    passing = test(terms.name(held), terms.name(player))
    found = terms.each(player, _PLAYERS, passing, terms.name(player))
    return Term(
        "flatten", found.type, (make("list", list_of(held.type), shared), TRUE, found), held
    )
