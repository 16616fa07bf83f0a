"""The server's addresses, and a channel to each."""

import ipaddress
import re
import ssl
from typing import Any, NamedTuple

import grpc
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from kozyr.client.connection import ANSWER_SECONDS, LONG_ANSWER_SECONDS, Connection
from kozyr.core.text import quoted

DEFAULT_SERVER = "127.0.0.1:50051"
MAX_MESSAGE_BYTES = 64 * 1024 * 1024

_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?/?",
    re.ASCII | re.IGNORECASE,
)
_DEFAULT_PORTS = {"": 50051, "http": 80, "https": 443}


class Rpc(NamedTuple):
    path: str
    shape: str  # the name of the channel's method for it
    response: type[Message]


def rpc_for(request: type[Message]) -> Rpc:
    """Each request belongs to one call, of a service in its own file."""
    descriptor: Any = request.DESCRIPTOR
    for service in descriptor.file.services_by_name.values():
        for method in service.methods:
            if method.input_type is descriptor:
                ends = method.client_streaming, method.server_streaming
                shape = "_".join("stream" if streams else "unary" for streams in ends)
                path = f"/{service.full_name}/{method.name}"
                return Rpc(path, shape, GetMessageClass(method.output_type))
    raise TypeError(f"{descriptor.name} is the request of no call")


class Node:
    """Its channel is opened at the first call, in the event loop that makes it."""

    def __init__(self, address: str, ca: bytes | None, connect_timeout: float) -> None:
        parts = _ADDRESS.fullmatch(address)
        if parts is None or not 0 < int(parts["port"] or 1) < 65536:
            raise ValueError(
                f"{quoted(address)} is not an address, "
                f"such as {DEFAULT_SERVER} or https://cards.example.com"
            )
        scheme = (parts["scheme"] or "").lower()
        if ca is not None and scheme != "https":
            raise ValueError(f"A CA is only for an https:// address, and {address} is none")
        self.address = address
        self._host = parts["host"]
        self._port = int(parts["port"] or _DEFAULT_PORTS[scheme])
        self._tls = grpc.ssl_channel_credentials(ca) if scheme == "https" else None
        self._connect_timeout = connect_timeout
        self._connection: Connection | None = None
        self._methods: dict[type[Message], Any] = {}

    @property
    def connection(self) -> Connection:
        if self._connection is None or self._connection.dead:
            answer_seconds = LONG_ANSWER_SECONDS if self._connection else ANSWER_SECONDS
            self._connection = Connection(self._open(), self.address, answer_seconds)
            self._methods.clear()
        return self._connection

    def method(self, request: type[Message]) -> Any:
        channel = self.connection.channel
        if request not in self._methods:
            path, shape, response = rpc_for(request)
            self._methods[request] = getattr(channel, shape)(
                path, request.SerializeToString, response.FromString
            )
        return self._methods[request]

    async def close(self) -> None:
        if self._connection is not None:
            await self._connection.close()

    def _open(self) -> grpc.aio.Channel:
        options = [
            ("grpc.http2.bdp_probe", 0),
            # Despite its name, this one is the time that connecting may take.
            ("grpc.min_reconnect_backoff_ms", max(100, round(self._connect_timeout * 1000))),
            # By default gRPC would leave a restarted server alone for up to two minutes.
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
            ("grpc.enable_http_proxy", int(not _is_loopback(self._host))),
        ]
        target = f"dns:///{self._host}:{self._port}"
        if self._tls is None:
            return grpc.aio.insecure_channel(target, options)
        return grpc.aio.secure_channel(target, self._tls, options)


def nodes_at(addresses: str, ca: bytes | None, connect_timeout: float) -> list[Node]:
    if ca is not None:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(
                cadata=ca.decode("ascii", errors="ignore")
            )
        except (ssl.SSLError, ValueError):
            raise ValueError("The CA is not a PEM certificate") from None
    return [Node(address.strip(), ca, connect_timeout) for address in addresses.split(",")]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
