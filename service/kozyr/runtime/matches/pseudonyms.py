"""Keeping erased players' ids out of what is stored beside the log of a match that is over."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, delete, select, union_all, update

from kozyr.match.old_entries import stored_summary
from kozyr.match.times import milliseconds
from kozyr.match.views.pseudonyms import players_named, with_pseudonyms
from kozyr.runtime.matches.projections import host_tag, player_tag
from kozyr.store.log.changes import Listing
from kozyr.store.log.erasures import Erasures, erasures_of
from kozyr.store.log.tables import BY_A_PLAYER, incidents, matches, tags
from kozyr.v1.match_pb2 import Match


def pseudonyms_at(created_at: int, known: Erasures) -> dict[str, str]:
    """An id that is used again after its erasure is a new player's."""
    return {
        player: erasure.pseudonym
        for player, own in known.items()
        for erasure in reversed(own)
        if created_at <= erasure.erased_at
    }


def pseudonyms_in(
    connection: Connection, tenant: str, found: Collection[Match]
) -> list[dict[str, str]]:
    """For each of these matches."""
    named = [players_named(match) for match in found]
    known = erasures_of(connection, tenant, set[str]().union(*named))
    return [
        pseudonyms_at(milliseconds(match.create_time), {p: known[p] for p in own & known.keys()})
        for match, own in zip(found, named, strict=True)
    ]


def renamed_listing(listing: Listing, pseudonyms: Mapping[str, str]) -> Listing:
    summary = stored_summary(listing.summary)
    if (renamed := with_pseudonyms(summary, pseudonyms)) is summary:
        return listing
    stored = renamed.SerializeToString(deterministic=True)
    return listing._replace(creator=renamed.creator.subject, summary=stored)


def named_by(tag: str) -> str:
    """The player, or the label's value."""
    return tag.partition("\n" if "\n" in tag else ":")[2]


def renamed_tag(tag: str, pseudonyms: Mapping[str, str]) -> str:
    named = named_by(tag)
    return tag.removesuffix(named) + pseudonyms.get(named, named)


def erasures_in(
    connection: Connection, listing: Listing, own_tags: Collection[str] = ()
) -> dict[str, str]:
    """The match's pseudonyms. Its tags also name those who have left it."""
    named = players_named(stored_summary(listing.summary))
    named |= {named_by(tag) for tag in own_tags if tag.startswith("player:")}
    return pseudonyms_at(listing.created_at, erasures_of(connection, listing.tenant, named))


def remove_erased_ids(connection: Connection, key: bytes) -> None:
    """A match that is not over still needs its players' ids, and is done again at its end."""
    is_own, columns = matches.c.match_id == key, (matches.c[name] for name in Listing._fields)
    row = connection.execute(select(*columns).where(is_own).with_for_update()).first()
    found = connection.execute(select(tags.c.tag, tags.c.present).where(tags.c.match_id == key))
    own_tags = {row.tag: row.present for row in found}
    if row is None or not (pseudonyms := erasures_in(connection, Listing(*row), own_tags)):
        return
    is_over = row.check_at is None
    for tag, is_present in own_tags.items():
        if (is_over or not is_present) and (new := renamed_tag(tag, pseudonyms)) not in own_tags:
            own = update(tags).where(tags.c.match_id == key, tags.c.tag == tag)
            connection.execute(own.values(tag=new))
    if is_over:
        listing = renamed_listing(Listing(*row), pseudonyms)
        connection.execute(update(matches).where(is_own).values(listing._asdict()))
    gone = [player for player in pseudonyms if is_over or not own_tags.get(player_tag(player))]
    theirs = incidents.c.match_id == key, incidents.c.player_id.in_(gone)
    connection.execute(delete(incidents).where(*theirs))


def matches_naming(
    connection: Connection, tenant: str, player: str, limit: int | None = None
) -> list[bytes]:
    """Those that the player has created, hosted, sat at or been invited to."""
    own_tags = tags.c.tenant == tenant, tags.c.tag.in_([player_tag(player), host_tag(player)])
    created = BY_A_PLAYER, matches.c.tenant == tenant, matches.c.creator == player
    both = union_all(
        select(tags.c.match_id).where(*own_tags), select(matches.c.match_id).where(*created)
    )
    return list(dict.fromkeys(connection.scalars(both.limit(limit))))
