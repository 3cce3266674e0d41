"""How many play, and what the end of a game is worth to each of them."""

from __future__ import annotations

from coloma.document import limits
from coloma.engine import Game, State, engine_of, rules_of
from coloma.language.types import NUMBER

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
    """`win` and `margin` sum to zero by construction, whatever the rules do."""

    def __init__(self, game: Game, players: int, kind: str) -> None:
        if kind not in _KINDS:
            raise ValueError(f"The payoff is one of {', '.join(_KINDS)}; not {kind!r:.80}.")
        rules = rules_of(game)
        score = rules.expression(rules.document["result"]["score"], NUMBER)
        declared = score.op == "state"
        low, high = (
            (score.data.low, score.data.high) if declared else (-limits.NUMBER, limits.NUMBER)
        )
        if kind == "auto":
            stakes = declared and low == -high
            kind = "score" if players == 1 else "margin" if stakes else "win"
        if players == 1 and kind != "score":
            raise ValueError(f"A lone player has nobody to beat: the payoff '{kind}' needs two.")
        self.kind, self.zero_sum = kind, kind != "score"
        self._players, self._score_bounds = players, (low, high)
        self.low: float = low
        self.high: float = high
        if kind == "win":
            self.low, self.high = -1 / (players - 1), 1
        elif kind == "margin":
            self.high = (high - low) * (players - 1) / players
            self.low = -self.high

    def of(self, final: State) -> list[float]:
        players = self._players
        if self.kind == "win":
            winners = final.winners
            share = (players / len(winners) - 1) / (players - 1)
            return [share if seat in winners else self.low for seat in range(players)]
        low, high = self._score_bounds
        scores = [min(max(score, low), high) for score in final.scores]
        total = sum(scores) if self.kind == "margin" else 0
        return [(score * players - total) / players for score in scores]
