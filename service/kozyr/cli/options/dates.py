"""Choosing matches by when they were created. The values are milliseconds since 1970."""

from datetime import UTC, datetime

import click

from kozyr.core.text import quoted


def _time(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        examples = "2026-01-31 or 2026-01-31T18:00+03:00"
        raise click.BadParameter(f"{quoted(text)} is not a date such as {examples}") from None
    return round(time.replace(tzinfo=time.tzinfo or UTC).timestamp() * 1000)


since_option = click.option(
    "--since", metavar="DATE", callback=_time, help="Only matches created from then on (UTC)."
)
before_option = click.option(
    "--before", metavar="DATE", callback=_time, help="Only matches created before then (UTC)."
)


def check_period(since: int | None, before: int | None) -> None:
    if since is not None and before is not None and since >= before:
        raise click.UsageError("--since must be earlier than --before")
