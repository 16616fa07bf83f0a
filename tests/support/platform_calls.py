"""What the tests of the feed, the lobby and the ratings share."""

import pytest

from kozyr.node.server_settings import PlatformSettings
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


async def invite(sender, *invited, **settings):
    """A private table at which the sender sits, with a seat kept for each of the others."""
    seats = [{"player_id": name} for name in (sender.name, *invited)]
    match = await sender.create(**{"invite_only": True, "seats": seats} | settings)
    await sender.JoinMatch(match_id=match.match_id)
    return match.match_id


async def state_of(reader, match_id):
    return (await reader.GetMatch(match_id=match_id)).match


async def until_over(reader, match_id):
    return [update async for update in reader.updates(match_id)][-1].match


def ids_in(page):
    return [match.match_id for match in page.matches]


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
    """Without the rank, which other players move."""
    found = (await player.GetPlayer()).player.stats
    for stats in found:
        stats.ClearField("rank")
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


async def quick(*players, clock, **wish):
    """A quick match that has started, however far apart the ratings are."""
    streams = [await queued(player, **wish) for player in players]
    clock.advance(20_000)
    (match_id,) = {(await found(stream)).match_id for stream in streams}
    for player in players:
        await player.JoinMatch(match_id=match_id)
    return match_id


def names_in(match):
    return [seat.player_id for seat in match.seats]


# For tests in which the kind of database plays no part.
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
