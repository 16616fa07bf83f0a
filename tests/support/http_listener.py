"""An HTTP endpoint that records what it is sent: a webhook's receiver, or a provider's keys."""

import asyncio
from contextlib import asynccontextmanager
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes


class Listener:
    """An HTTP server on loopback. `answer` is the raw response, or None to stay silent."""

    def __init__(self):
        self.requests = []
        self.on_request = self.requests.append
        self.url = self.address = ""
        self.answer_with(200)
        self.released = asyncio.Event()  # clear it to hold answers back
        self.released.set()
        self.writers = set()  # of the connections that it has served

    def answer_with(self, status, body=b"", **headers):
        headers |= {"content-length": len(body), "connection": "close"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.answer = f"HTTP/1.1 {status} Status\r\n{lines}\r\n".encode() + body

    async def serve(self, reader, writer):
        self.writers.add(writer)
        try:
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {k.lower(): v for k, v in (line.split(": ", 1) for line in lines)}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            self.on_request(Request(first.split()[1], headers, body))
            answer = self.answer
            await self.released.wait()
            if answer is None:
                await reader.read()
            else:
                writer.write(answer)
                await writer.drain()
        except (OSError, asyncio.IncompleteReadError):
            pass
        finally:
            writer.close()


@asynccontextmanager
async def listening(tls=None):
    listener = Listener()
    async with await asyncio.start_server(listener.serve, "127.0.0.1", 0, ssl=tls) as server:
        listener.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        listener.url = f"{'https' if tls else 'http'}://{listener.address}/hook"
        try:
            yield listener
        finally:
            for writer in listener.writers:
                writer.close()
