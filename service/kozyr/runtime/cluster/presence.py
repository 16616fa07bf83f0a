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
class MatchPresence:
    """A match that has streams on this node."""

    match: Match
    listeners: dict[Listener, list[str] | None] = field(default_factory=dict)  # and what each has
    streams: Counter[str] = field(default_factory=Counter)  # a reconnect may overlap the old stream
    here: list[str] = field(default_factory=list)  # its players who are connected to this node
    shown: list[str] = field(default_factory=list)  # and to any node


class Presence:
    def __init__(self) -> None:
        self.on_change = Listeners[[str]]()  # told of a match whose `here` changed
        self._by_match: dict[str, MatchPresence] = {}
        self._elsewhere: dict[str, dict[str, list[str]]] = {}  # by node, then by match

    def connected(self, match_id: str) -> list[str]:
        """The match's players who have a stream on any node, sorted."""
        presence = self._by_match.get(match_id)
        return presence.shown if presence else sorted(self._on_other_nodes(match_id))

    def audience(self, match_id: str) -> int:
        """How many streams on this node watch the match."""
        presence = self._by_match.get(match_id)
        return len(presence.listeners) if presence else 0

    def enter(self, match: Match, player: str, listener: Listener) -> None:
        if (presence := self._by_match.get(match.terms.match_id)) is None:
            presence = self._by_match[match.terms.match_id] = MatchPresence(match)
            self.on_change.tell(match.terms.match_id)
        presence.streams[player] += 1
        if match.version > presence.match.version:
            presence.match = match
        presence.listeners[listener] = None
        self._tell(presence)
        _show(presence, listener)

    def leave(self, match_id: str, player: str, listener: Listener) -> None:
        presence = self._by_match[match_id]
        del presence.listeners[listener]
        presence.streams[player] -= 1
        if not presence.streams[player]:
            del presence.streams[player]
        if not presence.listeners:
            del self._by_match[match_id]
            self.on_change.tell(match_id)
        self._tell(presence)

    def reseat(self, match: Match) -> None:
        """A spectator may have taken a seat, or a player left one."""
        presence = self._by_match.get(match.terms.match_id)
        if presence is not None and match.version > presence.match.version:
            presence.match = match
            self._tell(presence)

    def here(self, match_id: str) -> list[str] | None:
        """None if nobody on this node watches the match, not even a spectator."""
        presence = self._by_match.get(match_id)
        return presence.here if presence else None

    def everybody_here(self) -> dict[str, list[str]]:
        return {match_id: presence.here for match_id, presence in self._by_match.items()}

    def elsewhere(self, node: str, match_id: str, players: list[str] | None) -> None:
        """Another node says what its `here` is now."""
        matches = self._elsewhere.setdefault(node, {})
        if players is not None:
            matches[match_id] = players
        else:
            matches.pop(match_id, None)
        if not matches:
            del self._elsewhere[node]
        if presence := self._by_match.get(match_id):
            self._tell(presence)

    def is_watched_on(self, node: str, match_id: str) -> bool:
        return match_id in self._elsewhere.get(node, ())

    def matches_on(self, node: str) -> set[str]:
        return set(self._elsewhere.get(node, ()))

    def _on_other_nodes(self, match_id: str) -> set[str]:
        return {
            player for matches in self._elsewhere.values() for player in matches.get(match_id, ())
        }

    def _tell(self, presence: MatchPresence) -> None:
        match_id = presence.match.terms.match_id
        seated = sorted(
            chair.player for chair in presence.match.chairs if chair.taken and not chair.bot
        )
        here = [player for player in seated if player in presence.streams]
        if here != presence.here:
            presence.here = here
            self.on_change.tell(match_id)
        away = self._on_other_nodes(match_id)
        shown = [player for player in seated if player in presence.streams or player in away]
        if shown != presence.shown and not presence.match.over:
            presence.shown = shown
            for listener in list(presence.listeners):
                _show(presence, listener)


def _show(presence: MatchPresence, listener: Listener) -> None:
    """A listener may leave when it is told, which changes what the next one is shown."""
    if presence.listeners.get(listener, presence.shown) != presence.shown:
        presence.listeners[listener] = presence.shown
        try:
            listener(presence.shown)
        except Exception:
            logger.exception("A listener failed")
