"""How the players stand against each other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from coloma.language.vocabulary import listed


class Standings(NamedTuple):
    """Each list is by seat. docs/language.md says how the `result` section decides them."""

    scores: list[int]
    """Each player's own."""
    teams: list[int]
    """The first seat of each player's team. Without teams, each seat is its own."""
    ranks: list[tuple[int, ...]]
    """Higher is better: 1 if the team can win and else 0, then its score and its tie-breaks."""

    @property
    def winners(self) -> list[int]:
        """The seats that win if the game ends here. There may be none."""
        best = max(self.ranks)
        return [seat for seat, rank in enumerate(self.ranks) if rank == best and rank[0]]

    @property
    def totals(self) -> list[int]:
        """The score of each player's team."""
        return [rank[1] for rank in self.ranks]

    @property
    def places(self) -> list[int]:
        """From 1. A team takes up one place, and those that tie share it."""
        rivals = [self.ranks[team] for team in set(self.teams)]
        return [1 + sum(other > rank for other in rivals) for rank in self.ranks]

    @property
    def winning_teams(self) -> list[list[int]]:
        teams: dict[int, list[int]] = {}
        for seat in self.winners:
            teams.setdefault(self.teams[seat], []).append(seat)
        return list(teams.values())

    @property
    def shares(self) -> list[float]:
        """Each player of a winning team has the whole win. Teams that tie share it."""
        winners, sharing = self.winners, len(self.winning_teams)
        return [1 / sharing if seat in winners else 0 for seat in range(len(self.ranks))]

    def verdict(self, names: Sequence[str]) -> str:
        """The result of a finished game, in one sentence."""
        teams, sides = self.winning_teams, set(self.teams)
        named = [listed([names[seat] for seat in team]) for team in teams]
        if not teams:
            return f"{names[0]} loses." if len(self.teams) == 1 else "Everyone loses."
        if len(teams) == 1:
            close = sum(self.ranks[side][:2] == max(self.ranks)[:2] for side in sides) > 1
            wins = "wins" if len(teams[0]) == 1 else "win together" if len(sides) == 1 else "win"
            return f"{named[0]} {wins}{' on the tie-break' * close}."
        if len(teams) == len(sides):
            return "The game is a draw."
        alone = all(len(team) == 1 for team in teams)
        return f"{listed(named) if alone else ', and '.join(named)} share the win."
