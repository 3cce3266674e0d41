"""Information states: all that a seat has seen and done, in order.

They are worked out only when asked for, so a rollout pays nothing for them. Chance, forced
moves and quiet secret ones add no line of their own, so not even their number can leak.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from coloma.adapters.tree import Node
from coloma.engine import NOBODY, Moved, Stepper, Values, heard, narration, origin_of, stepper_of

MOVES_RECALLED = 24
Moves = tuple[tuple[int, int | None], ...]


class _Memory(NamedTuple):
    news: str
    """What this node adds to what its parent knew."""
    seen: Values | None
    """The masked state at the latest decision."""
    player: int = NOBODY
    """Who was asked then."""
    moves: Moves = ()
    """In a resampled root, the moves that came before it."""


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
            step.recalled[seat] = _remember(step, seat, memory)
        memory = step.recalled[seat]
        parts.append(memory.news)
    return "".join(parts)


def observation(node: Node, seat: int) -> str:
    return "\n".join([f"seat {seat}", *node.tree.text.lines(_seen(node, seat)), *_turn(node, seat)])


def moves_seen(node: Node, seat: int) -> Iterator[tuple[int, int | None]]:
    """Who moved and how, latest first. None is a secret move, and a quiet one is left out."""
    while node.parent:
        if isinstance(move := node.stepper.events[0], Moved):
            if move.seat == seat or not move.option.secret:
                yield move.seat, move.action.index
            elif not move.option.quiet:
                yield move.seat, None
        node = node.parent
    if node.recalled and seat == node.move:
        yield from node.recalled[seat].moves


def resampled(node: Node, seat: int, seed: int) -> Node:
    """A new root that `seat` cannot tell from the node. The others remember nothing before it."""
    sample = node.state.sample(seat, seed)
    root = Node(node.tree, stepper_of(sample))
    root.origin = origin_of(sample)
    return remembering(root, seat, past_of(node, seat))


def past_of(node: Node, seat: int) -> tuple[str, Moves]:
    return information_state(node, seat), tuple(islice(moves_seen(node, seat), MOVES_RECALLED))


def remembering(root: Node, seat: int, past: tuple[str, Moves]) -> Node:
    """`move` is free in a root, and notes whose memory it was given."""
    root.move = seat
    root.recalled = {seat: _Memory(past[0], _seen(root, seat), root.stepper.player, past[1])}
    return root


def _seen(node: Node, seat: int) -> Values:
    return node.tree.engine.seen_by(node.stepper.values, seat)


def _remember(node: Node, seat: int, last: _Memory) -> _Memory:
    lines, seen, player = [] if node.parent else [f"seat {seat}"], last.seen, last.player
    move = node.stepper.events[0] if node.parent else None
    if isinstance(move, Moved) and (seat == move.seat or not move.option.secret):
        lines.append(f"moves {move.action.index}: {move.action.id}")
    elif isinstance(move, Moved) and not move.option.quiet:
        lines.append("moves in secret")
    if narrator := _narrator(node):
        said = narration(narrator.events, narrator.engine.words.player_names)
        lines += [f"> {words}" for words in heard(said, seat)]
    if not node.stepper.by_chance:
        seen, player = _seen(node, seat), node.stepper.player
        lines += node.tree.text.lines(seen, last.seen)
        if player != last.player or player == seat or node.stepper.over:
            lines += _turn(node, seat)
    return _Memory("".join(f"{line}\n" for line in lines), seen, player)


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
