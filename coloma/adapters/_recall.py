"""Information states: all that a seat has seen and done, in order.

They are worked out only when asked for, so a rollout pays nothing for them. Chance and forced
moves add no line of their own, so neither their outcomes nor their number can leak.
"""

from __future__ import annotations

import copy
import zlib
from typing import NamedTuple

from coloma.adapters._tree import Node
from coloma.compiler.layout import Slots
from coloma.engine.stepper import Stepper


class _Memory(NamedTuple):
    news: str
    """What this node adds to what its parent knew."""
    seen: Slots | None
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
    masked = node.tree.game._secrets.masked(node.pause[0], seat)
    return "\n".join([f"seat {seat}", *node.tree.text.lines(masked), *_turn(node, seat)])


def resampled(node: Node, seat: int, seed: int) -> Node:
    """A new root that `seat` cannot tell from the node. The others remember nothing before it."""
    sample = node.state.sample(seat, seed)
    pause = sample._slots, sample._at, sample.legal_actions(), sample.player, ""
    return remembering(Node(node.tree, pause), seat, information_state(node, seat))


def remembering(root: Node, seat: int, past: str) -> Node:
    """`move` is free in a root, and notes whose memory it was given."""
    root.move = seat
    root.recalled = {seat: _Memory(past, root.tree.game._secrets.masked(root.pause[0], seat))}
    return root


def _remember(node: Node, seat: int, seen: Slots | None) -> _Memory:
    parent, tree = node.parent, node.tree
    lines = [] if parent else [f"seat {seat}"]
    if parent and not parent.by_chance:
        action = parent.pause[2][parent.moves().index(node.move)]
        hidden = action._offer.option.secret and seat != parent.player
        lines.append("moves in secret" if hidden else f"moves {action.index}: {action._name}")
    if narrator := _narrator(node):
        lines += [f"> {heard}" for line in narrator.lines if (heard := line.heard_by(seat))]
    if not node.by_chance:
        before, seen = seen, tree.game._secrets.masked(node.pause[0], seat)
        lines += [*tree.text.lines(seen, before), *_turn(node, seat)]
    return _Memory("".join(f"{line}\n" for line in lines), seen)


def _turn(node: Node, seat: int) -> list[str]:
    if node.by_chance or node.over:
        return ["over"] * node.over
    lines = [f"seat {node.player} to act"]
    if seat == node.player:
        _, at, actions, _, _ = node.pause
        plain = node.tree.game._rules.words.plain
        for place, local in node.tree.names.known(node.point):
            lines.append(f"decision.{local.name} = {plain(at[place], local.type)}")
        # A label can tell the player something, but there can be hundreds of them.
        labels = zlib.crc32("\n".join(f"{a.index} {a}" for a in sorted(actions)).encode())
        lines.append(f"{node.state._question()} [{len(actions)} actions, {labels:08x}]".strip())
    return lines


def _narrator(node: Node) -> Stepper | None:
    """The narrated game at this node, with only the newest lines. A sample has no narration."""
    tree, parent = node.tree, node.parent
    if node.told is None:
        if node is tree.root:
            told = Stepper.new(tree.game._observed_machine, tree.players, 0)
        elif parent and parent.told:
            told = copy.copy(parent.told)
            told.lines, told.watched = [], []
        else:
            return None
        for place in node.pause[4][len(told.log) :]:
            told.take(ord(place))
        node.told = told
    narrator: Stepper = node.told
    return narrator
