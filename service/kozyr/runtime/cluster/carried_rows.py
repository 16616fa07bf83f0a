"""A wake-up that carries its entry, so that the other node reads nothing.

The row goes sealed, so the bus can neither read it nor forge it. It names its sender's period of
uptime, since only a node on the same database may take it for committed (P1).
"""

from base64 import b64decode, b64encode

from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.rows import row_of
from kozyr.store.log.entries import LogRow

LONGEST_BODY = 2000  # so that it fits in a message

Carried = tuple[int, str, str, str]  # the version, the period, the nonce and the sealed body


def carried(matches: Matches, version: MatchVersion) -> Carried | None:
    """For an entry that has just been committed. A seal does not cover a signature."""
    live = matches.cache.get(version.match.terms.match_id)
    is_plain = not (version.signature or version.annex) and len(version.body) <= LONGEST_BODY
    if not (is_plain and live and live.key) or matches.deployment.is_upgrading:
        return None
    row = live.key.seal_row(row_of(version), ends_match=False)
    nonce, body = b64encode(row.nonce or b"").decode(), b64encode(row.body).decode()
    return row.version, matches.uptime.period_id, nonce, body


def take_in(matches: Matches, match_id: str, entry: Carried) -> None:
    version, period_id, nonce, body = entry
    row = LogRow(version, b64decode(body), None, nonce=b64decode(nonce))
    matches.reads.hint(
        match_id, version, lambda: row if matches.uptime.runs_alongside(period_id) else None
    )
