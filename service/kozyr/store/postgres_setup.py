"""How a Postgres server is set up: its settings, its standbys, and the rights of this role."""

from typing import NamedTuple

from sqlalchemy import Connection, text

# Not `setting`, since Kozyr changes some for its own connections.
_SETTING = text("SELECT reset_val FROM pg_settings WHERE name = :name")
_STANDBYS = text(
    "SELECT concat_ws(' at ', application_name, host(client_addr)), sync_state, state"
    " FROM pg_stat_replication WHERE state IS DISTINCT FROM 'backup' ORDER BY 1, pid"
)
_APPEND_ONLY = "('entries'::regclass, 'feed'::regclass)"
# A member can take on a role with SET ROLE, even if it does not inherit the role's rights.
_WAYS_TO_ALTER_THE_LOG = text(
    f"""
    SELECT current_user, CASE
        WHEN bool_or(r.rolsuper) THEN 'is a superuser'
        WHEN bool_or(r.oid IN (t.relowner, s.nspowner)) THEN 'owns the tables or their schema'
        WHEN bool_or(r.rolcreaterole AND current_setting('server_version_num')::int < 160000)
            THEN 'can make itself a member of their owner'
        WHEN bool_or(has_table_privilege(r.oid, t.oid, 'DELETE, TRUNCATE, TRIGGER')
            OR has_any_column_privilege(r.oid, t.oid, 'UPDATE'))
            THEN 'may do more than read and append'
    END
    FROM pg_roles r, pg_class t JOIN pg_namespace s ON s.oid = t.relnamespace
    WHERE pg_has_role(r.oid, 'MEMBER') AND t.oid IN {_APPEND_ONLY}
    """
)
_UNGUARDED = text(
    f"""
    SELECT relname::text FROM pg_class t WHERE oid IN {_APPEND_ONLY} AND 2 > (
        SELECT count(*) FROM pg_trigger WHERE tgrelid = t.oid AND tgenabled IN ('O', 'A')
        AND tgname IN (relname || '_no_change', relname || '_no_delete')
    ) ORDER BY 1
    """
)


class Standby(NamedTuple):
    name: str
    sync_state: str | None  # both are None for a role without pg_read_all_stats
    state: str | None

    @property
    def is_synchronous(self) -> bool:
        return self.state == "streaming" and self.sync_state in ("sync", "quorum")


def setting(connection: Connection, name: str) -> str:
    value: str = connection.execute(_SETTING, {"name": name}).scalar_one()
    return value


def is_standby(connection: Connection) -> bool:
    return bool(connection.scalar(text("SELECT pg_is_in_recovery()")))


def standbys(connection: Connection) -> list[Standby]:
    return [Standby(*row) for row in connection.execute(_STANDBYS)]


def way_to_alter_the_log(connection: Connection) -> tuple[str, str | None]:
    """This role's name, and why it could change the log or the feed, if it could."""
    role, way = connection.execute(_WAYS_TO_ALTER_THE_LOG).one()
    return role, way


def unguarded_tables(connection: Connection) -> list[str]:
    """The append-only ones whose trigger is gone or disabled."""
    return list(connection.scalars(_UNGUARDED))
