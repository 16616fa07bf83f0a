"""A match as an agent-environment cycle (AEC)."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from kozyr.bots.dealing import begin_next_deal
from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.core.seats import Seat
from kozyr.core.text import either
from kozyr.env.observations import LARGEST_NUMBER, Observation, observation_of
from kozyr.env.turn import Turn
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.games import GAMES


def env(game: str, players: int | None = None, **rules: object) -> AECEnv[str, Observation, Any]:
    """An episode is one match, by default with the fewest players that the rules allow."""
    offered = {name: each for name, each in GAMES.items() if each.bot.encoding}
    if (chosen := offered.get(game)) is None:
        raise ValueError(f"The game must be {either(offered)}, not {game!r}")
    try:
        options = chosen.make_options(rules)
        seats = chosen.seat_counts(options)[0] if players is None else players
        chosen.check_seats(options, seats)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return OrderEnforcingWrapper(Environment(chosen, options, seats))


class Environment(AECEnv[str, Observation, Any]):
    def __init__(self, game: AnyGame, options: Any, seats: int) -> None:
        self.metadata = {"name": f"{game.name}_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._game, self._options, self._random = game, options, Random()
        self.reset()
        sample = observation_of(self._turn)
        size, actions = len(sample["observation"]), len(sample["action_mask"])
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.agents}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, LARGEST_NUMBER, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the decks go on from the last seed."""
        if seed is not None:
            self._random.seed(int(seed))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._key = self._random.randbytes(SEED_SIZE)
        self._state = self._game.new_table(self._options, len(self.agents))
        self._begin_turn()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        return observation_of(self._turn if seat == self._turn.sight.seat else self._idle(seat))

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif move := self._turn.act(action):
            self._play(move)

    def _play(self, move: Move) -> None:
        self._state, events = self._game.play(self._state, move)
        self._events += events
        if (outcome := self._game.outcome(self._state)) is None:
            self._begin_turn()
            return
        self._turn = self._idle(move.seat)
        self.terminations = dict.fromkeys(self.agents, True)
        if outcome.losers:
            for agent, side in zip(self.agents, self._state.sides, strict=True):
                self.rewards[agent] = -1.0 if side in outcome.losers else 1.0
            self._accumulate_rewards()

    def _begin_turn(self) -> None:
        game, options = self._game, self._options
        if self._state.deal_over:
            self._state, self._events = begin_next_deal(game, options, self._state, self._key)
        seat = game.waiting(self._state)[0]
        self.agent_selection = self.possible_agents[seat]
        self._turn = Turn(game.sight(options, self._state, seat, self._events))

    def _idle(self, seat: Seat) -> Turn:
        """A seat that could throw in out of turn has no action until it is selected."""
        sight = self._game.sight(self._options, self._state, seat, self._events)
        return Turn(sight._replace(legal=None))
