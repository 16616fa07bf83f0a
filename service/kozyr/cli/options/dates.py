"""Choosing by date. The values are milliseconds since 1970."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import click

from kozyr.cli.options.settings import Command
from kozyr.core.text import quoted
from kozyr.match.times import timestamp


def _time(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        examples = "2026-01-31 or 2026-01-31T18:00+03:00"
        raise click.BadParameter(f"{quoted(text)} is not a date such as {examples}") from None
    return round(time.replace(tzinfo=time.tzinfo or UTC).timestamp() * 1000)


def date_option(flag: str, text: str) -> Callable[[Command], Command]:
    return click.option(flag, metavar="DATE", callback=_time, help=f"{text} (UTC).")


since_option = date_option("--since", "Only matches created from then on")
before_option = date_option("--before", "Only matches created before then")


def check_period(since: int | None, before: int | None, prefix: str = "--") -> None:
    if since is not None and before is not None and since >= before:
        raise click.UsageError(f"{prefix}since must be earlier than {prefix}before")


def creation_filters(since: int | None, before: int | None) -> dict[str, Any]:
    """As fields of a request."""
    check_period(since, before)
    given = {"min_create_time": since, "max_create_time": before}
    return {name: timestamp(time) for name, time in given.items() if time is not None}
