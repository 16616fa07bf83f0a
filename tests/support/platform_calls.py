"""What the tests of the feed, the lobby and the ratings share."""

import pytest

from kozyr.node.platform_wiring import PlatformSettings
from tests.support.cluster import member_at


def platform_at(data_dir, database_url=None, time=None, limits=None, **platform):
    return member_at(
        data_dir, database_url, time=time, limits=limits, platform=PlatformSettings(**platform)
    )


async def seated(creator, *players, **settings):
    """A match that has started, with the players in this order."""
    match = await creator.create(max_seats=len(players), **settings)
    for player in players:
        await player.JoinMatch(match_id=match.match_id)
    return match.match_id


async def resign(player, match_id):
    await player.Play(match_id=match_id, move={"resign": {}})


async def beat(winner, loser, creator=None, **settings):
    match_id = await seated(creator or winner, winner, loser, **settings)
    await resign(loser, match_id)
    return match_id


async def feed_of(platform, after=""):
    stream = platform.Subscribe(after_cursor=after, stop_at_end=True)
    return [event async for batch in stream for event in batch.events]


def kinds(events):
    return [event.type.rpartition(".")[2] for event in events]


async def stats_of(player, game="durak"):
    found = (await player.GetPlayer()).player.stats
    return next((stats for stats in found if stats.game == game), None)


async def queued(player, **fields):
    """A quick match stream, once its ticket is in the queue."""
    stream = player.QuickMatch(**{"rules": {"durak": {}}} | fields)
    assert (await stream.read()).HasField("queued")
    return stream


async def found(stream):
    while not (response := await stream.read()).HasField("match"):
        pass
    return response.match


def names_in(match):
    return [seat.player_id for seat in match.seats]


# For tests in which the kind of database plays no part.
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
