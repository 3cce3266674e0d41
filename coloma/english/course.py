"""The course of a game in a rulebook's order: its goal, set-up, play and end."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from coloma.document.nodes import Node
from coloma.english.effects import EffectPhrases
from coloma.english.grammar import Members, Names, Noun
from coloma.english.lexicon import called
from coloma.english.named import tree_of
from coloma.english.outline import UNWORDED, Line, Outliner, Place
from coloma.language import effects as core
from coloma.language.result import Result
from coloma.language.tree import Effect
from coloma.language.types import EFFECTS, FLAG
from coloma.language.vocabulary import listed

ONCE_THROUGH = "when its last step is done"
_DECISIONS = (core.Choose, core.Menu, core.Pick)


class Course:
    def __init__(self, wording: EffectPhrases) -> None:
        self.wording, self.phrasing, self.outliner = wording, wording.phrasing, Outliner(wording)
        self.document = wording.words.document
        self._asks: dict[str, bool] = {}
        self.outliner.winner = _winner(self.document["result"])
        steps = self._unfolded(wording.parser.sequence(self.document["play"]).effects)
        asking = [n for n, step in enumerate(steps) if self._decides(step)] or [0, len(steps) - 1]
        while (
            steps and asking[1:] and steps[asking[0]].form.word.replace("_", "").startswith("setup")
        ):
            asking.pop(0)
        self._parts = steps[: asking[0]], steps[asking[0] : asking[-1] + 1], steps[asking[-1] + 1 :]
        self._place = Place(Names(teaching=True))

    def _unfolded(self, steps: Sequence[Effect]) -> list[Effect]:
        """A verb that only gives a name to the whole game, or to its set-up, is told in place."""
        found = []
        for step in steps:
            verb = self.wording.verbs.get(step.form.word) if isinstance(step, core.Verb) else None
            hooked = any(self.outliner.reactions(m, step.form.word) for m in ("before", "after"))
            if verb and not (step.says or hooked or "takes" in verb) and len(steps) == 1:
                found += self._unfolded(self.wording.parser.sequence(verb["does"]).effects)
            else:
                found.append(step)
        return found

    def _decides(self, effect: Effect) -> bool:
        for step in effect.walk():
            name = step.form.word
            if isinstance(step, core.Verb) and name not in self._asks:
                self._asks[name] = False
                hooks = [
                    r
                    for m in ("before", "after")
                    for r in self.outliner.reactions(m, name).values()
                ]
                blocks = (
                    self.wording.parser.sequence(n["does"])
                    for n in (self.wording.verbs[name], *hooks)
                )
                self._asks[name] = any(self._decides(s) for b in blocks for s in b.effects)
            if (isinstance(step, _DECISIONS) and not step.flag("automatic")) or (
                isinstance(step, core.Verb) and self._asks[name]
            ):
                return True
            if isinstance(step, core.Run) and self._rows_decide(step.head.text):
                return True
        return False

    def _rows_decide(self, run: str) -> bool:
        key = run.partition("(")[0].rpartition(".")[2]
        if f".{key}" not in self._asks:
            self._asks[f".{key}"] = False
            columns = [
                t.columns[key] for t in self.wording.words.tables.values() if key in t.columns
            ]
            cells = [cell for column in columns if column.type == EFFECTS for cell in column.cells]
            steps = (step for cell in cells for step in self.wording.parser.sequence(cell).effects)
            self._asks[f".{key}"] = "." in run and any(map(self._decides, steps))
        return self._asks[f".{key}"]

    @cached_property
    def _lines(self) -> tuple[list[Line], list[Line], list[Line]]:
        """Told as one list, since a name that set-up makes lasts to the end."""
        before, during, after = self._parts
        steps, parts = [*before, *during, *after], ([], [], [])  # type: ignore[var-annotated]
        place = self._place.within()
        for number, step in enumerate(steps):
            here = place._replace(names=place.names.afresh(), main=step in during)
            part = parts[(number >= len(before)) + (number >= len(before) + len(during))]
            if (
                during
                and step is during[-1]
                and isinstance(step, core.Repeat)
                and not (step.says and not step.says.text.endswith(":"))
            ):
                stop = "play ends" if self.outliner.lines(after, place) else "the game ends"
                part += self.outliner.repeated(step, here._replace(stop=stop, stop_ends=True))
            else:
                part += self.outliner.step(step, here, steps[number + 1 :])
        return parts

    @property
    def set_up(self) -> list[Line]:
        return self._lines[0]

    @property
    def play(self) -> list[Line]:
        return self._lines[1]

    @property
    def reckoning(self) -> list[Line]:
        """What happens after the last decision."""
        return self._lines[2]

    def running_out(self) -> str:
        """When play ends, if nothing stops it."""
        during = self._parts[1]
        last, names = during[-1] if during else None, Names(teaching=True)
        text = ONCE_THROUGH
        if isinstance(last, core.Repeat):
            if "while" not in last.keys:
                return ""
            text = f"once {self.phrasing.test(last.keys['while'], names, denied=True)}"
            if self.outliner.is_a_round(last.blocks["repeat"].effects):
                text = f"at the end of a round, {text}"
        elif last and self.outliner.is_library(last, "times") and "do" in last.blocks:
            count, body = self.phrasing.value(last.head, names), last.blocks["do"].effects
            if count.bare and self.outliner.is_a_round(body):
                text = f"after {Members('round').counted('', count.text)}"
        return ONCE_THROUGH if names.reading.doubt else text

    def goal(self, result: Result, verbs: Iterable[Sequence[Line]]) -> list[str]:
        """Who wins, in sentences. The steps that name the winner may be in these `verbs`."""
        written = self.document["result"]
        if says := written.get("says"):
            names = Names(teaching=True)
            text = self.phrasing.says(says, names, articles=True)
            return [self.outliner.plainly(text, names, says.at, "Mend it.") or UNWORDED]
        ways = [
            text
            for lines in (self.play, self.reckoning, *verbs)
            for text in endings(lines, wins=True)
        ]
        if ways:
            return list(dict.fromkeys([*ways, "if the game ends with no winner, it is a draw"]))
        sentences = []
        for names, text in self._winning(written, result):
            advice = "Give the result a 'says'."
            sentences.append(self.outliner.plainly(text, names, written.start, advice) or UNWORDED)
        return list(dict.fromkeys(sentences))

    def _winning(self, written: Node, result: Result) -> Iterator[tuple[Names, str]]:
        who = "team" if result.has_teams and not result.cooperative else "player"
        if result.cooperative:
            yield Names(), "all the players are one team, and win or lose together"
        elif result.has_teams:
            yield self._teams(written["team"], result.has_score)
        if "won" in written:
            test = self.phrasing.test(written["won"], names := Names(teaching=True))
            lead = "you can win only" if result.has_score and not result.cooperative else "you win"
            ending = "and otherwise you lose" if lead == "you win" else "so there may be no winner"
            yield names, f"{lead} if, at the end, {test}, {ending}"
        if not result.has_score:
            return
        names, ties = (
            Names(teaching=True),
            written["tie_breaks"].items if "tie_breaks" in written else [],
        )
        match tree_of(written["score"]):
            case ast.IfExp(test_, ast.Constant(int() as a), ast.Constant(int() as b)) if a != b:
                test = self.phrasing.statement(test_, names, a < b)
                if not names.reading.personal and not ties:
                    yield names, f"you all succeed if, at the end, {test}. Otherwise you all fail"
                    return
                yield names, f"you win if {test}"
                if not ties:
                    yield Names(), "if that is so of nobody, the game is a draw"
                    return
            case _ if result.cooperative:
                yield names, f"your score is {self.phrasing.value(written['score'], names)}"
                return
            case tree if best := self._best(tree, names):
                yield names, f"the {who} with {best} wins"
            case tree:
                yield from self._added_up(tree)
        for number, tie in enumerate(ties):
            names, tree = Names(teaching=True), tree_of(tie)
            lead = "if that is level too" if number else "in a tie"
            seats = {"me.seat": "latest", "-me.seat": "earliest"}.get(ast.unparse(tree))
            if seats:
                yield names, f"{lead}, the tied {who} who comes {seats} in the order of turns wins"
                return
            if best := self._best(tree, names):
                yield names, f"{lead}, the one with {best} wins"
            else:
                yield names, f"{lead}, compare {self.phrasing.noun(tree, names)}: the highest wins"
        level = "are still level" if ties else "tie"
        if self.wording.words.player_names[1:]:
            yield Names(), f"{who}s {'that' if who == 'team' else 'who'} {level} share the win"

    def _added_up(self, tree: ast.expr) -> Iterator[tuple[Names, str]]:
        """A score of several parts takes a sentence for each."""
        parts = []
        while isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub):
            parts.append(("add" if isinstance(tree.op, ast.Add) else "take away", tree.right))
            tree = tree.left
        first = "for your score, start with" if parts else "your score is"
        for lead, part in [(first, tree), *reversed(parts)]:
            names = Names(teaching=True)
            yield names, f"{lead} {self.phrasing.noun(part, names)}"
        yield Names(), "the highest score wins"

    def _best(self, tree: ast.expr, names: Names) -> str:
        """As in "the most points", if it is something of the player's own."""
        low = isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.USub)
        player = Noun("that player", self.phrasing.noun(ast.Name("me"), names).type)
        trial = Names({"me": player}, teaching=True)
        noun = self.phrasing.noun(
            tree.operand if low and isinstance(tree, ast.UnaryOp) else tree, trial
        )
        if noun.owner is not player or trial.reading.doubt:
            return ""
        names.reading.include(trial.reading)
        if noun.members:
            return noun.members.after("the fewest" if low else "the most", True)
        return f"the {'lowest' if low else 'highest'} {noun.part}"

    def _teams(self, team: Node, scored: bool) -> tuple[Names, str]:
        names, count = Names(teaching=True), len(self.wording.words.player_names)
        together = f"A team {'adds up its scores, and ' * scored}wins or loses whole"
        match tree_of(team):
            case ast.BinOp(
                ast.Attribute(ast.Name("me"), "seat"),
                ast.Mod() | ast.FloorDiv() as op,
                ast.Constant(int() as n),
            ) if n > 0:
                sides: dict[int, list[str]] = {}
                for seat in range(count):
                    sides.setdefault(seat % n if isinstance(op, ast.Mod) else seat // n, []).append(
                        str(seat + 1)
                    )
                teams = [f"seat{'s' * (len(s) > 1)} {listed(s)}" for s in sides.values()]
                return names, f"you play in teams: {' against '.join(teams)}. {together}"
        side = self.phrasing.value(team, names)
        alike = f"have the same {side.part}" if side.part else f"are alike in {side}"
        return names, f"players who {alike} are a team. {together}"

    def term(self, name: str) -> tuple[str, list[Line]]:
        """What a definition is called, and what it means."""
        declared, outliner = self.phrasing.definitions[name], self.outliner
        takes = self.phrasing.parameters(declared)
        generic = list(self.phrasing.parameters(declared, heading=True).values())
        is_test = self.phrasing.nature(name)[0] == FLAG
        title = called(name, declared)
        if "{" in title:
            title = self.phrasing.says(
                declared["name"], Names(dict(zip(takes, generic, strict=True)))
            )
        elif not is_test:
            title = self.phrasing.defined(name, generic, Names(teaching=True)).text
        elif title.startswith("is "):
            title = title.removeprefix("is ")
        lead = f"for {listed([noun.text for noun in generic])}, this" if takes else "this"

        def meaning(node: Node, names: Names) -> str:
            if is_test:
                return (
                    f"holds if {self.phrasing.test(node, names)}"
                    if node.value not in (True, False)
                    else "holds"
                    if node.value
                    else "does not hold"
                )
            noun = self.phrasing.value(node, names)
            return f"{'means' if noun.many else 'is'} {noun}"

        def told(holder: Node, names: Names, text: str) -> Line:
            if says := holder.get("says"):
                text = self.phrasing.says(says, names := names.afresh(), articles=True)
            return Line(outliner.plainly(text, names, holder.start) or UNWORDED)

        names = Names(takes, teaching=True)
        if "unless" in declared and "says" not in declared:
            cases = []
            for case in declared["unless"].items:
                here = names.afresh()
                text = (
                    f"if {self.phrasing.test(case['if'], here)}, it {meaning(case['then'], here)}"
                )
                cases.append(outliner.plainly(text, here, declared.start) or UNWORDED)
            cases.append(
                told(declared, names, f"otherwise it {meaning(declared['is'], names)}").text
            )
            lines = [Line("use the first of these that applies", [Line(case) for case in cases])]
            lines = [Line(UNWORDED)] if UNWORDED in cases else lines
        else:
            lines = [
                told(
                    declared,
                    names,
                    f"{lead if is_test else 'this'} {meaning(declared['is'], names)}",
                )
            ]
        for modifier in self.document.section("modifiers").values():
            if modifier.option("of") == name:
                here = Names(
                    takes | {"value": Noun("the usual value", self.phrasing.nature(name)[0])},
                    teaching=True,
                )
                lines.append(
                    told(
                        modifier,
                        here,
                        f"that is the usual value. Here it {meaning(modifier['is'], here)}",
                    )
                )
        return title, lines


def _winner(result: Node) -> str:
    """The state in a result that is no more than `1 if winner == me else 0`."""
    if "score" in result and not {"won", "team", "tie_breaks"} & result.entries.keys():
        match tree_of(result["score"]):
            case ast.IfExp(
                ast.Compare(ast.Name(a), [ast.Eq()], [ast.Name(b)]),
                ast.Constant(1),
                ast.Constant(0),
            ) if "me" in (a, b):
                return b if a == "me" else a
    return ""


def endings(
    lines: Sequence[Line], wins: bool = False, outer: tuple[str, ...] = ()
) -> Iterator[str]:
    """A sentence for each place in these lines where the game ends, or else where it is won."""
    for line in lines:
        inner = (*outer, line.condition) if line.condition else outer
        if line.ends and not wins and line.text == UNWORDED:
            yield UNWORDED
        elif (line.wins if wins else line.ends) and line.text != UNWORDED:
            conditions = " and ".join(c.removeprefix("if ") for c in inner)
            alone = not outer and not line.title
            yield line.text if alone else f"if {conditions}, {line.outcome or line.text}"
        yield from endings(line.steps, wins, inner)
