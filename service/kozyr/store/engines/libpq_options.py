"""libpq's connection options (as of Postgres 18) that asyncpg does not know.

asyncpg would send each to the server as a setting. Here each is translated, dropped if that is
harmless, or refused. An option that makes a connection safer is never dropped.
"""

import os
import ssl
from typing import NamedTuple

from kozyr.store.engines.database import StoreError

HARMLESS = {
    "client_encoding",  # always UTF8
    "gssdelegation",  # never done
    "keepalives",  # these five: `--database-timeout-seconds` finds a dead connection
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "tcp_user_timeout",
    "load_balance_hosts",  # only one host takes writes
    "max_protocol_version",  # always 3.0, the lowest
    "sslcompression",  # never done
}


class Unsupported(NamedTuple):
    variable: str  # libpq also reads the option from this environment variable
    way_out: str
    harmless_values: tuple[str, ...] = ()


_VERIFY = "To be sure of the server, use sslmode=verify-full with sslrootcert=system or a CA's file"
_PASSWORD = "Sign in with a password or a client certificate"

UNSUPPORTED = {
    "channel_binding": Unsupported("PGCHANNELBINDING", _VERIFY, ("disable", "prefer")),
    "gssencmode": Unsupported("PGGSSENCMODE", _VERIFY, ("disable", "prefer")),
    "require_auth": Unsupported("PGREQUIREAUTH", _VERIFY),
    "requirepeer": Unsupported("PGREQUIREPEER", "Let only Postgres write to its socket's folder"),
    "sslcertmode": Unsupported("PGSSLCERTMODE", "Give sslcert, or leave it out", ("allow",)),
    "sslcrldir": Unsupported("PGSSLCRLDIR", "Put the lists into one file, and give it as sslcrl"),
    "sslsni": Unsupported("PGSSLSNI", "The host's name is always sent, but not an address", ("1",)),
    "sslkeylogfile": Unsupported("", "Set the variable SSLKEYLOGFILE"),
    "hostaddr": Unsupported("PGHOSTADDR", "Give the address as the host"),
    "min_protocol_version": Unsupported("PGMINPROTOCOLVERSION", "Kozyr speaks 3.0", ("3.0",)),
    "replication": Unsupported(
        "", "Kozyr needs an ordinary connection", ("0", "false", "no", "off")
    ),
    "scram_client_key": Unsupported("", _PASSWORD),
    "scram_server_key": Unsupported("", _PASSWORD),
    "oauth_issuer": Unsupported("", _PASSWORD),
    "oauth_client_id": Unsupported("", _PASSWORD),
    "oauth_client_secret": Unsupported("", _PASSWORD),
    "oauth_scope": Unsupported("", _PASSWORD),
}


def for_asyncpg(given: dict[str, str]) -> dict[str, str]:
    options = {name: value for name, value in given.items() if name not in HARMLESS}
    for name, (variable, way_out, harmless_values) in UNSUPPORTED.items():
        origin = f"The database URL's {name}" if name in options else variable
        if options.pop(name, os.environ.get(variable, "")) not in ("", *harmless_values):
            raise StoreError(f"{origin} is not supported by Kozyr's driver. Remove it. {way_out}.")
    if fallback := options.pop("fallback_application_name", ""):
        options.setdefault("application_name", fallback)
    _translate_tls(options)
    return options


def _translate_tls(options: dict[str, str]) -> None:
    mode = options.get("sslmode") or os.environ.get("PGSSLMODE")
    # Two old ways to ask for TLS.
    required = options.pop("requiressl", os.environ.get("PGREQUIRESSL")) == "1"
    if options.get("ssl") == "true":
        required = bool(options.pop("ssl"))
    if required and mode in (None, "disable", "allow", "prefer"):
        options["sslmode"] = "require"
    if (options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")) == "system":
        if mode not in (None, "verify-full"):
            raise StoreError("sslrootcert=system needs sslmode=verify-full, as it does in libpq")
        if (authorities := ssl.get_default_verify_paths().cafile) is None:
            advice = "Name it in SSL_CERT_FILE, or as sslrootcert."
            raise StoreError(f"sslrootcert=system found no file of trusted authorities. {advice}")
        options |= {"sslmode": "verify-full", "sslrootcert": authorities}
