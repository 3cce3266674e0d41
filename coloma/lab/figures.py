"""The things that a study estimates."""

from __future__ import annotations

from typing import Literal, NamedTuple

from coloma.language.result import Result


class Figure(NamedTuple):
    """A ratio. Each game adds an amount to its top and a count to its bottom."""

    topic: Literal["entry", "bot", "seat", "game", "points", "measure", "use", "row"]
    group: str
    item: str
    what: Literal["win_rate", "rate", "mean"]

    @property
    def is_rate(self) -> bool:
        return self.what != "mean"


Figures = dict[Figure, tuple[float, int]]
Titles = dict[tuple[str, str, str], str]
"""By topic, group and item, for those that have both an id and a name."""

SCORE = Figure("game", "score", "", "mean")
WINNING_SCORE = Figure("game", "winning_score", "", "mean")
MARGIN = Figure("game", "margin", "", "mean")
DECISIONS = Figure("game", "decisions", "", "mean")
SHARED_WINS = Figure("game", "shared_wins", "", "rate")
WON = Figure("game", "won", "", "rate")
STALLED = Figure("game", "stalled", "", "rate")
"""The one figure that counts the games which did not finish."""
GAME_TITLES = {
    WON: "Games with a winner",
    SCORE: "Score",
    WINNING_SCORE: "Winning score",
    MARGIN: "Winner's lead",
    DECISIONS: "Decisions in a game",
    SHARED_WINS: "Games with a shared win",
}


def play_together(result: Result, players: int) -> bool:
    """Whether there are no rivals. One player counts only if there is a game to beat."""
    return result.cooperative or (result.can_be_lost and players == 1)


def means_something(figure: Figure, result: Result, players: int) -> bool:
    """A game may have no score, no way for all to lose, or no rivals."""
    by_player = figure.topic in ("entry", "bot", "seat")
    if figure == WON:
        return result.can_be_lost
    if figure.topic == "row" and figure.item.endswith(("points", "wins")):
        can_win = result.can_be_lost or (players > 1 and not result.cooperative)
        return can_win if figure.item.endswith("wins") else result.has_score
    if play_together(result, players) and (by_player or figure in (MARGIN, SHARED_WINS)):
        return False
    is_score = figure in (SCORE, WINNING_SCORE, MARGIN) or (by_player and not figure.is_rate)
    return result.has_score or not is_score


def title_of(figure: Figure, titles: Titles) -> str:
    """A name that makes sense away from its table."""
    topic, group, item, what = figure
    heading, row = titles.get((topic, group, ""), group), titles.get((topic, group, item), item)
    if topic in ("entry", "bot", "seat"):
        who = f"seat {group} ({heading})" if topic == "seat" else heading
        return f"{'Win rate' if figure.is_rate else 'Score'} of {who}"
    if topic == "points":
        return f"Points from: {group}"
    if topic == "use":
        kinds = {"rate": "players who used it", "mean": "uses per player"}
        return f"{heading}: {row}, {kinds.get(what, 'win rate of its users')}"
    if topic == "row":
        aspects = {"used": "players who take it", "value wins": "its value in wins"}
        return f"{heading}, {aspects.get(item, 'its value in points')}"
    if figure == STALLED:
        return "Games that stall"
    return GAME_TITLES.get(figure) or (f"{heading}, {item}" if item else heading)
