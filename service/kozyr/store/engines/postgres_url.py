"""Reading a libpq URL."""

import math
import re
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from kozyr.store.engines.libpq_options import for_asyncpg

CONNECT_SECONDS = 5
FOR_EVER = 2**31 - 1  # what libpq means by a `connect_timeout` of 0 or less


class PostgresUrl(NamedTuple):
    name: str  # for people, without the password
    hosts: list[str]  # a URL for each, since asyncpg would spend all its time on a silent first one
    connect_seconds: float
    wants_primary: bool

    @classmethod
    def parse(cls, url: str) -> Self:
        """Raises ValueError, whose message must not be shown: it may quote the password."""
        rest, _, query = url.partition("://")[2].partition("?")
        authority, slash, database = rest.partition("/")
        user, at, hosts = authority.rpartition("@")
        options = dict(parse_qsl(query, keep_blank_values=True))
        if "#" in rest or "@" in database or any("@" in name for name in options):
            raise ValueError("a password's / ? and # must be percent-encoded")
        for host in hosts.split(","):
            port = host.rpartition("]")[2].partition(":")[2]
            if port and not 0 < int(port) < 65536:
                raise ValueError("no such port")
        connect_seconds = float(options.pop("connect_timeout", CONNECT_SECONDS))
        if not math.isfinite(connect_seconds):
            raise ValueError("connect_timeout must be a number")
        if "," in hosts or "," in options.get("host", ""):
            options.setdefault("target_session_attrs", "read-write")
        tail = f"{slash}{database}?{urlencode(for_asyncpg(options))}"
        return cls(
            f"Postgres at {hosts or options.get('host', 'its default host')}{slash}{database}",
            [f"postgresql://{user}{at}{host}{tail}" for host in hosts.split(",")],
            connect_seconds if connect_seconds > 0 else FOR_EVER,
            "," in hosts and options["target_session_attrs"] in ("read-write", "primary"),
        )


def search_path_in(url: str) -> str | None:
    options = dict(parse_qsl(url.partition("?")[2]))
    flags = re.findall(r"search[_-]path=((?:\\.|\S)+)", options.get("options", ""))
    return options.get("search_path", flags[-1].replace("\\", "") if flags else None)
