"""All that one page is shown of a table, for whoever is looking at it."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

import yaml

from coloma.document.dumping import RulesDumper
from coloma.document.errors import Location, RulesError
from coloma.document.nodes import Node
from coloma.engine import Action, State, Stepper, rules_of, standings_of
from coloma.english.words import spaced
from coloma.lab.awards import explain_score
from coloma.language.vocabulary import capitalised
from coloma.table.asking import further_questions, several_at
from coloma.table.course import Viewer
from coloma.table.messages import Message, RefusedError
from coloma.table.record import HUMAN, Record
from coloma.table.spread import Spread

_MOST_REASONS, _MOVES_NAMED, _LINES_OF_A_RULE = 12, 3, 40


def ask_of(spread: Spread, asked: Stepper, key: str) -> Message:
    """A move with a path of two also answers the question that its first part leads to."""
    paths: list[list[Action]] = [[action] for action in asked.offered]
    for action, further in further_questions(asked):
        paths += [[action, second] for second in further.offered]
    moves = [
        {"path": [a.id for a in path], "text": path[-1].text, "picks": picks}
        for path in paths
        if (picks := spread.spots(path[-1], asked.player)) or len(path) == 1
    ]
    try:
        known = spread.scene.values if asked.player == spread.state.player else None
        question = asked.engine.question(asked.values, asked.at, known)
    except RulesError as problem:
        question = str(problem)
    ask = {"key": key, "question": capitalised(question), "moves": moves}
    if several := several_at(asked):
        found = [(action, spread.spots(action, asked.player)) for action in several.actions]
        if all(spots for _, spots in found):
            items = [{"id": a.id, "text": a.text, "spot": spots[0][0]} for a, spots in found]
            limits = {"fewest": several.fewest, "most": several.most, "done": several.done}
            return ask | {"several": {"items": items, **limits}}
    return ask


def players_of(record: Record, spread: Spread) -> list[Message]:
    state, looks = spread.state, record.box.looks
    scores = _scores(state)
    return [
        {
            "name": looks.words.player_names[seat],
            "colour": looks.colours[seat],
            "bot": "" if by == HUMAN else by,
            "away": seat in record.away,
            "score": scores and scores[seat],
            "counters": spread.mats[seat],
        }
        for seat, by in enumerate(record.seats)
    ]


def _scores(state: State) -> list[int] | None:
    """None if there are none, or if they would give a secret away."""
    rules = rules_of(state.game)
    secret = any(v.hidden and v.key in rules.result.score.reads for v in rules.variables)
    try:
        return state.scores if rules.result.has_score and (state.over or not secret) else None
    except RulesError:
        return None  # A score may have no meaning yet, as before the cards are dealt.


def result_of(state: State) -> Message | None:
    if not state.over:
        return None
    standings, names = standings_of(state), rules_of(state.game).words.player_names
    verdict = standings.verdict(names)
    return {"verdict": verdict, "winners": standings.winners, "places": standings.places}


def reasons_for_score(state: State, seat: int, viewer: Viewer) -> Message:
    """A rule's name might give a secret away, so in a game that has any, only one's own."""
    rules = rules_of(state.game)
    if _scores(state) is None or not 0 <= seat < state.players:
        raise RefusedError("The scores are told at the end.")
    if seat != viewer and not state.over and any(v.hidden for v in rules.variables):
        raise RefusedError("In a game with secrets, others' scores are explained at the end.")
    points: Counter[tuple[str, Location]] = Counter()
    times: Counter[tuple[str, Location]] = Counter()
    for award in explain_score(state)[seat]:
        points[award.rule, Location(*award.at[:3])] += award.points
        times[award.rule, Location(*award.at[:3])] += 1
    index = _index(rules.document)
    awards = [
        {"points": n, "text": capitalised(why), "times": times[why, at], "rule": _rule(index, at)}
        for (why, at), n in points.most_common()
    ]
    return {"type": "score", "seat": seat, "awards": awards}


def reasons_against(spread: Spread, asked: Stepper, spots: list[str]) -> Message:
    """Why the moves with all of these things are not allowed; or, given none, why any is not."""
    wanted = [spot.partition("/")[2] for spot in spots]
    # A pick that is made ahead of its turn has no state yet, of which the engine could be asked.
    state, its_turn = spread.state, spread.state.player == asked.player
    refusals = state.refusals() if its_turn else []
    for action, _ in further_questions(asked) if spots and its_turn else ():
        (further := state.copy()).apply(int(action))
        refusals += further.refusals()
    groups: dict[tuple[str, Location], list[str]] = {}
    for action, because, at in refusals:
        picks = spread.spots(action, asked.player) if spots else []
        things = iter([{spot.partition("/")[2] for spot in pick} for pick in picks])
        if all(any(thing in pick for pick in things) for thing in wanted):
            groups.setdefault((because, Location(*at[:3])), []).append(action.text)
    index = _index(asked.engine.rules.document) if groups else {}
    reasons = [
        {"moves": moves[:_MOVES_NAMED], "more": len(moves[_MOVES_NAMED:]), "because": because}
        | {"rule": _rule(index, at)}
        for (because, at), moves in list(groups.items())[:_MOST_REASONS]
    ]
    return {"type": "why", "spots": spots, "reasons": reasons}


_Index = dict[tuple[str, int], tuple[str, str, Node]]


def _index(document: Node) -> _Index:
    """For each line of the rules, its section, its entry and the innermost step that it is in."""
    index: _Index = {}

    def visit(node: Node, section: str, name: str, step: Node) -> None:
        step = node if isinstance(node.value, dict) and len(node.value) > 1 else step
        for at in (node.start, node.at):
            index.setdefault((at.file, at.line), (section, name, step))
        for child in node.children().values():
            visit(child, section, name, step)

    for section, node in document.entries.items():
        named = isinstance(node.value, dict) and section != "result"
        for name, entry in node.entries.items() if named else [(section, node)]:
            if section not in ("rulebook", "examples"):
                visit(entry, section, name, entry)
    return index


def _rule(index: _Index, at: Location) -> Message:
    """It is written out from the rules in play, which the file may no longer hold."""
    rule = {"where": f"{Path(at.file).name}:{at.line}", "title": "", "name": "", "text": ""}
    if (at.file, at.line) not in index:
        return rule
    _, name, step = index[at.file, at.line]
    written = yaml.dump(step.plain(), Dumper=RulesDumper, sort_keys=False, allow_unicode=True)
    lines = written.removesuffix("...\n").splitlines()
    text = "\n".join(lines[:_LINES_OF_A_RULE] + ["…"] * (len(lines) > _LINES_OF_A_RULE))
    return rule | {"title": capitalised(spaced(name)), "name": name, "text": text}
