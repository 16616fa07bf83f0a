"""A move is made a card at a time, since Durak's throw-ins alone can number millions."""

from collections.abc import Iterator
from itertools import islice
from operator import index
from typing import SupportsIndex

from kozyr.core.cards import ALL_CARDS, Card
from kozyr.core.moves import Choice, Move
from kozyr.core.sight import Encoding, Sight
from kozyr.games import GAMES


def encoding_of(game: str) -> Encoding:
    if (encoding := GAMES[game].bot.encoding) is None:
        raise ValueError(f"{game} has no environment")
    return encoding


class Turn:
    """An action picks a card, or plays the picked cards with a verb."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.picked: set[Card] = set()
        self.actions: tuple[Card | str, ...] = (*ALL_CARDS, *GAMES[sight.game].verbs)
        # Those that can still take all the picked cards.
        self._choices = [] if sight.legal is None else encoding_of(sight.game).choices(sight)

    def open_actions(self) -> set[Card | str]:
        found: set[Card | str] = set()
        for verb, choice in self._choices:
            if len(self.picked) >= choice.least:
                found.add(verb)
            if len(self.picked) < choice.most:
                found.update(choice.cards)
        return found - self.picked

    def act(self, action: SupportsIndex) -> Move | None:
        """The move, as soon as the actions so far leave only one."""
        number = index(action)
        if not 0 <= number < len(self.actions) or self.actions[number] not in self.open_actions():
            raise ValueError(f"The action mask does not allow action {number}")
        chosen = self.actions[number]
        if isinstance(chosen, str):
            choice = next(
                choice
                for verb, choice in self._choices
                if verb == chosen and choice.least <= len(self.picked)
            )
            return self._move(chosen, choice, self.picked)
        self.picked.add(chosen)
        self._choices = [
            (verb, choice)
            for verb, choice in self._choices
            if chosen in choice.cards and len(self.picked) <= choice.most
        ]
        first, *others = islice(self._moves_left(), 2)
        return None if others else first

    def _moves_left(self) -> Iterator[Move]:
        count = len(self.picked)
        for verb, choice in self._choices:
            rest = tuple([card for card in choice.cards if card not in self.picked])
            additions = Choice(rest, max(choice.least - count, 0), choice.most - count)
            for more in additions.moves(self.sight.seat, verb):
                yield self._move(verb, choice, self.picked.union(more.cards))

    def _move(self, verb: str, choice: Choice, cards: set[Card]) -> Move:
        return Move(self.sight.seat, verb, tuple([card for card in choice.cards if card in cards]))
