"""Counts of good cards, each against its exact distribution under a fair shuffle."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import fft, stats

from kozyr.analysis.called_off import CalledOffTables
from kozyr.analysis.significance import FALSE_ALARM_RATE, adjusted
from kozyr.core.cards import Card, Cards
from kozyr.core.deals import Deal
from kozyr.core.plain import PLAIN
from kozyr.core.seats import Seat
from kozyr.core.table import Dealt
from kozyr.core.text import counted
from kozyr.match.model import Match
from kozyr.match.version import MatchVersion
from kozyr.v1.analysis_pb2 import Analysis, LuckFigure

INTERVAL = 0.95
MOST_UNUSUAL_LISTED = 100
TRUMPS, HIGH_CARDS = LuckFigure.MEASURE_TRUMPS, LuckFigure.MEASURE_HIGH_CARDS
FIRST_LEADS, TIMES_DEALT = LuckFigure.MEASURE_FIRST_LEADS, LuckFigure.MEASURE_TIMES_DEALT
NOUNS = {TRUMPS: "trump", HIGH_CARDS: "high card", FIRST_LEADS: "first lead"}
CAVEAT = (
    "This counts the hands as they were dealt, and not the cards drawn later. It cannot show that "
    "any one deal was fair, which that match's proof does, and a small bias needs many deals to "
    "show. About one figure in twenty lies outside its interval by chance alone."
)


class Holder(NamedTuple):
    scope: LuckFigure.Scope.ValueType
    subject: str = ""


class Draw(NamedTuple):
    """So many things taken blindly from a pile of which some are wanted, beside some sure ones."""

    pile: int
    wanted: int
    taken: int
    sure: int = 0


@dataclass(slots=True)
class Tally:
    draws: Counter[Draw] = field(default_factory=Counter)
    observed: int = 0


class LuckStudy:
    """For one player, or without one for all who hold cards."""

    def __init__(self, player: str = "") -> None:
        self._player = player
        self._matches = self._deals = 0
        self._called_off = CalledOffTables(player)
        self._tallies: dict[tuple[Holder, LuckFigure.Measure.ValueType], Tally] = defaultdict(Tally)

    def add(self, versions: Sequence[MatchVersion]) -> None:
        deals = [(each, e.deal) for each in versions for e in each.events if isinstance(e, Dealt)]
        self._called_off.add(versions[-1])
        if not deals:
            return
        start = deals[0][0].match
        if not (holders := dict(self._holders(start))):
            return  # the player was invited, and never sat down
        self._matches += 1
        for _, deal in deals:
            self._add_deal(start, holders, deal)
        # The first dealer is drawn by lot, so each seat is as likely to lead. Later leads are won.
        # A plug-in game may always begin with the same seat, as high card does.
        if len(start.waiting_on) == 1 and start.terms.game.wire.field != PLAIN:
            for holder, seats in holders.items():
                draw = Draw(len(start.chairs), 1, len(seats))
                self._count(holder, FIRST_LEADS, draw, start.waiting_on[0] in seats)

    def _holders(self, match: Match) -> Iterator[tuple[Holder, list[Seat]]]:
        for seat, chair in enumerate(match.chairs):
            if not chair.bot and self._player in ("", chair.player):
                yield Holder(LuckFigure.SCOPE_PLAYER, chair.player), [seat]
            if not self._player:
                yield Holder(LuckFigure.SCOPE_SEAT, str(seat)), [seat]
        if not self._player:
            yield Holder(LuckFigure.SCOPE_TABLE), list(range(len(match.chairs)))
            if bots := [seat for seat, chair in enumerate(match.chairs) if chair.bot]:
                yield Holder(LuckFigure.SCOPE_BOTS), bots

    def _add_deal(self, match: Match, holders: dict[Holder, list[Seat]], deal: Deal) -> None:
        self._deals += 1
        game = match.terms.game
        deck = game.deck(match.terms.options, len(deal.hands))
        wanted = {HIGH_CARDS: {card for card in deck if card.rank in game.high_ranks}}
        if game.has_trumps:
            wanted[TRUMPS] = {card for card in deck if card.suit == deal.trump.suit}
        for holder, seats in holders.items():
            held = tuple(card for seat in seats for card in deal.hands[seat])
            for measure, cards in wanted.items():
                draw = _draw_beside(deal.trump, deck, cards, held)
                self._count(holder, measure, draw, len(cards.intersection(held)))
        if not self._player:
            dealt = {card for hand in deal.hands for card in hand}
            for card in deck:
                holder = Holder(LuckFigure.SCOPE_CARD, str(card))
                self._count(holder, TIMES_DEALT, Draw(len(deck), 1, len(dealt)), card in dealt)

    def _count(
        self, holder: Holder, measure: LuckFigure.Measure.ValueType, draw: Draw, observed: int
    ) -> None:
        if (holder.scope, measure) != (
            LuckFigure.SCOPE_TABLE,
            FIRST_LEADS,
        ):  # somebody always leads
            tally = self._tallies[holder, measure]
            tally.draws[draw] += 1
            tally.observed += observed

    def conclusion(self) -> Analysis:
        tested = len(self._tallies)
        figures = [_figure(*key, self._tallies[key], tested) for key in sorted(self._tallies)]
        unusual = sorted((each for each in figures if each.unusual), key=lambda f: f.p_value)
        if not self._player:  # of the many players and cards, only those that stand out
            many = LuckFigure.SCOPE_PLAYER, LuckFigure.SCOPE_CARD
            figures = [each for each in figures if each.scope not in many]
            figures += [each for each in unusual if each.scope in many][:MOST_UNUSUAL_LISTED]
        return Analysis(
            matches=self._matches,
            comparisons=tested,
            false_alarm_rate=FALSE_ALARM_RATE,
            summary=self._summary(figures, len(unusual)),
            caveat=CAVEAT,
            luck=figures,
            called_off=self._called_off.listed(),
        )

    def _summary(self, figures: Sequence[LuckFigure], unusual: int) -> str:
        if not self._deals:
            return "There are no shuffled deals to count yet."
        deals = counted(self._deals, "deal")
        verdict = "That is within what chance explains."
        if unusual:
            verdict = "A fair shuffle strays that far less than once in a hundred reports."
        if not self._player:
            return f"In {deals}, {unusual or 'none'} of the counts stood out. {verdict}"
        got = ", ".join(
            f"{counted(each.observed, NOUNS[each.measure])} (a fair average is {each.expected:.1f})"
            for each in figures
        )
        return f"In {deals}, this player got {got}. {verdict}"


def _draw_beside(shown: Card, deck: Cards, wanted: set[Card], held: Cards) -> Draw:
    """The card that shows the trump is known, and all the others lie at random."""
    if not shown:
        return Draw(len(deck), len(wanted), len(held))
    in_hand, is_wanted = shown in held, shown in wanted
    return Draw(len(deck) - 1, len(wanted) - is_wanted, len(held) - in_hand, in_hand and is_wanted)


@cache
def _chances(pile: int, wanted: int, taken: int) -> NDArray[np.float64]:
    counts = np.arange(min(wanted, taken) + 1)
    return np.asarray(stats.hypergeom.pmf(counts, pile, wanted, taken))


def distribution(draws: Counter[Draw]) -> NDArray[np.float64]:
    """The chance of each total, from 0 up and without the sure ones: a convolution."""
    size = 1 + sum(times * min(draw.wanted, draw.taken) for draw, times in draws.items())
    padded = fft.next_fast_len(size, real=True)
    spectra = [fft.rfft(_chances(*draw[:3]), padded) ** times for draw, times in draws.items()]
    return np.asarray(fft.irfft(np.prod(spectra, axis=0), padded)[:size])


def _figure(
    holder: Holder, measure: LuckFigure.Measure.ValueType, tally: Tally, comparisons: int
) -> LuckFigure:
    draws, chances = tally.draws, distribution(tally.draws)
    sure = sum(times * draw.sure for draw, times in draws.items())
    drawn = tally.observed - sure
    tail = min(chances[: drawn + 1].sum(), chances[drawn:].sum())
    p_value = adjusted(2 * float(tail), comparisons)
    outside = (1 - INTERVAL) / 2
    low, high = np.searchsorted(np.cumsum(chances.clip(0)), [outside, 1 - outside])
    return LuckFigure(
        measure=measure,
        scope=holder.scope,
        subject=holder.subject,
        deals=draws.total(),
        observed=tally.observed,
        expected=sure + sum(n * draw.taken * draw.wanted / draw.pile for draw, n in draws.items()),
        low=sure + int(low),
        high=sure + int(high),
        p_value=p_value,
        unusual=p_value < FALSE_ALARM_RATE,
    )
