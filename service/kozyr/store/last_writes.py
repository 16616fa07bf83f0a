"""A node's last commits. A database that has these has all that the node committed before."""

import fcntl
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from sqlalchemy import BigInteger, Connection, column, exists, literal, select, table

from kozyr.store.log.entries import archived_version
from kozyr.store.log.expiry import expired_up_to
from kozyr.store.log.tables import entries, uptime

FILE_BYTES = 512
_IN_PLACE = os.O_WRONLY | os.O_CREAT

feed = table("feed", column("tenant"), column("position", BigInteger))


@dataclass(slots=True)
class LastWrites:
    history: int = 0  # the `noticed_at` of the restore that they followed
    heartbeat: tuple[str, int] | None = None  # a period and its end
    entry: tuple[str, int, str] | None = None  # a match, a version and the start of its hash
    event: tuple[str, int] | None = None  # a tenant and a position in its feed

    def all_are_in(self, connection: Connection) -> bool:
        rows = []
        if self.heartbeat:
            period_id, ended_at = self.heartbeat
            rows.append((uptime.c.period_id == period_id) & (uptime.c.ended_at >= ended_at))
        if self.event:
            tenant, position = self.event
            if position > expired_up_to(connection, tenant):
                rows.append((feed.c.tenant == tenant) & (feed.c.position == position))
        found = (connection.scalar(select(exists().where(row))) for row in rows)
        return all(found) and not self.entry_is_lost_in(connection)

    def entry_is_lost_in(self, connection: Connection) -> bool:
        if not self.entry:
            return False
        match_id, version, hash_prefix = self.entry
        row = exists().where(
            entries.c.match_id == bytes.fromhex(match_id),
            entries.c.version == version,
            entries.c.hash_prefix == bytes.fromhex(hash_prefix),
        )
        has_gone = archived_version(literal(bytes.fromhex(match_id))) >= version
        return not connection.scalar(select(row | has_gone))

    def save(self, path: Path, since: Self) -> None:
        """Only what has changed, because nodes may share a folder. It is unsynced, since older
        writes are true as well. A node in a container may have no folder to write to."""
        changed = dict(item for item in asdict(self).items() if item not in asdict(since).items())
        with suppress(OSError), os.fdopen(os.open(path, _IN_PLACE, 0o600), "w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.write(json.dumps(asdict(self.load(path)) | changed).ljust(FILE_BYTES))

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()
