"""Lists in columns. A line is never wrapped or cut, so an id in it can be copied."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console

from kozyr.core.text import printable


def print_columns(
    console: Console, headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        )
        console.print("  ".join(cells).rstrip(), style=None if number else "dim")
