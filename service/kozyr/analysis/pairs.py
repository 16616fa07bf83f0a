"""How opponents treat each other: how often they meet, who wins, and who spares whom."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple, Self

from kozyr.analysis.results import Placing, Results
from kozyr.analysis.significance import FALSE_ALARM_RATE, adjusted
from kozyr.analysis.soft_play import Encounter, SoftPlayRecord
from kozyr.core.seats import Seat
from kozyr.core.text import counted
from kozyr.match.model import FINISHED
from kozyr.match.version import MatchVersion
from kozyr.record.transcript import move_in
from kozyr.v1.analysis_pb2 import Analysis, PairFigures

FEWEST_MEETINGS = 10  # in a ranking; fewer could not stand out among many pairs
MOST_LISTED = 50
TESTS_OF_A_PAIR = 3
CAVEAT = (
    "An unusual pair is a reason to look at its matches, and no proof of collusion: friends meet "
    "often, one style can suit another, and players improve. A usual pair is not cleared either, "
    "since players who only tell each other their cards, or who meet nobody else, do not stand out."
)

Pair = tuple[str, str]


class PairStudy:
    """For two players, or without any for all who have met."""

    def __init__(self, *players: str) -> None:
        self._players = players
        self._matches = 0
        self._games: dict[str, GameRecord] = defaultdict(GameRecord)

    def add(self, versions: Sequence[MatchVersion]) -> None:
        if versions[-1].match.status == FINISHED:
            self.add_facts(MatchFacts.of(versions))

    def add_facts(self, facts: "MatchFacts") -> None:
        self._matches += 1
        self._games[facts.game].add(facts)

    def _is_asked(self, pair: Pair, meetings: int) -> bool:
        if self._players:
            return pair == self._players
        return pair[0] < pair[1] and meetings >= FEWEST_MEETINGS

    def conclusion(self) -> Analysis:
        asked = {
            game: [pair for pair, count in record.meetings.items() if self._is_asked(pair, count)]
            for game, record in self._games.items()
        }
        tested = TESTS_OF_A_PAIR * sum(map(len, asked.values()))
        pairs = [
            figures
            for game, own in asked.items()
            for figures in self._games[game].figures(game, own, tested)
        ]
        pairs.sort(key=lambda pair: (pair.p_value, -pair.meetings))
        return Analysis(
            matches=self._matches,
            comparisons=tested,
            false_alarm_rate=FALSE_ALARM_RATE,
            summary=self._summary(pairs),
            caveat=CAVEAT,
            pairs=pairs[:MOST_LISTED],
        )

    def _summary(self, pairs: Sequence[PairFigures]) -> str:
        unusual = sum(pair.unusual for pair in pairs)
        if not self._players:
            if not pairs:
                return f"No two players have met in {FEWEST_MEETINGS} finished matches of one game."
            return f"Of {counted(len(pairs), 'pair')} who met often, {unusual or 'none'} stood out."
        if not pairs:
            return "These two have not been opponents in a finished match."
        met = f"These two met {counted(sum(pair.meetings for pair in pairs), 'time')}"
        if unusual:
            return f"{met}, and played against each other unlike against anybody else."
        return f"{met}. Their results and their play are within what chance explains."


class MatchFacts(NamedTuple):
    """What the study needs of a finished match."""

    game: str
    players: tuple[str, ...]
    people: tuple[Seat, ...]  # the others are the server's bots
    sides: Sequence[int]  # by seat
    places: Sequence[int]  # by side
    chances: Mapping[tuple[Seat, Seat], Sequence[tuple[Hashable, bool]]]

    @classmethod
    def of(cls, versions: Sequence[MatchVersion]) -> Self:
        match = versions[-1].match
        assert match.result is not None
        return cls(
            match.terms.game.name,
            tuple(f"\0{chair.bot}" if chair.bot else chair.player for chair in match.chairs),
            tuple(seat for seat, chair in enumerate(match.chairs) if not chair.bot),
            match.table.sides,
            [side.place for side in match.result.sides],
            _chances_in(versions),
        )


class GameRecord:
    """All that people did as opponents in one game."""

    def __init__(self) -> None:
        self.meetings = Counter[Pair]()  # under both orders
        self._matches = Counter[str]()
        self._placings = Counter[Placing]()
        self._encounters: dict[str, list[Encounter]] = defaultdict(list)

    def add(self, facts: MatchFacts) -> None:
        _, players, people, sides, places, chances = facts
        self._matches.update(players[seat] for seat in people)
        seats = [
            tuple(s for s, own in enumerate(sides) if own == side) for side in range(len(places))
        ]
        for ahead, behind in permutations(range(len(places)), 2):
            if places[ahead] < places[behind]:
                self._placings[Placing(players, seats[ahead], seats[behind])] += 1
        for one, other in permutations(people, 2):
            if sides[one] != sides[other]:
                self.meetings[players[one], players[other]] += 1
                if own := chances.get((one, other)):
                    seating = len(sides), len(places), (other - one) % len(sides)
                    self._encounters[players[one]].append(Encounter(players[other], own, seating))

    def figures(self, game: str, pairs: Sequence[Pair], comparisons: int) -> Iterator[PairFigures]:
        results, opponents = Results(self._placings), Counter(one for one, _ in self.meetings)
        record_of = cache(lambda player: SoftPlayRecord(self._encounters[player]))
        for pair in pairs:
            ahead, behind, share, p_value = results.flow(*pair)
            figures = PairFigures(
                game=game,
                meetings=self.meetings[pair],
                results_p_value=adjusted(p_value, comparisons),
            )
            for (one, other), count, part in (
                (pair, ahead, share),
                (pair[::-1], behind, 1 - share),
            ):
                soft_play = record_of(one).towards(other)
                figures.players.add(
                    player_id=one,
                    matches=self._matches[one],
                    opponents=opponents[one],
                    ahead=count,
                    expected_ahead=part * (ahead + behind),
                    chances=soft_play.chances,
                    spared=soft_play.spared,
                    chances_elsewhere=soft_play.chances_elsewhere,
                    spared_elsewhere=soft_play.spared_elsewhere,
                    sparing_p_value=adjusted(soft_play.p_value, comparisons),
                )
            figures.p_value = min(
                figures.results_p_value, *(each.sparing_p_value for each in figures.players)
            )
            figures.unusual = figures.p_value < FALSE_ALARM_RATE
            yield figures


@cache
def _shared(chance: tuple[Hashable, bool]) -> tuple[Hashable, bool]:
    """Millions of chances are kept, of a few hundred kinds."""
    return chance


def _chances_in(
    versions: Sequence[MatchVersion],
) -> dict[tuple[Seat, Seat], list[tuple[Hashable, bool]]]:
    """By who moved and against whom. Moves of the clock and of stand-ins are nobody's choice."""
    found: dict[tuple[Seat, Seat], list[tuple[Hashable, bool]]] = defaultdict(list)
    for before, version in pairwise(versions):
        if version.envelope.command.HasField("play") and (move := move_in(version)):
            table = before.match.table
            if chance := before.match.terms.game.soft_play_chance(table, move):
                situation = (
                    table.sides,
                    (chance.against - move.seat) % len(table.sides),
                    chance.situation,
                )
                found[move.seat, chance.against].append(_shared((situation, chance.spared)))
    return found
