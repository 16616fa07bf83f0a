"""Where the cards lie at the start of a deal, and the checks on a deal that somebody wrote down."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from kozyr.core.cards import Card, Cards, in_order, pretty, without
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import OPEN_CARDS, Seat, Viewer


class Deal(NamedTuple):
    """With a leader it is a position: a deal that is taken up between two bouts or tricks."""

    dealer: Seat
    hands: tuple[Cards, ...]
    stock: Cards
    trump: Card
    leader: Seat | None = None
    piles: tuple[Cards, ...] = ()
    scores: tuple[int, ...] = ()

    def seen_by(self, viewer: Viewer) -> "Deal":
        if viewer == OPEN_CARDS:
            return self
        hands = tuple(hand if seat == viewer else () for seat, hand in enumerate(self.hands))
        return self._replace(hands=hands, stock=(), piles=())

    def unlisted(self, deck: Cards) -> Cards:
        """The cards that left play before a position began."""
        if self.leader is None:
            return ()
        return without(deck, tuple(chain(*self.hands, self.stock, *self.piles)))

    def dealt_by(self, dealer: Seat) -> "Deal":
        """The same deck in another dealer's hands."""
        shift = self.dealer - dealer
        return self._replace(dealer=dealer, hands=self.hands[shift:] + self.hands[:shift])


def deal_hands(deck: Cards, seats: int, dealer: Seat, size: int) -> tuple[tuple[Cards, ...], Cards]:
    """G4: the hands, dealt one card at a time clockwise after the dealer, and the cards left."""
    dealt = seats * size
    hands = (deck[(seat - dealer - 1) % seats : dealt : seats] for seat in range(seats))
    return tuple(map(in_order, hands)), deck[dealt:]


def bad_deal(sentence: str, **values: object) -> Refusal:
    return Refusal(Reason.INVALID_DEAL, sentence, retry_after=None, **values)


def check_layout(deal: Deal, deck: Cards, seats: int, needs_trump: bool = True) -> None:
    """What holds for deals and positions alike."""
    if needs_trump and not deal.trump:
        raise bad_deal("no card shows the trump")
    if len(deal.hands) != seats:
        raise bad_deal(
            "there are {hands} hands for {seats} seats", hands=len(deal.hands), seats=seats
        )
    for role, seat in (("leader", deal.leader), ("dealer", deal.dealer)):
        if seat is not None and not 0 <= seat < seats:
            raise bad_deal("the {role} is seat {seat}, which does not exist", role=role, seat=seat)
    listed = Counter(chain(*deal.hands, deal.stock, *deal.piles))
    if repeated := [card for card, times in listed.items() if times > 1]:
        raise bad_deal("listed more than once: {cards}", cards=pretty(repeated))
    if strangers := without(tuple(listed), deck):
        raise bad_deal("not in this deck: {cards}", cards=pretty(strangers))


def check_whole_deal(deal: Deal, deck: Cards, hand_size: int) -> None:
    """What a deal that is no position must also satisfy."""
    if deal.piles or deal.scores:
        raise bad_deal("piles and scores belong to a position, which needs a leader")
    for seat, hand in enumerate(deal.hands):
        if len(hand) != hand_size:
            sentence = "seat {seat} is dealt {count} cards, not {size}"
            raise bad_deal(sentence, seat=seat, count=len(hand), size=hand_size)
    if missing := without(deck, tuple(chain(*deal.hands, deal.stock))):
        raise bad_deal("missing from the hands and the stock: {cards}", cards=pretty(missing))
    if deal.trump and not deal.stock and deal.trump not in deal.hands[deal.dealer]:
        sentence = "with no stock the trump is a card of the dealer's, and {trump} is not"
        raise bad_deal(sentence, trump=deal.trump.pretty)
