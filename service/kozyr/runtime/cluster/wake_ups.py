"""Wake-ups. Most carry their entry, so that the other node reads nothing.

A row goes sealed, so the bus can neither read it nor forge it. It names its sender's period of
uptime, since only a node on the same database may take it for committed (P1).
"""

from base64 import b64decode, b64encode

from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.rows import row_of
from kozyr.store.log.entries import LogRow

LONGEST_BODY, MOST_CARRIED = 1000, 4  # so that those of one match fit in a message

Carried = tuple[int, str, str, str]  # the version, the period, the nonce and the sealed body


class WakeUps:
    """Those that wait to be sent, by match. An entry that cannot be carried is only named."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches
        self._entries: dict[str, list[Carried]] = {}
        self._moved: dict[str, int] = {}

    def add_committed(self, version: MatchVersion) -> None:
        match_id, entry = version.match.terms.match_id, carried(self._matches, version)
        if entry is not None and len(self._entries.get(match_id, ())) < MOST_CARRIED:
            self._entries.setdefault(match_id, []).append(entry)
        else:
            self.add(match_id, version.number)

    def add(self, match_id: str, version: int) -> None:
        self._moved[match_id] = version

    def take(self) -> dict[str, dict[str, list[Carried]] | dict[str, int]]:
        """By the kind of message."""
        entries, moved, self._entries, self._moved = self._entries, self._moved, {}, {}
        return {"entries": entries, "moved": moved}


def carried(matches: Matches, version: MatchVersion) -> Carried | None:
    """A seal does not cover a signature, and an earlier release would overlook the message."""
    live = matches.cache.get(version.match.terms.match_id)
    is_plain = not (version.signature or version.annex) and len(version.body) <= LONGEST_BODY
    if not (is_plain and live and live.key) or matches.deployment.is_upgrading:
        return None
    row = live.key.seal_row(row_of(version), ends_match=False)
    nonce, body = b64encode(row.nonce or b"").decode(), b64encode(row.body).decode()
    return row.version, matches.uptime.period_id, nonce, body


def take_in(matches: Matches, match_id: str, entry: object) -> None:
    match entry:
        case [int(version), str(period_id), str(nonce), str(body)]:
            row = LogRow(version, b64decode(body), None, nonce=b64decode(nonce))
            matches.reads.hint(
                match_id, version, lambda: row if matches.uptime.runs_alongside(period_id) else None
            )
