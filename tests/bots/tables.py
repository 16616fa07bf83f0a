"""Tables for the bots' tests: seeded ones of every kind, and positions written out."""

from random import Random
from typing import Any, NamedTuple

from kozyr.bots.levels import think
from kozyr.bots.search import steps
from kozyr.core.cards import in_order
from kozyr.core.deals import Deal
from kozyr.core.refusals import Refusal
from kozyr.record.words import parse_cards, parse_move


class Table(NamedTuple):
    game: Any
    state: Any
    events: tuple

    @classmethod
    def dealt(cls, game, options, deal):
        game.check_deal(options, len(deal.hands), deal)
        return cls(game, *game.begin(game.new_table(options, len(deal.hands)), deal))

    @property
    def mover(self):
        return self.game.waiting(self.state)[0]

    def sight(self, seat=None):
        seat = self.mover if seat is None else seat
        return self.game.sight(self.state.options, self.state, seat, self.events)

    def choice(self, level, seat=None, budget=20):
        return think(self.sight(seat), level, steps(budget), Random(0))

    def after(self, *moves):
        table = self
        for move in moves:
            if isinstance(move, str):
                move = parse_move(self.game, move, len(self.state.hands))
            state, events = self.game.play(table.state, move)
            table = Table(self.game, state, table.events + events)
        return table

    def played_out(self, levels):
        table = self
        while not table.state.deal_over:
            table = table.after(table.choice(levels[table.mover], budget=3))
        return table


def position(game, hands, trump, stock="", **options):
    """Seat 0 leads."""
    hands = tuple(in_order(parse_cards(hand)) for hand in hands)
    deal = Deal(0, hands, parse_cards(stock), *parse_cards(trump), leader=0)
    return Table.dealt(game, game.make_options(options), deal)


def shuffled(game, options, seats, seed):
    random, deck = Random(seed), game.deck(options, seats)
    cards = tuple(random.sample(deck, len(deck)))
    return Table.dealt(game, options, game.deal(cards, seats, 0, random.randrange))


def two_seats(game, seed, **options):
    return shuffled(game, game.make_options(options), 2, seed)


def any_table(game, random):
    """Any options and seats. One in three is a position, from which cards are missing."""
    while True:
        values = {name: random.choice(values) for name, values in game.option_values.items()}
        options = game.make_options(values)
        try:
            seats = random.choice(game.seat_counts(options))
        except Refusal:
            continue
        deck = game.deck(options, seats)
        cards = tuple(random.sample(deck, len(deck)))
        deal = game.deal(cards, seats, random.randrange(seats), random.randrange)
        if random.random() < 2 / 3:
            return Table.dealt(game, options, deal)
        for _ in range(200):
            try:
                return Table.dealt(game, options, _any_position(deal, cards, random))
            except Refusal:
                continue


def _any_position(deal, deck, random):
    """It may not be one that the game accepts."""
    seats, rest = len(deal.hands), iter(deck)

    def take(count):
        return tuple(card for _, card in zip(range(count), rest, strict=False))

    most = 2 * len(deck) // seats
    sizes = random.choice([[random.randint(1, 4)] * seats, random.choices(range(most), k=seats)])
    hands = tuple(in_order(take(size)) for size in sizes)
    stock = take(random.choice([0, 1, seats, 3 * seats]))
    piles = tuple(take(random.randint(0, 4)) for _ in range(random.choice([0, 2, seats])))
    trump = stock[-1] if stock else random.choice(deck)
    return Deal(deal.dealer, hands, stock, trump, random.randrange(seats), piles)


def versions(game, seed):
    """Each table of one deal, with a seat that can move. Half of the moves are random."""
    random = Random(seed)
    table = any_table(game, random)
    while not table.state.deal_over:
        seats = [seat for seat in range(len(table.state.hands)) if game.legal(table.state, seat)]
        seat = random.choice(seats)
        yield table, seat
        if random.random() < 0.5:
            table = table.after(random.choice(game.legal_moves(table.state, seat)))
        else:
            table = table.after(table.choice("normal", seat))
