"""How a match counts for each of its players, under the present rating rules.

A change to what these give needs a new `VERSION`, with the old rules kept for the old events.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kozyr.core.seats import Seat
from kozyr.core.table import conceded
from kozyr.features.ratings.first_rules import Verdict, verdicts
from kozyr.features.ratings.model import Sides
from kozyr.features.ratings.places import skill_as_last, skills_by_place
from kozyr.features.ratings.tables import PROVISIONAL_MATCHES, Skill, Standing
from kozyr.match.origins import BY_PLATFORM, BY_PLAYER
from kozyr.v1.feed_pb2 import RatingBasis
from kozyr.v1.match_pb2 import Match
from kozyr.v1.player_service_pb2 import Counted

VERSION = 3  # 2 counted scripted matches as played
LEAST_MOVES = 5  # by the loser, for a win at a player's own table to earn anything
PROVISIONAL_SHARE = 0.25
REPEAT_SHARE = 0.5

# How often the first seat's player has gained by beating the second's within a day.
RecentWins = Callable[[Seat, Seat], int]
Share = tuple[float, Counted.Rule.ValueType]


class Effect(NamedTuple):
    counted: Counted
    skill: Skill | None = None  # afterwards, if the match moved it
    beaten: Sequence[Seat] = ()  # those against whom the next win will earn less


class Scoring:
    def __init__(
        self, match: Match, basis: RatingBasis, before: Sequence[Standing], wins: RecentWins
    ) -> None:
        self._match, self._basis, self._before, self._wins = match, basis, before, wins
        self._skills = [standing.skill for standing in before]
        self._verdicts = verdicts(match)
        result, seats = match.result, range(len(match.seats))
        self._absent = {
            seat for seat in self._verdicts if basis.own_moves[seat] < basis.server_moves[seat]
        }
        self._sides: Sides = [side.seats for side in result.sides] or [[seat] for seat in seats]
        self._places = self._places_without_absentees()
        self._by_place = skills_by_place(self._sides, self._places, self._skills)

    def _places_without_absentees(self) -> Sequence[int]:
        """A side that left its moves to the server goes last, as if it had quit."""
        places = [side.place for side in self._match.result.sides] or [1] * len(self._sides)
        gone = self._absent | {seat for seat, own in self._verdicts.items() if own.gave_up}
        if not self._absent:
            return places
        last = [side for side, seats in enumerate(self._sides) if gone.issuperset(seats)]
        return conceded(places, last).places

    def effects(self) -> dict[Seat, Effect]:
        return {seat: self._effect(seat, self._verdict(seat)) for seat in self._verdicts}

    def _place(self, seat: Seat) -> int:
        return next(p for p, seats in zip(self._places, self._sides, strict=True) if seat in seats)

    def _verdict(self, seat: Seat) -> Verdict:
        verdict = self._verdicts[seat]
        if verdict.gave_up or not self._absent:
            return verdict
        if seat in self._absent:
            return Verdict(won=False, lost=True, gave_up=True)
        is_first = self._place(seat) == 1 < max(self._places)
        return Verdict(is_first, verdict.lost and not is_first, gave_up=False)

    def _effect(self, seat: Seat, verdict: Verdict) -> Effect:
        basis, before = self._basis, self._skills[seat]

        def counted(share: float, rule: Counted.Rule.ValueType) -> Counted:
            won, lost, _ = verdict
            return Counted(
                rule=rule, share=share, won=won, lost=lost, season=basis.season, pool=basis.pool
            )

        if self._match.settings.scripted and basis.rules_version > 2:
            return Effect(Counted(rule=Counted.RULE_SCRIPTED))
        if self._match.limits_too_short and not _is_friendly(self._match):
            return Effect(counted(0, Counted.RULE_LIMITS_TOO_SHORT))
        if not self._match.rated:
            return Effect(counted(0, Counted.RULE_UNRATED))
        if verdict.gave_up:
            quit_for_real = self._verdicts[seat].gave_up
            rule = Counted.RULE_GAVE_UP if quit_for_real else Counted.RULE_MOSTLY_ABSENT
            last = skill_as_last(seat, self._sides, self._places, self._skills)
            return Effect(counted(1, rule), last)
        after = self._by_place[seat]
        if basis.origin == BY_PLATFORM or after.value <= before.value:
            return Effect(counted(1, Counted.RULE_IN_FULL), after)
        beaten = [s for s in range(len(self._skills)) if self._place(s) > self._place(seat)]
        share, rule = max(self._share(seat, loser) for loser in beaten)
        if not share:
            return Effect(counted(0, rule))
        return Effect(counted(share, rule), _part_of(before, after, share), beaten)

    def _share(self, winner: Seat, loser: Seat) -> Share:
        """What beating this opponent earns, where the players could have arranged to meet."""
        share, rule = 1.0, Counted.RULE_IN_FULL
        if self._basis.origin == BY_PLAYER:
            if self._basis.own_moves[loser] < LEAST_MOVES:
                return 0, Counted.RULE_TOO_FEW_MOVES
            if self._before[loser].rated < PROVISIONAL_MATCHES:
                share, rule = PROVISIONAL_SHARE, Counted.RULE_PROVISIONAL_OPPONENT
        if repeats := self._wins(winner, loser):
            share, rule = share * REPEAT_SHARE**repeats, Counted.RULE_REPEATED_OPPONENT
        return share, rule


def _is_friendly(match: Match) -> bool:
    settings, has_bots = match.settings, any(seat.bot for seat in match.seats)
    return settings.unrated or settings.scripted or settings.hints or has_bots


def _part_of(before: Skill, after: Skill, share: float) -> Skill:
    sigma = before.sigma + round(share * (after.sigma - before.sigma))
    value = before.value + round(share * (after.value - before.value))
    return Skill(value + 3 * sigma, sigma)
