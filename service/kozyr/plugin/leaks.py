"""Finding what a game tells a viewer about cards that the viewer has not seen."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from kozyr.core.cards import Card, Cards, in_order, pretty, without
from kozyr.core.game import AnyGame
from kozyr.core.plain import Event
from kozyr.core.seats import SPECTATOR, Viewer
from kozyr.fair.shuffle import Dice
from kozyr.plugin.table import Table, hidden_cards


class Onlooker:
    """One viewer of one deal, who remembers every card that they have rightly seen."""

    def __init__(
        self, game: AnyGame, viewer: Viewer, reveals: Collection[type[Event]], dice: Dice
    ) -> None:
        self._game, self._viewer, self._reveals, self._dice = game, viewer, reveals, dice
        self._name = "a spectator" if viewer == SPECTATOR else f"seat {viewer}"
        self._known: set[Card] = set()

    def leaks_of_event(self, before: Table, event: object, after: Table) -> Iterator[str]:
        self._known.update(after.face_up, [after.trump])
        if self._viewer != SPECTATOR:
            self._known.update(after.hands[self._viewer], after.face_down[self._viewer])
        if not isinstance(event, Event):
            return
        kind, told = type(event).__name__, self._game.redact(event, self._viewer).cards
        if type(event) not in self._reveals and (leaked := set(told) & set(self._unknown(after))):
            yield f"{kind} tells {self._name} of {pretty(sorted(leaked))}, which stays hidden"
        self._known.update(told)
        swap = self._swap(after)
        other = replace(event, cards=_swapped(event.cards, swap))
        if self._game.evolve(_rearranged(before, swap), other).notes != after.notes:
            yield f"after {kind}, the notes depend on cards that {self._name} has not seen"

    def leaks_of_turn(self, table: Table) -> Iterator[str]:
        game, other = self._game, _rearranged(table, self._swap(table))
        if game.waiting(other) != game.waiting(table):
            yield f"the turn depends on cards that {self._name} has not seen"
        if game.legal(other, self._viewer) != game.legal(table, self._viewer):
            yield f"the choices of {self._name} depend on cards that it has not seen"

    def _unknown(self, table: Table) -> Cards:
        return without(hidden_cards(table), tuple(self._known))

    def _swap(self, table: Table) -> dict[Card, Card]:
        unknown = self._unknown(table)
        return dict(zip(unknown, self._dice.shuffled(unknown), strict=True))


def _swapped(cards: Cards, swap: dict[Card, Card]) -> Cards:
    return tuple([swap.get(card, card) for card in cards])


def _rearranged(table: Table, swap: dict[Card, Card]) -> Table:
    return table._replace(
        hands=tuple(in_order(_swapped(hand, swap)) for hand in table.hands),
        face_down=tuple(_swapped(pile, swap) for pile in table.face_down),
        stock=_swapped(table.stock, swap),
    )
