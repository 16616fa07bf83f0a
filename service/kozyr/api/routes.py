"""Every RPC and its handler, read from the service descriptors for both adapters."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from kozyr.runtime.scheduling import costs
from kozyr.v1 import (
    audit_service_pb2,
    feed_service_pb2,
    friend_service_pb2,
    lobby_service_pb2,
    match_service_pb2,
    player_service_pb2,
    tournament_service_pb2,
)

_FILES = (
    match_service_pb2,
    audit_service_pb2,
    player_service_pb2,
    lobby_service_pb2,
    feed_service_pb2,
    tournament_service_pb2,
    friend_service_pb2,
)
SERVICES = [service for file in _FILES for service in file.DESCRIPTOR.services_by_name.values()]

Handler = TypeVar("Handler", bound=Callable[..., Any])


class AdmissionTerms(NamedTuple):
    cost: float = costs.CALL
    cost_in_session: float | None = None  # if it is less than on its own
    needs_token: bool = True
    starts_a_match: bool = False  # and so is the first to be refused under overload


class Route(NamedTuple):
    """A handler takes the caller and the request (or requests), and returns or yields responses."""

    service: str
    name: str
    request_type: type[Message]
    response_type: type[Message]
    streams_in: bool
    streams_out: bool
    handler: Callable[..., Any]
    terms: AdmissionTerms


def admitted(**terms: Any) -> Callable[[Handler], Handler]:
    """For a handler whose `AdmissionTerms` are not the defaults."""

    def mark(handler: Handler) -> Handler:
        handler.__dict__["terms"] = AdmissionTerms(**terms)
        return handler

    return mark


def routes_of(handlers: Sequence[object]) -> list[Route]:
    """The RPC `GetMatch` is served by the method `get_match` of one of the handlers."""
    routes = []
    for service in SERVICES:
        for rpc in service.methods:
            name = re.sub("(?<=.)(?=[A-Z])", "_", rpc.name).lower()
            (handler,) = (getattr(owner, name) for owner in handlers if hasattr(owner, name))
            routes.append(
                Route(
                    service.full_name,
                    rpc.name,
                    GetMessageClass(rpc.input_type),
                    GetMessageClass(rpc.output_type),
                    rpc.client_streaming,
                    rpc.server_streaming,
                    handler,
                    getattr(handler, "terms", AdmissionTerms()),
                )
            )
    return routes
