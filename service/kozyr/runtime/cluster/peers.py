"""What nodes tell each other: which matches have moved on, who is connected, and what players say.

Presence goes to all, and tells them where to send wake-ups: only to the nodes that watch a match.
All of it is soft. A lost wake-up is made good by polling. A node that misses a message about
presence sees the gap in the numbers and asks for a roll call, and a silent node is forgotten.
"""

import asyncio
import json
import logging
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from kozyr.concurrency.listeners import Listeners
from kozyr.match.version import MatchVersion
from kozyr.runtime.cluster.bus import MESSAGE_BYTES, Bus, BusDown, Send
from kozyr.runtime.cluster.presence import Presence
from kozyr.runtime.cluster.wake_ups import WakeUps, take_in
from kozyr.runtime.matches.matches import Matches

BEAT_SECONDS = 1.0
SILENT_BEATS = 5  # after these, another node counts as dead, and so does our own connection
BATCH_SECONDS = 0.005  # news goes out at once, and what follows it within this time goes together
RETRY_SECONDS = 0.5
UNSENT_SIGNALS = 1000
ITEMS = 32  # as many wake-ups as usually fit in a message

logger = logging.getLogger(__name__)

News = tuple[str, object]


@dataclass(slots=True)
class Peer:
    number: int = 0  # of its last message
    silent_beats: int = 0
    in_step: bool = False  # whether we have all that it has said about presence
    unconfirmed: set[str] | None = None  # during a roll call, the matches not yet named


class Peers:
    def __init__(self, bus: Bus, topic: str, matches: Matches, presence: Presence) -> None:
        self.bus = bus
        self.node = matches.deployment.node_id
        self.connected = False
        self.on_signal = Listeners[[str, bytes]]()  # is given the match and a `Signal`
        self.sent = self.received = 0
        self.broadcasts = 0
        self._topic = topic
        self._matches = matches
        self._presence = presence
        self._peers: dict[str, Peer] = {}
        self._wake_ups = WakeUps(matches)
        self._changed: set[str] = set()
        self._signals: deque[tuple[str, str]] = deque(maxlen=UNSENT_SIGNALS)
        self._beat_due = self._roll_call_due = self._leaving = self._warned = False
        self._news = asyncio.Event()
        self._gone = asyncio.Event()
        self._deadline: asyncio.Timeout | None = None
        matches.commands.on_commit.append(self._committed)
        presence.on_change.append(self._presence_changed)

    def __len__(self) -> int:
        return len(self._peers)

    def _committed(self, version: MatchVersion) -> None:
        match_id = version.match.terms.match_id
        if self._peers and any(self._wants(node, match_id) for node in self._peers):
            self._wake_ups.add_committed(version)
            self._news.set()

    def pass_on_signal(self, match_id: str, signal: bytes) -> None:
        if self.connected:
            self._signals.append((match_id, b64encode(signal).decode()))
            self._news.set()

    def _presence_changed(self, match_id: str) -> None:
        if self._peers:
            self._changed.add(match_id)
            self._news.set()

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._beat_soon()
            for node, peer in list(self._peers.items()):
                peer.silent_beats += 1
                if peer.silent_beats > SILENT_BEATS:
                    self._forget(node, "has gone silent")

    def _beat_soon(self) -> None:
        self._beat_due = True
        self._news.set()

    async def talk(self) -> None:
        """Keep a connection to the bus, until this node has left."""
        while not self._leaving:
            try:
                async with (
                    asyncio.timeout(SILENT_BEATS * BEAT_SECONDS) as self._deadline,
                    self.bus.connect(self._topic, self._receive, self.node) as send,
                ):
                    await self._send_news(send)
            except (BusDown, TimeoutError) as error:
                if not self._warned:
                    cause = str(error) or "it does not answer"
                    logger.warning("No wake-ups through %s, so polling: %s", self.bus.name, cause)
                self._warned = True
            finally:
                self.connected, self._deadline = False, None
            if not self._leaving:
                await asyncio.sleep(RETRY_SECONDS)
        self._gone.set()

    async def leave(self) -> None:
        """Send the last wake-ups, and spare the others the wait for our silence."""
        self._leaving = True
        self._news.set()
        if self.connected:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._gone.wait(), BEAT_SECONDS)

    async def _send_news(self, send: Send) -> None:
        self._beat_soon()
        self._roll_call_due = bool(self._peers)  # the last connection may have died in mid-sentence
        while True:
            await self._news.wait()
            self._news.clear()
            last = self._leaving
            for node, kind, moved in self._take_wake_ups():
                await self._send(send, kind, moved, to=node)
            for node, signal in self._take_signals():
                await self._send(send, "signal", signal, to=node)
            for kind, content in self._take_news(last):
                await self._send(send, kind, content)
            if last:
                return
            await asyncio.sleep(BATCH_SECONDS)

    async def _send(self, send: Send, kind: str, content: object, to: str = "") -> None:
        """Only messages to all are numbered, or the others would see gaps."""
        for text in _fitted(content):
            self.sent += 1
            self.broadcasts += not to
            await send(f"{self.node} {0 if to else self.broadcasts} {kind} {text}", to)

    def _take_wake_ups(self) -> list[tuple[str, str, dict[str, object]]]:
        return [
            (node, kind, {key: each for key, each in news.items() if self._wants(node, key)})
            for kind, news in self._wake_ups.take().items()
            for node in self._peers
        ]

    def _take_signals(self) -> list[tuple[str, tuple[str, str]]]:
        signals = [self._signals.popleft() for _ in range(len(self._signals))]
        return [
            (node, each) for each in signals for node in self._peers if self._wants(node, each[0])
        ]

    def _wants(self, node: str, match_id: str) -> bool:
        return not self._peers[node].in_step or self._presence.is_watched_on(node, match_id)

    def _take_news(self, last: bool) -> Iterator[News]:
        if last:
            yield "goodbye", None
            return
        if self._beat_due:
            self._beat_due = False
            yield "beat", None
            for node, peer in list(self._peers.items()):
                if not peer.in_step and peer.unconfirmed is None:
                    yield "ask", node
        changed, self._changed = self._changed, set()
        if self._roll_call_due:
            self._roll_call_due = False
            yield "roll-call", None
            yield "present", self._presence.everybody_here()
            yield "roll-called", None
        elif changed:
            yield "present", {match_id: self._presence.here(match_id) for match_id in changed}

    def _receive(self, message: str) -> None:
        try:
            node, number, kind, text = message.split(" ", 3)
            if node == self.node:
                self._hear_ourselves()
            elif number == "0":
                self.received += 1
                self._obey(node, Peer(), kind, json.loads(text))
            else:
                content = json.loads(text)
                self._obey(node, self._heard_from(node, int(number)), kind, content)
        except ValueError:
            logger.debug("Ignored a message that no node sent")

    def _hear_ourselves(self) -> None:
        """The only proof that a connection works both ways."""
        if self._deadline is None or self._deadline.expired():
            return
        self._deadline.reschedule(asyncio.get_running_loop().time() + SILENT_BEATS * BEAT_SECONDS)
        if self._warned:
            logger.info("Wake-ups through %s are back", self.bus.name)
        self.connected, self._warned = True, False

    def _heard_from(self, node: str, number: int) -> Peer:
        self.received += 1
        peer = self._peers.get(node)
        if peer is None:
            logger.info("Node %s is here", node)
            peer = self._peers[node] = Peer(number - 1)
            self._roll_call_due = True  # alone, we kept quiet about changes
            self._beat_soon()
        if number != peer.number + 1:
            peer.in_step, peer.unconfirmed = False, None
        peer.number, peer.silent_beats = number, 0
        return peer

    def _obey(self, node: str, peer: Peer, kind: str, content: Any) -> None:
        """A beat needs nothing more, and an unknown kind comes from a later release."""
        match kind, content:
            case "moved", dict():
                for match_id, version in content.items():
                    self._matches.reads.hint(match_id, version)
            case "entries", dict():
                for match_id, entries in content.items():
                    for entry in entries if isinstance(entries, list) else ():
                        take_in(self._matches, match_id, entry)
            case "present", dict():
                for match_id, players in content.items():
                    is_new = not self._presence.is_watched_on(node, match_id)
                    self._presence.elsewhere(node, match_id, players)
                    # We may have appended while this news was on its way.
                    if is_new and (live := self._matches.cache.get(match_id)) and live.latest:
                        self._wake_ups.add(match_id, live.latest.number)
                        self._news.set()
                if peer.unconfirmed:
                    peer.unconfirmed.difference_update(content)
            case "signal", [str(match_id), str(signal)]:
                self.on_signal.tell(match_id, b64decode(signal))
            case "ask", self.node:
                self._roll_call_due = True
                self._news.set()
            case "roll-call", _:
                peer.unconfirmed = self._presence.matches_on(node)
            case "roll-called", _ if peer.unconfirmed is not None:
                for match_id in peer.unconfirmed:
                    self._presence.elsewhere(node, match_id, None)
                peer.in_step, peer.unconfirmed = True, None
            case "goodbye", _:
                self._forget(node, "has stopped")

    def _forget(self, node: str, why: str) -> None:
        logger.info("Node %s %s", node, why)
        del self._peers[node]
        for match_id in self._presence.matches_on(node):
            self._presence.elsewhere(node, match_id, None)
        if not self._peers:
            self._wake_ups.take()
            self._changed.clear()


def _fitted(content: object) -> Iterator[str]:
    """As JSON, with a mapping split over as many messages as it needs."""
    if not isinstance(content, Mapping):
        yield json.dumps(content)
        return
    items = list(content.items())
    for start in range(0, len(items), ITEMS):
        yield from _halved(items[start : start + ITEMS])


def _halved(items: list[tuple[str, object]]) -> Iterator[str]:
    text = json.dumps(dict(items), separators=(",", ":"))
    if len(text) <= MESSAGE_BYTES or len(items) == 1:
        yield text
    else:
        yield from _halved(items[: len(items) // 2])
        yield from _halved(items[len(items) // 2 :])
