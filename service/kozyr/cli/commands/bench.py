"""`kozyr bench`"""

import gc
import itertools
import json
import math
import ssl
from collections.abc import Callable
from functools import cache
from typing import Any

import click
import grpc
import uvloop

from kozyr.api.transport.addresses import Address
from kozyr.cli.connecting import COMMAND_LINE, Connection, run
from kozyr.cli.load.grpc_connection import Player
from kozyr.cli.load.runner import Plan, run_load
from kozyr.cli.load.websocket import WebServer
from kozyr.cli.options.settings import settings
from kozyr.client.nodes import DEFAULT_SERVER
from kozyr.core.text import counted, printable
from kozyr.node.open_files import allow_many_sockets
from kozyr.node.server_settings import DEFAULT_HTTP_LISTEN

SATURATED_CORES = 0.95
OWN_CONNECTION = [
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.enable_retries", 0),
]


@click.command("bench")
@click.option(
    "--transport",
    type=click.Choice(["unary", "session", "gateway", "websocket"]),
    default="session",
    show_default=True,
    help="Play and Watch; a gRPC Session for each player; one for all; or a WebSocket for each.",
)
@click.option(
    "--http-server",
    default=str(DEFAULT_HTTP_LISTEN),
    show_default=True,
    help="The HTTP port for WebSockets, as HOST:PORT or https://HOST:PORT, or several.",
)
@click.option("--matches", type=click.IntRange(1, 99_999), default=100, show_default=True)
@click.option("--seconds", type=click.FloatRange(0.1, 3000), default=10, show_default=True)
@click.option(
    "--warm-up", type=click.FloatRange(0, 300), default=2, show_default=True, metavar="SECONDS"
)
@click.option(
    "--rate", type=click.FloatRange(0.1), help="Moves a second in all. Default: flat out."
)
@click.option(
    "--stagger",
    is_flag=True,
    help="Cut the first matches short, so that matches end at their usual rate from the start.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one line of JSON.")
@settings("connection", Connection)
def command(connection: Connection, http_server: str, as_json: bool, **asked: Any) -> None:
    """Load a running server with real matches, which stay in its log."""
    for name, value in asked.items():
        if isinstance(value, float) and not math.isfinite(value):
            raise click.BadParameter(
                "it must be a number", param_hint=f"--{name.replace('_', '-')}"
            )
    addresses = http_server.replace(",", " ").split() or [""]
    plan, web = Plan(**asked), [_web_server(connection, each) for each in addresses]
    run(_check_in(connection))
    allow_many_sockets()
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    figures, tally = uvloop.run(
        run_load(plan, _connector(connection), _signer(connection, plan), web)
    )
    for cause, count in tally.errors.most_common(5):
        click.echo(f"{count} × {printable(cause)}", err=True)
    if as_json:
        click.echo(json.dumps(plan._asdict() | figures))
    else:
        click.echo(_report(plan, figures))
    raise SystemExit(1 if figures["errors"] else 0)


async def _check_in(connection: Connection) -> None:
    """A server that is not there, or a wrong key, is one plain error and not a thousand."""
    async with connection.client("platform"):
        pass


def _connector(connection: Connection) -> Callable[[], grpc.aio.Channel]:
    addresses = itertools.cycle((connection.server or DEFAULT_SERVER).replace(",", " ").split())
    trusted = connection.tls_ca.read_bytes() if connection.tls_ca else None

    def connect() -> grpc.aio.Channel:
        scheme, _, target = next(addresses).rpartition("://")
        if scheme == "https":
            return grpc.aio.secure_channel(
                target, grpc.ssl_channel_credentials(trusted), OWN_CONNECTION
            )
        return grpc.aio.insecure_channel(target, OWN_CONNECTION)

    return connect


def _web_server(connection: Connection, given: str) -> WebServer:
    scheme, _, address = given.rstrip("/").rpartition("://")
    try:
        Address.parse(address)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--http-server") from None
    tls = ssl.create_default_context(cafile=connection.tls_ca) if scheme == "https" else None
    return WebServer(address, tls)


def _signer(connection: Connection, plan: Plan) -> Callable[[str], Player]:
    """Each player has a token, unless a platform acts for them all."""

    def header(role: str, subject: str) -> tuple[tuple[str, str]]:
        source = connection.token or connection.token_source(role, subject)
        return (("authorization", f"Bearer {source if isinstance(source, str) else source()}"),)

    if connection.token or plan.transport == "gateway":
        platform = header("platform", COMMAND_LINE)
        return lambda player: Player(platform, player)
    return cache(lambda player: Player(header("player", player), ""))


def _report(plan: Plan, figures: dict[str, float | None]) -> str:
    latency = ", ".join(f"{name} {figures[f'{name}_ms']} ms" for name in ("p50", "p99", "max"))
    cores = figures["generator_cpu_cores"] or 0
    return "\n".join(
        [
            f"{counted(plan.matches, 'table')} over {plan.transport}, for {plan.seconds:g} s",
            f"  moves a second  {figures['moves_per_s']:,}",
            f"  to the opponent {latency if figures['max_ms'] else 'no move arrived'}",
            f"  errors          {figures['errors']}",
            f"  put off         {figures['new_matches_put_off']} new matches",
            f"  this generator  {cores} cores"
            + (": it is saturated, so the server may do more" if cores >= SATURATED_CORES else ""),
        ]
    )
