"""What a bot is given, and what a game gives to bots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from kozyr.core.cards import Cards
from kozyr.core.moves import Choice, Move
from kozyr.core.seats import Seat
from kozyr.core.table import View

World = TypeVar("World")


class Sight(NamedTuple):
    """All that a seat has seen of a deal, and nothing else."""

    game: str
    options: Any
    seat: Seat
    view: View[Any]
    legal: Any
    events: tuple[Any, ...]  # from the deal's Dealt on


class Randomness(Protocol):
    """As much of random.Random as a game's bot may borrow."""

    def shuffle(self, cards: list[Any], /) -> None: ...
    def randrange(self, start: int, stop: int, /) -> int: ...


class SearchProblem(Protocol[World]):
    """One seat's choice of a move, as a search needs it. A world places every hidden card."""

    # How far the first candidate starts ahead, in worth, when it has been tried in one world.
    head_start: float

    def candidates(self, has_time: Callable[[], bool]) -> Sequence[Move]:
        """The moves that are worth trying, the likeliest first."""

    def imagine(self, random: Randomness) -> World:
        """A world that agrees with all that the seat has seen."""

    def worth(self, move: Move, world: World) -> float:
        """How well the deal ends for the seat after this move, played on by rules of thumb."""


@dataclass(frozen=True, kw_only=True)
class Encoding:
    """What `kozyr.env` needs of a game. Only the seats decide how many sets and numbers it has."""

    choices: Callable[[Sight], list[tuple[str, Choice]]]  # the legal moves, each with its verb
    card_sets: Callable[[Sight], list[Cards]]
    numbers: Callable[[Sight], list[int]]


@dataclass(frozen=True, kw_only=True)
class Bot:
    easy: Callable[[Sight], Move]
    normal: Callable[[Sight], Move]
    search_problem: Callable[[Sight], SearchProblem[Any]]  # for `hard`
    # The module whose SIMULATOR `expert` uses. It is named, so that only its users load NumPy.
    # In a game without one, `expert` plays as `hard`.
    expert: str | None = None
    encoding: Encoding | None = None  # a game without one has no environment
