"""Decide what is on the screen, and for whose eyes."""

from __future__ import annotations

from coloma.cli.playing import keyboard
from coloma.cli.playing.drawing import draw, heading, panels_for, paragraph, style_of
from coloma.cli.playing.match import Match
from coloma.cli.playing.story import Story, tell
from coloma.cli.terminal import say, text
from coloma.engine import Picture, State, heard, history_of, rules_of
from coloma.language.vocabulary import listed


class Screen:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.story = Story(match.game, len(match.seats), match.seed)
        self.listener = match.people[0] if len(match.people) == 1 else None
        """Whose view of the story everyone at the terminal may hear."""
        self.owner: int | None = None
        """Whose secrets are showing, when several people play."""
        self._told: dict[int | None, int] = {}
        self._drawn: list[Picture] = []
        self.rewind()

    def rewind(self) -> None:
        """After an undo or a resume, each person is told all since their own last move."""
        self._told, self._drawn = {}, []
        marks = {seat: self.match.last_decision(seat) for seat in self.match.people}
        for log, seat in sorted(
            (history_of(mark).log, seat) for seat, mark in marks.items() if mark
        ):
            self.story.follow(log)
            self._told[seat] = len(self.story.lines)
        self._told[None] = max(self._told.values(), default=0)
        self.catch_up()

    def catch_up(self) -> None:
        self.story.follow(self.match.history.log)

    def look_away(self) -> None:
        """Forget what has been drawn, so that the next turn starts with every panel."""
        self._drawn = []

    @property
    def is_private(self) -> bool:
        """Whether people who share the terminal have anything to keep from each other."""
        return len(self.match.people) > 1 and (
            any(v.hidden and v.seen_by != "nobody" for v in rules_of(self.match.game).variables)
            or any(action.option.secret for action in self.match.state.legal_actions())
            or any(line.to is not None for line in self.story.lines)
        )

    def hide(self) -> None:
        if self.owner is not None:
            keyboard.wipe()
            self.owner, self._drawn = None, []

    def narrate(self, seat: int | None, title: str = "") -> None:
        news = heard(self.story.lines[self._told.get(seat, 0) :], seat)
        self._told[seat] = self._told[None] = len(self.story.lines)
        if news and title:
            heading(title, style_of(self.match.names[seat]) if seat is not None else "")
        tell(news, self.match.names)

    def narrate_for_all(self) -> None:
        """Go on from where the person who knows least has got to, if screens have been wiped."""
        if self.is_private:
            self._told[None] = min(self._told.get(seat, 0) for seat in self.match.people)
        self.narrate(self.listener)

    def show_turn(self, seat: int) -> None:
        """Within one person's run of decisions, only the panels that changed are drawn again.

        Those that list what is being picked are always drawn, and last, so that they are still in
        sight on a short terminal.
        """
        if self.is_private:
            self.narrate(seat, "" if self._drawn else "Since your last turn")
        else:
            self.narrate(self.listener)
        panels = panels_for(self.match.state, seat)
        shown = [picture for picture in panels if not picture.folded]
        subjects = _panels_picked_from(self.match.state)
        wanted = [p for p in shown if p not in self._drawn or p.name in subjects]
        if wanted:
            say()
        for picture in sorted(
            wanted, key=lambda p: (p.name in subjects) * (1 + bool(p.grid_width))
        ):
            draw(picture)
        if not self._drawn and (folded := [p.name for p in panels if p.folded]):
            paragraph(text(f"You can also show {listed(folded, 'or')}.", "dim"))
        self._drawn = shown


def _panels_picked_from(state: State) -> set[str]:
    """The names of the panels whose rows, cells or edges are what the first choice picks."""
    rules = rules_of(state.game)
    tables = {type_.table for type_ in state.legal_actions()[0].option.kind.types} - {""}
    names = set() if rules.panels else set(tables)
    for name, panel in zip(rules.document.section("display"), rules.panels, strict=True):
        listing = {table.name for table in (panel.grid, panel.edges) if table}
        if panel.listing:
            listing.add(panel.listing.item.type.table)
        if listing & tables:
            names.add(name)
    return {name.replace("_", " ") for name in names}
