"""Durak for an agent that learns. docs/guides/own-bots.md promises this layout."""

from kozyr.core.cards import Cards
from kozyr.core.moves import Choice
from kozyr.core.seats import clockwise_after, clockwise_from
from kozyr.core.sight import Encoding, Sight
from kozyr.games.durak.bot.memory import recall


def _choices(sight: Sight) -> list[tuple[str, Choice]]:
    legal, no_cards = sight.legal, Choice((), 0, 0)
    pairs = [Choice((target, card), 2, 2) for target, cards in legal.beat for card in cards]
    by_verb = {
        "attack": legal.attack,
        "beat": pairs,
        "transfer": legal.transfer,
        "show": legal.show,
        "take": [no_cards] if legal.take else [],
        "pass": [no_cards] if legal.pass_turn else [],
    }
    return [(verb, choice) for verb, choices in by_verb.items() for choice in choices]


def _card_sets(sight: Sight) -> list[Cards]:
    memory, bout = recall(sight), sight.view.detail.bout
    others = clockwise_after(sight.seat, len(memory.held))[:-1]
    return [bout.unbeaten, bout.cards, memory.unseen, *(memory.held[seat] for seat in others)]


def _numbers(sight: Sight) -> list[int]:
    view, bout = sight.view, sight.view.detail.bout
    numbers = [view.deal, bout.limit - len(bout.attacks), bout.taking]
    for seat in clockwise_from(sight.seat, len(view.hand_sizes)):
        numbers += [seat == bout.leader, seat == bout.defender, seat in bout.passed]
    return numbers


ENCODING = Encoding(choices=_choices, card_sets=_card_sets, numbers=_numbers)
