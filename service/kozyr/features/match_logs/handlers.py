"""ListMatchLogs. It copies rows and replays no match."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection, select

from kozyr.api.request_checks import require_staff
from kozyr.api.routes import admitted
from kozyr.core.refusals import Refusal
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.host import Host
from kozyr.features.ratings import rerating
from kozyr.features.ratings.tables import UNIT, played_in
from kozyr.match.fields import check_size
from kozyr.match.views.pseudonyms import has_pseudonym
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.loading import well_formed
from kozyr.runtime.matches.rows import entries_of
from kozyr.runtime.matches.stored_logs import readable_logs
from kozyr.runtime.scans.reading import NO_KEYS
from kozyr.runtime.scheduling import costs
from kozyr.store.archive.catalogue import pointers_to
from kozyr.store.log.match_list import IS_OPEN
from kozyr.store.log.tables import matches
from kozyr.v1.archive_pb2 import ArchiveLocation
from kozyr.v1.audit_service_pb2 import ListMatchLogsRequest, ListMatchLogsResponse, MatchLog
from kozyr.v1.match_pb2 import Match

MOST_MATCHES, MATCHES_IN_A_QUERY = 64, 8
LONGEST_LOG = 1000  # entries
ANSWER_BYTES = 2_000_000  # the last query's may come on top, and clients take 4 MiB


class MatchLogCalls:
    def __init__(self, host: Host, sequencer: Sequencer) -> None:
        self._store = host.store
        self._turn = host.matches.scheduler.turn
        self._sequencer = sequencer

    @admitted(cost=costs.LIST)
    async def list_match_logs(
        self, caller: Caller, request: ListMatchLogsRequest
    ) -> ListMatchLogsResponse:
        require_staff(caller)
        check_size("match_ids", len(request.match_ids), MOST_MATCHES, "entries")
        keys = [bytes.fromhex(well_formed(match_id)) for match_id in request.match_ids]
        await self._sequencer.catch_up()
        is_behind = await self._store.read(rerating.is_behind, caller.tenant)
        logs, short = await self._store.read(_described, caller.tenant, keys, request)
        room = 0 if request.without_logs else ANSWER_BYTES
        while short and room > 0:
            some, short = short[:MATCHES_IN_A_QUERY], short[MATCHES_IN_A_QUERY:]
            for key, rows in (await readable_logs(self._store, some)).items():
                await self._turn(caller, 2 * costs.COPIED_ROW * len(rows))
                with suppress(Refusal):
                    logs[key].entries.extend(entries_of(NO_KEYS.open_log(key.hex(), rows)))
                room -= logs[key].ByteSize()
        return ListMatchLogsResponse(
            logs=[logs[key] for key in dict.fromkeys(keys) if key in logs], rerating=is_behind
        )


def _described(
    connection: Connection, tenant: str, keys: Sequence[bytes], request: ListMatchLogsRequest
) -> tuple[dict[bytes, MatchLog], list[bytes]]:
    """And those whose entries are to be sent."""
    query = select(matches.c.match_id, matches.c.summary).where(matches.c.match_id.in_(keys))
    rows = connection.execute(query.where(matches.c.tenant == tenant, ~IS_OPEN))
    listed = {key: Match.FromString(stored) for key, stored in rows}
    if not request.without_logs:  # a log still has an erased player's id
        listed = {key: match for key, match in listed.items() if not has_pseudonym(match)}
    logs = {key: MatchLog(match_id=key.hex(), voided=match.voided) for key, match in listed.items()}
    for played in played_in(connection, tenant, logs):
        if played.change and not logs[played.match_id].voided:
            rating = logs[played.match_id].ratings[played.player_id]
            rating.before, rating.after = (skill.value / UNIT for skill in played.change)
    wants_location = request.reads_archive and not request.without_logs
    for key, (_, file, start, length) in pointers_to(
        connection, logs if wants_location else ()
    ).items():
        logs[key].location.CopyFrom(ArchiveLocation(file=file or "", start=start, length=length))
    short = (key for key in keys if key in logs and listed[key].version <= LONGEST_LOG)
    return logs, [key for key in dict.fromkeys(short) if not logs[key].HasField("location")]
