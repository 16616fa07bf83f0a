"""The second half of an erasure: a pseudonym takes the id's place in all that is derived.

The player's row says that this is still to be done, so any node can finish it after a crash.
"""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select, update

from kozyr.core.refusals import Reason, Refusal
from kozyr.features.accounts.tables import IS_ERASED, is_player, players
from kozyr.features.entries.tables import USED, granted
from kozyr.features.feed.events import ABORTED, FINISHED, VOIDED
from kozyr.features.host import Host
from kozyr.features.moderation.tables import blocks
from kozyr.features.ratings import tables as ratings
from kozyr.features.tournaments import forgetting as tournaments
from kozyr.match.model import AUDITOR, PLAYER, Actor, Match
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.match.views.summary import is_member, summary
from kozyr.runtime.deployment.release import PSEUDONYMS
from kozyr.runtime.matches.pseudonyms import matches_naming, pseudonyms_in, remove_erased_ids
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.erasures import Erasure, erasures_of, id_hash
from kozyr.store.log.tables import erasures
from kozyr.v1.feed_pb2 import FeedEvent

MATCHES_AT_ONCE = 20
PLAYERS_IN_A_ROUND = 100


class Erasing:
    def __init__(self, host: Host) -> None:
        self._store = host.store
        self._time = host.time
        self._deployment = host.matches.deployment

    async def finish(self, tenant: str, player: str) -> None:
        if self._deployment.level < PSEUDONYMS:  # an older node would rate under the id
            return
        if not await self._store.write(_begin, tenant, player, self._time.now()):
            return
        keys = await self._store.read(matches_naming, tenant, player)
        for start in range(0, len(keys), MATCHES_AT_ONCE):
            await self._store.write(_remove_ids, keys[start : start + MATCHES_AT_ONCE])
        await self._store.write(_end, tenant, player)

    async def finish_all(self, now: int) -> None:
        pending = (
            select(players.c.tenant, players.c.player_id).where(IS_ERASED).limit(PLAYERS_IN_A_ROUND)
        )
        for tenant, player in await self._store.read(lambda each: each.execute(pending).all()):
            await self.finish(tenant, player)

    async def require_may_open(self, match: Match, reader: Actor) -> None:
        """Its log still has the id."""
        if not match.over or reader.role == AUDITOR:
            return
        (erased,) = await self._store.read(pseudonyms_in, match.terms.tenant, [summary(match)])
        was_there = reader.role == PLAYER and is_member(match, reader.subject)
        if erased and (reader.subject in erased or not was_there):
            sentence = (
                "One of its players has been erased, so only the others or an auditor may open it"
            )
            raise Refusal(Reason.MATCH_PRIVATE, sentence)


def remove_ids_from_endings(
    connection: Connection, tenant: str, events: Sequence[FeedEvent]
) -> None:
    """For a match that was under way at the erasure, or has been voided since."""
    ended = [event.match for event in events if event.type in (FINISHED, ABORTED, VOIDED)]
    if ended:
        found = zip(ended, pseudonyms_in(connection, tenant, ended), strict=True)
        _remove_ids(
            connection, [bytes.fromhex(match.match_id) for match, erased in found if erased]
        )


def _begin(connection: Connection, tenant: str, player: str, now: int) -> bool:
    """False if there is nothing to do."""
    take_lock(connection, Lock.FEED)
    row = connection.execute(select(players).where(is_player(tenant, player), IS_ERASED)).first()
    earlier = erasures_of(connection, tenant, [player]).get(player, [])
    if row is None or not all(each.is_done for each in earlier):
        return row is not None
    pseudonym = PSEUDONYM + secrets.token_hex(8)
    erased_at = max([now, *(each.erased_at + 1 for each in earlier)])
    erasure = Erasure(
        id_hash(tenant, player), erased_at, tenant, pseudonym, row.revoked_until, False
    )
    connection.execute(insert(erasures), erasure._asdict())
    ratings.rename(connection, tenant, player, pseudonym)
    tournaments.rename(connection, tenant, player, pseudonym, now)
    ended = granted.c.tenant == tenant, granted.c.player_id == player, granted.c.state >= USED
    connection.execute(update(granted).where(*ended).values(player_id=pseudonym))
    if row.revoked_until:  # a guest cannot come back, so nobody needs to be kept from them
        connection.execute(
            delete(blocks).where(blocks.c.tenant == tenant, blocks.c.blocked_id == player)
        )
    return True


def _remove_ids(connection: Connection, keys: Sequence[bytes]) -> None:
    for key in sorted(keys):  # in the order of the group commit
        remove_erased_ids(connection, key)


def _end(connection: Connection, tenant: str, player: str) -> None:
    take_lock(connection, Lock.FEED)
    own = erasures.c.id_hash == id_hash(tenant, player)
    connection.execute(update(erasures).where(own).values(is_done=True))
    pending = is_player(tenant, player), IS_ERASED
    is_empty = ~players.c.suspended, players.c.display_name.is_(None)
    connection.execute(delete(players).where(*pending, *is_empty))
    connection.execute(
        update(players).where(*pending).values(erased=False, revoked_until=None, seen_at=None)
    )
