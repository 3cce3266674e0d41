"""Information states: all that a seat has seen and done, in order.

They are worked out only when asked for, so a rollout pays nothing for them. Chance and forced
moves add no line of their own, so neither their outcomes nor their number can leak.
"""

from __future__ import annotations

import zlib
from typing import NamedTuple

from coloma.adapters.tree import Node
from coloma.engine import Moved, Stepper, Values, heard, narration, stepper_of


class _Memory(NamedTuple):
    news: str
    """What this node adds to what its parent knew."""
    seen: Values | None
    """The masked state at the latest decision."""


def information_state(node: Node, seat: int) -> str:
    line: list[Node] = []
    ancestor: Node | None = node
    while ancestor:
        line.append(ancestor)
        ancestor = ancestor.parent
    memory, parts = _Memory("", None), []
    for step in reversed(line):
        if step.recalled is None:
            step.recalled = {}
        if seat not in step.recalled:
            step.recalled[seat] = _remember(step, seat, memory.seen)
        memory = step.recalled[seat]
        parts.append(memory.news)
    return "".join(parts)


def observation(node: Node, seat: int) -> str:
    return "\n".join([f"seat {seat}", *node.tree.text.lines(_seen(node, seat)), *_turn(node, seat)])


def resampled(node: Node, seat: int, seed: int) -> Node:
    """A new root that `seat` cannot tell from the node. The others remember nothing before it."""
    sample = stepper_of(node.state.sample(seat, seed))
    return remembering(Node(node.tree, sample), seat, information_state(node, seat))


def remembering(root: Node, seat: int, past: str) -> Node:
    """`move` is free in a root, and notes whose memory it was given."""
    root.move = seat
    root.recalled = {seat: _Memory(past, _seen(root, seat))}
    return root


def _seen(node: Node, seat: int) -> Values:
    return node.tree.engine.seen_by(node.stepper.values, seat)


def _remember(node: Node, seat: int, seen: Values | None) -> _Memory:
    lines = [] if node.parent else [f"seat {seat}"]
    if node.parent and isinstance(move := node.stepper.events[0], Moved):
        hidden = move.option.secret and seat != move.seat
        lines.append(
            "moves in secret" if hidden else f"moves {move.action.index}: {move.action.id}"
        )
    if narrator := _narrator(node):
        said = narration(narrator.events, narrator.engine.words.player_names)
        lines += [f"> {words}" for words in heard(said, seat)]
    if not node.stepper.by_chance:
        before, seen = seen, _seen(node, seat)
        lines += [*node.tree.text.lines(seen, before), *_turn(node, seat)]
    return _Memory("".join(f"{line}\n" for line in lines), seen)


def _turn(node: Node, seat: int) -> list[str]:
    stepper = node.stepper
    if not stepper.asking:
        return ["over"] * stepper.over
    lines = [f"seat {stepper.player} to act"]
    if seat == stepper.player:
        actions, plain = stepper.offered, stepper.engine.words.plain
        for place, local in node.tree.names.known(stepper.point):
            lines.append(f"decision.{local.name} = {plain(stepper.at[place], local.type)}")
        # A label can tell the player something, but there can be hundreds of them.
        labels = zlib.crc32("\n".join(f"{a.index} {a}" for a in sorted(actions)).encode())
        lines.append(f"{stepper.question()} [{len(actions)} actions, {labels:08x}]".strip())
    return lines


def _narrator(node: Node) -> Stepper | None:
    """The narrated game at this node, with only the newest events. A sample has no narration."""
    tree, parent = node.tree, node.parent
    if node.narrator is None:
        if node is tree.root:
            narrator = Stepper.new(tree.engine.narrated, tree.players, 0)
        elif parent and parent.narrator:
            narrator = parent.narrator.copy()
        else:
            return None
        narrator.follow(node.stepper.log)
        node.narrator = narrator
    return node.narrator
