"""What a seat can tell about the hidden cards from all that it has seen."""

from typing import NamedTuple

from kozyr.core.cards import Cards
from kozyr.core.seats import Seat, Side, sides_of
from kozyr.core.sight import Sight
from kozyr.games.kozel.bot.masks import Mask, mask
from kozyr.games.kozel.dealing import deck
from kozyr.games.kozel.model import Drew, Led, Played, TrickWon


class Step(NamedTuple):
    """Another seat's draw or move."""

    seat: Seat
    drew: int = 0  # cards that it has never shown
    shown: Mask = 0
    discarded: int = 0
    against: Mask = 0  # the cards that it beat, or those of an opponent that it did not
    pile: Side | None = None  # where the trick went, unless it is still on the table


class Memory(NamedTuple):
    piles: tuple[Mask, ...]  # by side, the cards that are known to be in it
    unseen: Cards  # in a position with a stock, some of these left play before it began
    dealt: tuple[int, ...]  # by seat, how many of the unseen cards it began with
    steps: tuple[Step, ...]


def recall(sight: Sight) -> Memory:
    """Reads the deal backwards, since a trick's winner is known only at its end."""
    view = sight.view
    seats = len(view.hand_sizes)
    sides = sides_of(seats, sight.options.teams)
    others = [seat for seat in range(seats) if seat != sight.seat]
    piles, steps, pile = [0] * len(view.scores), [], None
    seen = {*view.hand, *view.detail.unlisted}
    sizes, shown = list(view.hand_sizes), [0] * seats
    for event, against in reversed(_with_best_cards(sight, sides)):
        match event:
            case TrickWon(seat):
                pile = sides[seat]
            case Played(seat, count, cards):
                sizes[seat] += count
                shown[seat] += len(cards)
                seen.update(cards)
                known = mask(cards, view.trump, sight.options.shokha)
                if pile is not None:
                    piles[pile] |= known
                if seat in others:
                    steps.append(Step(seat, 0, known, count - len(cards), against, pile))
            case Drew(count):
                for seat in others:
                    # A card that was shown counts as the last one drawn before that.
                    of_these = min(shown[seat], count)
                    sizes[seat] -= count
                    shown[seat] -= of_these
                    if count > of_these:
                        steps.append(Step(seat, drew=count - of_these))
    return Memory(
        tuple(piles),
        tuple([card for card in deck(sight.options, seats) if card not in seen]),
        tuple([sizes[seat] - shown[seat] if seat in others else 0 for seat in range(seats)]),
        tuple(reversed(steps)),
    )


def _with_best_cards(sight: Sight, sides: tuple[Side, ...]) -> list[tuple[object, Mask]]:
    """Each event, with the cards that it was played against."""
    events: list[tuple[object, Mask]] = []
    best, best_side = 0, None
    for event in sight.events:
        is_answer = isinstance(event, Played) and not isinstance(event, Led)
        yields = is_answer and event.face_down and sides[event.seat] == best_side
        events.append((event, best if is_answer and not yields else 0))
        if isinstance(event, Played) and not event.face_down:
            best = mask(event.cards, sight.view.trump, sight.options.shokha)
            best_side = sides[event.seat]
    return events
