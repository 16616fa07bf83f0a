"""Showing a scan of the database as it goes."""

import json
from collections import Counter
from collections.abc import AsyncIterator

import click

from kozyr.cli.terminal.counter import progress_bar
from kozyr.runtime.scans.reading import Batch

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON Lines: the findings, and then the totals."
)


async def show_findings(
    batches: AsyncIterator[Batch], title: str, drifted: str, as_json: bool
) -> Counter[str]:
    """Print each finding, and give the totals. `drifted` is the word for wrong projections."""
    totals = Counter({"matches": 0, "entries": 0, "damaged": 0, drifted: 0})
    with progress_bar() as bar:
        task = bar.add_task(title, total=1)
        async for findings, progress in batches:
            for match_id, entries, damage, drift, skipped in findings:
                if not skipped:
                    totals.update(matches=1, entries=entries)
                if cause := str(skipped or damage or drift or ""):
                    kind = skipped.kind if skipped else "damaged" if damage else drifted
                    totals[kind] += 1
                    fields = {"match_id": match_id, "finding": kind, "cause": cause}
                    bar.stop()  # or it would draw over the line
                    click.echo(json.dumps(fields) if as_json else f"{match_id} {kind}: {cause}")
                    bar.start()
            bar.update(task, completed=progress)
    line = ", ".join(f"{name}: {count:,}" for name, count in totals.items())
    click.echo(json.dumps(totals) if as_json else line.capitalize())
    if totals["sealed"]:
        advice = "Give the nodes' keys with --data-dir or --signing-keys."
        click.echo(
            f"Sealed matches were skipped, since their keys are not here. {advice}", err=True
        )
    return totals


def is_incomplete(totals: Counter[str]) -> bool:
    """A match that was closed after its key was lost can never be read, so that is no failure."""
    return any(totals[kind] for kind in ("damaged", "sealed", "too_new"))
