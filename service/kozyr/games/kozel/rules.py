"""Which moves a seat has in Kozel, and why any other is refused."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from msgspec import Struct

from kozyr.core.cards import ACE, JACK, KING, QUEEN, SUIT_SYMBOLS, Card, Cards, in_order, pretty
from kozyr.core.moves import RESIGN, Choice, Cover, Move, not_your_turn, require_held, verb_not_open
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.table import Resigned
from kozyr.core.text import counted
from kozyr.games.kozel.flow import waiting
from kozyr.games.kozel.model import HAND_SIZE, SHOKHA, Beat, Discarded, Led, Options, Played, State

VERBS = dict.fromkeys(("lead", "beat", "discard"), range(1, HAND_SIZE + 1))

# K1: the ten ranks between the king and the ace.
STRENGTH = {rank: index for index, rank in enumerate((6, 7, 8, 9, JACK, QUEEN, KING, 10, ACE))}


class Legal(Struct, frozen=True):
    lead: tuple[Choice, ...] = ()
    beat: tuple[Cover, ...] = ()  # one for each best card, or none
    discard: Choice | None = None


def power(card: Card, trump: Card, shokha: bool) -> tuple[bool, int]:
    """Whether it counts as a trump, and its strength. The shokha is a trump above the ace (K13)."""
    if shokha and card == SHOKHA:
        return True, len(STRENGTH)
    return card.suit == trump.suit, STRENGTH[card.rank]


def beats(card: Card, target: Card, trump: Card, shokha: bool = False) -> bool:
    """G3, K13"""
    if shokha and SHOKHA in (card, target):
        return target != SHOKHA
    if card.suit == target.suit:
        return STRENGTH[card.rank] > STRENGTH[target.rank]
    return card.suit == trump.suit


def pairings(cards: Cards, best: Cards, trump: Card, shokha: bool) -> Iterator[Cards]:
    """K7: each way to lay a different one of these cards on every best card, so that all beat."""
    for laid in permutations(cards, len(best)):
        if all(beats(*pair, trump, shokha) for pair in zip(laid, best, strict=True)):
            yield laid


def leads(hand: Cards, options: Options, least: int = 1) -> tuple[Choice, ...]:
    """K5, K13. No lead is in two of the choices."""
    suits = [
        cards for suit in SUIT_SYMBOLS if (cards := tuple([c for c in hand if c.suit == suit]))
    ]
    choices = [Choice(cards, least, len(cards)) for cards in suits]
    by_rank = options.leads == "suit_or_rank"
    if by_rank:
        ranks = (tuple([card for card in hand if card.rank == rank]) for rank in STRENGTH)
        choices += [Choice(cards, 2, len(cards)) for cards in ranks if len(cards) > 1]
    if options.shokha and SHOKHA in hand:
        # A choice cannot insist on one of its cards, so each of these is a choice of its own.
        for cards in suits[:-1]:  # the last are the spades
            for count in range(1, len(cards) + 1):
                choices += [
                    Choice((*others, SHOKHA), count + 1, count + 1)
                    for others in combinations(cards, count)
                    if not (by_rank and _is_one_rank((*others, SHOKHA)))
                ]
    return tuple(choices)


def _is_one_rank(cards: Cards) -> bool:
    return len({card.rank for card in cards}) == 1


def legal(state: State, seat: Seat) -> Legal | None:
    if seat not in waiting(state):
        return None
    hand = state.hands[seat]
    if not state.trick:
        return Legal(lead=leads(hand, state.options, HAND_SIZE if state.hammer else 1))
    best = state.best.cards
    usable = zip(*pairings(hand, best, state.trump, state.options.shokha), strict=True)
    covers = [
        Cover(target, in_order(set(cards))) for target, cards in zip(best, usable, strict=False)
    ]
    return Legal(beat=tuple(covers), discard=Choice(hand, len(best), len(best)))


def moves(seat: Seat, options: Legal) -> Iterator[Move]:
    for choice in options.lead:
        yield from choice.moves(seat, "lead")
    if options.beat:
        picks = product(*(cover.cards for cover in options.beat))
        for cards in sorted({in_order(pick) for pick in picks if len(set(pick)) == len(pick)}):
            yield Move(seat, "beat", cards)
    if options.discard:
        yield from options.discard.moves(seat, "discard")


def decide(state: State, move: Move) -> Played | Resigned:
    seat, verb, cards = move.seat, move.verb, in_order(move.cards)
    if verb == RESIGN:
        return Resigned(seat)
    if seat not in waiting(state):
        raise not_your_turn()
    if (verb == "lead") == bool(state.trick):
        raise verb_not_open(verb)
    require_held(cards, state.hands[seat])
    if verb == "lead":
        return _lead(state, seat, cards)
    best = state.best.cards
    if len(cards) != len(best):
        sentence = "You must play {cards}, as many as were led"
        raise Refusal(
            Reason.WRONG_CARD_COUNT, sentence, cards=counted(len(best), "card"), count=len(best)
        )
    if verb == "discard":
        return Discarded(seat, len(cards), cards)
    if not any(pairings(cards, best, state.trump, state.options.shokha)):
        raise Refusal(
            Reason.DOES_NOT_BEAT,
            "{card} does not beat {target} (trump is {trump})",
            card=pretty(cards),
            target=pretty(best),
            trump=SUIT_SYMBOLS[state.trump.suit],
        )
    return Beat(seat, len(cards), cards)


def _lead(state: State, seat: Seat, cards: Cards) -> Led:
    """K4, K5, K13"""
    options, by_rank = state.options, state.options.leads == "suit_or_rank"
    suits = {card.suit for card in cards if not (options.shokha and card == SHOKHA)}
    if len(suits) > 1 and not (by_rank and _is_one_rank(cards)):
        sentence = f"A lead is of one suit{' or one rank' * by_rank}, and {{cards}} are not"
        raise Refusal(Reason.MIXED_SUITS, sentence, cards=pretty(cards))
    if state.hammer and len(cards) < HAND_SIZE:
        sentence = "You took the lead with the hammer, so you must lead all {count} cards"
        raise Refusal(Reason.WRONG_CARD_COUNT, sentence, count=HAND_SIZE)
    return Led(seat, len(cards), cards)


def cheapest_first(cards: Cards, trump: Card, shokha: bool = False) -> Cards:
    return tuple(sorted(cards, key=lambda card: power(card, trump, shokha)))


def timeout_move(state: State, seat: Seat) -> Move:
    """The cheapest cards, and never a beat, which would show what the seat holds (G5)."""
    cards = cheapest_first(state.hands[seat], state.trump, state.options.shokha)
    if state.trick:
        return Move(seat, "discard", in_order(cards[: state.best.count]))
    return Move(seat, "lead", in_order(cards) if state.hammer else cards[:1])
