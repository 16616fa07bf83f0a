"""Matches between bots that sit as people, some of whom cheat."""

import random
from itertools import product

from kozyr.analysis.pairs import MatchFacts, PairStudy
from kozyr.games import GAMES
from tests.support.log_builder import LogBuilder

SHORT = {"durak": {"deck": 24}, "kozel": {"penalty_limit": 2}}


def seated(players, seed, game="durak", rules=None):
    builder = LogBuilder(game, len(players), seed=seed, rules=rules)
    for player in players:
        builder.join(player)
    return builder


def played(players, seed, game="durak", allies=(), thrower=None, teams=False):
    """A name begins with its level. Allies spare each other, and a thrower resigns to an ally."""
    builder, rules = (
        seated(players, seed, game, SHORT[game] | ({"teams": True} if teams else {})),
        GAMES[game],
    )
    sides = {builder.match.table.sides[players.index(each)] for each in allies if each in players}
    if thrower in players and len(sides) == 2:
        return builder.move(f"{players.index(thrower)} resign")
    while not (match := builder.match).over:
        seat = match.waiting_on[0]
        sight = rules.sight(match.terms.options, match.table, seat, match.deal_events)
        move = getattr(rules.bot, players[seat].partition("-")[0])(sight)
        chance = rules.soft_play_chance(match.table, move)
        if chance and not thrower and {players[seat], players[chance.against]} == set(allies):
            move = rules.legal_moves(match.table, seat)[-1]  # a pass or a discard
        builder.move(move)
    return builder


def league(players, matches, seats=2, seed=0, **plants):
    choose = random.Random(seed)
    for number in range(matches):
        yield played(choose.sample(players, seats), 10_000 * seed + number, **plants)


def concluded(study, builders):
    for builder in builders:
        study.add(builder.versions)
    return study.conclusion()


class MatchPool:
    """Matches between honest bots, played once and then lent to any players of their levels."""

    def __init__(self, game, each, seats=4, teams=True):
        self._by_levels = {}
        for number, levels in enumerate(product(("normal", "easy"), repeat=seats)):
            players = [f"{level}-{seat}" for seat, level in enumerate(levels)]
            matches = (played(players, 10**5 * number + n, game, teams=teams) for n in range(each))
            self._by_levels[levels] = [MatchFacts.of(match.versions) for match in matches]

    def league(self, tables, choose):
        """The study of these tables. None gets the same match as another."""
        study = PairStudy()
        left = {levels: choose.sample(own, len(own)) for levels, own in self._by_levels.items()}
        for players in tables:
            facts = left[tuple(player.partition("-")[0] for player in players)].pop()
            study.add_facts(facts._replace(players=tuple(players)))
        return study.conclusion()
