"""Who is connected to each match, on this node or another. None of it is logged."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from kozyr.concurrency.listeners import Listeners
from kozyr.match.model import Match

Listener = Callable[[list[str]], None]

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Room:
    """A match that has streams on this node."""

    match: Match
    listeners: dict[Listener, list[str] | None] = field(default_factory=dict)  # and what each has
    streams: Counter[str] = field(default_factory=Counter)  # a reconnect may overlap the old stream
    here: list[str] = field(default_factory=list)  # its players who are connected to this node
    shown: list[str] = field(default_factory=list)  # and to any node


class Presence:
    def __init__(self) -> None:
        self.on_change = Listeners[[str]]()  # told of a match whose `here` changed
        self._rooms: dict[str, Room] = {}
        self._elsewhere: dict[str, dict[str, list[str]]] = {}  # by node, then by match

    def connected(self, match_id: str) -> list[str]:
        """The match's players who have a stream on any node, sorted."""
        room = self._rooms.get(match_id)
        return room.shown if room else sorted(self._on_other_nodes(match_id))

    def audience(self, match_id: str) -> int:
        """How many streams on this node watch the match."""
        room = self._rooms.get(match_id)
        return len(room.listeners) if room else 0

    def enter(self, match: Match, player: str, listener: Listener) -> None:
        if (room := self._rooms.get(match.terms.match_id)) is None:
            room = self._rooms[match.terms.match_id] = Room(match)
            self.on_change.tell(match.terms.match_id)
        room.streams[player] += 1
        if match.version > room.match.version:
            room.match = match
        room.listeners[listener] = None
        self._tell(room)
        _show(room, listener)

    def leave(self, match_id: str, player: str, listener: Listener) -> None:
        room = self._rooms[match_id]
        del room.listeners[listener]
        room.streams[player] -= 1
        if not room.streams[player]:
            del room.streams[player]
        if not room.listeners:
            del self._rooms[match_id]
            self.on_change.tell(match_id)
        self._tell(room)

    def reseat(self, match: Match) -> None:
        """A spectator may have taken a seat, or a player left one."""
        room = self._rooms.get(match.terms.match_id)
        if room is not None and match.version > room.match.version:
            room.match = match
            self._tell(room)

    def here(self, match_id: str) -> list[str] | None:
        """None if nobody on this node watches the match, not even a spectator."""
        room = self._rooms.get(match_id)
        return room.here if room else None

    def everybody_here(self) -> dict[str, list[str]]:
        return {match_id: room.here for match_id, room in self._rooms.items()}

    def elsewhere(self, node: str, match_id: str, players: list[str] | None) -> None:
        """Another node says what its `here` is now."""
        matches = self._elsewhere.setdefault(node, {})
        if players is not None:
            matches[match_id] = players
        else:
            matches.pop(match_id, None)
        if not matches:
            del self._elsewhere[node]
        if room := self._rooms.get(match_id):
            self._tell(room)

    def is_watched_on(self, node: str, match_id: str) -> bool:
        return match_id in self._elsewhere.get(node, ())

    def matches_on(self, node: str) -> set[str]:
        return set(self._elsewhere.get(node, ()))

    def _on_other_nodes(self, match_id: str) -> set[str]:
        return {
            player for matches in self._elsewhere.values() for player in matches.get(match_id, ())
        }

    def _tell(self, room: Room) -> None:
        match_id = room.match.terms.match_id
        seated = sorted(
            chair.player for chair in room.match.chairs if chair.taken and not chair.bot
        )
        here = [player for player in seated if player in room.streams]
        if here != room.here:
            room.here = here
            self.on_change.tell(match_id)
        away = self._on_other_nodes(match_id)
        shown = [player for player in seated if player in room.streams or player in away]
        if shown != room.shown and not room.match.over:
            room.shown = shown
            for listener in list(room.listeners):
                _show(room, listener)


def _show(room: Room, listener: Listener) -> None:
    """A listener may leave when it is told, and so may have changed the room for the next one."""
    if room.listeners.get(listener, room.shown) != room.shown:
        room.listeners[listener] = room.shown
        try:
            listener(room.shown)
        except Exception:
            logger.exception("A listener failed")
