"""The levels that play Kozel by rules of thumb."""

from kozyr.core.cards import Card, Cards, in_order
from kozyr.core.moves import Move
from kozyr.core.seats import sides_of
from kozyr.core.sight import Sight
from kozyr.games.kozel.dealing import FULL_DECK
from kozyr.games.kozel.flow import points_in
from kozyr.games.kozel.model import Played
from kozyr.games.kozel.rules import STRENGTH, beats, cheapest_first, pairings

TRUMP_PRICE = 3  # the points that a trick must bring for each trump spent on it


def easy(sight: Sight) -> Move:
    """The yardstick that the other levels are measured against. It must never change."""
    if sight.legal.lead:
        return _longest_suit(sight)
    return _cheapest_beat(sight) or _cheapest_discard(sight)


def normal(sight: Sight) -> Move:
    """Discards cheap cards, keeps trumps, and gives a partner points only if they are sure."""
    if sight.legal.lead:
        return _longest_suit(sight)
    view = sight.view
    sides = sides_of(len(view.hand_sizes), sight.options.teams)
    is_last = len(view.detail.trick) == len(sides) - 1
    if sides[_best(sight).seat] == sides[sight.seat] and (is_last or _is_safe(sight)):
        return _gift(sight)
    beat, discard = _cheapest_beat(sight), _cheapest_discard(sight)
    return beat if beat and _is_worth_it(sight, beat.cards, discard.cards) else discard


def _is_worth_it(sight: Sight, beat: Cards, discard: Cards) -> bool:
    """Trumps are kept for richer tricks, while there are cards to draw and others to discard."""
    view = sight.view
    if not view.stock_size or _trumps(discard, view.trump):
        return True
    at_stake = points_in(sum((play.cards for play in view.detail.trick), discard))
    return at_stake >= TRUMP_PRICE * _trumps(beat, view.trump)


def _best(sight: Sight) -> Played:
    trick: tuple[Played, ...] = sight.view.detail.trick
    return next(play for play in reversed(trick) if not play.face_down)


def _trumps(cards: Cards, trump: Card) -> int:
    return sum(card.suit == trump.suit for card in cards)


def _cost(cards: Cards, trump: Card) -> tuple[int, int]:
    return _trumps(cards, trump), sum(STRENGTH[card.rank] for card in cards)


def _longest_suit(sight: Sight) -> Move:
    """All of the longest plain suit, the cheapest of equals; trumps if there is nothing else."""
    trump = sight.view.trump
    suits = [choice.cards for choice in sight.legal.lead]
    longest = min(suits, key=lambda s: (s[0].suit == trump.suit, -len(s), _cost(s, trump)))
    return Move(sight.seat, "lead", longest)


def _cheapest_beat(sight: Sight) -> Move | None:
    trump = sight.view.trump
    ways = pairings(sight.view.hand, _best(sight).cards, trump)
    cheapest = min(ways, key=lambda cards: _cost(cards, trump), default=None)
    return Move(sight.seat, "beat", in_order(cheapest)) if cheapest else None


def _cheapest_discard(sight: Sight) -> Move:
    cards = cheapest_first(sight.view.hand, sight.view.trump)
    return Move(sight.seat, "discard", in_order(cards[: _best(sight).count]))


def _gift(sight: Sight) -> Move:
    """The most points that can be given without giving a trump."""
    hand, trump = sight.view.hand, sight.view.trump
    cards = sorted(
        cheapest_first(hand, trump),
        key=lambda card: (1, 0) if card.suit == trump.suit else (0, -points_in((card,))),
    )
    return Move(sight.seat, "discard", in_order(cards[: _best(sight).count]))


def _is_safe(sight: Sight) -> bool:
    """Whether one of the best cards can be beaten only by cards that are in plain sight."""
    view = sight.view
    visible = set(view.hand).union(*(play.cards for play in view.detail.trick))
    hidden = [card for card in FULL_DECK if card not in visible]
    return any(
        not any(beats(card, target, view.trump) for card in hidden) for target in _best(sight).cards
    )
