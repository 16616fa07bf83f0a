"""Kozel for an agent that learns. docs/guides/own-bots.md promises this layout."""

from kozyr.core.cards import Cards
from kozyr.core.moves import Choice
from kozyr.core.seats import clockwise_from
from kozyr.core.sight import Encoding, Sight
from kozyr.games.kozel import rules
from kozyr.games.kozel.bot.memory import recall
from kozyr.games.kozel.model import Played, TrickWon


def _choices(sight: Sight) -> list[tuple[str, Choice]]:
    moves = rules.moves(sight.seat, sight.legal)
    return [(verb, Choice(cards, len(cards), len(cards))) for _, verb, cards in moves]


def _best(sight: Sight) -> Played | None:
    return next((play for play in reversed(sight.view.detail.trick) if not play.face_down), None)


def _card_sets(sight: Sight) -> list[Cards]:
    seats = clockwise_from(sight.seat, len(sight.view.hand_sizes))
    won: dict[int, Cards] = dict.fromkeys(seats, ())
    trick: Cards = ()
    for event in sight.events:
        if isinstance(event, Played):
            trick += event.cards
        elif isinstance(event, TrickWon):
            won[event.seat] += trick
            trick = ()
    best = _best(sight)
    return [best.cards if best else (), trick, recall(sight).unseen, *won.values()]


def _numbers(sight: Sight) -> list[int]:
    detail, best = sight.view.detail, _best(sight)
    numbers = [len(detail.trick), detail.hammer, detail.doubled]
    for seat in clockwise_from(sight.seat, len(sight.view.hand_sizes)):
        pile_size = detail.pile_sizes[seat % len(detail.pile_sizes)]
        numbers += [seat == detail.leader, best is not None and seat == best.seat, pile_size]
    return numbers


ENCODING = Encoding(choices=_choices, card_sets=_card_sets, numbers=_numbers)
