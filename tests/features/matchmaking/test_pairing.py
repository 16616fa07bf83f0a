"""Who meets whom."""

import random
from collections import Counter

import pytest

from kozyr.features.matchmaking.pairing import fill_tables
from kozyr.features.matchmaking.tables import Ticket
from kozyr.features.ratings.tables import UNIT
from kozyr.match.times import SECOND


def ticket(name, mu=25, queued_at=0, bots_after=None):
    return Ticket("default", name, "", b"", bots_after, 0, mu * UNIT, queued_at)


def met(waiting, seats=2, now=0):
    found = fill_tables(waiting, seats, waited=lambda own: now - own.queued_at)
    return [[own.player_id for own in table] for table in found]


def test_the_longest_waiter_gets_the_nearest_rating():
    waiting = [ticket("far", 29, 1), ticket("first", 25, 0), ticket("near", 24, 2)]
    assert met(waiting, now=2) == [["first", "near"]]


def test_the_range_widens_with_the_wait():
    waiting = [ticket("ann", 20), ticket("boris", 35)]
    assert met(waiting, now=9 * SECOND) == []
    assert met(waiting, now=10 * SECOND) == [["ann", "boris"]]


def test_bots_fill_in_only_for_those_who_allow_them():
    waiting = [ticket("ann", bots_after=5000), ticket("boris"), ticket("vera", bots_after=9000)]
    assert met(waiting, seats=4, now=4999) == []
    assert met(waiting, seats=4, now=5000) == [["ann", "vera"]]
    assert met(waiting, seats=3, now=5000) == [["ann", "boris", "vera"]]


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_nobody_is_at_two_tables_and_in_the_end_too_few_are_left_for_another(seats):
    choose = random.Random(seats)
    waiting = [
        ticket(str(n), choose.randrange(50), choose.randrange(99), choose.choice([None, 0]))
        for n in range(200)
    ]
    for now in (100, 3600 * SECOND):
        seated = Counter(name for table in met(waiting, seats, now) for name in table)
        assert set(seated.values()) == {1}
    assert len(waiting) - len(seated) < seats
