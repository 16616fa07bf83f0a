"""The blocking client: a face on the async one, with the same names and arguments."""

import os
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Iterable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from kozyr.client import services
from kozyr.client.client import AsyncClient
from kozyr.client.evidence import Evidence
from kozyr.client.modes import Blocking
from kozyr.client.nodes import DEFAULT_SERVER
from kozyr.client.table import AsyncTable
from kozyr.client.tokens import TokenSource
from kozyr.v1.match_pb2 import Match, Update
from kozyr.v1.player_service_pb2 import Credentials

P = ParamSpec("P")
T = TypeVar("T")
Inner = TypeVar("Inner")


class _Face(Generic[Inner]):
    _inner: Inner


def _like(
    method: Callable[Concatenate[Inner, P], T], finish: Callable[[T], Any]
) -> Callable[Concatenate[_Face[Inner], P], Any]:
    @wraps(method)
    def face(self: _Face[Inner], /, *args: P.args, **kwargs: P.kwargs) -> Any:
        return finish(method(self._inner, *args, **kwargs))

    return face


def _waited(
    method: Callable[Concatenate[Inner, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[_Face[Inner], P], T]:
    return _like(method, Blocking.result)


def _iterated(
    method: Callable[Concatenate[Inner, P], AsyncGenerator[T]],
) -> Callable[Concatenate[_Face[Inner], P], Generator[T]]:
    return _like(method, Blocking.items)


class Table(_Face[AsyncTable]):
    """A client's `join` and `table` make one. A watch's callbacks run on the client's thread."""

    def __init__(self, inner: AsyncTable) -> None:
        self._inner = inner

    look = _waited(AsyncTable.look)
    watch = _iterated(AsyncTable.watch)
    turns = _iterated(AsyncTable.turns)
    play = _waited(AsyncTable.play)
    try_play = _waited(AsyncTable.try_play)
    resign = _waited(AsyncTable.resign)
    leave = _waited(AsyncTable.leave)
    reclaim = _waited(AsyncTable.reclaim)
    send_signal = _waited(AsyncTable.send_signal)
    hint = _waited(AsyncTable.hint)
    receipt = _waited(AsyncTable.receipt)
    export = _waited(AsyncTable.export)
    verify = _waited(AsyncTable.verify)

    def is_turn(self, update: Update) -> bool:
        return self._inner.is_turn(update)

    @property
    def match_id(self) -> str:
        return self._inner.match_id

    @property
    def match(self) -> Match:
        return self._inner.match

    @property
    def evidence(self) -> Evidence:
        return self._inner.evidence


def _seating(
    method: Callable[Concatenate[AsyncClient, P], Coroutine[Any, Any, AsyncTable] | AsyncTable],
) -> Callable[Concatenate[_Face[AsyncClient], P], Table]:
    return _like(method, lambda t: Table(t if isinstance(t, AsyncTable) else Blocking.result(t)))


class Client(_Face[AsyncClient]):
    """It takes the arguments of `AsyncClient`, and may be used from any thread."""

    def __init__(
        self,
        server: str = DEFAULT_SERVER,
        token: str | TokenSource = "",
        *,
        refresh_token: str = "",
        ca: bytes | str | os.PathLike[str] | None = None,
        keys: Iterable[bytes] | None = None,
        device: str | os.PathLike[str] | None = None,
        session: bool = False,
        patience: float = 60,
        timeout: float = 10,
    ) -> None:
        self._inner = AsyncClient(
            server,
            token,
            refresh_token=refresh_token,
            ca=ca,
            keys=keys,
            device=device,
            session=session,
            patience=patience,
            timeout=timeout,
        )
        link = self._inner._link
        self.matches = services.Matches(link, Blocking())
        self.audit = services.Audit(link, Blocking())
        self.players = services.Players(link, Blocking())
        self.lobby = services.Lobby(link, Blocking())
        self.feed = services.Feed(link, Blocking())
        self.tournaments = services.Tournaments(link, Blocking())
        self.friends = services.Friends(link, Blocking())

    sign_in_as_guest = _waited(AsyncClient.sign_in_as_guest)
    recover_guest = _waited(AsyncClient.recover_guest)
    create = _waited(AsyncClient.create)
    join = _seating(AsyncClient.join)
    table = _seating(AsyncClient.table)
    close = _waited(AsyncClient.close)

    @property
    def credentials(self) -> Credentials:
        return self._inner.credentials

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
