"""What the networks are told of a deal of Kozel. A change here needs new weights."""

import numpy as np

from kozyr.core.card_sets import (
    ABOVE,
    BEATERS,
    BELOW,
    LANE,
    PLAIN,
    STRENGTH,
    SUIT,
    TRUMPS,
    CardValueSum,
    Floats,
    Ints,
    beaten,
    beaten_in_suit,
    by_card,
    by_rank,
    columns,
    count,
    lanes,
    lowest,
    top,
    which_ranks,
)
from kozyr.core.simulation import Actions
from kozyr.games.kozel.expert.deals import DISCARD, VERBS, KozelDeals
from kozyr.games.kozel.expert.playing import cheapest_beat, side_of
from kozyr.games.kozel.expert.scoring import points
from kozyr.games.kozel.expert.unseen import seen_by_mover, unseen_by_mover

MOST_SEATS = 9
RANKS = slice(1, 11)
PLAIN_RANKS = slice(1, 10)  # without the shokha
FAR_FROM_THE_LIMIT = 16

_strength = CardValueSum(range(11))


def _own_and_others(deals: KozelDeals, by_side: Ints) -> tuple[Ints, Ints]:
    """The mover's side's number, and the highest of the other sides'."""
    own, others = side_of(deals, deals.mover), by_side.copy()
    others[np.arange(len(deals)), own] = np.iinfo(others.dtype).min
    return deals.of_seat(by_side, own), others.max(axis=1)


def table_features(deals: KozelDeals) -> Floats:
    options, seats, best = deals.options, deals.seats, deals.best
    hand, seen = deals.of_seat(deals.hands, deals.mover), seen_by_mover(deals)
    unseen, following = unseen_by_mover(deals), (deals.mover + 1) % seats
    lacks = deals.of_seat(deals.lacks, following)
    # Penalties are even, so only the number of twos that a side can still afford matters.
    margin, rivals = _own_and_others(
        deals, -np.minimum(-(-deals.margins // 2) * 2, FAR_FROM_THE_LIMIT)
    )
    won, rivals_won = _own_and_others(deals, points(deals.piles & seen[:, None]))
    to_follow = (deals.leader - deals.mover - 1) % seats
    rules = [
        min(seats, 6),
        seats == 2,
        options.teams,
        options.hammer == "any_trick",
        options.molodka,
        options.leads == "suit",
        options.six_for == "no_points",
    ]
    numbers = [
        *np.outer(rules, np.ones(len(deals))),
        *(np.maximum(each, -most) for each in (margin, rivals) for most in (4, 6, 16)),
        deals.factor,
        *(np.minimum(deals.stock_size // seats, most) for most in (1, 2, 4, 16)),
        best == 0,
        to_follow,
        to_follow == 0,
        (best != 0) & (side_of(deals, deals.winner) == side_of(deals, deals.mover)),
        won,
        rivals_won,
        *(np.clip(each, *at) for each in (won, rivals_won) for at in ((0, 2), (20, 31), (48, 61))),
        *_own_and_others(deals, count(deals.piles & unseen[:, None])),
        points(deals.table & seen),
        points(hand),
        points(unseen),
        STRENGTH[top(best)],
        cheapest_beat(hand, best) != 0,
        *deals.last_count.T,
        *np.sort(np.bitwise_count(lanes(hand)[:, :3])).T,
    ]
    counted = [
        hand,
        hand & TRUMPS,
        hand & ~beaten_in_suit(unseen),
        hand & ~beaten(unseen),
        best,
        best & TRUMPS,
        unseen,
        unseen & TRUMPS,
        unseen & TRUMPS & lacks,
        unseen & BEATERS[top(best)],
        unseen & ABOVE[top(best)],
        unseen & ~beaten_in_suit(hand),
        unseen & deals.table,
        unseen & deals.trump_card,
    ]
    cards = by_card([hand, unseen], PLAIN_RANKS, hand)
    return np.hstack([by_rank([hand, unseen], RANKS), columns(numbers, counted), cards])


def action_features(deals: KozelDeals, actions: Actions) -> Floats:
    deal, cards = actions.deal, actions.cards
    following = (deals.mover + 1) % deals.seats
    kept, unseen = (
        deals.of_seat(deals.hands, deals.mover)[deal] ^ cards,
        unseen_by_mover(deals)[deal],
    )
    highest, least, best_kept = top(cards), top(lowest(cards)), top(kept & TRUMPS)
    suits = lanes(kept)[:, :3]
    longest = np.bitwise_count(suits).argmax(axis=1)
    numbers = [
        *(actions.verb == verb for verb in range(len(VERBS))),
        points(cards),
        points(cards) * (actions.verb == DISCARD),
        points(cards & TRUMPS),
        _strength(cards & PLAIN),
        _strength(cards & TRUMPS),
        STRENGTH[highest],
        STRENGTH[least],
        STRENGTH[best_kept],
        points(kept & PLAIN),
        points(kept & PLAIN & beaten_in_suit(unseen)),
        points(unseen & ABOVE[least]),
        points(unseen & SUIT[highest]),
        np.bitwise_count(suits[np.arange(len(deal)), longest]),
        (suits != 0).sum(axis=1),
        cheapest_beat(unseen, cards) != 0,
        cheapest_beat(unseen & SUIT[highest], cards) != 0,
    ]
    counted = [
        cards,
        cards & TRUMPS,
        cards & ~beaten_in_suit(unseen),
        unseen & ABOVE[highest],
        unseen & ABOVE[least],
        unseen & BELOW[least],
        unseen & BEATERS[highest] & deals.of_seat(deals.lacks, following)[deal],
        unseen & BEATERS[highest] & deals.of_seat(deals.lacked, following)[deal],
        unseen & ~beaten_in_suit(kept),
        unseen & TRUMPS & ~BELOW[best_kept],
        kept & TRUMPS,
        kept & ABOVE[highest],
        kept & BELOW[highest],
        kept & ~beaten_in_suit(unseen),
    ]
    ranks = which_ranks([cards, kept & PLAIN], PLAIN_RANKS)
    return np.hstack([columns(numbers, counted), ranks])


def hidden_features(deals: KozelDeals) -> Floats:
    order = deals.from_mover()
    hands, won = deals.hands[order], points(deals.piles)
    own, rivals = _own_and_others(deals, won)
    suits = lanes(hands)
    longest = SUIT[LANE * np.bitwise_count(suits[:, :, :3]).argmax(axis=2)] & hands
    numbers = [
        own,
        rivals,
        *(np.clip(each, *at) for each in (own, rivals) for at in ((0, 2), (28, 31), (57, 61))),
        points(deals.table),
        120 - won.sum(axis=1),
        cheapest_beat(hands[:, 1], longest[:, 0]) != 0,
        cheapest_beat(hands[:, 0], longest[:, 1]) != 0,
    ]
    counted = [
        hands[:, 0] & ~beaten_in_suit(hands[:, 1]),
        hands[:, 1] & ~beaten_in_suit(hands[:, 0]),
        hands[:, 0] & ~beaten(hands[:, 1]),
        hands[:, 1] & ~beaten(hands[:, 0]),
    ]
    by_seat = np.zeros((len(deals), MOST_SEATS, 9), np.float32)
    by_seat[:, : deals.seats] = np.stack(
        [
            order[1] == deals.winner[:, None],
            cheapest_beat(hands, deals.best[:, None]) != 0,
            count(hands & TRUMPS),
            STRENGTH[top(hands & TRUMPS)],
            count(longest),
            points(hands & PLAIN),
            points(hands & TRUMPS),
            won[order[0], side_of(deals, order[1])],
            np.minimum(deals.margins[order[0], side_of(deals, order[1])], 8),
        ],
        axis=2,
    )
    return np.hstack(
        [
            by_rank([hands[:, 1]], RANKS),
            columns(numbers, counted),
            by_seat.reshape(len(deals), -1),
            by_card([hands[:, 1]], PLAIN_RANKS, hands[:, 0]),
        ]
    )
