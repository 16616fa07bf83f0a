"""Erasing the guests who never came back."""

from sqlalchemy import Connection, func, select

from kozyr.features.accounts.handlers import Players
from kozyr.features.accounts.tables import IS_GUEST, note_visit, players
from kozyr.features.tenants.tables import all_policies
from kozyr.match.model import OPERATOR
from kozyr.match.times import HOUR, milliseconds
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.projections import player_tag
from kozyr.store.log.tables import tags
from kozyr.store.store import Store

GUESTS_IN_A_ROUND = 200


async def erase_absent_guests(store: Store, accounts: Players, now: int) -> None:
    for tenant, policy in (await store.read(all_policies)).items():
        if kept := milliseconds(policy.retention.guests):
            # A visit is noted at most once an hour, and its token lasts for another.
            for guest in await store.write(_absent, tenant, now - kept - 2 * HOUR, now):
                await accounts.erase(Caller(tenant, OPERATOR), guest)


def _absent(connection: Connection, tenant: str, since: int, now: int) -> list[str]:
    guests = (
        select(players.c.player_id)
        .where(IS_GUEST, players.c.tenant == tenant)
        .limit(GUESTS_IN_A_ROUND)
    )
    # Earlier releases noted no visits, so the wait for those guests begins now.
    for guest in connection.scalars(guests.where(players.c.seen_at.is_(None))).all():
        note_visit(connection, tenant, guest, now)
    absent = []
    for guest in connection.scalars(guests.where(players.c.seen_at < since)).all():
        own = tags.c.tenant == tenant, tags.c.tag == player_tag(guest)
        # One who has moved to the platform's own tokens is seen only in their matches.
        if (
            played_at := connection.scalar(select(func.max(tags.c.created_at)).where(*own)) or 0
        ) < since:
            absent.append(guest)
        else:
            note_visit(connection, tenant, guest, played_at)
    return absent
