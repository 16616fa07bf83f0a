"""uvicorn's HTTP/1.1, with the time limit on unfinished requests that it lacks."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

BAD_REQUEST = b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class TimedHttpProtocol(H11Protocol):
    """Headers must come within `seconds`, and then the body. `with_limit` sets that."""

    seconds: float
    _timer: asyncio.TimerHandle | None = None
    _awaited: object = None  # the part of a request that the timer is for

    @classmethod
    def with_limit(cls, seconds: float) -> type["TimedHttpProtocol"]:
        return type(cls.__name__, (cls,), {"seconds": seconds})

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_what_is_awaited()

    def handle_events(self) -> None:
        super().handle_events()
        self._time_what_is_awaited()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_timer()

    def _time_what_is_awaited(self) -> None:
        upgraded = self.transport.get_protocol() is not self
        state = None if upgraded else self.conn.their_state
        if self._awaited == (self.cycle, state) and self._timer is not None:
            return
        self._stop_timer()
        # Between two requests, uvicorn's own longer timer runs until the first byte comes.
        if state is h11.SEND_BODY or (state is h11.IDLE and self.timeout_keep_alive_task is None):
            self._awaited = self.cycle, state
            self._timer = self.loop.call_later(self.seconds, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def send_400_response(self, msg: str) -> None:
        """A body can turn out malformed while its call is being answered, or afterwards."""
        if self.cycle is not None:
            self.cycle.disconnected = True
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            self.transport.write(BAD_REQUEST)  # uvicorn's own has a body, and fails for HEAD
        self.transport.close()
