"""The `--name` option of the commands that act as a player."""

import getpass

import click

from kozyr.cli.connecting import utf8


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"


name_option = click.option(
    "--name",
    default=_login_name,
    metavar="NAME",
    callback=utf8,
    help="Who you are, unless a player's token says.  [default: your login name]",
)
