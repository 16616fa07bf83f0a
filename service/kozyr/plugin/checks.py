"""The test kit: seeded random matches of a game, checked at every event."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import Any, NoReturn

from kozyr.core.cards import Card, pretty
from kozyr.core.moves import Move
from kozyr.core.plain import Event
from kozyr.core.seats import SPECTATOR, Seat
from kozyr.core.table import Dealt
from kozyr.fair.shuffle import Dice
from kozyr.plugin.game import make_game
from kozyr.plugin.leaks import Onlooker
from kozyr.plugin.rules import Rules, events_of, sample_options
from kozyr.plugin.table import Options, Table, empty_table, hidden_cards
from kozyr.plugin.unseen import Guesses

EVENTS_SHOWN = 5


class GameFault(AssertionError):
    """`check` is "endings", "cards", "replay", "leaks" or "bot"."""

    def __init__(self, check: str, message: str) -> None:
        super().__init__(f"{check}: {message}")
        self.check = check


def check_rules(
    rules: Rules,
    *,
    matches: int = 10,
    most_events: int = 5000,
    reveals: Collection[type[Event]] = (),
) -> None:
    """Plays that many matches for each number of seats and value of an option, or raises a fault.

    `reveals` are the events that are meant to show a card which then stays in a hidden place.
    """
    if matches < 1:
        raise ValueError(f"matches must be at least 1, not {matches}")
    for options, seats, seed in product(sample_options(rules), rules.seats, range(matches)):
        _Trial(rules, options, seats, seed, most_events, reveals).play()


class _Trial:
    """One match. It applies the events singly, so that endless consequences cannot hang it."""

    def __init__(
        self,
        rules: Rules,
        options: Options,
        seats: int,
        seed: int,
        most_events: int,
        reveals: Collection[type[Event]],
    ) -> None:
        self._rules, self._most_events, self._reveals = rules, most_events, reveals
        self._game, self._deck = make_game(rules), rules.deck(options)
        self._name = f"match {seed + 1} with {seats} seats and {options}"
        self._dice = Dice(self._name.encode(), 0)
        self._table = empty_table(options, seats)
        self._log: list[Any] = []
        self._onlookers: list[Onlooker] = []

    def play(self) -> None:
        game, dice, seats = self._game, self._dice, self._table.seats
        while game.outcome(self._table) is None:
            dealer = game.next_dealer(self._table) if self._log else dice.below(seats)
            viewers, dealt_at = (SPECTATOR, *range(seats)), len(self._log)
            self._onlookers = [Onlooker(game, each, self._reveals, dice) for each in viewers]
            self._unfold(Dealt(game.deal(dice.shuffled(self._deck), seats, dealer, dice.below)))
            if self._table.deal_over:
                self._fail("endings", "a deal ends before anybody has moved")
            while not self._table.deal_over:
                move = self._random_move()
                self._check_guess(move.seat, self._log[dealt_at:])
                self._unfold(game.decide(self._table, move))

    def _random_move(self) -> Move:
        game, table = self._game, self._table
        if (seat := self._rules.turn(table)) not in range(table.seats):
            self._fail("endings", f"the turn is with seat {seat}, which does not exist")
        if not (moves := game.legal_moves(table, seat)):
            self._fail("endings", f"seat {seat} has the turn and no move")
        if strangers := {move.verb for move in moves} - self._rules.verbs.keys():
            self._fail("endings", f'"{min(strangers)}" is offered, and is not among the verbs')
        if game.legal_moves(table, seat) != moves:
            self._fail("replay", "the same table gives different turns or choices")
        for onlooker in self._onlookers:
            self._fail_on_any(onlooker.leaks_of_turn(table))
        return moves[self._dice.below(len(moves))]

    def _unfold(self, event: Any) -> None:
        while event is not None:
            self._log.append(event)
            if len(self._log) > self._most_events:
                self._fail("endings", f"the match has not ended after {self._most_events} events")
            before, self._table = self._table, self._game.evolve(self._table, event)
            self._check_table()
            if not isinstance(event, Dealt):
                self._check_replay(before, event)
            for onlooker in self._onlookers:
                self._fail_on_any(onlooker.leaks_of_event(before, event, self._table))
            event = self._game.consequence(self._table)
            if event != self._game.consequence(self._table):
                self._fail("replay", "the same table has different consequences")

    def _check_table(self) -> None:
        table = self._table
        if not isinstance(table, Table):
            self._fail("replay", f"evolve returns {table!r}, and not a Table")
        try:
            hash(table)
        except TypeError:
            self._fail("replay", "the table holds something that can change, such as a list")
        if not all(type(score) is int and 0 <= score < 2**32 for score in table.scores):
            self._fail("endings", f"the scores {table.scores} are not whole numbers from 0 up")
        if wrong := self._wrong_cards(table):
            self._fail("cards", f"in two places, or not in the deck: {pretty(wrong)}")

    def _wrong_cards(self, table: Table) -> list[Card]:
        cards = hidden_cards(table) + table.face_up
        return sorted({card for card in cards if cards.count(card) > 1 or card not in self._deck})

    def _check_replay(self, before: Table, event: Event) -> None:
        game, kind = self._game, type(event).__name__
        if type(event) not in events_of(self._rules):
            self._fail("replay", f"{kind} is missing from other_events")
        if event.seat not in range(before.seats):
            self._fail("replay", f"{kind} names seat {event.seat}, which does not exist")
        logged = game.wire.decode_event(game.wire.encode_event(event))
        if game.evolve(before, logged) != self._table:
            self._fail("replay", f"{kind} leads to another table when it is read from the log")

    def _check_guess(self, seat: Seat, deal_events: list[Any]) -> None:
        game, table = self._game, self._table
        if (deal_unseen := self._rules.deal_unseen) is None:
            return
        sight = game.sight(table.options, table, seat, deal_events)
        guess = Guesses(sight, self._deck, deal_unseen).table(self._shuffle)
        if wrong := self._wrong_cards(guess):
            self._fail("bot", f"deal_unseen doubles or invents {pretty(wrong)}")
        if (game.view(guess, seat), game.legal(guess, seat)) != (sight.view, sight.legal):
            self._fail("bot", f"deal_unseen gives a table that is not as seat {seat} sees it")

    def _shuffle(self, cards: list[Card]) -> None:
        cards[:] = self._dice.shuffled(cards)

    def _fail_on_any(self, leaks: Iterable[str]) -> None:
        for leak in leaks:
            self._fail("leaks", leak)

    def _fail(self, check: str, what: str) -> NoReturn:
        last = "".join(f"\n  {event}" for event in self._log[-EVENTS_SHOWN:])
        raise GameFault(check, f"{what}. This is {self._name}, and its last events are:{last}")
