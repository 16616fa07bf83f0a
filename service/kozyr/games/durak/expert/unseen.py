"""Where the cards can be that the mover has not seen, and what tells of it."""

import numpy as np

from kozyr.core.card_sets import (
    ABOVE,
    BEATERS,
    BELOW,
    CARD,
    PLAIN,
    RANK,
    STRENGTH,
    TRUMPS,
    Floats,
    Ints,
    Sets,
    columns,
    count,
    same_ranks,
    top,
    union,
)
from kozyr.core.sight import Sight
from kozyr.games.durak.bot.memory import a_state_like, recall
from kozyr.games.durak.expert.deals import DurakDeals, card_set, of_states
from kozyr.games.durak.model import (
    Attacked,
    Beat,
    BoutBegan,
    Drew,
    Passed,
    Took,
    Transferred,
)


def of_sight(sight: Sight) -> DurakDeals:
    memory, trump = recall(sight), sight.view.trump
    deals = of_states([a_state_like(sight, memory)])
    deals.mover[0] = sight.seat
    deals.known[0] = [card_set(cards, trump) for cards in memory.known]
    deals.missing[0] = card_set(memory.unseen, trump) ^ union(places(deals))[0]
    lacks, table, unbeaten = deals.lacks[0], np.array(0), np.array(0)
    for event in sight.events:
        match event:
            case BoutBegan():
                table, unbeaten = np.array(0), np.array(0)
            case Attacked(_, cards) | Transferred(_, cards):
                table |= card_set(cards, trump)
                unbeaten |= card_set(cards, trump)
            case Beat(seat, target, card):
                beaten, laid = card_set([target], trump), card_set([card], trump)
                lacks[seat] |= BEATERS[beaten.bit_length() - 1] & (laid - 1)
                table |= laid
                unbeaten ^= beaten
            case Took(seat):
                lacks[seat] |= BEATERS[top(unbeaten)]
            case Passed(seat):
                lacks[seat] |= same_ranks(table)
            case Drew(seat, drawn):
                deals.lacked[0, seat], lacks[seat] = lacks[seat], 0
                deals.last_draw[0, seat] = drawn
                deals.drawn[0, seat] += drawn
    return deals


def bottom_card(deals: DurakDeals) -> Sets:
    """The trump under the stock, while it lies there."""
    return deals.of_seat(deals.stock, np.minimum(deals.stock_size, 1))


def places(deals: DurakDeals) -> Sets:
    """Each seat's hand, and the stock."""
    stock = deals.of_seat(deals.stock, deals.stock_size) ^ bottom_card(deals)
    hidden = np.column_stack([deals.hands & ~deals.known, stock | deals.missing])
    hidden[np.arange(len(deals)), deals.mover] = 0
    return hidden


def clues(deals: DurakDeals, deal: Ints, seat: Ints, bit: Ints) -> Floats:
    hidden, card, at = places(deals), CARD[bit], (deal, seat)
    unseen, held = union(hidden)[deal], count(hidden[at])
    share = held / count(unseen)
    return columns(
        [
            share,
            np.log(share / (1.01 - share)),
            STRENGTH[bit],
            deals.stock_size[deal],
            np.minimum(deals.last_draw[at] / held, 1),
            deals.drawn[at],
            held,
            seat == deals.defender[deal],
            seat == deals.leader[deal],
            np.minimum(deals.bouts[deal], 12),
            count(unseen & deals.lacks[at]) / count(unseen),
            count(unseen & deals.lacked[at]) / count(unseen),
        ],
        [
            card & TRUMPS,
            card & deals.lacks[at],
            card & deals.lacked[at],
            card & same_ranks(deals.table)[deal],
            unseen & TRUMPS,
            unseen & PLAIN & ~same_ranks(BELOW[bit]),
            unseen & ABOVE[bit],
            deals.known[at],
            deals.known[at] & RANK[bit],
            deals.in_play[deal],
        ],
    )


def redeal(deals: DurakDeals, hidden: Sets, rest: Sets) -> None:
    deals.hands ^= places(deals)[:, :-1] ^ hidden[:, :-1]
    face_down = deals.stock[:, 2:].shape[1]
    deals.missing = rest[:, face_down:].sum(axis=1)
    if face_down:
        deals.stock[:, 2:] = deals.stock[:, 1:2] + rest[:, :face_down].cumsum(axis=1)
