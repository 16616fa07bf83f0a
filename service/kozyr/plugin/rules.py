"""What the author of a game supplies."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from kozyr.core.cards import CARD_BY_NUMBER, Cards
from kozyr.core.moves import RESIGN, Choice
from kozyr.core.plain import Event
from kozyr.core.seats import Seat
from kozyr.plugin.table import Options, Table
from kozyr.plugin.unseen import DealUnseen

OWN_GAMES = ("durak", "kozel")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The functions must be pure. A definition that cannot work raises a ValueError."""

    name: str
    seats: Sequence[int]
    deck: Callable[[Options], Cards]
    hand_size: int
    verbs: Mapping[str, type[Event]]  # the event that each kind of move is logged as
    turn: Callable[[Table], Seat]
    choices: Callable[[Table, Seat], Mapping[str, Choice]]  # by verb, for the seat whose turn it is
    consequence: Callable[[Table], Event | None]  # the next thing that follows by itself
    evolve: Callable[[Table, Event], Table]
    deal_end: type[Event]

    other_events: Collection[type[Event]] = ()
    secret_events: Collection[type[Event]] = ()  # whose cards only their own seat is told
    options: Mapping[str, Sequence[object]] = field(default_factory=dict)  # the default first
    is_over: Callable[[Table], bool] = lambda table: True  # asked after each deal
    deal_unseen: DealUnseen | None = None
    trump: bool = False
    had_trump: bool = False  # whether its stored matches turned up a card that meant nothing

    def __post_init__(self) -> None:
        if flaw := next(_flaws(self), None):
            raise ValueError(f'The rules of "{self.name}" cannot work: {flaw}')


def events_of(rules: Rules) -> set[type[Event]]:
    return {*rules.verbs.values(), rules.deal_end, *rules.other_events, *rules.secret_events}


def options_of(rules: Rules, **given: object) -> Options:
    return Options(**{name: values[0] for name, values in rules.options.items()} | given)


def sample_options(rules: Rules) -> Iterator[Options]:
    """The defaults, and then each other value of each option."""
    yield options_of(rules)
    for name, values in rules.options.items():
        yield from (options_of(rules, **{name: value}) for value in values[1:])


def _flaws(rules: Rules) -> Iterator[str]:
    # Records and the terminal read these back as single words in lower case.
    for word in (rules.name, *rules.verbs, *rules.options):
        if not re.fullmatch("[a-z][a-z0-9_]*", word):
            yield f'"{word}" must be a word of small letters, digits and underscores'
    if rules.name in OWN_GAMES:
        yield "one of Kozyr's own games has that name"
    if not rules.verbs or RESIGN in rules.verbs:
        yield f'it needs at least one verb, and "{RESIGN}" is taken'
    if isinstance(rules.seats, int) or not rules.seats or min(rules.seats) < 2:
        yield "seats must list numbers of 2 or more"
        return
    if rules.trump and rules.had_trump:
        yield "had_trump is only for a game without trumps"
    for kind in (kinds := events_of(rules)):
        if not (isinstance(kind, type) and issubclass(kind, Event)):
            yield f"{kind!r} is no subclass of Event"
    for name, times in Counter(kind.__name__.lower() for kind in kinds).items():
        if times > 1:
            yield f'two events are logged as "{name}"'
    for name, values in rules.options.items():
        if set(map(type, values)) not in ({int}, {bool}, {str}):
            yield f"the option {name} needs values that are all int, all bool or all str"
    for options in sample_options(rules):
        deck = rules.deck(options)
        if len(CARD_BY_NUMBER.keys() & deck) != len(deck):
            yield "the deck must consist of cards, each of them once"
        if not 0 <= max(rules.seats) * rules.hand_size <= len(deck):
            yield f"{len(deck)} cards do not give {rules.hand_size} to {max(rules.seats)} seats"
