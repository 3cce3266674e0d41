"""What is printed about a position: its panels, its scores, and why moves are refused."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from coloma.cli.playing.choices import matching
from coloma.cli.playing.drawing import draw, paragraph, style_of
from coloma.cli.terminal import say, text
from coloma.document.errors import Location
from coloma.engine import (
    Game,
    Picture,
    Row,
    State,
    engine_of,
    pictures,
    rules_of,
    stepper_of,
    values_of,
)
from coloma.lab.awards import explain_score
from coloma.language.vocabulary import listed

_MOVES_NAMED = 3


def introduce(game: Game, players: int, seats: Sequence[str], seed: int | None) -> None:
    paragraph(text(rules_of(game).title, "bold") + ("" if seed is None else f", seed {seed}"))
    names = rules_of(game).words.player_names[:players]
    if len(seats) == players:
        names = tuple(f"{name} ({seat})" for name, seat in zip(names, seats, strict=True))
    paragraph(text(f"Players: {listed(names)}"))
    say()


def show_position(state: State, seat: int | None) -> None:
    say()
    for picture in pictures(stepper_of(state), seat, forgiving=True):
        if not picture.folded:
            draw(picture)


def show_result(state: State, seats: Sequence[str]) -> None:
    engine = engine_of(state.game)
    names, standings = engine.words.player_names, engine.standings(values_of(state), state.over)
    played_by = seats if len(seats) == state.players else [""] * state.players
    rows = []
    for seat in sorted(range(state.players), key=standings.__getitem__, reverse=True):
        place = 1 + sum(other > standings[seat] for other in standings)
        texts = str(place), names[seat], played_by[seat], str(standings[seat][0])
        rows.append(Row(names[seat], texts))
    draw(Picture("Final scores", [], ["Place", "Player", "Seat", "Score"], rows))
    winners = [names[seat] for seat in state.winners]
    if len(winners) == 1:
        close = state.scores.count(max(state.scores)) > 1
        verdict = f"{winners[0]} wins{' on the tie-break' * close}."
        say(verdict, f"bold {style_of(winners[0])}")
    else:
        drawn = len(winners) == state.players
        say("The game is a draw." if drawn else f"{listed(winners)} share the win.", "bold")


def show_scores(state: State, seat: int) -> None:
    """Only one's own score is explained: a rule's name might give another's secret away."""
    if _scores_are_secret(state):
        say("The scores depend on secrets, so they are told only at the end.")
        return
    show_awards(state, seat)
    scores = zip(rules_of(state.game).words.player_names, state.scores, strict=False)
    paragraph(text(f"{listed([f'{name} has {score}' for name, score in scores])}."))


def show_awards(state: State, seat: int, least: int = 1) -> None:
    """A seat's points, added up by the rule that gave them, if `least` rules or more did."""
    if _scores_are_secret(state):
        return
    given: dict[tuple[str, str], list[int]] = {}
    for points, rule, at in explain_score(state)[seat]:
        given.setdefault((rule, f"{Path(at.file).name}:{at.line}"), []).append(points)
    rows = [
        Row("", (f"{sum(points):+}", rule, str(len(points)), place))
        for (rule, place), points in sorted(given.items(), key=lambda item: -sum(item[1]))
    ]
    if len(rows) >= least:
        title = f"{rules_of(state.game).words.player_names[seat]}'s score, rule by rule"
        draw(Picture(title, [], ["Points", "Rule", "Times", "Written at"], rows))


def _scores_are_secret(state: State) -> bool:
    rules = rules_of(state.game)
    read = rules.standing.args[0].reads if rules.standing.args else ()
    return not state.over and any(v.hidden and v.key in read for v in rules.variables)


def explain_refusals(state: State, about: str = "") -> bool:
    """Moves that one rule refuses in the same words are told together. False if there are none."""
    refusals = state.refusals()
    wanted = matching(about, [refusal.action for refusal in refusals])
    groups: dict[tuple[str, str], list[str]] = {}
    for action, because, at in refusals:
        if action in wanted or not about:
            groups.setdefault((because, _place(at)), []).append(str(action))
    for (because, place), moves in groups.items():
        for move in _shortened(moves):
            paragraph(text(move, "bold"))
        paragraph(text(f"Not allowed: {because}"), indent=4, hanging=0)
        say(f"    {place}", "dim")
    return bool(groups)


def _shortened(moves: list[str]) -> Iterable[str]:
    if len(moves) <= _MOVES_NAMED + 1:
        return moves
    return [*moves[:_MOVES_NAMED], f"... and {len(moves) - _MOVES_NAMED} more"]


def _place(at: Location) -> str:
    path = Path(at.file)
    try:
        return f"{path.relative_to(Path.cwd())}:{at.line}"
    except (OSError, ValueError):
        return f"{path}:{at.line}"
