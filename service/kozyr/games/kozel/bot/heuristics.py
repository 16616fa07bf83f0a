"""The levels that play Kozel by rules of thumb."""

from collections.abc import Iterable
from functools import partial

from kozyr.core.cards import Card, Cards, in_order
from kozyr.core.moves import Choice, Move
from kozyr.core.seats import sides_of
from kozyr.core.sight import Sight
from kozyr.games.kozel.dealing import FULL_DECK
from kozyr.games.kozel.flow import points_in
from kozyr.games.kozel.model import SHOKHA, Played
from kozyr.games.kozel.rules import beats, cheapest_first, moves, pairings, power

TRUMP_AS_A_LEAD = 5  # in points: better to lead a low trump than to risk a ten or an ace
TRUMP_PRICE = 3  # the points that a trick must bring for each trump spent on it


def easy(sight: Sight) -> Move:
    """The yardstick that the other levels are measured against. Its classic play is fixed."""
    if sight.legal.lead:
        return _longest_lead(sight)
    return _cheapest_beat(sight) or _cheapest_discard(sight)


def normal(sight: Sight) -> Move:
    """Plays as `careful` does, but brings its tens and aces home, and does not lead them away."""
    view, move = sight.view, careful(sight)
    if sight.legal.lead:
        return max(moves(sight.seat, sight.legal), key=lambda lead: _lead_merit(sight, lead.cards))
    if move.verb == "beat" and len(view.detail.trick) == len(view.hand_sizes) - 1:
        ways = pairings(view.hand, _best(sight).cards, view.trump, sight.options.shokha)
        return Move(sight.seat, "beat", in_order(max(ways, key=partial(_cashing_merit, sight))))
    return move


def _lead_merit(sight: Sight, cards: Cards) -> tuple[int, int]:
    """Several plain cards are seldom beaten, so they may carry points. One card often is."""
    trumps, strength = _cost(cards, sight.view.trump, sight.options.shokha)
    if len(cards) > 1 and not trumps:
        return len(cards), -strength
    return -points_in(cards) - TRUMP_AS_A_LEAD * trumps, -strength


def _cashing_merit(sight: Sight, cards: Cards) -> tuple[int, int, int]:
    """For the last seat of a trick: the fewest trumps, and then the most plain points."""
    trump, shokha = sight.view.trump, sight.options.shokha
    trumps, strength = _cost(cards, trump, shokha)
    plain = tuple([card for card in cards if not power(card, trump, shokha)[0]])
    return -trumps, points_in(plain), -strength


def careful(sight: Sight) -> Move:
    """Discards cheap cards, keeps trumps, and gives a partner points only if they are sure.

    `hard` plays its own side this way when it looks ahead, so this never changes.
    """
    if sight.legal.lead:
        return _longest_lead(sight)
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
    if not view.stock_size or _trumps(sight, discard):
        return True
    at_stake = points_in(sum((play.cards for play in view.detail.trick), discard))
    return at_stake >= TRUMP_PRICE * _trumps(sight, beat)


def _best(sight: Sight) -> Played:
    trick: tuple[Played, ...] = sight.view.detail.trick
    return next(play for play in reversed(trick) if not play.face_down)


def _trumps(sight: Sight, cards: Cards) -> int:
    return _cost(cards, sight.view.trump, sight.options.shokha)[0]


def _cost(cards: Cards, trump: Card, shokha: bool) -> tuple[int, int]:
    trumps, strengths = zip(*(power(card, trump, shokha) for card in cards), strict=True)
    return sum(trumps), sum(strengths)


def longest_lead(choices: Iterable[Choice], trump: Card, shokha: bool) -> Cards:
    """The most cards without a trump, the cheapest of equals; trumps if there is nothing else.

    The shokha goes along with other cards, since it makes their trick sure.
    """

    def order(cards: Cards) -> tuple[bool, int, tuple[int, int]]:
        others = [card for card in cards if not (shokha and card == SHOKHA)]
        is_dear = not others or any(card.suit == trump.suit for card in others)
        return is_dear, -len(cards), _cost(cards, trump, shokha)

    return min((choice.cards for choice in choices), key=order)


def _longest_lead(sight: Sight) -> Move:
    cards = longest_lead(sight.legal.lead, sight.view.trump, sight.options.shokha)
    return Move(sight.seat, "lead", cards)


def _cheapest_beat(sight: Sight) -> Move | None:
    trump, shokha = sight.view.trump, sight.options.shokha
    ways = pairings(sight.view.hand, _best(sight).cards, trump, shokha)
    cheapest = min(ways, key=lambda cards: _cost(cards, trump, shokha), default=None)
    return Move(sight.seat, "beat", in_order(cheapest)) if cheapest else None


def _cheapest_discard(sight: Sight) -> Move:
    cards = cheapest_first(sight.view.hand, sight.view.trump, sight.options.shokha)
    return Move(sight.seat, "discard", in_order(cards[: _best(sight).count]))


def _gift(sight: Sight) -> Move:
    """The most points that can be given without giving a trump."""
    cards = sorted(
        cheapest_first(sight.view.hand, sight.view.trump, sight.options.shokha),
        key=lambda card: (1, 0) if _trumps(sight, (card,)) else (0, -points_in((card,))),
    )
    return Move(sight.seat, "discard", in_order(cards[: _best(sight).count]))


def _is_safe(sight: Sight) -> bool:
    """Whether one of the best cards can be beaten only by cards that are in plain sight."""
    view = sight.view
    visible = set(view.hand).union(*(play.cards for play in view.detail.trick))
    hidden = [card for card in FULL_DECK if card not in visible]
    return any(
        not any(beats(card, target, view.trump, sight.options.shokha) for card in hidden)
        for target in _best(sight).cards
    )
