"""Who meets whom, among tickets that ask for the same terms."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Sequence
from heapq import merge

from kozyr.features.matchmaking.tables import Ticket
from kozyr.features.ratings.tables import UNIT
from kozyr.match.times import SECOND

# How far from a player's `mu` the others' may be: at first, and more for each second of waiting.
FIRST_RANGE = 5 * UNIT
WIDENING = UNIT

Apart = Container[frozenset[str]]  # the pairs of players who must not meet


def fill_tables(
    waiting: Sequence[Ticket],
    seats: int,
    waited: Callable[[Ticket], int],
    apart: Apart = frozenset(),
) -> Iterator[list[Ticket]]:
    """Each begins with the ticket that chose the others. Bots fill one that is short."""
    queue = sorted(waiting, key=lambda ticket: (ticket.queued_at, ticket.player_id))
    by_skill = sorted(queue, key=_rank)
    for ticket in queue:
        table = _nearest(ticket, by_skill, seats, waited(ticket), apart)
        if len(table) == seats:
            yield _taken(table, by_skill)
    by_skill = [ticket for ticket in by_skill if ticket.bots_after is not None]
    for ticket in queue:
        if ticket.bots_after is not None and waited(ticket) >= ticket.bots_after:
            table = _nearest(ticket, by_skill, seats, waited(ticket), apart)
            if table:
                yield _taken(table, by_skill)


def _rank(ticket: Ticket) -> tuple[int, int, str]:
    return ticket.skill, ticket.queued_at, ticket.player_id


def _nearest(
    own: Ticket, by_skill: list[Ticket], seats: int, waited: int, apart: Apart
) -> list[Ticket]:
    """The ticket and the closest in its range, or nothing if it already has a table."""
    at = bisect_left(by_skill, _rank(own), key=_rank)
    if by_skill[at : at + 1] != [own]:
        return []
    reach = FIRST_RANGE + WIDENING * waited // SECOND
    below = (by_skill[index] for index in range(at - 1, -1, -1))
    above = (by_skill[index] for index in range(at + 1, len(by_skill)))
    table = [own]
    for other in merge(below, above, key=lambda t: (abs(t.skill - own.skill), t.queued_at)):
        if len(table) == seats or abs(other.skill - own.skill) > reach:
            break
        if not any(frozenset((other.player_id, one.player_id)) in apart for one in table):
            table.append(other)
    return table


def _taken(table: list[Ticket], by_skill: list[Ticket]) -> list[Ticket]:
    for ticket in table:
        del by_skill[bisect_left(by_skill, _rank(ticket), key=_rank)]
    return table
