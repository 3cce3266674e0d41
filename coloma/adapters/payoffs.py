"""How many play, and what the end of a game is worth to each of them."""

from __future__ import annotations

from collections.abc import Sequence

from coloma.document import limits
from coloma.engine import Game, State, engine_of, rules_of, standings_of

_USUAL_PLAYERS = 4
_KINDS = ("auto", "win", "margin", "score")


def seats(game: Game, players: int | None) -> int:
    """The number asked for, or else the allowed number that is nearest to four."""
    if not isinstance(game, Game):
        raise TypeError(f"Give a game from coloma.load, not {game!r:.80}.")
    if players is None:
        return min(game.player_counts, key=lambda count: abs(count - _USUAL_PLAYERS))
    return engine_of(game).player_count(players)


class Payoff:
    """`margin` sums to zero whatever the rules do, and so does `win` if someone must win.

    The players of a team all get the same.
    """

    def __init__(self, game: Game, players: int, kind: str) -> None:
        if kind not in _KINDS:
            raise ValueError(f"The payoff is one of {', '.join(_KINDS)}; not {kind!r:.80}.")
        result = rules_of(game).result
        score, together = result.score, players == 1 or result.cooperative
        declared = score.op == "state"
        low, high = (
            (score.data.low, score.data.high) if declared else (-limits.NUMBER, limits.NUMBER)
        )
        if kind == "auto" and result.can_be_lost:
            kind = "win"
        elif kind == "auto":
            stakes = declared and low == -high
            kind = "score" if together else "margin" if stakes else "win"
        if together and kind != "score" and not (kind == "win" and result.can_be_lost):
            if players == 1:
                raise ValueError(
                    f"A lone player has nobody to beat: the payoff '{kind}' needs two."
                )
            raise ValueError(f"These players are one team: the payoff '{kind}' needs a rival.")
        if result.has_teams:
            low, high = min(low, low * players), max(high, high * players)
        self.kind, self._players, self._score_bounds = kind, players, (low, high)
        self.zero_sum = kind == "margin" or (kind == "win" and not result.can_be_lost)
        self.identical = result.cooperative and players > 1
        """Whether every player always gets the same."""
        self._together = together
        self.low: float = low
        self.high: float = high
        if kind == "win":
            self.low, self.high = -1 if together else -1 / (players - 1), 1
        elif kind == "margin":
            self.high = (high - low) * (players - 1) / players
            self.low = -self.high

    def of(self, final: State) -> list[float]:
        standings = standings_of(final)
        return self.for_result(standings.totals, standings.winners)

    def for_result(self, totals: Sequence[int], winners: Sequence[int]) -> list[float]:
        players = self._players
        if self.kind == "win":
            share = 1.0
            if winners and not self._together:
                share = (players / len(winners) - 1) / (players - 1)
            return [share if seat in winners else float(self.low) for seat in range(players)]
        low, high = self._score_bounds
        scores = [min(max(score, low), high) for score in totals]
        total = sum(scores) if self.kind == "margin" else 0
        return [(score * players - total) / players for score in scores]
