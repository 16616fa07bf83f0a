"""Where the server listens."""

import ipaddress
import socket
from pathlib import Path
from typing import NamedTuple, Self


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        host, colon, port = text.rpartition(":")
        if not (
            colon and port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 65536
        ):
            raise ValueError("an address is HOST:PORT, such as 127.0.0.1:50051")
        return cls(host.strip("[]") or "0.0.0.0", int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        both = self.host == "::" and socket.has_dualstack_ipv6()  # as gRPC understands it
        return socket.create_server(self, family=family, backlog=4096, dualstack_ipv6=both)


class Tls(NamedTuple):
    certificate: Path
    key: Path
