"""How a match's row in the match list, and its tags, differ from its log."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from google.protobuf.message import DecodeError
from msgspec.structs import replace

from kozyr.audit.log import Fault
from kozyr.match.model import Match
from kozyr.match.old_entries import drop_cause, stored_summary
from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.projections import listing_of, tags_of
from kozyr.runtime.matches.pseudonyms import erasures_in, renamed_listing, renamed_tag
from kozyr.store.engines.database import Database
from kozyr.store.log.changes import Listing
from kozyr.store.log.full_scan import Stored, Tag
from kozyr.v1 import match_pb2


class Replayed(NamedTuple):
    match: Match | None  # as its log has it
    listed: Match | None  # as the match list should have it, if that is not too far behind


def replayed(stored: Stored, versions: Iterable[MatchVersion]) -> Replayed:
    listing, match, listed = stored.listing, None, None
    for version in versions:
        if match is None:
            _check_first(stored, version)
        match = version.match
        # Most moves leave the listing as it is, but these may not.
        if listed and (version.signature or version.changes_match):
            listed = None
        if listing and listing.version == match.version:
            listed = match
    _check_last(stored)
    return Replayed(match, listed)


async def pseudonyms_of(database: Database, match: Match | None) -> Mapping[str, str]:
    if match is None or not match.over:
        return {}
    return await database.read(lambda each: erasures_in(each, listing_of(match)))


def drift_of(stored: Stored, log: Replayed, pseudonyms: Mapping[str, str]) -> str | None:
    """How the match's projections differ from its log."""
    listing, (match, listed) = stored.listing, log
    if match is None:
        return "it is listed, but the log has no entry of it"
    if listing is None:
        return "it is missing from the match list"
    if listed is None:
        return f"it is listed at version {listing.version}, but its log is at {match.version}"
    if wrong := _differences(listing, renamed_listing(listing_of(listed), pseudonyms)):
        return f"the match list has the wrong {', '.join(wrong)}"
    as_listed = replace(match)  # an older release's tags follow from the result that it listed
    as_listed.result = stored_summary(listing.summary).result
    return None if stored.tags == expected_tags(as_listed, pseudonyms) else "its tags are wrong"


def _check_first(stored: Stored, first: MatchVersion) -> None:
    if first.match.terms.match_id != stored.key.hex():
        raise Fault("proof", 1, "it belongs to another match")
    if first.envelope.command.create.annex_hash and not first.annex:
        raise Fault("chain", 1, "its labels are missing")


def _check_last(stored: Stored) -> None:
    """A listing that is true to itself and ahead of the log is the only trace of lost entries."""
    listing, last = stored.listing, len(stored.rows)
    if listing and listing.version > last:
        summary = _summary(listing)
        if (summary.match_id, summary.version) == (stored.key.hex(), listing.version):
            cause = f"it is missing, though the match list has version {listing.version}"
            raise Fault("chain", last + 1, cause)


def expected_tags(match: Match, pseudonyms: Mapping[str, str]) -> set[Tag]:
    tags = (renamed_tag(tag, pseudonyms) for tag in tags_of(match))
    return {Tag(match.terms.tenant, tag, match.terms.created_at) for tag in tags}


def _differences(found: Listing, true: Listing) -> list[str]:
    # Nodes move the time of a check as they claim it, so all that can be told is that there is one.
    if found.check_at is not None and true.check_at is not None:
        found = found._replace(check_at=true.check_at)
    if found.summary != true.summary and _says_the_same(_summary(found), _summary(true)):
        found = found._replace(summary=true.summary)
    columns = zip(Listing._fields, found, true, strict=True)
    return [name for name, one, other in columns if one != other]


def _says_the_same(found: match_pb2.Match, true: match_pb2.Match) -> bool:
    """Another release may have written it differently, and without the fields that came later."""
    if not found.result.cause:
        drop_cause(true.result)
    if true.limits_too_short:
        true.rated = found.rated
    for name in ("new_host_id", "limits_too_short"):
        if not getattr(found, name):
            true.ClearField(name)
    return found == true


def _summary(listing: Listing) -> match_pb2.Match:
    try:
        return match_pb2.Match.FromString(listing.summary)
    except DecodeError:
        return match_pb2.Match()
