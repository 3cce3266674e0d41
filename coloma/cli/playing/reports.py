"""What is printed about a position: its panels, its scores, and why moves are refused."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from coloma.cli.playing.choices import matching
from coloma.cli.playing.drawing import draw, panels_for, paragraph, style_of
from coloma.cli.terminal import say, text
from coloma.document.errors import Location
from coloma.engine import (
    Game,
    Picture,
    Row,
    State,
    rules_of,
    standings_of,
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
    for picture in panels_for(state, seat):
        if not picture.folded:
            draw(picture)


def show_result(state: State, seats: Sequence[str]) -> None:
    rules, standings = rules_of(state.game), standings_of(state)
    result, names, winners = rules.result, rules.words.player_names, standings.winners
    seated, places = range(state.players), standings.places
    columns: dict[str, Sequence[object]] = {
        "Place": [places[seat] if standings.ranks[seat][0] else "lost" for seat in seated],
        "Player": names,
        "Seat": seats if len(seats) == state.players else [""] * state.players,
    }
    if result.has_score:
        columns |= {"Score": standings.scores} | (
            {"Team": standings.totals} if result.has_teams else {}
        )
    order = sorted(seated, key=lambda seat: (places[seat], standings.teams[seat]))
    rows = [Row(names[s], tuple(str(column[s]) for column in columns.values())) for s in order]
    draw(Picture("Final scores" if result.has_score else "Result", [], list(columns), rows))
    style = style_of(names[winners[0]]) if len(winners) == 1 else ""
    say(standings.verdict(names), f"bold {style}".strip())


def show_scores(state: State, seat: int) -> None:
    """Only one's own score is explained: a rule's name might give another's secret away."""
    if not rules_of(state.game).result.has_score:
        say("This game has no scores.")
        return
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
    read = rules.result.score.reads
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
