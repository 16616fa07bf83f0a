"""Where the cards can be that the mover has not seen, and what tells of it."""

from itertools import islice

import numpy as np
from msgspec.structs import replace

from kozyr.core.card_sets import (
    ABOVE,
    BELOW,
    CARD,
    STRENGTH,
    TRUMPS,
    Floats,
    Ints,
    Sets,
    columns,
    count,
    union,
)
from kozyr.core.cards import Cards
from kozyr.core.sight import Sight
from kozyr.games.kozel import fold
from kozyr.games.kozel.dealing import deck
from kozyr.games.kozel.expert.deals import KozelDeals, card_set, of_states
from kozyr.games.kozel.expert.playing import passed_over, side_of
from kozyr.games.kozel.expert.scoring import points
from kozyr.games.kozel.model import Discarded, Played, TrickWon


def of_sight(sight: Sight) -> KozelDeals:
    view, options, seats = sight.view, sight.options, len(sight.view.hand_sizes)
    played = (event.cards for event in sight.events if isinstance(event, Played))
    seen = set(view.hand).union(view.detail.unlisted, *played)
    unseen = (card for card in deck(options, seats) if card not in seen)

    def any_cards(number: int) -> Cards:
        return tuple(islice(unseen, number))

    def cards_of(cards: Cards) -> int:
        return card_set(cards, view.trump, options.shokha)

    state = fold.new_table(options, seats)
    piles: list[Cards] = [()] * len(view.scores)
    trick: list[Played] = []
    discards, face_up, best, counts = [0] * seats, cards_of(view.detail.unlisted), 0, [0, 0]
    lacks = [[0, 0] for _ in range(seats)]
    for event in sight.events:
        if isinstance(event, Played):
            play = (
                event if event.cards else Discarded(event.seat, event.count, any_cards(event.count))
            )
            shown = 0 if play.face_down else cards_of(play.cards)
            trick.append(play)
            discards[play.seat] |= cards_of(play.cards) ^ shown
            lacks[play.seat].append(int(passed_over(np.array(shown), np.array(best))))
            face_up, best = face_up | shown, shown or best
        elif isinstance(event, TrickWon):
            piles[state.sides[event.seat]] += tuple(card for play in trick for card in play.cards)
            counts.append(trick[0].count)
            trick, best = [], 0
    sizes = zip(piles, view.detail.pile_sizes, strict=True)  # a position may begin with piles
    hands = [view.hand if s == sight.seat else any_cards(n) for s, n in enumerate(view.hand_sizes)]
    state = replace(
        state,
        scores=view.scores,
        trump=view.trump,
        hands=tuple(hands),
        stock=any_cards(view.stock_size),
        piles=tuple(pile + any_cards(size - len(pile)) for pile, size in sizes),
        phase="trick",
        leader=view.detail.leader,
        hammer=view.detail.hammer,
        trick=tuple(trick),
        doubled=view.detail.doubled,
    )
    deals = of_states([state])
    deals.missing[0] = cards_of(tuple(unseen))
    deals.face_up[0], deals.discards[0], deals.last_count[0] = face_up, discards, counts[:-3:-1]
    deals.lacked[0], deals.lacks[0] = zip(*(of_seat[-2:] for of_seat in lacks), strict=True)
    return deals


def seen_by_mover(deals: KozelDeals) -> Sets:
    return deals.face_up | deals.of_seat(deals.hands | deals.discards, deals.mover)


def _rest(deals: KozelDeals) -> Sets:
    undrawn = np.arange(deals.stock.shape[1]) < deals.stock_size[:, None]
    return union(deals.stock * undrawn) | deals.missing


def unseen_by_mover(deals: KozelDeals) -> Sets:
    every_card = union(deals.hands) | union(deals.piles) | deals.table | _rest(deals)
    return every_card & ~seen_by_mover(deals)


def _resting_places(deals: KozelDeals) -> Sets:
    """Where a discard can lie: in a side's pile, or in the trick."""
    return np.column_stack([deals.piles, deals.table])


def places(deals: KozelDeals) -> Sets:
    """For each seat its hand, and its discards by where they lie. Then the stock.

    What a position's piles began with counts as the mover's place, since it has no other.
    """
    discards = deals.discards.copy()
    discards[np.arange(len(deals)), deals.mover] = ~union(deals.discards)
    lying = discards[:, :, None] & _resting_places(deals)[:, None]
    by_seat = np.dstack([deals.hands, lying]).reshape(len(deals), -1)
    every: Sets = np.column_stack([by_seat, _rest(deals)])
    return every & ~seen_by_mover(deals)[:, None]


def clues(deals: KozelDeals, deal: Ints, place: Ints, bit: Ints) -> Floats:
    hidden, card, sides = places(deals), CARD[bit], deals.piles.shape[1]
    seat, kind = np.divmod(place, sides + 2)
    at, in_hand, in_trick = (deal, seat), kind == 0, kind == sides + 1
    unseen, held = union(hidden)[deal], count(hidden[deal, place])
    share = held / count(unseen)
    goes_to = np.where(in_trick, side_of(deals, deals.winner[deal]), kind - 1)
    played = (deals.mover - deals.leader) % deals.seats
    has_played = (seat - deals.leader[deal]) % deals.seats < played[deal]
    return columns(
        [
            share,
            np.log(share / (1.01 - share)),
            in_hand,
            in_trick,
            goes_to == side_of(deals, seat),
            has_played,
            seat == deals.winner[deal],
            STRENGTH[bit],
            points(card),
            held,
            deals.stock_size[deal],
            count(hidden[deal, -1]) / count(unseen),
            *deals.last_count[deal].T,
            np.full(len(deal), deals.seats),
        ],
        [
            card & TRUMPS,
            card & deals.trump_card[deal],
            card & deals.lacks[at],
            card & deals.lacked[at],
            deals.lacks[at] & TRUMPS,
            deals.best[deal],
            deals.face_up[deal],
            unseen & TRUMPS,
            unseen & ABOVE[bit],
            unseen & BELOW[bit],
        ],
    )


def redeal(deals: KozelDeals, hidden: Sets, rest: Sets) -> None:
    moved = (places(deals) ^ hidden)[:, :-1].reshape(len(deals), deals.seats, -1)
    deals.hands ^= moved[:, :, 0]
    by_seat = np.bitwise_xor.reduce(moved[:, :, 1:], axis=2)
    by_seat[np.arange(len(deals)), deals.mover] = 0
    deals.discards ^= by_seat
    lying = np.bitwise_xor.reduce(moved[:, :, 1:], axis=1)
    deals.piles ^= lying[:, :-1]
    deals.table ^= lying[:, -1]
    deals.stock, missing = np.hsplit(rest, [deals.stock.shape[1]])
    deals.missing = missing.sum(axis=1)
