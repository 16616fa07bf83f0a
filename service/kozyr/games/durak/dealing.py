"""Who can play Durak, with which cards, and how they are dealt."""

from kozyr.core.cards import Cards, deck_from
from kozyr.core.deals import Deal, bad_deal, check_layout, check_whole_deal, deal_hands
from kozyr.core.game import Pick
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat, clockwise_after, sides_of
from kozyr.games.durak.model import HAND_SIZE, Options, State

DECKS = {24: deck_from(9), 36: deck_from(6), 52: deck_from(2)}


def seat_counts(options: Options) -> list[int]:
    """D1"""
    if not options.transfer and (options.show_transfer or options.transfer_from != "first_bout"):
        option = "show_transfer" if options.show_transfer else "transfer_from"
        raise Refusal(Reason.INVALID_SETTINGS, "The option {option} needs transfer", option=option)
    counts = (4, 6) if options.teams else range(2, 7)
    return [seats for seats in counts if seats * HAND_SIZE <= options.deck]


def deck(options: Options, seats: int) -> Cards:
    return DECKS[options.deck]


def deal(shuffled: Cards, seats: int, dealer: Seat, pick: Pick) -> Deal:
    """D2: the next card is trump and goes under the stock; if there is none, the dealer's last."""
    hands, rest = deal_hands(shuffled, seats, dealer, HAND_SIZE)
    return Deal(dealer, hands, rest[1:] + rest[:1], rest[0] if rest else shuffled[-1])


def next_dealer(state: State) -> Seat:
    """D18"""
    after = clockwise_after(state.dealer, state.seats)
    return next(seat for seat in after if state.fool in (None, state.sides[seat]))


def check_deal(options: Options, seats: int, given: Deal) -> None:
    if given.piles or given.scores:
        raise bad_deal("Durak has no piles or scores in a deal")
    check_layout(given, deck(options, seats), seats)
    if given.leader is None:
        check_whole_deal(given, deck(options, seats), HAND_SIZE)
    else:
        _check_position(options, given, given.leader)
    if given.stock and given.stock[-1] != given.trump:
        sentence = "the stock must end with the trump {trump}, not with {last}"
        raise bad_deal(sentence, trump=given.trump.pretty, last=given.stock[-1].pretty)


def _check_position(options: Options, position: Deal, leader: Seat) -> None:
    hands = position.hands
    if not hands[leader]:
        raise bad_deal("the leader has no cards")
    if position.stock and not all(hands):
        raise bad_deal("a seat with an empty hand is out, which needs an empty stock")
    sides = sides_of(len(hands), options.teams)
    if len({sides[seat] for seat, hand in enumerate(hands) if hand}) < 2:
        raise bad_deal("at least two sides must have cards")
