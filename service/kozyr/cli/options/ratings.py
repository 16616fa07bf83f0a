"""Choosing which ratings to show: those of a season, or of a pool."""

import click

from kozyr.cli.connecting import utf8

season_option = click.option(
    "--season", metavar="NAME", callback=utf8, help="The season.  [default: the present one]"
)
pool_option = click.option(
    "--pool", metavar="NAME", default="", callback=utf8, help="A pool that has ratings of its own."
)
