"""A TCP proxy on loopback whose connections a test can cut."""

import select
import socket
import threading
from contextlib import contextmanager, suppress

from websockets.protocol import SERVER, Protocol

# Only an append sends this to Postgres: an array that begins, at index 1, with a nonce of 12 bytes.
SEALED_APPEND = (1).to_bytes(4) + (12).to_bytes(4)


class Proxy:
    """`with Proxy(server.address) as proxy:` and call `proxy.address`.

    A trap springs on the first bytes from a client that hold its marker. The proxy knows no
    protocol, except that it can see through a WebSocket's masking.
    """

    def __init__(self, target):
        host, _, port = str(target).rpartition(":")
        self.target = host, int(port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._lock = threading.Lock()
        self._clients = set()
        self._trap = self._stall_marker = None
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.down = False  # while it is, new connections are dropped at once
        self._passing = threading.Event()
        self._passing.set()
        self.connections = 0  # how many it has passed on
        self.sprung = 0  # how many traps have

    def cut(self):
        """Cut every open connection now."""
        with self._lock:
            for client in self._clients:
                with suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def dropping_packets(self):
        """Nothing gets through and nobody is told. Afterwards it comes late, as with TCP."""
        self._passing.clear()
        try:
            yield
        finally:
            self._passing.set()

    @contextmanager
    def stalling_at(self, marker):
        """Drop packets from the moment that a client sends these bytes."""
        self._stall_marker = marker
        try:
            yield
        finally:
            with self._lock:
                self._stall_marker = None
                self._passing.set()

    def lose_request(self, marker=b""):
        """Cut the next connection that sends these bytes, before the server gets them."""
        self._trap = marker, None

    def lose_reply(self, marker=b"", until=None):
        """Pass the next request with these bytes on, and cut in place of passing the reply back.

        A server may send other bytes first, so `until` can say whether the request has taken
        effect. Without it, the cut comes when the server has sent something and then paused.
        """
        self._trap = marker, until or (lambda: True)

    def __enter__(self):
        self._acceptor.start()
        return self

    def __exit__(self, *error):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._acceptor.join()
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with client, suppress(OSError):
            self._passing.wait()
            if self.down:
                return
            with socket.create_connection(self.target) as server:
                for end in (client, server):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                with self._lock:
                    self._clients.add(client)
                    self.connections += 1
                try:
                    self._relay(client, server)
                finally:
                    with self._lock:
                        self._clients.discard(client)

    def _relay(self, client, server):
        unmasked = _Unmasker()
        while True:
            for source in _readable([client, server]):
                self._passing.wait()
                if not (data := source.recv(65536)):
                    return
                if source is client and (trap := self._spring(unmasked(data))):
                    if took_effect := trap[1]:
                        server.sendall(data)
                        _swallow_reply(client, server, took_effect)
                    return
                (server if source is client else client).sendall(data)

    def _spring(self, data):
        with self._lock:
            if self._stall_marker is not None and self._stall_marker in data:
                self._stall_marker = None
                self._passing.clear()
                self.sprung += 1
            if (trap := self._trap) is None or trap[0] not in data:
                return None
            self._trap = None
            self.sprung += 1
            return trap


class _Unmasker:
    def __init__(self):
        self._websocket = None

    def __call__(self, data):
        if self._websocket is not None:
            self._websocket.receive_data(data)
            return b"".join(frame.data for frame in self._websocket.events_received())
        if data.startswith(b"GET ") and b"upgrade: websocket" in data.lower():
            self._websocket = Protocol(SERVER, max_size=None)
        return data


def _swallow_reply(client, server, took_effect):
    answered = False
    while (ready := _readable([client, server], 0.1)) or not (answered and took_effect()):
        for source in ready:
            if not (data := source.recv(65536)):
                return
            if source is client:
                server.sendall(data)  # the rest of the request
            answered |= source is server


def _readable(sockets, seconds=None):
    """Not by select(), which fails in a process that has many files open."""
    poll = select.poll()
    for each in sockets:
        poll.register(each, select.POLLIN)
    ready = dict(poll.poll(None if seconds is None else seconds * 1000))
    return [each for each in sockets if each.fileno() in ready]
