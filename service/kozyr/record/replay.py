"""Playing a record through the rules."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from kozyr.core.deals import Deal
from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.core.seats import OPEN_CARDS, Viewer, sees_hand
from kozyr.record.model import Record, RecordError, within


class Frame(NamedTuple):
    """The table at the start of a deal or after a move, when all that follows has happened."""

    deal: int
    moves: int  # how many of this deal's have been played
    state: Any
    events: tuple[Any, ...]


class IllegalMove(Exception):
    def __init__(self, source: str, before: Frame, move: Move, refusal: Refusal) -> None:
        self.before = before
        self.refusal = refusal
        place = f'deal {before.deal + 1}, move {before.moves + 1} ("{move}")'
        super().__init__(f"{source}: {place} is refused as {refusal.reason}: {refusal}")


def replay(record: Record) -> Iterator[Frame]:
    """Every frame, up to an IllegalMove or the RecordError for a deal that cannot follow."""
    if not record.deals:
        return
    game = record.game
    state = game.new_table(record.options, len(record.players))
    for index, (deal, moves) in enumerate(record.deals):
        if index:
            with within(f"{record.source}: deal {index + 1}"):
                _check_follows(game, state, deal)
        yield (frame := Frame(index, 0, *game.begin(state, deal)))
        for move in moves:
            try:
                frame = Frame(index, frame.moves + 1, *game.play(frame.state, move))
            except Refusal as refusal:
                raise IllegalMove(record.source, frame, move, refusal) from None
            yield frame
        state = frame.state


def _check_follows(game: AnyGame, state: Any, deal: Deal) -> None:
    if game.outcome(state) is not None:
        raise RecordError("the match ended in the deal before")
    if not state.deal_over:
        raise RecordError("the deal before was not played to its end")
    if deal.dealer != (dealer := game.next_dealer(state)):
        raise RecordError(f"the dealer must be seat {dealer}, not seat {deal.dealer}")


def summary(game: AnyGame, frame: Frame, viewer: Viewer = OPEN_CARDS) -> dict[str, object]:
    """A line of `kozyr replay --json`. A hand that the viewer may not see is None."""
    state = frame.state
    seen = [seat for seat in range(len(state.hands)) if sees_hand(viewer, seat)]
    with within(f"deal {frame.deal + 1}, after move {frame.moves}"):
        legal = [str(move) for seat in seen for move in game.legal_moves(state, seat)]
    outcome, points = game.outcome(state), game.points(state)
    return {
        "deal": frame.deal,
        "move": frame.moves,
        "hands": [
            list(map(str, hand)) if seat in seen else None for seat, hand in enumerate(state.hands)
        ],
        "stock": len(state.stock),
        "legal": legal,
        "scores": list(state.scores),
        "deal_over": state.deal_over,
        "losers": None if outcome is None else list(outcome.losers),
        "points": None if points is None else list(points),
    }
