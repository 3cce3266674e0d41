"""Ask people and bots for their moves, until the game ends or is stopped."""

from __future__ import annotations

import re
from pathlib import Path

from coloma.cli.faults import print_faults
from coloma.cli.playing import keyboard, reports
from coloma.cli.playing.choices import list_choices, matching
from coloma.cli.playing.drawing import draw, panels_for, paragraph, style_of
from coloma.cli.playing.match import Match, NoUndoError
from coloma.cli.playing.saving import NotSavedError, Saver
from coloma.cli.playing.screen import Screen
from coloma.cli.playing.seats import Bots
from coloma.cli.playing.story import tell
from coloma.cli.terminal import complain, say, text
from coloma.document.errors import RulesError, suggest
from coloma.engine import Action, heard

_HELP = {
    "NUMBER": "make that move",
    "WORDS": "make the one move that has these words, or list all that do",
    "show [PANEL]": "draw this turn's screen again, or one panel, or all",
    "why [WORDS]": "say which moves are not allowed now, and by which rule",
    "score": "list the scores, and the rules that gave you each point",
    "story": "tell the game so far",
    "undo": "take back the last move that a person made, unless it has shown something new",
    "save [FILE]": "save the game, or a copy of it in FILE",
    "quit": "save and stop",
}
_COMMANDS = ("show", "why", "score", "story", "undo", "save", "quit", "help")
_TAKING_WORDS = ("show", "why", "save")
_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "scores": "score"}


class Session:
    def __init__(self, match: Match, bots: Bots, saver: Saver) -> None:
        self.match, self.bots, self.saver = match, bots, saver
        self.screen = Screen(match)
        self._notice = ""

    def run(self) -> None:
        match, screen = self.match, self.screen
        seed = None if match.people else match.seed  # It gives every secret away.
        reports.introduce(match.game, len(match.seats), match.seats, seed)
        if match.people and not match.state.over:
            paragraph(text("Answer with a choice's number or words. Type help for more.", "dim"))
        while not match.state.over:
            if match.state.player in self.bots:
                if len(match.people) < 2:
                    screen.narrate(screen.listener)
                screen.look_away()
                self._play(self.bots[match.state.player].choose(match.state))
            else:
                self._take_turn(match.state.player)
            screen.catch_up()
        screen.hide()
        screen.narrate_for_all()
        reports.show_position(match.state, screen.listener)
        for seat in match.people:
            reports.show_awards(match.state, seat, least=2)
        reports.show_result(match.state, match.seats)

    def _take_turn(self, seat: int) -> None:
        if self.saver.home and (troubles := self.saver.keep()):
            self._notice = " ".join([*troubles, self._whereabouts()])
        if self.screen.is_private and self.screen.owner != seat and not self._hand_over(seat):
            return
        self._give_notice()
        self.screen.show_turn(seat)
        if action := self._ask(seat):
            if action.option.quiet:
                paragraph(text(action, "dim"), indent=2)
            self._play(action)
            if self.match.state.player != seat:
                self.screen.look_away()

    def _play(self, action: Action) -> None:
        name = self.match.names[self.match.state.player]
        try:
            self.match.play(action)
        except RulesError:
            self.screen.hide()
            move = "a secret move" if action.option.secret else f"the move '{action}'"
            say(f"A rule failed after {name} chose {move}, so the game stands just before it.")
            raise

    def _give_notice(self) -> None:
        if self._notice:
            paragraph(text(self._notice, "bold"))
        self._notice = ""

    def _hand_over(self, seat: int) -> bool:
        """Only a bare Enter uncovers the screen: a move typed out of turn must not."""
        name = self.match.names[seat]
        self.screen.hide()
        self._give_notice()
        say()
        say(f"Pass the terminal to {name}.", f"bold {style_of(name)}")
        if keyboard.someone_is_typing():
            if not keyboard.can_wipe():
                say("This terminal cannot be cleared, so please do not scroll back.")
            while answer := keyboard.read(f"{name}, press Enter when nobody else is looking. "):
                command, words = _as_command(answer)
                if command == "undo" and self._undo():
                    return False
                if command == "quit":
                    raise keyboard.Stop
                if command == "save":
                    self._save(words)
                elif command != "undo":
                    say("Only Enter, undo, save and quit work here.")
        self.screen.owner = seat
        return True

    def _ask(self, seat: int) -> Action | None:
        """None if the game has been taken back instead."""
        name, actions = self.match.names[seat], self.match.state.legal_actions()
        self._pose_question()
        while True:
            answer = keyboard.read(f"{name}> ", style_of(name))
            command, words = _as_command(answer)
            if command == "undo":
                if self._undo():
                    return None
                continue
            try:
                if command:
                    self._obey(command, words, seat)
                elif action := self._chosen(answer, actions):
                    return action
            except RulesError as problem:  # An explanation that fails need not end the game.
                print_faults(problem.faults)

    def _pose_question(self) -> None:
        state = self.match.state
        say()
        paragraph(text(state.view(state.player)["question"] or "What do you do?", "bold"))
        list_choices(state.legal_actions(), state.legal_actions())

    def _chosen(self, answer: str, actions: list[Action]) -> Action | None:
        if re.fullmatch(r"[0-9]{1,7}\.?", answer) and 0 < int(answer.rstrip(".")) <= len(actions):
            return actions[int(answer.rstrip(".")) - 1]
        # A forbidden move that fits the words better is not mistaken for an allowed one.
        refused = [refusal.action for refusal in self.match.state.refusals()] if answer else []
        found = [action for action in matching(answer, actions + refused) if action in actions]
        if len(found) == 1:
            return found[0]
        if found:
            say(f"{len(found)} choices have those words:")
            list_choices(found, actions)
        elif not (answer and reports.explain_refusals(self.match.state, answer)):
            numbers = f"a number from 1 to {len(actions)}" if len(actions) > 1 else "1"
            near = suggest(answer.lower(), _COMMANDS)
            near = near if near.endswith("?") else ""
            opening = "That is not one of the choices. " * bool(answer)
            paragraph(text(f"{opening}Type {numbers}, words from a choice, or help.{near}"))
        return None

    def _obey(self, command: str, words: str, seat: int) -> None:
        state = self.match.state
        match command:
            case "quit":
                raise keyboard.Stop
            case "save":
                self._save(words)
            case "show":
                self._show(words, seat)
            case "score":
                reports.show_scores(state, seat)
            case "story":
                tell(heard(self.screen.story.lines, seat), self.match.names)
                self._pose_question()
            case "why":
                if words and (allowed := matching(words, state.legal_actions())):
                    say("Allowed:")
                    list_choices(allowed, state.legal_actions())
                    reports.explain_refusals(state, words)
                elif not reports.explain_refusals(state, words):
                    none_such = "This decision has no such move."
                    say(none_such if words else "Every move that this decision has is allowed.")
            case _:
                for form, meaning in _HELP.items():
                    paragraph(text(f"{form:<14}", "bold") + meaning, indent=2, hanging=14)

    def _show(self, words: str, seat: int) -> None:
        if not words:
            self.screen.look_away()
            self.screen.show_turn(seat)
            self._pose_question()
            return
        panels = panels_for(self.match.state, seat)
        wanted = "" if words.lower() == "all" else words.casefold()
        found = [p for p in panels if p.name.casefold().startswith(wanted)]
        found = found or [p for p in panels if wanted in p.title.casefold()]
        if not found:
            paragraph(text(f"The panels are: {', '.join(p.name for p in panels) or 'none'}."))
            return
        for picture in found:
            draw(picture)
        self._pose_question()

    def _undo(self) -> bool:
        """The move is not named: it may have been someone else's secret."""
        try:
            seat = self.match.undo()
        except NoUndoError as refusal:
            say(str(refusal))
            return False
        self.screen.rewind()
        self._notice = f"{self.match.names[seat]}'s last move is taken back."
        return True

    def _save(self, name: str) -> None:
        if not name:
            for trouble in self.saver.keep():
                complain(trouble)
            say(self._whereabouts())
            return
        if "\ufffd" in name or not name.isprintable():
            say("Not saved. That name has a character that cannot be read.")
            return
        try:
            path = Path(name[1:-1] if re.fullmatch("'.+'|\".+\"", name) else name).expanduser()
            self.saver.write(path)
        except (NotSavedError, RuntimeError) as problem:
            say(f"Not saved. {problem}")
        else:
            say(f"Saved in {path}.")

    def _whereabouts(self) -> str:
        home = self.saver.home
        return f"Saved in {home}." if home else "The game is not saved. Try: save FILE"


def _as_command(answer: str) -> tuple[str, str]:
    """The command and what follows it; or no command, if the answer is meant as a move."""
    word, words = [*answer.split(maxsplit=1), "", ""][:2]
    word = _ALIASES.get(word.lower(), word.lower())
    return (word, words) if word in (_TAKING_WORDS if words else _COMMANDS) else ("", "")
