"""A table for tests that read like a story: cards and moves are written as in a record."""

from kozyr.core.cards import in_order, without
from kozyr.core.deals import Deal
from kozyr.core.refusals import Refusal
from kozyr.games import GAMES
from kozyr.record.words import parse_cards, parse_move


def written(cards):
    return " ".join(map(str, cards))


def _groups(texts):
    return tuple(in_order(parse_cards(text)) for text in texts)


class Tabletop:
    def __init__(self, game, seats, **rules):
        self.game, self.seats = GAMES[game], seats
        self.options = self.game.make_options(rules)
        self.game.check_seats(self.options, seats)
        self.state, self.events = self.game.new_table(self.options, seats), ()

    def begin(self, deal):
        self.game.check_deal(self.options, self.seats, deal)
        self.state, self.events = self.game.begin(self.state, deal)
        return self

    def set_up(self, hands, trump, leader=0, stock="", piles=(), scores=()):
        """A position."""
        (shown,), dealer = parse_cards(trump), (leader - 1) % self.seats
        hands, stock, piles = _groups(hands), parse_cards(stock), _groups(piles)
        return self.begin(Deal(dealer, hands, stock, shown, leader, piles, tuple(scores)))

    def deal(self, hands, trump, dealer=None):
        """A whole deal. The stock is all other cards in rising order, and then the trump."""
        (shown,), hands = parse_cards(trump), _groups(hands)
        rest = without(self.game.deck(self.options, self.seats), sum(hands, ()))
        stock = (*without(rest, (shown,)), shown) if rest else ()
        dealer = self.next_dealer if dealer is None else dealer
        return self.begin(Deal(dealer, hands, stock, shown))

    def play(self, *moves):
        for move in moves:
            parsed = parse_move(self.game, move, self.seats)
            self.state, self.events = self.game.play(self.state, parsed)
        return self

    def refusal(self, move):
        """Why the move would be refused, or None. It is not made."""
        try:
            self.game.play(self.state, parse_move(self.game, move, self.seats))
        except Refusal as refusal:
            return refusal.reason
        return None

    def legal(self, seat):
        return {str(move).partition(" ")[2] for move in self.game.legal_moves(self.state, seat)}

    def hand(self, seat):
        return written(self.state.hands[seat])

    def view(self, viewer):
        return self.game.view(self.state, viewer)

    def seen(self, viewer, kind):
        """The last step's events of one kind, as the viewer gets them."""
        return [self.game.redact(event, viewer) for event in self.events if type(event) is kind]

    @property
    def waiting(self):
        return self.game.waiting(self.state)

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    @property
    def next_dealer(self):
        return self.game.next_dealer(self.state)


def durak(hands, trump="AS", leader=0, stock="", **rules):
    return Tabletop("durak", len(hands), **rules).set_up(hands, trump, leader, stock)


def kozel(hands, trump="6S", leader=0, stock="", piles=(), scores=(), **rules):
    table = Tabletop("kozel", len(hands), **rules)
    return table.set_up(hands, trump, leader, stock, piles, scores)
