"""What every call and session's command goes through, on any transport. Only refusals come out."""

import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any, NamedTuple

from google.protobuf.message import Message

from kozyr.api.auth.authenticator import Authenticator
from kozyr.api.auth.tokens import DEFAULT_TENANT
from kozyr.api.backlog import Backlog
from kozyr.api.errors import as_refusal
from kozyr.api.limits import Allowances
from kozyr.api.routes import Route
from kozyr.concurrency.listeners import Listeners
from kozyr.core.refusals import Reason, Refusal, shutting_down
from kozyr.match.fields import REQUEST_ID_BYTES
from kozyr.match.model import Actor
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.loading import MATCH_ID
from kozyr.runtime.scheduling.scheduler import Scheduler
from kozyr.v1.match_pb2 import ROLE_UNSPECIFIED

NEW_MATCH_RETRY_SECONDS = 2


class CallHeaders(NamedTuple):
    """What the transport knows of a call."""

    authorization: str
    peer: Callable[[], str]  # the address, without the port
    traceparent: str = ""


class Call(NamedTuple):
    """A call or stream that has ended."""

    route: Route
    headers: CallHeaders
    request: Any
    outcome: str  # OK, CANCELLED, or a refusal's reason
    seconds: float

    @property
    def ids(self) -> dict[str, str]:
        return _ids_in(self.request)


class Admission:
    def __init__(
        self, authenticator: Authenticator, allowances: Allowances, scheduler: Scheduler
    ) -> None:
        self.on_call = Listeners[[Call]]()
        self.refusals: Counter[str] = Counter()  # by reason
        self.backlog = Backlog(allowances.limits)
        self._authenticator = authenticator
        self._allowances = allowances
        self._scheduler = scheduler
        self._open = True

    async def admit(self, caller: Caller, cost: float, starts_a_match: bool = False) -> None:
        """The one step before any call or session's command. If it passes, call `release` later.

        The turn comes before the other checks, so that being refused is no way to jump the queue.
        """
        self.backlog.add(caller)
        try:
            await self._scheduler.turn(caller, cost)
            self._require_open()
            self._allowances.take_call(caller)
            if starts_a_match:
                self._require_room_for_a_match(caller.tenant)
        except BaseException:
            self.release(caller)
            raise

    def release(self, caller: Caller) -> None:
        self.backlog.remove(caller)

    def refusal_for(self, error: Exception, **ids: str) -> Refusal:
        """What the caller is told. Every refusal is counted here."""
        refusal = as_refusal(error, **ids)
        self.refusals[refusal.reason.value] += 1
        return refusal

    def close(self) -> None:
        """What has not begun is refused, so that a stop waits for no queue."""
        self._open = False
        self._scheduler.stop()

    async def call(self, route: Route, headers: CallHeaders, request: Message) -> Message:
        with self._observed(route, headers, request):
            caller = await self._admit_call(route, headers)
            try:
                response: Message = await route.handler(caller, request)
            finally:
                self.release(caller)
        return response

    async def stream(self, route: Route, headers: CallHeaders, request: Any) -> AsyncGenerator[Any]:
        with self._observed(route, headers, request):
            caller = await self._admit_call(route, headers)
            self.release(caller)  # from here on it counts as a stream
            self._allowances.take_stream(caller)
            try:
                async with aclosing(route.handler(caller, request)) as responses:
                    async for response in responses:
                        yield response
            finally:
                self._allowances.return_stream(caller)

    @contextmanager
    def _observed(self, route: Route, headers: CallHeaders, request: Any) -> Iterator[None]:
        outcome, started = "CANCELLED", time.perf_counter()
        try:
            yield
            outcome = "OK"
        except Exception as error:
            refusal = self.refusal_for(error, method=route.name, **_ids_in(request))
            outcome = refusal.reason.value
            raise refusal from None
        finally:
            self.on_call.tell(Call(route, headers, request, outcome, time.perf_counter() - started))

    async def _admit_call(self, route: Route, headers: CallHeaders) -> Caller:
        self._require_open()
        if route.terms.needs_token:
            caller = await self._authenticator.authenticate(headers.authorization)
        else:
            caller = Caller(DEFAULT_TENANT, Actor(ROLE_UNSPECIFIED, headers.peer()))
        await self.admit(caller, route.terms.cost, route.terms.starts_a_match)
        return caller

    def _require_open(self) -> None:
        if not self._open:
            raise shutting_down()

    def _require_room_for_a_match(self, tenant: str) -> None:
        """A tenant that has more to do than its share can serve keeps that for its running ones."""
        if self._scheduler.is_overloaded(tenant) or self.backlog.is_half_filled_by(tenant):
            sentence = "The server is too busy for a new match"
            raise Refusal(Reason.OVERLOADED, sentence, retry_after=NEW_MATCH_RETRY_SECONDS)


def _ids_in(request: Any) -> dict[str, str]:
    """All that logs and traces may say of a request."""
    ids = {}
    if MATCH_ID.fullmatch(match_id := getattr(request, "match_id", "")):
        ids["match_id"] = match_id
    if 0 < len(request_id := getattr(request, "request_id", "")) <= REQUEST_ID_BYTES:
        ids["request_id"] = request_id
    return ids
