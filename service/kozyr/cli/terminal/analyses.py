"""Statistical reports on a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.table import Table

from kozyr.core.text import printable
from kozyr.v1.analysis_pb2 import Analysis, CalledOff, LuckFigure, PairFigures

HOLDERS = {
    LuckFigure.SCOPE_TABLE: "all hands",
    LuckFigure.SCOPE_SEAT: "seat {}",
    LuckFigure.SCOPE_BOTS: "bots",
    LuckFigure.SCOPE_PLAYER: "{}",
    LuckFigure.SCOPE_CARD: "the card {}",
}


def print_analysis(console: Console, analysis: Analysis) -> None:
    console.print(analysis.summary, style="bold")
    if analysis.luck:
        console.print()
        console.print(_luck(analysis.luck), soft_wrap=False)
    if any(each.tables for each in analysis.called_off):
        console.print()
        console.print(_called_off(analysis.called_off), soft_wrap=False)
    for pair in analysis.pairs:
        title, *lines = _pair(pair)
        console.print(f"\n{title}", style="bold red" if pair.unusual else "bold")
        console.print("\n".join(f"  {line}" for line in lines))
    console.print(f"\nMatches covered: {analysis.matches:,}.")
    if analysis.matches_left_out:
        console.print(f"Left out as scripted, voided or unreadable: {analysis.matches_left_out:,}.")
    if analysis.truncated:
        console.print("There are older matches. To cover them, raise --max-matches.")
    if analysis.comparisons:
        console.print(
            f"Each p allows for all {analysis.comparisons:,} comparisons, and is unusual below "
            f"{analysis.false_alarm_rate:g}."
        )
    console.print(analysis.caveat, style="dim")


def _luck(figures: Sequence[LuckFigure]) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in ("whose", "what"):
        table.add_column(heading, overflow="fold")
    for heading in ("deals", "got", "expected", "95% interval", "p"):
        table.add_column(heading, justify="right", no_wrap=True)
    for each in figures:
        table.add_row(
            HOLDERS.get(each.scope, "{}").format(printable(each.subject)),
            LuckFigure.Measure.Name(each.measure)
            .removeprefix("MEASURE_")
            .replace("_", " ")
            .lower(),
            f"{each.deals:,}",
            f"{each.observed:,}",
            f"{each.expected:,.1f}",
            f"{each.low:,} to {each.high:,}",
            f"{'unusual ' if each.unusual else ''}{each.p_value:.2g}",
            style="bold red" if each.unusual else None,
        )
    return table


def _called_off(parties: Sequence[CalledOff]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("whose", overflow="fold")
    for heading in ("tables", "withheld", "withheld by others", "aborted in play"):
        table.add_column(heading, justify="right", no_wrap=True)
    for each in parties:
        counts = each.tables, each.withheld, each.withheld_by_others, each.aborted
        table.add_row(printable(each.player_id) or "(the house)", *(f"{n:,}" for n in counts))
    return table


def _pair(pair: PairFigures) -> Iterator[str]:
    names = [printable(each.player_id) for each in pair.players]
    verdict = "unusual" if pair.unusual else "not unusual"
    yield f"{names[0]} and {names[1]} at {pair.game}: {verdict} (p = {pair.p_value:.2g})"
    for name, own in zip(names, pair.players, strict=True):
        yield (
            f"They met in {pair.meetings:,} of the {own.matches:,} matches of {name}, "
            f"whose opponents number {own.opponents:,}."
        )
    one, other = pair.players
    yield (
        f"The score of {names[0]} is {one.ahead}:{other.ahead}, where their other matches suggest "
        f"{one.expected_ahead:.0f}:{other.expected_ahead:.0f} (p = {pair.results_p_value:.2g})."
    )
    for name, opponent, own in zip(names, names[::-1], pair.players, strict=True):
        yield (
            f"{name} spared {opponent} at {_share(own.spared, own.chances)}, and others at "
            f"{_share(own.spared_elsewhere, own.chances_elsewhere)} "
            f"(p = {own.sparing_p_value:.2g})."
        )


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} chances" + (f" ({part / whole:.0%})" if whole else "")
