"""Running a node until a signal stops it."""

import asyncio
import gc
import os
import shlex
import shutil
import signal
import sys
from pathlib import Path
from typing import Any

import click
import uvloop

from kozyr.node.keyring import DEFAULT_DATA_DIR
from kozyr.node.open_files import allow_many_sockets
from kozyr.node.server_settings import LogSettings
from kozyr.node.telemetry.logs import log_stray_error, start_logging
from kozyr.node.wiring import Config, Node, running_node
from kozyr.store.engines.database import StoreError


def serve(logs: LogSettings, **parts: Any) -> None:
    start_logging(logs)
    allow_many_sockets()
    try:
        uvloop.run(_serve(Config(**parts)))
    except StoreError as error:
        raise click.ClickException(str(error)) from None


async def _serve(config: Config) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(log_stray_error)

    def on_signal(number: int) -> None:
        if stop.is_set():
            os._exit(128 + number)  # as safe as a crash, which loses nothing
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, on_signal, number)
    async with running_node(config) as node:
        # What is loaded by now lives for ever, and a move makes many short-lived objects.
        gc.freeze()
        gc.set_threshold(7_000, 0, 300)  # a collection stops every match, so most must be small
        click.echo(_welcome(config, node))
        node.deployment.on_misfit.append(stop.set)
        await stop.wait()
    if node.deployment.misfit:
        raise click.ClickException(node.deployment.misfit)
    click.echo("Kozyr has stopped.")


def _welcome(config: Config, node: Node) -> str:
    secure, folder = config.server.tls_cert is not None, config.keyring.data_dir
    flags = f"--server {'https://' if secure else ''}{node.grpc_address}"
    if folder != DEFAULT_DATA_DIR:
        flags += f" --data-dir {shlex.quote(str(folder))}"
    program = "kozyr" if shutil.which("kozyr") else Path(sys.executable).with_name("kozyr")
    return "\n".join(
        [
            "Kozyr is ready.",
            f"  gRPC      {node.grpc_address}{' (TLS)' if secure else ''}",
            f"  Web       {'https' if secure else 'http'}://{node.http_address}",
            f"  Database  {node.matches.store.database.name}",
            *([] if node.peers is None else [f"  Wake-ups  {node.peers.bus.name}"]),
            f"  Guests    {'allowed' if config.guests_allowed else 'off (see --guests)'}",
            "Open the web address to play, or try:" if config.guests_allowed else "Try:",
            f"  {program} demo {flags}",
            f"  {program} play {flags}",
        ]
    )
