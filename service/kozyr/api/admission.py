"""What every call goes through, whichever protocol it came by. Only refusals come out."""

import re
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any, NamedTuple

from google.protobuf.message import Message

from kozyr.api.auth.tokens import DEFAULT_TENANT, Caller, bad_token, expired_token
from kozyr.api.errors import as_refusal, shutting_down
from kozyr.api.limits import Allowances
from kozyr.api.routes import Route
from kozyr.core.refusals import Reason, Refusal
from kozyr.match.fields import REQUEST_ID_BYTES
from kozyr.match.model import Actor
from kozyr.v1.match_pb2 import ROLE_UNSPECIFIED

TOKEN_BYTES = 8192
REMEMBERED_TOKENS = 50_000
REMEMBER_SECONDS = 60  # how long a token outlives the withdrawal of its key

Identify = Callable[[str], Awaitable[Caller]]

_MATCH_ID = re.compile("[0-9a-f]{32}")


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
    def __init__(self, identify: Identify, allowances: Allowances) -> None:
        self.open = True
        self.on_call: list[Callable[[Call], None]] = []
        self.refusals: Counter[str] = Counter()  # by reason; sessions add those of their commands
        self._identify = identify
        self._allowances = allowances
        self._known: OrderedDict[str, tuple[Caller, float]] = OrderedDict()

    async def call(self, route: Route, headers: CallHeaders, request: Message) -> Message:
        with self._passage(route, headers, request):
            response: Message = await route.handler(await self._admit(route, headers), request)
        return response

    async def stream(self, route: Route, headers: CallHeaders, request: Any) -> AsyncGenerator[Any]:
        with self._passage(route, headers, request):
            caller = await self._admit(route, headers)
            self._allowances.take_stream(caller.tenant, caller.actor)
            try:
                async with aclosing(route.handler(caller, request)) as responses:
                    async for response in responses:
                        yield response
            finally:
                self._allowances.return_stream(caller.tenant, caller.actor)

    @contextmanager
    def _passage(self, route: Route, headers: CallHeaders, request: Any) -> Iterator[None]:
        outcome, started = "CANCELLED", time.perf_counter()
        try:
            yield
            outcome = "OK"
        except Exception as error:
            refusal = as_refusal(error, method=route.name, **_ids_in(request))
            outcome = refusal.reason.value
            self.refusals[outcome] += 1
            raise refusal from None
        finally:
            call = Call(route, headers, request, outcome, time.perf_counter() - started)
            for listener in self.on_call:
                listener(call)

    async def _admit(self, route: Route, headers: CallHeaders) -> Caller:
        if not self.open:
            raise shutting_down()
        if route.needs_token:
            caller = await self._authenticate(headers.authorization)
        else:
            caller = Caller(DEFAULT_TENANT, Actor(ROLE_UNSPECIFIED, headers.peer()), float("inf"))
        self._allowances.take_call(caller.tenant, caller.actor)
        return caller

    async def _authenticate(self, authorization: str) -> Caller:
        now = time.time()
        caller, trusted_until = self._known.get(authorization, (None, 0))
        if caller is None or now >= trusted_until:
            caller = await self._identify(_bearer_token(authorization))
            self._known[authorization] = caller, now + REMEMBER_SECONDS
            if len(self._known) > REMEMBERED_TOKENS:
                self._known.popitem(last=False)
        if now >= caller.expires_at:
            raise expired_token()
        return caller


def _ids_in(request: Any) -> dict[str, str]:
    """All that logs and traces may say of a request."""
    ids = {}
    if _MATCH_ID.fullmatch(match_id := getattr(request, "match_id", "")):
        ids["match_id"] = match_id
    if 0 < len(request_id := getattr(request, "request_id", "")) <= REQUEST_ID_BYTES:
        ids["request_id"] = request_id
    return ids


def _bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        sentence = 'The call needs the header "authorization: Bearer TOKEN"'
        raise Refusal(Reason.TOKEN_MISSING, sentence)
    if len(token) > TOKEN_BYTES:
        raise bad_token(f"it is longer than {TOKEN_BYTES} bytes")
    return token.strip()
