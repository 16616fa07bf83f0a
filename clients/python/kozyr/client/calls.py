"""Declaring a call in one line. Its keywords are the fields of its request, with their types."""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from typing import Any, Generic, ParamSpec, TypeVar, overload

from google.protobuf.message import Message

from kozyr.client.link import Link
from kozyr.client.modes import Awaiting, Blocking

Fields = ParamSpec("Fields")
Answer = TypeVar("Answer", bound=Message)
Mode = TypeVar("Mode", Awaiting, Blocking)


class Service(Generic[Mode]):
    def __init__(self, link: Link, mode: Mode) -> None:
        self._link = link
        self._mode: Mode = mode


class Call(Generic[Fields, Answer]):
    def __init__(
        self,
        request: Callable[Fields, Message],
        answer: type[Answer],
        send: Callable[[Link, Any], Coroutine[Any, Any, Any]] = Link.call,
    ) -> None:
        self._request: Callable[..., Message] = request
        self._send = send

    @overload
    def __get__(
        self, service: Service[Awaiting], owner: type
    ) -> Callable[Fields, Coroutine[Any, Any, Answer]]: ...
    @overload
    def __get__(self, service: Service[Blocking], owner: type) -> Callable[Fields, Answer]: ...
    def __get__(self, service: Service[Any], owner: type) -> Any:
        return lambda **fields: service._mode.result(
            self._send(service._link, self._request(**fields))
        )


class Items(Generic[Fields, Answer]):
    """A call whose answers are iterated over. `read` gets them, given the link and the request."""

    def __init__(
        self,
        request: Callable[Fields, Message],
        read: Callable[[Link, Any], AsyncGenerator[Answer]],
    ) -> None:
        self._request: Callable[..., Message] = request
        self._read = read

    @overload
    def __get__(
        self, service: Service[Awaiting], owner: type
    ) -> Callable[Fields, AsyncGenerator[Answer]]: ...
    @overload
    def __get__(
        self, service: Service[Blocking], owner: type
    ) -> Callable[Fields, Generator[Answer]]: ...
    def __get__(self, service: Service[Any], owner: type) -> Any:
        return lambda **fields: service._mode.items(
            self._read(service._link, self._request(**fields))
        )


def pages_of(item: type[Answer]) -> Callable[[Link, Any], AsyncGenerator[Answer]]:
    """AIP-158: the items are a response's first field."""

    async def read(link: Link, request: Any) -> AsyncGenerator[Answer]:
        while True:
            page = await link.call(request)
            for each in getattr(page, page.DESCRIPTOR.fields[0].name):
                yield each
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    return read


async def as_signer(link: Link, request: Any) -> Any:
    """For a request that asks whether the client can do signed play."""
    request.can_sign = True
    return await link.call(request)
