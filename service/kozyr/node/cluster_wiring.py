"""Puts together what a node needs to be one of many."""

import click

from kozyr.node.server_settings import ServerSettings
from kozyr.runtime.cluster.bus import Bus, PostgresBus
from kozyr.runtime.cluster.peers import Peers
from kozyr.runtime.cluster.presence import Presence
from kozyr.runtime.matches.matches import Matches
from kozyr.store.engines.database import Database
from kozyr.store.engines.postgres import Postgres
from kozyr.store.shared_values import cluster_id


def choose_bus(server: ServerSettings, database: Database) -> Bus | None:
    """None for a node that is alone by nature."""
    if not isinstance(database, Postgres):
        if server.nats_url:
            raise click.UsageError("--nats-url is for several nodes, which need --database-url")
        return None
    if not server.nats_url:
        if database.pgbouncer:
            raise click.UsageError("LISTEN does not pass through PgBouncer, so give --nats-url")
        return PostgresBus(database)
    try:
        from kozyr.runtime.cluster.nats_bus import NatsBus
    except ImportError:
        raise click.ClickException(
            "--nats-url needs the nats extra. In Kozyr's folder, run: pip install '.[nats]'"
        ) from None
    try:
        return NatsBus(server.nats_url)
    except ValueError:
        raise click.UsageError(
            "--nats-url must be nats://HOST:PORT or tls://HOST:PORT, or several with commas. "
            "In a password, percent-encode / ? # , and %"
        ) from None


async def find_peers(bus: Bus, matches: Matches, presence: Presence) -> Peers:
    """The topic is the database's own, so that several deployments can share one NATS."""
    return Peers(bus, f"kozyr.{await matches.store.database.write(cluster_id)}", matches, presence)
