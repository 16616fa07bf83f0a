"""Puts together what a node needs to be one of many."""

import hmac
import logging
import secrets
from collections.abc import Sequence
from functools import partial

import click

from kozyr.fair.signing import Signer
from kozyr.node.server_settings import ServerSettings
from kozyr.runtime.cluster.bus import Bus, PostgresBus
from kozyr.runtime.cluster.peers import Peers
from kozyr.runtime.cluster.presence import Presence
from kozyr.runtime.matches.matches import Matches
from kozyr.store.engines.database import Database
from kozyr.store.engines.postgres import Postgres
from kozyr.store.shared_values import agreed_value, holds_current_key

logger = logging.getLogger(__name__)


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
    from kozyr.runtime.cluster.nats_bus import NatsBus  # only those who use it wait for the import

    try:
        return NatsBus(server.nats_url)
    except ValueError:
        raise click.UsageError(
            "--nats-url must be nats://HOST:PORT or tls://HOST:PORT, or several with commas. "
            "In a password, percent-encode / ? # , and %"
        ) from None


async def find_peers(bus: Bus, matches: Matches, presence: Presence) -> Peers:
    """The topic is the database's own, so that several deployments can share one NATS."""
    propose = partial(agreed_value, name="cluster_id", proposal=secrets.token_hex(8))
    return Peers(bus, f"kozyr.{await matches.store.database.write(propose)}", matches, presence)


async def check_keys(
    database: Database, token_keys: Sequence[bytes], signers: Sequence[Signer]
) -> None:
    """Only a warning, since a key that is lost or stolen has to be replaced outright."""
    fingerprints = {
        "token_key": [hmac.digest(key, b"fingerprint", "sha256")[:8].hex() for key in token_keys],
        "signing_key": [signer.key_id for signer in signers],
    }
    for name, own in fingerprints.items():
        if not await database.write(partial(holds_current_key, name=name, fingerprints=own)):
            logger.warning(
                "This node lacks the %s that is in use on %s. Give all nodes the same keys. If the "
                "key was replaced on purpose, run: DELETE FROM facts WHERE name = '%s'",
                name.replace("_", " "),
                database.name,
                name,
            )
