"""Whether Postgres keeps every acknowledged move (P1), and keeps the log from being changed."""

import re
from functools import partial

from sqlalchemy import Connection

from kozyr.core.text import counted, quoted
from kozyr.node.doctor.findings import Findings, safe, unchecked, unsafe
from kozyr.store import postgres_setup

_LOST_WITHOUT = {
    "fsync": "a power cut can lose acknowledged moves and damage the database",
    "full_page_writes": "a power cut can leave pages half written",
}


def check_durability(connection: Connection) -> Findings:
    setting = partial(postgres_setup.setting, connection)
    off = [name for name in _LOST_WITHOUT if setting(name) == "off"]
    for name in off:
        yield unsafe(f"Postgres has {name} off, so {_LOST_WITHOUT[name]}. Turn it on.")
    commits = setting("synchronous_commit")
    if commits == "local":
        yield unsafe(
            "synchronous_commit is local, so commits wait for no standby. Set it to on, "
            "for the server and for this role."
        )
    elif not off:
        note = " synchronous_commit is off, and nodes turn it on." if commits == "off" else ""
        yield safe(f"Commits are synced to disk.{note}")


def check_standby(connection: Connection) -> Findings:
    if postgres_setup.is_standby(connection):
        yield unsafe("This server is a standby, on which no node can serve. Name the primary.")
        return
    wanted = postgres_setup.setting(connection, "synchronous_standby_names")
    standbys = postgres_setup.standbys(connection)
    synchronous = [standby.name for standby in standbys if standby.is_synchronous]
    others = ", ".join(quoted(standby.name) for standby in standbys if not standby.is_synchronous)
    needed = _standbys_needed(wanted)
    if not standbys and not needed:
        yield unsafe(
            "Postgres has no standby, so losing its disk loses acknowledged moves. "
            "Add one, and set synchronous_standby_names."
        )
    elif not needed:
        yield unsafe(
            f"No standby is synchronous, so promoting {others} can lose acknowledged moves. "
            "Set synchronous_standby_names."
        )
    elif len(standbys) >= needed and any(standby.sync_state is None for standby in standbys):
        yield unchecked(
            "This role may not see whether a standby is synchronous. Grant it pg_read_all_stats."
        )
    elif len(synchronous) < needed:
        yield unsafe(
            f"Commits wait for {counted(needed, 'standby')} and cannot finish, as too few of those "
            f"connected match synchronous_standby_names, which is {quoted(wanted)}. "
            "Start the standby, or correct that setting."
        )
    else:
        note = f" Do not promote {others}, which may be behind." if others else ""
        if len(synchronous) > needed:
            note += " Of several, promote the one that has received the most."
        yield safe(f"Commits wait for {counted(needed, 'synchronous standby')}.{note}")


def _standbys_needed(names: str) -> int:
    """The setting is a list of names, or [FIRST | ANY] NUMBER (NAMES)."""
    number = re.match(r"\s*(?:first|any)?\s*(\d+)\s*\(", names, re.IGNORECASE)
    return int(number[1]) if number else int(bool(names.strip()))


def check_log(connection: Connection) -> Findings:
    role, way = postgres_setup.way_to_alter_the_log(connection)
    unguarded = postgres_setup.unguarded_tables(connection)
    if way:
        yield unsafe(
            f"The role {quoted(role)} could alter the log or the feed, because it {way}. "
            "Serve with a role that has only the rights in deploy/grants.sql."
        )
    for table in unguarded:
        yield unsafe(
            f"The trigger {table}_no_change or {table}_no_delete is disabled or gone. "
            "Put it back, and run: kozyr audit"
        )
    if not way and not unguarded:
        yield safe(f"The role {quoted(role)} can only read the log and append to it.")
