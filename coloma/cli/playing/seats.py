"""Who sits in each seat: a person, or a bot."""

from __future__ import annotations

from collections.abc import Sequence

from coloma.cli.terminal import wrong_call
from coloma.engine import Game, engine_of
from coloma.lab.bots import Bot, is_built_in, make_bot

HUMAN = "human"
_USUAL_BOT = "greedy"
_USUAL_PLAYERS = 3

Bots = dict[int, Bot]


def for_new_game(given: str | None, game: Game) -> list[str]:
    counts = game.player_counts
    if given is None:
        return [HUMAN] + [_USUAL_BOT] * (min(max(_USUAL_PLAYERS, counts[0]), counts[-1]) - 1)
    seats = split(given)
    try:
        engine_of(game).player_count(len(seats))
    except ValueError as problem:
        wrong_call(f"--seats: {problem}")
    return seats


def for_saved_game(given: str | None, saved: Sequence[str], players: int) -> list[str]:
    """Whoever wrote the save chose its seats, so they are never a reason to import anything."""
    seats = split(given) if given is not None else list(saved) or [HUMAN] * players
    if len(seats) != players:
        wrong_call(f"This game has {players} players, not {len(seats)}. Name each with --seats.")
    for name in seats if given is None else ():
        if name != HUMAN and not is_built_in(name):
            wrong_call(
                f"This save seats '{name:.80}', which is not a built-in bot, and a save may not"
                " run code. Say who plays, with --seats."
            )
    return seats


def split(given: str) -> list[str]:
    names = [name.strip() for name in given.split(",")]
    return [HUMAN if name.lower() == HUMAN else name for name in names]


def bots_for(seats: Sequence[str]) -> Bots:
    try:
        return {seat: make_bot(name) for seat, name in enumerate(seats) if name != HUMAN}
    except ValueError as problem:
        wrong_call(f"{problem} A person's seat is '{HUMAN}'.")
