"""Who may keep a seat for whom. An invitation is a kept seat at a waiting table."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.core.text import excerpt
from kozyr.match.model import PLAYER, WAITING
from kozyr.runtime.matches.projections import player_tag
from kozyr.store.log.match_list import Search, find
from kozyr.store.platform import blocks
from kozyr.v1.match_pb2 import Match

LOOKED_AT = 1000  # waiting matches, for each count
RETRY_SECONDS = 60


class InvitationLimits(NamedTuple):
    between_two: int
    for_each_player: int  # sent, and also received


def require_not_blocked(
    connection: Connection, tenant: str, player: str, by: Collection[str]
) -> None:
    for blocker, _ in blocks.between(connection, tenant, by, [player]):
        sentence = '"{player}" does not want to play with you'
        raise Refusal(Reason.PLAYER_BLOCKED, sentence, player=excerpt(blocker))


def require_may_invite(
    connection: Connection,
    tenant: str,
    sender: str,
    invited: Collection[str],
    limits: InvitationLimits,
) -> None:
    require_not_blocked(connection, tenant, sender, by=invited)
    own = Search(tenant, statuses=[WAITING], open_and_created_by=sender, sees_all=True)
    sent = Counter(_invited_in(connection, own))
    if sent.total() + len(invited) > limits.for_each_player:
        raise limit_reached("open invitations by one player", limits.for_each_player, RETRY_SECONDS)
    for player in invited:
        if sent[player] >= limits.between_two:
            what = "open invitations from one player to another"
            raise limit_reached(what, limits.between_two, RETRY_SECONDS)
        theirs = Search(tenant, statuses=[WAITING], tags=[player_tag(player)], sees_all=True)
        if Counter(_invited_in(connection, theirs))[player] >= limits.for_each_player:
            what = "open invitations to one player"
            raise limit_reached(what, limits.for_each_player, RETRY_SECONDS)


def _invited_in(connection: Connection, search: Search) -> Iterator[str]:
    for _, summary in find(connection, search._replace(creator_role=PLAYER), LOOKED_AT):
        match = Match.FromString(summary)
        expected = {seat.player_id for seat in match.seats if not seat.taken}
        yield from expected - {"", match.creator.subject}
