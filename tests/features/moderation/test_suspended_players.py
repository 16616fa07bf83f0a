"""What a suspended player may still do."""

from tests.support.calls import refused
from tests.support.platform_calls import (
    beat,
    feed_of,
    found,
    queued,
    resign,
    seated,
)


async def test_a_suspended_player_finishes_what_they_began_and_begins_nothing(ann, boris, shop):
    over = await beat(ann, boris, shop)
    playing, waiting = await seated(ann, ann, boris), await boris.create(max_seats=3)
    await ann.JoinMatch(match_id=waiting.match_id)

    for _ in range(2):
        await shop.SuspendPlayer(player_id="ann", reason="Collusion")

    await resign(ann, playing)
    await ann.LeaveMatch(match_id=waiting.match_id)
    for call in (
        ann.create,
        lambda: ann.JoinMatch(match_id=waiting.match_id),
        lambda: shop.JoinMatch(match_id=waiting.match_id, player_id="ann"),
        lambda: ann.Rematch(match_id=over),
        lambda: queued(ann),
    ):
        with refused("PLAYER_SUSPENDED", "PERMISSION_DENIED"):
            await call()
    board = (await boris.ListLeaderboard(game="durak")).entries
    assert [(line.rank, line.player_id) for line in board] == [(1, "boris")]
    seen = [(await who.GetPlayer(player_id="ann")).player.suspended for who in (ann, shop, boris)]
    assert seen == [True, True, False]

    await shop.ReinstatePlayer(player_id="ann")
    await ann.JoinMatch(match_id=waiting.match_id)
    assert len((await boris.ListLeaderboard(game="durak")).entries) == 2
    told = [e for e in await feed_of(shop) if e.type.startswith("kozyr.player.")]
    assert [(e.type, e.player_id, e.actor.subject, e.reason) for e in told] == [
        ("kozyr.player.suspended", "ann", "shop", "Collusion"),
        ("kozyr.player.reinstated", "ann", "shop", ""),
    ]


async def test_an_erasure_does_not_end_a_suspension(ann, boris, shop):
    over = await beat(ann, boris, shop)
    await shop.SuspendPlayer(player_id="ann", reason="Collusion")

    await ann.ErasePlayer()

    for call in (ann.create, lambda: ann.Rematch(match_id=over), lambda: queued(ann)):
        with refused("PLAYER_SUSPENDED"):
            await call()
    await shop.ReinstatePlayer(player_id="ann")
    assert await ann.create()


async def test_a_player_who_is_suspended_in_the_queue_is_not_matched(ann, boris, vera, shop):
    waiting = await queued(ann)
    await shop.SuspendPlayer(player_id="ann", reason="Collusion")
    his, hers = await queued(boris), await queued(vera)
    assert (await found(his)).match_id == (await found(hers)).match_id
    waiting.cancel()
