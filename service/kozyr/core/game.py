"""A game is a few pure functions over immutable values. The rest of Kozyr calls only these."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from kozyr.core.cards import ACE, JACK, KING, QUEEN, Cards
from kozyr.core.deals import Deal
from kozyr.core.moves import MOST_MOVES, RESIGN, Move, not_your_turn
from kozyr.core.notation import Notation
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat, Viewer
from kozyr.core.sight import Bot, Sight
from kozyr.core.table import Dealt, Outcome, Table, View
from kozyr.core.text import counted, either, excerpt, nearest

Options = TypeVar("Options")
State = TypeVar("State", bound=Table)
Event = TypeVar("Event")
Legal = TypeVar("Legal")

# Gives a uniformly random number below its argument.
Pick = Callable[[int], int]


class Step(NamedTuple, Generic[State, Event]):
    state: State
    events: tuple[Event, ...]


class SoftPlayChance(NamedTuple):
    """A move at which a seat could play against another, and was free not to."""

    against: Seat
    spared: bool
    situation: Hashable  # the same for chances that an honest player takes about equally often


@dataclass(frozen=True, kw_only=True)
class Wire(Generic[Event, Legal]):
    """A game's own protobuf messages."""

    field: str  # in each oneof of games.proto
    encode_move: Callable[[Move], Any]
    decode_move: Callable[[Seat, Any], Move]
    encode_event: Callable[[Event], Any]
    decode_event: Callable[[Any], Event]
    encode_detail: Callable[[Any], bytes]  # these two are serialised, since each update has them
    encode_legal: Callable[[Legal], bytes]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[Options, State, Event, Legal]):
    name: str
    rules_version: int  # the newest that this code knows
    rules_version_for: Callable[[Options], int] = lambda options: 1  # the oldest that can play them

    # Setting up
    options: Callable[..., Options]
    option_values: Mapping[str, Sequence[object]]
    # Options that came after the game's first release. At their default they are written nowhere,
    # so that such a match is byte for byte what it was.
    house_rules: Sequence[str] = ()
    presets: Mapping[str, Mapping[str, object]] = field(default_factory=lambda: {"classic": {}})
    seat_counts: Callable[[Options], Sequence[int]]  # refuses options that do not go together
    new_table: Callable[[Options, int], State]
    deck: Callable[[Options, int], Cards]
    deal: Callable[[Cards, int, Seat, Pick], Deal]  # from a shuffled deck, the seats and the dealer
    check_deal: Callable[[Options, int, Deal], None]
    next_dealer: Callable[[State], Seat]
    trumpless_from: int | None = None  # in a game without trumps, the first rules that show none

    # Playing
    verbs: Mapping[str, range]  # how many cards each can ever have
    decide: Callable[[State, Move], Event]  # raises a Refusal
    consequence: Callable[[State], Event | None]  # the next thing that follows by itself
    evolve: Callable[[State, Event], State]  # never judges
    legal: Callable[[State, Seat], Legal | None]
    moves: Callable[[Seat, Legal], Iterator[Move]]
    waiting: Callable[[State], tuple[Seat, ...]]  # from public facts alone (G7)
    timeout_move: Callable[[State, Seat], Move]
    round_ends: tuple[type, ...]  # the events that end a bout or a trick
    deal_end: type
    goes_out: type[Any] | None = None  # the event, with a `seat`, by which one leaves a deal early
    points: Callable[[State], tuple[int, ...] | None]
    outcome: Callable[[State], Outcome | None]

    # Showing
    view: Callable[[State, Viewer], View[Any]]
    redact: Callable[[Event, Viewer], Event]
    wire: Wire[Event, Legal]
    notation: Notation

    bot: Bot

    # Reports on luck and on collusion
    high_ranks: Sequence[int] = (JACK, QUEEN, KING, ACE)
    soft_play_chance: Callable[[State, Move], SoftPlayChance | None] = lambda state, move: None

    @property
    def has_trumps(self) -> bool:
        return self.trumpless_from is None

    def make_options(self, given: Mapping[str, object]) -> Options:
        for name, value in given.items():
            if name not in self.option_values:
                raise Refusal(
                    Reason.INVALID_SETTINGS,
                    '{game} has no option "{option}"; did you mean "{nearest}"?',
                    game=self.name,
                    option=excerpt(name),
                    nearest=excerpt(nearest(name, self.option_values)),
                )
            _check_option(name, value, self.option_values[name])
        return self.options(**given)

    def stated_options(self, options: Options) -> dict[str, object]:
        """Those that settings and records spell out."""
        return {
            name: value
            for name, allowed in self.option_values.items()
            if (value := getattr(options, name)) != allowed[0] or name not in self.house_rules
        }

    def check_seats(self, options: Options, seats: int) -> None:
        if seats not in (counts := self.seat_counts(options)):
            sentence = "{game} with these options needs {counts} seats, not {seats}"
            raise Refusal(
                Reason.INVALID_SETTINGS,
                sentence,
                game=self.name,
                counts=either(counts),
                seats=seats,
            )

    def check_form(self, move: Move) -> None:
        """Refuse a move that is no move of this game, whatever is on the table."""
        counts = range(1) if move.verb == RESIGN else self.verbs.get(move.verb)
        if counts is None:
            sentence = '{game} has no move "{verb}"; its moves are {verbs}'
            verbs = ", ".join([*self.verbs, RESIGN])
            raise Refusal(
                Reason.MALFORMED_MOVE,
                sentence,
                game=self.name,
                verb=excerpt(move.verb),
                verbs=verbs,
            )
        if len(move.cards) not in counts:
            cards = counted(len(move.cards), "card")
            raise Refusal(
                Reason.MALFORMED_MOVE, "{verb} cannot have {cards}", verb=move.verb, cards=cards
            )

    def begin(self, state: State, deal: Deal) -> Step[State, Event]:
        """Start the next deal."""
        dealt: Any = Dealt(deal)
        return self._unfold(state, dealt)

    def play(self, state: State, move: Move) -> Step[State, Event]:
        """Make a well-formed move, with all that follows by itself, or raise its refusal."""
        if state.deal_over or state.resigned is not None:
            raise not_your_turn() if self.outcome(state) is None else match_over()
        return self._unfold(state, self.decide(state, move))

    def legal_moves(self, state: State, seat: Seat) -> list[Move]:
        legal = self.legal(state, seat)
        moves = [] if legal is None else list(islice(self.moves(seat, legal), MOST_MOVES + 1))
        if len(moves) > MOST_MOVES:
            sentence = "Seat {seat} has more than {limit} legal moves, which is too many to list"
            raise Refusal(Reason.LIMIT_REACHED, sentence, seat=seat, limit=MOST_MOVES)
        return moves

    def sight(
        self, options: Options, state: State, seat: Seat, deal_events: Iterable[Event]
    ) -> Sight:
        """For a seat that has a legal move."""
        events = tuple([self.redact(event, seat) for event in deal_events])
        view, legal = self.view(state, seat), self.legal(state, seat)
        return Sight(self.name, options, seat, view, legal, events)

    def _unfold(self, state: State, event: Event | None) -> Step[State, Event]:
        events = []
        while event is not None:
            events.append(event)
            state = self.evolve(state, event)
            event = self.consequence(state)
        return Step(state, tuple(events))


AnyGame = Game[Any, Any, Any, Any]


def match_over() -> Refusal:
    return Refusal(Reason.MATCH_OVER, "The match is over")


def _check_option(name: str, value: object, allowed: Sequence[object]) -> None:
    # The types are compared too, since True == 1.
    if type(value) is not type(allowed[0]) or value not in allowed:
        is_range = isinstance(allowed, range)
        is_number = type(value) is int and abs(value) < 2**64
        mark = "" if is_number else '"'
        raise Refusal(
            Reason.INVALID_SETTINGS,
            f"The option {{option}} must be {{allowed}}, not {mark}{{value}}{mark}",
            option=name,
            allowed=f"{allowed[0]} to {allowed[-1]}" if is_range else either(allowed).lower(),
            value=excerpt(str(value)),
        )
