"""Writing the figures into docs/explanation/performance.md."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

PAGE = Path(__file__).parent.parent / "docs/explanation/performance.md"


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def spread(values: Sequence[float]) -> str:
    """The median, and the lowest and highest."""
    return f"{number(median(values))} ({number(min(values))}–{number(max(values))})"


def publish(name: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Replace the table between the page's two `<!-- name -->` marks."""
    table = "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
    print(table, end="\n\n", flush=True)
    mark = f"<!-- {name} -->"
    page, count = re.subn(
        f"{mark}.*?{mark}", lambda _: f"{mark}\n{table}\n{mark}", PAGE.read_text(), flags=re.DOTALL
    )
    if count != 1:
        raise LookupError(f"{PAGE.name} has no place for {name}")
    PAGE.write_text(page)


def draw_chart(rates: Mapping[str, float], durable: Mapping[str, bool]) -> None:
    left, width, row = 210, 400, 30
    shapes = []
    for index, (name, rate) in enumerate(sorted(rates.items(), key=lambda item: -item[1])):
        top, length = 44 + index * row, width * rate / max(rates.values())
        colour = "#1b7f4b" if durable[name] else "#9aa0a6"
        shapes += [
            f'<text x="{left - 10}" y="{top + 15}" text-anchor="end">{name}</text>',
            f'<rect x="{left}" y="{top}" width="{length:.0f}" height="20" fill="{colour}"/>',
            f'<text x="{left + length + 8:.0f}" y="{top + 15}">{number(rate)}</text>',
        ]
    title = "Moves a second. Green: every move is on disk before it is shown."
    PAGE.with_suffix(".svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{54 + row * len(rates)}" '
        'font-family="sans-serif" font-size="14">\n<rect width="100%" height="100%" fill="#fff"/>\n'
        f'<text x="16" y="26" font-weight="bold">{title}</text>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )
