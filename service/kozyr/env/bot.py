"""Seating an agent that has learned in the environment."""

from collections.abc import Callable
from random import Random
from typing import SupportsIndex

from kozyr.bots.own import Bot, Move, Sight
from kozyr.env.observations import Observation, observation_of
from kozyr.env.turn import Turn


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> Bot:
    """The policy is given what the environment would show it, and answers with an action."""

    def bot(sight: Sight, random: Random) -> Move:
        turn, move = Turn(sight), None
        while move is None:
            move = turn.act(policy(observation_of(turn)))
        return move

    return bot
