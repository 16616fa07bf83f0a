"""Statistical reports. The node only reads rows, and a process of its own does the rest."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from dataclasses import dataclass, field

from kozyr.analysis.process import Question, analysis_process
from kozyr.api.limits import Slots
from kozyr.api.request_checks import check_game, creation_period, require_staff
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.quiet_stream import QuietStream
from kozyr.core.text import counted
from kozyr.match.fields import check_id, invalid
from kozyr.match.model import ABORTED, AUDITOR, FINISHED
from kozyr.match.views.pseudonyms import has_pseudonym
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import player_tag
from kozyr.runtime.matches.stored_logs import readable_logs
from kozyr.runtime.scheduling import costs
from kozyr.store.log import match_list
from kozyr.store.log.erasures import erasures_of
from kozyr.v1.audit_service_pb2 import AnalyzeMatchesRequest, AnalyzeMatchesResponse
from kozyr.v1.match_pb2 import Match

DEFAULT_MATCHES, MOST_MATCHES = 10_000, 200_000
MOST_ON_A_NODE, MOST_FOR_A_TENANT = 4, 2
MATCHES_IN_A_QUERY = 16
SIGN_OF_LIFE_SECONDS = 5
PLAYERS_NAMED = {AnalyzeMatchesRequest.TOPIC_LUCK: 1, AnalyzeMatchesRequest.TOPIC_PAIRS: 2}


class Analyses:
    def __init__(self, matches: Matches, streams: OpenStreams) -> None:
        self._store = matches.store
        self._turn = matches.scheduler.turn
        self._streams = streams
        self._slots = Slots("reports", MOST_ON_A_NODE, MOST_FOR_A_TENANT, MOST_FOR_A_TENANT)

    async def analyze_matches(
        self, caller: Caller, request: AnalyzeMatchesRequest
    ) -> AsyncGenerator[AnalyzeMatchesResponse]:
        require_staff(caller)
        _check(request)
        question, stream = Question(request.topic, tuple(request.player_ids)), QuietStream()
        chosen = _Choice(request.max_matches or DEFAULT_MATCHES)
        players = await self._ids_of(caller, request.player_ids)
        with self._slots.one_for(caller), self._streams.until_it_must_end(caller, stream.end):
            async with analysis_process(question) as process:
                for search in _searches(caller.tenant, request, players):
                    async for keys in self._pages(caller, search, chosen):
                        stream.require_open()
                        logs = await readable_logs(self._store, keys)
                        await process.add(logs)
                        await self._turn(caller, costs.COPIED_ROW * sum(map(len, logs.values())))
                        yield AnalyzeMatchesResponse(matches_read=len(chosen.keys))
                while (analysis := await process.result(SIGN_OF_LIFE_SECONDS)) is None:
                    stream.require_open()
                    yield AnalyzeMatchesResponse(matches_read=len(chosen.keys))
        analysis.truncated = chosen.truncated
        yield AnalyzeMatchesResponse(matches_read=len(chosen.keys), analysis=analysis)

    async def _ids_of(self, caller: Caller, players: Sequence[str]) -> list[str]:
        """An auditor also finds the matches from before an erasure."""
        wanted = players if caller.actor.role == AUDITOR else ()
        erased = await self._store.read(erasures_of, caller.tenant, wanted)
        return [*players, *(each.pseudonym for own in erased.values() for each in own)]

    async def _pages(
        self, caller: Caller, search: match_list.Search, chosen: "_Choice"
    ) -> AsyncIterator[list[bytes]]:
        after, left = None, chosen.most
        while True:
            await self._turn(caller, costs.CALL)
            found = await self._store.read(match_list.find, search, MATCHES_IN_A_QUERY, after)
            places = [place for place, _ in found]
            keys = [
                place.match_id
                for place, summary in found[:left]
                if place.match_id not in chosen.keys
                and (caller.actor.role == AUDITOR or not has_pseudonym(Match.FromString(summary)))
            ]
            chosen.keys.update(keys)
            chosen.truncated |= len(places) > left
            yield keys
            if len(places) > left or len(places) < MATCHES_IN_A_QUERY:
                return
            after, left = places[-1], left - len(places)


@dataclass
class _Choice:
    """The matches that one report has read."""

    most: int  # for each search
    keys: set[bytes] = field(default_factory=set)
    truncated: bool = False


def _check(request: AnalyzeMatchesRequest) -> None:
    if (named := PLAYERS_NAMED.get(request.topic)) is None:
        raise invalid("topic", "must be TOPIC_LUCK or TOPIC_PAIRS")
    players = request.player_ids
    if players and not len(players) == len(set(players)) == named:
        raise invalid("player_ids", f"must be empty, or name {counted(named, 'different player')}")
    for player in players:
        check_id("player_ids", player)
    check_game(request.game)
    if request.max_matches > MOST_MATCHES:
        raise invalid("max_matches", f"must be at most {MOST_MATCHES}")


def _searches(
    tenant: str, request: AnalyzeMatchesRequest, players: Sequence[str]
) -> list[match_list.Search]:
    since, before = creation_period(request)
    over = match_list.Search(
        tenant,
        request.game,
        statuses=[FINISHED, ABORTED],
        created_from=since,
        created_before=before,
        sees_all=True,
    )
    return [over._replace(tags=[player_tag(player)]) for player in players] or [over]
