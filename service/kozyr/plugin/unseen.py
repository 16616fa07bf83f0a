"""From what a seat has seen to a whole table that could be the true one."""

from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

from kozyr.core.cards import Card, Cards, in_order, without
from kozyr.core.plain import Event
from kozyr.core.seats import Seat, replaced
from kozyr.core.sight import Sight
from kozyr.plugin.table import Table


class Seen(NamedTuple):
    """All that a seat knows of a deal."""

    seat: Seat
    table: Table  # with the stock and the others' hands and face-down cards empty
    hand_sizes: tuple[int, ...]
    face_down_sizes: tuple[int, ...]
    stock_size: int
    events: tuple[Event, ...]  # without the cards of the others' secret ones


DealUnseen = Callable[[Seen, Cards], Table]


def deal_at_random(seen: Seen, unseen: Cards) -> Table:
    """For a game in which any unseen card may be in any hidden place, and no other card is."""
    table, seat = seen.table, seen.seat
    sizes = replaced(seen.hand_sizes, seat, 0), replaced(seen.face_down_sizes, seat, 0)
    # Any that are left over have gone out of play unseen. The trump card is last, and stays.
    cards = iter(unseen[max(0, len(unseen) - sum(chain(*sizes)) - seen.stock_size) :])
    hands, piles = (tuple([in_order(islice(cards, size)) for size in each]) for each in sizes)
    return table._replace(
        hands=replaced(hands, seat, table.hands[seat]),
        face_down=replaced(piles, seat, table.face_down[seat]),
        stock=tuple(cards),
    )


class Guesses:
    """The tables that one seat can imagine. They come from its sight alone, so no bot can peek."""

    def __init__(self, sight: Sight, deck: Cards, deal_unseen: DealUnseen) -> None:
        view, (dealt, *events), seat = sight.view, sight.events, sight.seat
        table = Table(
            sight.options,
            view.scores,
            hands=replaced(((),) * len(view.hand_sizes), seat, view.hand),
            face_down=view.detail.face_down,
            face_up=view.detail.face_up,
            notes=view.detail.notes,
            trump=view.trump,
            dealer=view.dealer,
            deal=view.deal,
            deal_over=False,
        )
        sizes = view.hand_sizes, view.detail.face_down_sizes, view.stock_size
        self._seen, self._deal_unseen = Seen(seat, table, *sizes, tuple(events)), deal_unseen
        visible = view.hand + table.face_up + table.face_down[seat]
        met = tuple(chain(visible, dealt.deal.hands[seat], *(event.cards for event in events)))
        unseen = without(deck, met)
        self._last = (table.trump,) if table.trump in unseen else ()
        self._loose = without(unseen, self._last)

    def table(self, shuffle: Callable[[list[Card]], None]) -> Table:
        shuffle(cards := list(self._loose))
        return self._deal_unseen(self._seen, (*cards, *self._last))
