"""`kozyr serve`"""

from typing import Any

import click

from kozyr.api.limits import Limits
from kozyr.cli.options.settings import settings
from kozyr.node.archiving.settings import ArchiverSettings, ArchiveSettings
from kozyr.node.databases import DatabaseSettings
from kozyr.node.keyring import Keyring
from kozyr.node.server_settings import LogSettings, PlatformSettings, ServerSettings


@click.command("serve")
@settings("server", ServerSettings)
@settings("database", DatabaseSettings)
@settings("keyring", Keyring)
@settings("archive", ArchiveSettings)
@settings("archiver", ArchiverSettings)
@settings("logs", LogSettings)
@settings("platform", PlatformSettings)
@settings("limits", Limits)
def command(logs: LogSettings, **parts: Any) -> None:
    """Run the match server."""
    from kozyr.cli.serving import serve  # `--help` should not wait for the server's modules

    serve(logs, **parts)
