"""What the networks are told of a deal of Durak. A change here needs new weights."""

from typing import NamedTuple

import numpy as np

from kozyr.core.card_sets import (
    ABOVE,
    BEATERS,
    BELOW,
    PLAIN,
    RANK,
    STRENGTH,
    SUIT,
    TRUMPS,
    CardValueSum,
    Floats,
    Ints,
    Sets,
    beaten,
    beaten_in_suit,
    by_card,
    by_rank,
    columns,
    count,
    lanes,
    lowest,
    same_ranks,
    top,
    union,
    which_ranks,
)
from kozyr.core.simulation import Actions
from kozyr.games.durak.expert.deals import SHOW, VERBS, DurakDeals
from kozyr.games.durak.expert.playing import seating
from kozyr.games.durak.expert.unseen import bottom_card, places

MOST_SEATS = 6
RANKS = slice(2, 15)
USUAL_RANKS = slice(6, 15)  # lower cards are only counted

_strength = CardValueSum(range(-10, 5))  # a ten is an average card


class _Outlook(NamedTuple):
    """The rival is the defender, or for the defender the leader."""

    hand: Sets
    unseen: Sets
    rival: Ints
    rivals_known: Sets
    rivals_hidden: Ints  # how many cards


def _outlook(deals: DurakDeals) -> _Outlook:
    rival = np.where(deals.mover == deals.defender, deals.leader, deals.defender)
    hidden = places(deals)
    unseen, held = union(hidden), count(deals.of_seat(hidden, rival))
    deduced = np.where(held == count(unseen), unseen, 0)
    return _Outlook(
        deals.of_seat(deals.hands, deals.mover),
        unseen ^ deduced,
        rival,
        deals.of_seat(deals.known, rival) | deduced,
        held - count(deduced),
    )


def table_features(deals: DurakDeals) -> Floats:
    hand, unseen, rival, known, hidden = _outlook(deals)
    options, table, stock = deals.options, deals.table, deals.stock_size
    ranks, sizes = same_ranks(table), count(deals.hands)
    size, rivals_size = count(hand), deals.of_seat(sizes, rival)
    rules = [options.teams, options.transfer, options.show_transfer, options.cap == "six"]
    others_known = union(deals.known) & ~hand & ~known
    numbers = [
        *np.outer([*rules, options.no_draws, options.throwers == "all"], np.ones(len(deals))),
        *(np.minimum(stock, most) for most in (1, 2, 4, 8, 24)),
        stock % 2,
        # How far the bout's draws will reach into the stock decides who gets the last trump.
        np.clip(stock - np.maximum(6 - size, 0), -2, 4),
        np.clip(stock - np.maximum(6 - sizes, 0).sum(axis=1), -4, 4),
        STRENGTH[top(bottom_card(deals))],
        deals.mover == deals.defender,
        deals.mover == deals.leader,
        deals.taking,
        table == 0,
        np.minimum(deals.room, 6),
        deals.room == 0,
        np.minimum(deals.idle_takes, 10),
        np.minimum(size, 3),
        np.minimum(size, 6),
        rivals_size,
        np.minimum(rivals_size, 3),
        np.minimum(rivals_size, 6),
        hidden,
        hidden / np.maximum(count(unseen), 1),
        deals.of_seat(deals.drawn, rival),
        deals.of_seat(sizes, seating(deals).opponent[deals.in_play, deals.defender]),
        sizes.sum(axis=1) - size - rivals_size,
        _strength(table),
        _strength(hand & PLAIN),
        STRENGTH[top(deals.unbeaten)],
        *np.sort(np.bitwise_count(lanes(hand)[:, :3])).T,
    ]
    counted = [
        deals.in_play,
        seating(deals).throwers[deals.in_play, deals.leader] & ~deals.passed,
        hand,
        hand & TRUMPS,
        same_ranks(hand) & TRUMPS,
        hand & ranks,
        hand & same_ranks(table & ~deals.unbeaten),
        table,
        table & TRUMPS,
        deals.unbeaten,
        deals.unbeaten & TRUMPS,
        deals.unbeaten & ~beaten_in_suit(hand),
        unseen,
        unseen & TRUMPS,
        unseen & TRUMPS & deals.of_seat(deals.lacks, rival),
        unseen & ranks,
        unseen & ~beaten_in_suit(hand),
        known & ranks,
        known & TRUMPS,
        known & ~beaten_in_suit(hand),
        hand & ~beaten_in_suit(known),
        hand & deals.of_seat(deals.known, deals.mover),
        others_known & TRUMPS,
        others_known & ranks,
    ]
    sets = [hand, unseen, known]
    return np.hstack(
        [by_rank(sets, RANKS), columns(numbers, counted), by_card(sets, USUAL_RANKS, hand)]
    )


def action_features(deals: DurakDeals, actions: Actions) -> Floats:
    outlook, deal = _outlook(deals), actions.deal
    hand, unseen, known = outlook.hand[deal], outlook.unseen[deal], outlook.rivals_known[deal]
    lacks = deals.of_seat(deals.lacks, outlook.rival)[deal]
    lacked = deals.of_seat(deals.lacked, outlook.rival)[deal]
    laid = actions.cards & hand
    kept = np.where(actions.verb == SHOW, hand, hand ^ laid)
    card, table = top(laid), deals.table[deal]
    above, ranks, kept_ranks = ABOVE[card], same_ranks(table | laid), same_ranks(kept)
    exposed, unbeatable = ~beaten_in_suit(kept), ~beaten(kept)
    answer = lowest(known & BEATERS[card])
    numbers = [
        *(actions.verb == verb for verb in range(len(VERBS))),
        STRENGTH[card],
        STRENGTH[top(laid & TRUMPS)],
        _strength(laid),
        kept == 0,
        STRENGTH[top(answer)],
    ]
    counted = [
        laid,
        laid & TRUMPS,
        laid & same_ranks(table),
        laid & deals.of_seat(deals.known, deals.mover)[deal],
        kept & RANK[card] & PLAIN,
        kept & RANK[card] & TRUMPS,
        kept & above,
        kept & BELOW[card],
        kept & ranks,
        unseen & RANK[card],
        unseen & above,
        unseen & above & lacks,
        unseen & above & lacked,
        unseen & above & kept_ranks,
        unseen & BELOW[card],
        unseen & exposed,
        unseen & ranks & exposed,
        known & RANK[card],
        known & above,
        known & above & ~kept_ranks,
        known & BEATERS[card],
        known & BELOW[card],
        known & exposed,
        known & ranks & exposed,
        known & ranks & unbeatable,
        answer & kept_ranks,
        union(deals.known)[deal] & ~hand & RANK[card],
        deals.unbeaten[deal] & ~actions.cards & exposed,
        table & SUIT[card],
    ]
    cards = which_ranks([laid, kept & SUIT[card]], USUAL_RANKS)
    return np.hstack([columns(numbers, counted), cards])


def hidden_features(deals: DurakDeals) -> Floats:
    hand, _, rival, _, _ = _outlook(deals)
    theirs, ranks = deals.of_seat(deals.hands, rival), same_ranks(deals.table)
    numbers = [STRENGTH[top(deals.unbeaten)], *np.sort(np.bitwise_count(lanes(theirs)[:, :3])).T]
    counted = [
        theirs & ~beaten_in_suit(hand),
        theirs & ~beaten(hand),
        theirs & ranks & ~beaten_in_suit(hand),
        theirs & same_ranks(hand),
        hand & ~beaten_in_suit(theirs),
        hand & ~beaten(theirs),
        hand & ranks & ~beaten_in_suit(theirs),
        deals.of_seat(deals.stock, deals.stock_size) & TRUMPS,
    ]
    order = deals.from_mover()
    hands, seat = deals.hands[order], order[1]
    by_seat = np.zeros((len(deals), MOST_SEATS, 9), np.float32)
    by_seat[:, : deals.seats] = np.stack(
        [
            hands != 0,
            seat == deals.defender[:, None],
            count(hands),
            count(hands & TRUMPS),
            count(same_ranks(hands) & TRUMPS),
            count(hands & ranks[:, None]),
            _strength(hands & TRUMPS),
            _strength(hands & PLAIN),
            STRENGTH[top(hands & TRUMPS)],
        ],
        axis=2,
    )
    return np.hstack(
        [
            by_rank([theirs], RANKS),
            columns(numbers, counted),
            by_seat.reshape(len(deals), -1),
            by_card([theirs], USUAL_RANKS, hand),
        ]
    )
