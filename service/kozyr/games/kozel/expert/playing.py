"""The rules of Kozel for many deals at once. A test holds them equal to the rules proper."""

import numpy as np

from kozyr.core.card_sets import (
    BEATERS,
    CARD,
    SUIT,
    TRUMPS,
    Flags,
    Ints,
    Sets,
    count,
    lowest,
    same_ranks,
    top,
)
from kozyr.core.simulation import OVER, Actions
from kozyr.games.kozel.expert.deals import BEAT, DISCARD, LEAD, SHOKHA_CARD, KozelDeals
from kozyr.games.kozel.model import HAND_SIZE

# For each card of a hand, the subsets that have it.
_SUBSETS = np.arange(1, 1 << HAND_SIZE) >> np.arange(HAND_SIZE)[:, None] & 1
_SIZES = _SUBSETS.sum(axis=0)


def side_of(deals: KozelDeals, seat: Ints) -> Ints:
    """G2"""
    return seat % int(deals.piles.shape[1])


def cheapest_beat(hand: Sets, best: Sets) -> Sets:
    """K7, or no cards if the hand cannot beat the best ones."""
    kept, able = hand, np.ones(hand.shape, np.bool_)
    while best.any():
        target = top(best)
        card = lowest(kept & BEATERS[target])
        able &= (card != 0) | (best == 0)
        kept, best = kept ^ card, best ^ CARD[target]
    return (hand ^ kept) * able


def actions(deals: KozelDeals) -> Actions:
    hand, singles = deals.of_seat(deals.hands, deals.mover), []
    for _ in range(HAND_SIZE):
        singles.append(lowest(hand))
        hand = hand ^ singles[-1]
    subsets = np.column_stack(singles) @ _SUBSETS
    due = np.where(deals.hammer, HAND_SIZE, count(deals.best))[:, None]
    deal, subset = np.nonzero((count(subsets) == _SIZES) & ((due == _SIZES) | (due == 0)))
    cards, best = subsets[deal, subset], deals.best[deal]
    kinds = {
        LEAD: (best == 0) & _can_be_led(deals, deal, cards),
        BEAT: cheapest_beat(cards, best) != 0,
        DISCARD: best != 0,
    }
    return Actions.joined(*((deal[legal], verb, cards[legal]) for verb, legal in kinds.items()))


def _can_be_led(deals: KozelDeals, deal: Ints, cards: Sets) -> Flags:
    """K5, K13"""
    others = cards & ~SHOKHA_CARD
    allowed: Flags = others & ~SUIT[top(others)] == 0
    if deals.options.leads == "suit_or_rank":
        ordinary = _without_shokha(cards, deals.six_of_spades[deal])
        allowed |= ordinary & ~same_ranks(lowest(ordinary)) == 0
    return allowed


def _without_shokha(cards: Sets, six_of_spades: Sets) -> Sets:
    return np.where(cards & SHOKHA_CARD, cards ^ SHOKHA_CARD | six_of_spades, cards)


def passed_over(face_up: Sets, best: Sets) -> Sets:
    """The cards that a seat would likely have played instead, or along, had it held them."""
    cheaper_beaters = BEATERS[top(best)] & (lowest(face_up) - 1)
    return np.where(best, cheaper_beaters, SUIT[top(face_up)])


def play(deals: KozelDeals, chosen: Actions) -> None:
    cards, mover = chosen.cards, (np.arange(len(deals)), deals.mover)
    face_up = np.where(chosen.verb == DISCARD, 0, cards)
    deals.hands[mover] ^= cards
    deals.discards[mover] |= cards ^ face_up
    deals.lacked[mover], deals.lacks[mover] = deals.lacks[mover], passed_over(face_up, deals.best)
    deals.face_up |= face_up
    deals.table |= cards
    deals.best = np.where(face_up, face_up, deals.best)
    deals.winner = np.where(face_up, deals.mover, deals.winner)
    deals.hammer[:] = False
    deals.mover = (deals.mover + 1) % deals.seats
    if len(ended := np.flatnonzero(deals.mover == deals.leader)):
        _end_tricks(deals, ended)


def _end_tricks(deals: KozelDeals, ended: Ints) -> None:
    """K8, K9, K4"""
    seats, winner, played = deals.seats, deals.winner[ended], count(deals.best[ended])
    deals.piles[ended, side_of(deals, winner)] |= deals.table[ended]
    deals.table[ended] = deals.best[ended] = 0
    deals.last_count[ended] = np.column_stack([played, deals.last_count[ended, 0]])
    order = (winner[:, None] + np.arange(seats)) % seats
    for drawn in range(played.max()):
        draws = (played > drawn) & (deals.stock_size[ended] > 0)
        row = ended[draws, None]
        deals.hands[row, order[draws]] |= deals.stock[
            row, deals.stock_size[row] - 1 - np.arange(seats)
        ]
        deals.stock_size[row] -= seats
    leader = winner
    if deals.options.hammer == "any_trick":
        row = ended[:, None]
        hands = _without_shokha(deals.hands[row, order], deals.six_of_spades[row])
        is_hammer = count(hands & SUIT[top(hands)]) == HAND_SIZE
        weights = is_hammer * np.where(hands & TRUMPS, 2, deals.options.molodka)
        leader = (winner + weights.argmax(axis=1)) % seats
    deals.hammer[ended] = leader != winner
    deals.leader[ended] = deals.winner[ended] = leader
    deals.mover[ended] = np.where(deals.hands[ended, 0], leader, OVER)
