"""How many seats may be kept for whom. An invitation is a kept seat at a waiting table."""

from collections import Counter
from collections.abc import Collection, Iterator

from sqlalchemy import Connection

from kozyr.api.limits import Limits
from kozyr.core.refusals import limit_reached
from kozyr.match.model import PLAYER, WAITING
from kozyr.runtime.matches.projections import open_matches_of
from kozyr.store.log.match_list import Search, find
from kozyr.v1.match_pb2 import Match

LOOKED_AT = 1000  # waiting matches, for each count
RETRY_SECONDS = 60


def require_room_to_invite(
    connection: Connection, tenant: str, sender: str, invited: Collection[str], limits: Limits
) -> None:
    own = Search(tenant, statuses=[WAITING], open_and_created_by=sender, sees_all=True)
    sent = Counter(_invited_in(connection, own))
    if sent.total() + len(invited) > limits.max_invitations:
        raise limit_reached("open invitations by one player", limits.max_invitations, RETRY_SECONDS)
    for player in invited:
        if sent[player] >= limits.max_pair_invitations:
            what = "open invitations from one player to another"
            raise limit_reached(what, limits.max_pair_invitations, RETRY_SECONDS)
        theirs = open_matches_of(tenant, player, WAITING)
        if Counter(_invited_in(connection, theirs))[player] >= limits.max_invitations:
            what = "open invitations to one player"
            raise limit_reached(what, limits.max_invitations, RETRY_SECONDS)


def _invited_in(connection: Connection, search: Search) -> Iterator[str]:
    for _, summary in find(connection, search._replace(creator_role=PLAYER), LOOKED_AT):
        match = Match.FromString(summary)
        expected = {seat.player_id for seat in match.seats if not seat.taken}
        yield from expected - {"", match.creator.subject}
