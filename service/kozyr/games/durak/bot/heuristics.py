"""The levels that play Durak by rules of thumb."""

from collections import Counter

from kozyr.core.cards import ALL_CARDS, Card, Cards, in_order
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.games.durak.rules import beats

LOW_STOCK = 3


def cheapest_first(cards: Cards, trump: Card) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.suit == trump.suit, card.rank)))


def plain(cards: Cards, trump: Card) -> Cards:
    return tuple([card for card in cards if card.suit != trump.suit])


def easy(sight: Sight) -> Move:
    """The yardstick that the other levels are measured against. Its classic play is fixed."""
    view = sight.view
    if sight.legal.take:
        return _show(sight) or _defence(sight)
    if not view.detail.bout.attacks:
        return Move(sight.seat, "attack", cheapest_first(view.hand, view.trump)[:1])
    return _throw_in(sight, plain(view.hand, view.trump))


def normal(sight: Sight) -> Move:
    """Saves its trumps until the stock runs low, and then presses with all that it has."""
    view, legal = sight.view, sight.legal
    if legal.take:
        for choice in legal.transfer:
            if cards := plain(choice.cards, view.trump):
                return Move(sight.seat, "transfer", cards[:1])
        return _show(sight) or _defence(sight)
    bout, hand = view.detail.bout, view.hand
    if not bout.attacks:
        return Move(sight.seat, "attack", (_lead(hand, view.trump, view.stock_size),))
    if not bout.taking:
        spare = hand if view.stock_size <= LOW_STOCK else plain(hand, view.trump)
        return _throw_in(sight, spare, most=1)  # the answer may put a cheaper rank on the table
    goes_out = not view.stock_size and any(choice.most == len(hand) for choice in legal.attack)
    return _throw_in(sight, hand if goes_out else plain(hand, view.trump))


def _lead(hand: Cards, trump: Card, stock_size: int) -> Card:
    """The cheapest card; with nothing left to draw, the cheapest of the largest set of a rank."""
    cards = cheapest_first(hand, trump)
    if stock_size:
        return cards[0]
    held = Counter(card.rank for card in hand)
    return max(plain(cards, trump), key=lambda card: held[card.rank], default=cards[0])


def _show(sight: Sight) -> Move | None:
    """D19: it costs no card."""
    return next((Move(sight.seat, "show", choice.cards) for choice in sight.legal.show), None)


def _defence(sight: Sight) -> Move:
    """The first card of the cheapest way to beat everything, or a take if there is none."""
    trump = sight.view.trump
    hand, pairs = list(cheapest_first(sight.view.hand, trump)), []
    for target in sight.view.detail.bout.unbeaten:
        card = next((card for card in hand if beats(card, target, trump)), None)
        if card is None:
            return Move(sight.seat, "take")
        hand.remove(card)
        pairs.append((target, card))
    return Move(sight.seat, "beat", pairs[0])


def _throw_in(sight: Sight, spare: Cards, most: int = len(ALL_CARDS)) -> Move:
    """As many of the spare cards as may be thrown in, the cheapest first."""
    for choice in sight.legal.attack:
        fitting = cheapest_first(choice.cards, sight.view.trump)
        if cards := [card for card in fitting if card in spare][: min(most, choice.most)]:
            return Move(sight.seat, "attack", in_order(cards))
        if not sight.legal.pass_turn:  # D11: asked while cards are unbeaten, it cannot pass
            return Move(sight.seat, "attack", fitting[:1])
    return Move(sight.seat, "pass")
