"""What a tenant reserves to its platform."""

from tests.support.calls import refused
from tests.support.platform_calls import beat, on_sqlite, queued


@on_sqlite
async def test_each_reservation_closes_every_way_round_the_platform(ann, boris, shop, users):
    old = await beat(ann, boris)

    async def hosted():
        match = await shop.create(host_id="ann", max_seats=3)
        await shop.JoinMatch(match_id=match.match_id, player_id="boris")
        return {"match_id": match.match_id}

    async def quick_match(_):
        (await queued(ann)).cancel()

    ways = {
        "create": lambda _: ann.create(),
        "join": lambda table: ann.JoinMatch(**table),
        "add a bot": lambda table: ann.AddBot(**table),
        "leave": lambda table: boris.LeaveMatch(**table),
        "remove": lambda table: ann.RemovePlayer(**table, player_id="boris"),
        "abort": lambda table: ann.AbortMatch(**table),
        "quick match": quick_match,
        "rematch": lambda _: ann.Rematch(match_id=old),
    }
    for field, closed in {
        "reserve_create": {"create", "quick match", "rematch"},
        "reserve_join": {"join", "add a bot", "quick match"},
        "reserve_leave": {"leave", "remove", "abort"},
        "reserve_rematch": {"rematch"},
    }.items():
        await shop.SetTenantPolicy(policy={field: True})
        assert getattr((await ann.GetTenantPolicy()).policy, field)
        await users("ann", tenant="other").create()
        for name, way in ways.items():
            table = await hosted()
            if name in closed:
                with refused("RESERVED_TO_PLATFORM", "PERMISSION_DENIED"):
                    await way(table)
            else:
                await way(table)
    assert (await shop.Rematch(match_id=old, player_id="ann")).match.match_id
