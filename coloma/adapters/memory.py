"""An information state as a vector of fixed size. docs/adapters.md lists the features."""

from __future__ import annotations

import hashlib
from functools import lru_cache

import numpy as np

from coloma.adapters import recall
from coloma.adapters.features import Vector, features_of
from coloma.adapters.tree import Node, Tree
from coloma.engine import Game, known_to

_MOVES, _FEW_ACTIONS, _DIGEST_BITS = recall.MOVES_RECALLED, 32, 48


class Memory:
    """The observation, what is known of hidden state, the latest moves, and a digest of all."""

    def __init__(self, game: Game, players: int) -> None:
        self._players = players
        self._seen, self._known = features_of(game, players), features_of(game, players, "known")
        self._one_hot = game.action_count <= _FEW_ACTIONS
        codes = range(game.action_count if self._one_hot else game.action_count.bit_length())
        move = [f"player == players[{seat}]" for seat in range(players)] + ["secret"]
        move += [f"action == {n}" if self._one_hot else f"action bit {n}" for n in codes]
        past = [f"move[-{ago}].{name}" for ago in range(1, _MOVES + 1) for name in move]
        past += [f"digest bit {bit}" for bit in range(_DIGEST_BITS)]
        self._move_size = len(move)
        self.names = (*self._seen.names, *self._known.names, *past)
        flags = np.zeros(len(past), np.float32)
        self.low = np.concatenate([self._seen.low, self._known.low, flags])
        self.high = np.concatenate([self._seen.high, self._known.high, flags + 1])

    def of(self, node: Node, seat: int) -> Vector:
        moves = np.zeros((_MOVES, self._move_size), np.float32)
        for row, (mover, action) in zip(moves, recall.moves_seen(node, seat), strict=False):
            row[mover] = 1
            code = row[self._players + 1 :]
            if action is None:
                row[self._players] = 1
            elif self._one_hot:
                code[action] = 1
            else:
                code[:] = [action >> bit & 1 for bit in range(len(code))]
        text = recall.information_state(node, seat).encode()
        digest = hashlib.blake2b(text, digest_size=_DIGEST_BITS // 8).digest()
        bits = np.unpackbits(np.frombuffer(digest, np.uint8)).astype(np.float32)
        known = np.zeros(len(self._known.names), np.float32)
        if known.size and not node.stepper.by_chance:
            known = self._known.of_values(known_to(node.state, seat))
        return np.concatenate([self._seen.observe(node.stepper, seat), known, moves.ravel(), bits])


@lru_cache(maxsize=16)
def memory_of(game: Game, players: int) -> Memory:
    return Memory(game, players)


class Line:
    """Follows one game after another down their tree, so that each move is gone over once."""

    def __init__(self, game: Game, players: int) -> None:
        self._tree = Tree(game, players)
        self._node = self._tree.root

    def node_at(self, log: str) -> Node:
        node = self._node if log.startswith(self._node.stepper.log) else self._tree.root
        while len(node.stepper.log) < len(log):
            node = Node(self._tree, node.stepper.after(ord(log[len(node.stepper.log)])), node)
        self._node = node
        return node
