"""What every call and session's command goes through, on any transport. Only refusals come out."""

import time
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any, NamedTuple, Self

from google.protobuf.message import Message

from kozyr.api.auth.authenticator import Authenticator
from kozyr.api.auth.proxies import TrustedProxies
from kozyr.api.auth.tokens import DEFAULT_TENANT, bad_token
from kozyr.api.backlog import Backlog
from kozyr.api.errors import as_refusal
from kozyr.api.limits import Allowances
from kozyr.api.request_body import RequestBody
from kozyr.api.request_stream import RequestStream
from kozyr.api.routes import Route
from kozyr.concurrency.listeners import Listeners
from kozyr.core.refusals import Reason, Refusal, shutting_down
from kozyr.match.fields import REQUEST_ID_BYTES
from kozyr.match.model import Actor
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.loading import MATCH_ID
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.scheduling import costs
from kozyr.v1.match_pb2 import ROLE_UNSPECIFIED

NEW_MATCH_RETRY_SECONDS = 2


class CallHeaders(NamedTuple):
    """What the transport knows of a call."""

    authorization: str
    peer: Callable[[], str]  # the address, without the port
    traceparent: str = ""
    forwarded_for: str = ""  # every X-Forwarded-For header, with commas between

    @classmethod
    def read(cls, headers: Iterable[tuple[str, Any]], peer: Callable[[], str]) -> Self:
        authorization = traceparent = forwarded_for = ""
        for name, value in headers:
            if name == "authorization":
                authorization = value
            elif name == "traceparent":
                traceparent = value
            elif name == "x-forwarded-for":
                forwarded_for += f",{value}"
        return cls(authorization, peer, traceparent, forwarded_for)


class Call(NamedTuple):
    """A call or stream that has ended."""

    route: Route
    headers: CallHeaders
    body: RequestBody | None
    outcome: str  # OK, CANCELLED, or a refusal's reason
    seconds: float

    @property
    def ids(self) -> dict[str, str]:
        return _ids_in(self.body)


class Admission:
    def __init__(
        self,
        authenticator: Authenticator,
        allowances: Allowances,
        matches: Matches,
        proxies: TrustedProxies,
    ) -> None:
        self.on_call = Listeners[[Call]]()
        # Is given a request that has been read, when it arrived, and its error.
        self.on_failure = Listeners[[Caller, Message, int, Exception]]()
        # A counter that first appears above zero hides its first rise from Prometheus.
        self.refusals = {reason.value: 0 for reason in Reason}
        self.backlog = Backlog(allowances.limits)
        self._authenticator = authenticator
        self._allowances = allowances
        self._scheduler = matches.scheduler
        self._time = matches.time
        self._proxies = proxies
        self._deployment = matches.deployment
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

    async def renew(self, caller: Caller, token: str) -> Caller:
        """The same caller, with the new token's expiry."""
        await self._scheduler.turn(caller, costs.RENEWAL)
        renewed = await self._authenticator.authenticate(f"Bearer {token}")
        if (renewed.key, renewed.is_backend) != (caller.key, caller.is_backend):
            raise bad_token("it is not that of the caller who opened the session")
        return renewed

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

    async def screen(self, route: Route, headers: CallHeaders) -> Caller:
        """For a transport that can ask before it reads a request. Only a refusal ends the call."""
        try:
            caller = await self._identify(route, headers)
            self._allowances.take_call(caller, cost=0)
        except Exception:
            with self._observed(route, headers, None):
                raise
        return caller

    async def call(self, route: Route, headers: CallHeaders, body: RequestBody) -> Message:
        with self._observed(route, headers, body):
            caller = await self._admit_call(route, headers, body)
            arrived_at = self._time.now()
            try:
                response: Message = await route.handler(caller, await self._parse(route, body))
            except Exception as error:
                if body.message is not None:
                    self.on_failure.tell(caller, body.message, arrived_at, error)
                raise
            finally:
                self.release(caller)
        return response

    async def stream(
        self, route: Route, headers: CallHeaders, sent: RequestBody | RequestStream
    ) -> AsyncGenerator[Any]:
        body = sent if isinstance(sent, RequestBody) else None
        with self._observed(route, headers, body):
            if isinstance(sent, RequestStream) and not headers.authorization:
                token = await sent.first_token(route.request_type)
                headers = headers._replace(authorization=f"Bearer {token}")
            caller = await self._admit_call(route, headers, body)
            self.release(caller)  # from here on it counts as a stream
            self._allowances.take_stream(caller)
            try:
                request = await self._parse(route, body) if body else sent
                async with aclosing(route.handler(caller, request)) as responses:
                    async for response in responses:
                        yield response
            finally:
                self._allowances.return_stream(caller)

    @contextmanager
    def _observed(
        self, route: Route, headers: CallHeaders, body: RequestBody | None
    ) -> Iterator[None]:
        outcome, started = "CANCELLED", time.perf_counter()
        try:
            yield
            outcome = "OK"
        except Exception as error:
            refusal = self.refusal_for(error, method=route.name, **_ids_in(body))
            outcome = refusal.reason.value
            raise refusal from None
        finally:
            self.on_call.tell(Call(route, headers, body, outcome, time.perf_counter() - started))

    async def _identify(self, route: Route, headers: CallHeaders) -> Caller:
        self._require_open()
        if route.terms.needs_token:
            return await self._authenticator.authenticate(headers.authorization)
        address = self._proxies.caller_address(headers.peer(), headers.forwarded_for)
        return Caller(DEFAULT_TENANT, Actor(ROLE_UNSPECIFIED, address))

    async def _admit_call(
        self, route: Route, headers: CallHeaders, body: RequestBody | None
    ) -> Caller:
        caller, cost = await self._identify(route, headers), route.terms.cost
        if body is not None:
            body.check_size(caller, self._allowances.limits)
            cost += body.cost
        await self.admit(caller, cost, route.terms.starts_a_match)
        return caller

    async def _parse(self, route: Route, body: RequestBody) -> Message:
        request = await body.parse(route.request_type)
        self._deployment.require_usable(request)
        return request

    def _require_open(self) -> None:
        if not self._open:
            raise shutting_down()

    def _require_room_for_a_match(self, tenant: str) -> None:
        """A tenant that has more to do than its share can serve keeps that for its running ones."""
        if self._scheduler.is_overloaded(tenant) or self.backlog.is_half_filled_by(tenant):
            sentence = "The server is too busy for a new match"
            raise Refusal(Reason.OVERLOADED, sentence, retry_after=NEW_MATCH_RETRY_SECONDS)


def _ids_in(body: RequestBody | None) -> dict[str, str]:
    """All that logs and traces may say of a request."""
    ids, request = {}, body and body.message
    if MATCH_ID.fullmatch(match_id := getattr(request, "match_id", "")):
        ids["match_id"] = match_id
    if 0 < len(request_id := getattr(request, "request_id", "")) <= REQUEST_ID_BYTES:
        ids["request_id"] = request_id
    return ids
