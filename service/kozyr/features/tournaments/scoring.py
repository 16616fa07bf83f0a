"""What a match was worth to each of its sides. It follows from the match's log alone."""

from collections.abc import Iterable

from kozyr.core.seats import Side
from kozyr.features.ratings.rules import LEAST_MOVES
from kozyr.match.origins import FRIENDS
from kozyr.v1.feed_pb2 import RatingBasis
from kozyr.v1.match_pb2 import CAUSE_PLAYED_OUT, Match
from kozyr.v1.tournament_pb2 import TournamentTable

FOR_A_WIN, FOR_A_TIE = 2, 1  # over each other side


def friends_label(pairs: Iterable[tuple[Side, Side]]) -> str:
    return " ".join(sorted({f"{min(pair)}{max(pair)}" for pair in pairs}))


def outcomes(match: Match, basis: RatingBasis, count: int) -> list[TournamentTable.Side]:
    """By side, and without the entrants' numbers."""
    result, sides = match.result, range(count)
    named = {
        at % count for at, seat in enumerate(match.seats) if seat.player_id in result.player_ids
    }
    if not result.sides:
        return [TournamentTable.Side(absent=side in named) for side in sides]

    def has_left(seat: int) -> bool:
        return match.seats[seat].quit or basis.own_moves[seat] < basis.server_moves[seat]

    gave_up = named | {side for side in sides if all(map(has_left, result.sides[side].seats))}
    moves = [max(basis.own_moves[seat] for seat in result.sides[side].seats) for side in sides]
    places = [side.place for side in result.sides]
    friends = match.labels.get(FRIENDS, "").split()

    def earned(side: Side, other: Side) -> int:
        if side in gave_up or side == other:
            return 0
        if other in gave_up:
            is_gift = moves[other] < LEAST_MOVES or friends_label([(side, other)]) in friends
            return 0 if is_gift else FOR_A_WIN
        if places[side] == places[other]:
            return FOR_A_TIE * (result.cause == CAUSE_PLAYED_OUT)
        return FOR_A_WIN * (places[side] < places[other])

    return [
        TournamentTable.Side(
            place=places[side],
            points=sum(earned(side, other) for other in sides),
            gave_up_early=side in gave_up and moves[side] < LEAST_MOVES,
        )
        for side in sides
    ]
