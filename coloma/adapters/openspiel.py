"""Any loaded game as a registered OpenSpiel game."""
# ruff: noqa: E402 (the extra is checked before its library is imported)

from __future__ import annotations

from coloma.system.extras import require

require("openspiel", "pyspiel", "numpy")

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar

import numpy as np
import pyspiel

from coloma.adapters import recall
from coloma.adapters.features import features_of
from coloma.adapters.memory import memory_of
from coloma.adapters.numbering import action_name, probabilities
from coloma.adapters.payoffs import Payoff, seats
from coloma.adapters.state_text import written_at
from coloma.adapters.tree import Node, Tree, unique_name
from coloma.document import limits
from coloma.engine import Game, Stepper

__all__ = ["game"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_REGISTERED: dict[str, Game] = {}


def game(game: Game, players: int | None = None, *, payoff: str = "auto") -> pyspiel.Game:
    """Register the rules with OpenSpiel, under a name of their own, and load them.

    `players` defaults to four, or the nearest number that the game allows. `payoff` is what
    `returns` gives at the end: "win", "margin", "score", or "auto" to go by the rules.
    """
    players = seats(game, players)
    kind = Payoff(game, players, payoff).kind
    name = unique_name(game)
    if name not in _REGISTERED:
        _REGISTERED[name] = game
        # OpenSpiel lets go of its factories after Python has shut down. A class survives that.
        factory = type(name, (_Game,), {"registered_as": name})
        pyspiel.register_game(_game_type(name, seats(game, None), "auto"), factory)
    return pyspiel.load_game(name, {"players": players, "payoff": kind})


@cache
def _tree(name: str, players: int) -> Tree:
    return Tree(_REGISTERED[name], players)


def _game_type(name: str, players: int, payoff: str) -> pyspiel.GameType:
    tree, types = _tree(name, players), pyspiel.GameType
    chance, information, utility = types.ChanceMode, types.Information, types.Utility
    secrets, paid = tree.names.has_secrets, Payoff(tree.game, players, payoff)
    otherwise = utility.IDENTICAL if paid.identical else utility.GENERAL_SUM
    return types(
        short_name=name,
        long_name=tree.game.name,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if tree.outcomes.count else chance.DETERMINISTIC,
        information=information.IMPERFECT_INFORMATION
        if secrets
        else information.PERFECT_INFORMATION,
        utility=utility.ZERO_SUM if paid.zero_sum else otherwise,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=tree.game.player_counts[-1],
        min_num_players=tree.game.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": seats(tree.game, None), "payoff": "auto"},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    registered_as: ClassVar[str]

    def __init__(self, params: dict[str, Any]) -> None:
        players = seats(_REGISTERED[self.registered_as], params["players"])
        self._tree = tree = _tree(self.registered_as, players)
        self.payoff = payoff = Payoff(tree.game, players, params["payoff"])
        info = pyspiel.GameInfo(
            num_distinct_actions=tree.game.action_count,
            max_chance_outcomes=tree.outcomes.count,
            num_players=players,
            min_utility=payoff.low,
            max_utility=payoff.high,
            utility_sum=0.0 if payoff.zero_sum else None,
            max_game_length=limits.MOVES,
        )
        super().__init__(_game_type(self.registered_as, players, payoff.kind), info, params)

    @property
    def feature_names(self) -> tuple[str, ...]:
        """The name of each number in an observation tensor."""
        return features_of(self._tree.game, self._tree.players).names

    @property
    def information_state_names(self) -> tuple[str, ...]:
        """The name of each number in an information state tensor."""
        return memory_of(self._tree.game, self._tree.players).names

    def new_initial_state(self) -> _State:
        return _State(self, self._tree.root)

    def max_chance_nodes_in_history(self) -> int:
        return limits.MOVES if self._tree.outcomes.count else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if isinstance(iig_obs_type, dict):  # With no type, OpenSpiel passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        one_seat = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (wanted.public_info and one_seat):
            raise ValueError("An observer sees what one seat sees, and takes no parameters.")
        return _Observer(self._tree, wanted.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the rules, so that another process need not register them first."""
        return _unpickled_game, (self._tree.game, self._tree.players, self.payoff.kind)


def _unpickled_game(rules: Game, players: int, payoff: str) -> pyspiel.Game:
    return game(rules, players, payoff=payoff)


class _NodeHolder:
    """All that a state holds in Python. OpenSpiel clones it by deepcopy and saves it by pickle."""

    __slots__ = ("name", "node")

    def __init__(self, name: str, node: Node) -> None:
        self.name, self.node = name, node

    def __deepcopy__(self, _: object) -> _NodeHolder:
        return _NodeHolder(self.name, self.node)

    def __reduce__(self) -> tuple[Any, ...]:
        node, moves = self.node, []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        sample = None
        if node is not node.tree.root:
            root, past = node.stepper, recall.past_of(node, node.move)
            sample = root.values, root.at, node.origin, node.move, past
        return _unpickled_line, (self.name, node.tree.players, sample, moves[::-1])


def _unpickled_line(name: str, players: int, sample: Any, moves: list[int]) -> _NodeHolder:
    tree = _tree(name, players)
    node = tree.root
    if sample:
        values, at, origin, seat, past = sample
        node = recall.remembering(Node(tree, Stepper.restored(tree.engine, values, at)), seat, past)
        node.origin = origin
    for move in moves:
        node = node.child(move)
    return _NodeHolder(name, node)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, node: Node) -> None:
        super().__init__(game)
        self._line = _NodeHolder(game.registered_as, node)

    @property
    def node(self) -> Node:
        return self._line.node

    def current_player(self) -> int:
        stepper = self._line.node.stepper
        return _CHANCE if stepper.by_chance else _TERMINAL if stepper.over else stepper.player

    def is_terminal(self) -> bool:
        return self._line.node.stepper.over

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._line.node.moves())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        node = self._line.node
        return probabilities(node.moves()) if node.stepper.by_chance else []

    def _apply_action(self, action: int) -> None:
        self._line.node = self._line.node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._line.node
        if player == _CHANCE:
            return node.tree.outcomes.name(action)
        if node.stepper.by_chance or action not in (actions := node.moves()):
            return action_name(node.tree.engine, action)
        label = str(actions[actions.index(action)])
        # OpenSpiel finds an action by its string, so no two may read the same.
        return label if [*map(str, actions)].count(label) == 1 else f"{label} ({action})"

    def returns(self) -> list[float]:
        node = self._line.node
        if not node.stepper.over:
            return [0.0] * node.tree.players
        payoff: Payoff = self.get_game().payoff
        return payoff.of(node.state)

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> _State:
        """`State.sample` as an OpenSpiel state, whose `history()` starts empty."""
        if (node := self._line.node).stepper.by_chance:
            raise ValueError("Resample at a decision, not at a chance node.")
        return _State(self.get_game(), recall.resampled(node, player_id, int(sampler() * 2**53)))

    def __str__(self) -> str:
        stepper = self.node.stepper
        who = "chance" if stepper.by_chance else f"seat {stepper.player}"
        now = "over" if stepper.over else f"{who} at {written_at(stepper.point)} {stepper.at}"
        return "\n".join([*self.node.tree.text.lines(stepper.values), now])

    def __deepcopy__(self, _: object) -> pyspiel.State:
        return self.clone()

    def __copy__(self) -> pyspiel.State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_state, (self.get_game(), self.serialize())


def _unpickled_state(game: pyspiel.Game, serialized: str) -> pyspiel.State:
    return game.deserialize_state(serialized)


class _Observer:
    def __init__(self, tree: Tree, perfect_recall: bool) -> None:
        self._features = features_of(tree.game, tree.players)
        self._memory = memory_of(tree.game, tree.players) if perfect_recall else None
        self._string = recall.information_state if perfect_recall else recall.observation
        self.tensor = np.zeros(len((self._memory or self._features).names), np.float32)
        self.dict = {"info_state" if perfect_recall else "observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self._memory:
            self.tensor[:] = self._memory.of(state.node, player)
        else:
            self.tensor[:] = self._features.observe(state.node.stepper, player)

    def string_from(self, state: _State, player: int) -> str:
        return self._string(state.node, player)
