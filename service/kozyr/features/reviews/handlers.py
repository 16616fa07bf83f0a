"""ReviewMatch"""

from collections.abc import AsyncGenerator
from weakref import WeakValueDictionary

from kozyr.api.limits import Allowances, Slots
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.quiet_stream import QuietStream
from kozyr.bots.pool import BotPool
from kozyr.features.disputes.evidence import Evidence
from kozyr.features.reviews.reviewing import Reviewing
from kozyr.match.commands.endings import require_over
from kozyr.record.transcript import Transcript
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.history import History
from kozyr.v1.audit_service_pb2 import ReviewMatchRequest, ReviewMatchResponse

MOST_FOR_A_PLAYER, MOST_FOR_A_TENANT, MOST_ON_A_NODE = 2, 32, 64
CALLS_FOR_A_MOVE = 10  # of the caller's rate


class ReviewCalls:
    def __init__(
        self, evidence: Evidence, pool: BotPool, allowances: Allowances, streams: OpenStreams
    ) -> None:
        self._evidence = evidence
        self._pool = pool
        self._allowances = allowances
        self._streams = streams
        self._shared: WeakValueDictionary[str, Reviewing] = WeakValueDictionary()
        self._slots = Slots("reviews", MOST_ON_A_NODE, MOST_FOR_A_TENANT, MOST_FOR_A_PLAYER)

    async def review_match(
        self, caller: Caller, request: ReviewMatchRequest
    ) -> AsyncGenerator[ReviewMatchResponse]:
        history = await self._evidence.readable(caller, request.match_id)
        require_over(history.latest.match)
        stream = QuietStream()
        with self._slots.one_for(caller), self._streams.until_it_must_end(caller, stream.end):
            work = await self._work_on(caller, history)
            await work.read_what_is_kept(history.pay)
            if not work.is_done:
                left = work.moves_total - work.moves_done
                self._allowances.take_call(caller, CALLS_FOR_A_MOVE * left)
            while not work.is_done:
                yield ReviewMatchResponse(moves_done=work.moves_done, moves_total=work.moves_total)
                stream.require_open()
                await work.advance(history.pay)
        total = work.moves_total
        yield ReviewMatchResponse(moves_done=total, moves_total=total, review=work.review())

    async def _work_on(self, caller: Caller, history: History) -> Reviewing:
        match, transcript = history.latest.match, Transcript()
        match_id = match.terms.match_id
        if work := self._shared.get(match_id):
            return work
        self._allowances.take_replay(caller, match.version)
        async for version in history.versions(after=0, until=match.version):
            transcript.add(version)
        work = Reviewing(history.store, self._pool, match_id, transcript.record())
        return self._shared.setdefault(match_id, work)
