"""Any loaded game as a PettingZoo AEC environment."""
# ruff: noqa: E402 (the extra is checked before its library is imported)

from __future__ import annotations

from coloma.system.extras import require

require("pettingzoo", "pettingzoo", "gymnasium", "numpy")

import random
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from coloma.adapters.features import Vector, features_of
from coloma.adapters.memory import Line, memory_of
from coloma.adapters.payoffs import Payoff, seats
from coloma.adapters.state_text import StateText
from coloma.engine import Game, State, engine_of, history_of, rules_of, stepper_of, values_of

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")


def env(
    game: Game,
    players: int | None = None,
    *,
    payoff: str = "auto",
    render_mode: str | None = None,
    recall: bool = False,
) -> AECEnv:
    """An environment whose agents are `player_0`, `player_1` and so on, by seat.

    `players` defaults to four, or the nearest number that the game allows. `payoff` is the reward
    at the end: "win", "margin", "score", or "auto" to go by the rules. With `recall`, an
    observation is the agent's information state: all that it has seen, and not just what it sees.
    """
    return OrderEnforcingWrapper(
        _Environment(game, seats(game, players), payoff, render_mode, recall)
    )


class _Environment(AECEnv):  # type: ignore[misc]
    game_state: State
    infos: dict[str, dict[str, int]]

    def __init__(
        self, game: Game, players: int, payoff: str, render_mode: str | None, recall: bool
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(
                f"The render mode is 'ansi', 'human' or None, not {render_mode!r:.80}."
            )
        self._game, self._payoff = game, Payoff(game, players, payoff)
        self._features, self._recall = features_of(game, players), recall
        self._line: Line | None = None
        features = memory_of(game, players) if recall else self._features
        whole = features_of(game, players, "whole")
        self.state_space = spaces.Box(whole.low, whole.high, dtype=np.float32)
        self.state_names = whole.names
        self._seeds = random.Random()
        self.feature_names, self.render_mode = features.names, render_mode
        self.metadata = {
            "name": rules_of(game).document["game"].value,
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seat_of = {f"player_{seat}": seat for seat in range(players)}
        self.possible_agents = list(self._seat_of)
        self._actions = max(game.action_count, 1)  # A space cannot be empty.
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self._seat_of}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(features.low, features.high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self._seat_of
        }

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the game of `game.new` with that seed, and fixes the later games too."""
        drawn = self._seeds.randrange(2**63) if seed is None else seed
        self.game_state = self._game.new(len(self._seat_of), drawn)
        if seed is not None:
            self._seeds.seed(self.game_state.seed)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._arrive()

    def step(self, action: Any) -> None:
        """Raises `coloma.IllegalAction`, with nothing changed, for an action outside the mask."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game_state.apply(action)
        self._arrive()

    def _arrive(self) -> None:
        state = self.game_state
        self.agent_selection = self.possible_agents[max(state.player, 0)]
        if state.over:
            self.rewards = dict(zip(self.agents, self._payoff.of(state), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            for agent, score in zip(self.agents, state.scores, strict=True):
                self.infos[agent] = {"score": score}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self.game_state, self._seat_of[agent]
        mask = np.zeros(self._actions, np.int8)
        if seat == state.player:
            mask[state.legal_actions()] = 1
        if self._recall:
            return {"observation": self.information_state(agent), "action_mask": mask}
        return {"observation": self._features.observe(stepper_of(state), seat), "action_mask": mask}

    def information_state(self, agent: str) -> Vector:
        """All that the agent has seen so far: the same vector as OpenSpiel's adapter gives."""
        players, _, log = history_of(self.game_state)
        self._line = self._line or Line(self._game, players)
        return memory_of(self._game, players).of(self._line.node_at(log), self._seat_of[agent])

    def state(self) -> Vector:
        """The whole state, secrets included, for a critic that is trained centrally."""
        whole = features_of(self._game, self.game_state.players, "whole")
        return whole.of_everything(stepper_of(self.game_state))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_line": None}

    def render(self) -> str | None:
        """The table as an onlooker sees it."""
        if self.render_mode is None:
            gymnasium.logger.warn("Give env() a render_mode, 'ansi' or 'human', to render.")
            return None
        state, engine = self.game_state, engine_of(self._game)
        seen = StateText(engine, state.players).lines(engine.seen_by(values_of(state), None))
        now = f"over, scores {state.scores}" if state.over else f"player_{state.player} to act"
        text = "\n".join([f"{self._game.name}: {now}", *seen])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
