"""Who can play Kozel, with which cards, and how they are dealt."""

from collections.abc import Sequence

from kozyr.core.cards import Cards, deck_from
from kozyr.core.deals import Deal, bad_deal, check_layout, check_whole_deal, deal_hands
from kozyr.core.game import Pick
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.games.kozel.model import HAND_SIZE, SHOKHA, Options, State

FULL_DECK = deck_from(6)
SHORT_DECKS = {5: FULL_DECK[1:], 7: FULL_DECK[1:], 8: deck_from(7)}


def seat_counts(options: Options) -> Sequence[int]:
    if options.molodka and options.hammer == "off":
        raise Refusal(Reason.INVALID_SETTINGS, "The option molodka needs a hammer that is not off")
    counts = (4, 6, 8) if options.teams else range(2, 10)
    return [seats for seats in counts if not options.shokha or SHOKHA in deck(options, seats)]


def deck(options: Options, seats: int) -> Cards:
    """K1: the six of clubs, or all four sixes, are left out so that the cards come out even."""
    return SHORT_DECKS.get(seats, FULL_DECK)


def deal(shuffled: Cards, seats: int, dealer: Seat, pick: Pick) -> Deal:
    """K2: any card of the stock is shown; if there is none, the dealer's last."""
    hands, stock = deal_hands(shuffled, seats, dealer, HAND_SIZE)
    return Deal(dealer, hands, stock, stock[pick(len(stock))] if stock else shuffled[-1])


def next_dealer(state: State) -> Seat:
    """K12: the winner of the last trick."""
    return state.leader


def check_deal(options: Options, seats: int, given: Deal) -> None:
    check_layout(given, deck(options, seats), seats)
    if given.leader is not None:
        _check_position(options, seats, given)
        return
    check_whole_deal(given, deck(options, seats), HAND_SIZE)
    if given.stock and given.trump not in given.stock:
        sentence = "the trump is a card of the stock, and {trump} is not"
        raise bad_deal(sentence, trump=given.trump.pretty)


def _check_position(options: Options, seats: int, position: Deal) -> None:
    size = len(position.hands[0])
    if any(len(hand) != size for hand in position.hands) or not 1 <= size <= HAND_SIZE:
        raise bad_deal("the hands must be of one size, from one to four")
    if position.stock and size != HAND_SIZE:
        raise bad_deal("while there is a stock, every hand has four cards")
    if len(position.stock) % seats:
        sentence = "a stock of {count} does not come out even among {seats} seats"
        raise bad_deal(sentence, count=len(position.stock), seats=seats)
    sides = 2 if options.teams else seats
    for name, given in (("piles", position.piles), ("scores", position.scores)):
        if given and len(given) != sides:
            raise bad_deal(
                "{name} must be given for each of the {sides} sides", name=name, sides=sides
            )
    if any(not 0 <= score < options.penalty_limit for score in position.scores):
        sentence = "scores must be at least 0 and below the penalty_limit of {limit}"
        raise bad_deal(sentence, limit=options.penalty_limit)
