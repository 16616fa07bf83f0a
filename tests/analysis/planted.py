"""Matches between bots that sit as people, some of whom cheat."""

import random

from kozyr.games import GAMES
from tests.support.log_builder import LogBuilder

SHORT = {"durak": {"deck": 24}, "kozel": {"penalty_limit": 2}}


def seated(players, seed, game="durak", rules=None):
    builder = LogBuilder(game, len(players), seed=seed, rules=rules)
    for player in players:
        builder.join(player)
    return builder


def played(players, seed, game="durak", allies=(), thrower=None):
    """A name begins with its level. Allies spare each other, and a thrower resigns to an ally."""
    builder, rules = seated(players, seed, game, SHORT[game]), GAMES[game]
    if thrower in players and set(allies) <= set(players):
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
