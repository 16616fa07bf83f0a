"""Counting the bytes that clients receive, with a relay between them and the server."""

import asyncio
from contextlib import suppress

from benchmarks.rig import Contender


async def bytes_for_each_move(contender: Contender) -> float:
    """TCP payload to one client, with the handshakes and the setting up of its matches."""
    received = 0

    async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter, counts: bool) -> None:
        nonlocal received
        with suppress(OSError):
            while chunk := await source.read(65536):
                received += len(chunk) * counts
                sink.write(chunk)
        sink.close()

    async def relay(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        host, _, port = contender.address.rpartition(":")
        from_server, to_server = await asyncio.open_connection(host, port)
        with suppress(asyncio.CancelledError):  # asyncio would log the end of the run as an error
            await asyncio.gather(
                pump(from_client, to_server, False), pump(from_server, to_client, True)
            )

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        figures = await asyncio.to_thread(contender.load, address, 4, 3, 0)
    return received / figures["moves_with_warm_up"] / 2
