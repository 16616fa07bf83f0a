"""What release 0.3.0 added to a database, in a tenant of its own."""

from functools import partial
from hashlib import sha256

from kozyr.v1.match_pb2 import STATUS_FINISHED
from tests.support import devices
from tests.support.platform_calls import beat, feed_of, invite, resign
from tests.support.stakes import Cashier
from tests.support.tournaments import KNOCKOUT, Organiser

TENANT = "club"
CENTURY = {"seconds": 100 * 365 * 24 * 3600}


async def use_what_0_3_0_added(all_users, node, keeper):
    """Gives the ids by which it is found again. It comes first, since it archives what is over."""
    users = partial(all_users, tenant=TENANT)
    ann, boris, vera, shop = users("ann"), users("boris"), users("vera"), users("shop", "platform")
    await shop.SetTenantPolicy(policy={"retention": {"matches": CENTURY}, "reserve_erasure": True})
    archived = await beat(ann, vera)
    await shop.SetRetentionHold(match_id=archived, hold=True)
    await feed_of(shop)
    assert await keeper.run() == {"archived": 1}

    await ann.AddFriend(friend_id="boris")
    await boris.AddFriend(friend_id="ann")
    await vera.AddFriend(friend_id="ann")
    await boris.LeaveMatch(match_id=await invite(ann, "boris"))

    cup = Organiser(users, [node], keeper.clock)
    await cup.begin(KNOCKOUT, "ann", "boris")
    await cup.lose("boris")
    await feed_of(shop)
    await cup.pass_time()

    cashier = Cashier(shop, keeper.clock)
    settled = await cashier.table("ann", "boris")
    for player in (ann, boris):
        await cashier.seat(player, settled)
    await resign(boris, settled)
    signed = await cashier.table("ann", "boris", signed_play=True)
    for player in (ann, boris):
        await cashier.grant(player.name, match_id=signed)
        await devices.join(player, signed)
    for player in (ann, boris):
        await devices.reveal(player, signed)
    return {"archived": archived, "tournament": cup.id, "signed": signed}


async def describe_what_0_3_0_added(all_users, kept):
    users = partial(all_users, tenant=TENANT)
    ann, shop = users("ann"), users("shop", "platform")
    await feed_of(shop)
    cup = await shop.GetTournament(tournament_id=kept["tournament"])
    entries = (await shop.ListGrantedEntries()).entries
    matches = (await shop.ListMatches()).matches
    archived = (await shop.ListEntries(match_id=kept["archived"])).entries
    return {
        "archived": sha256(b"".join(entry.body for entry in archived)).hexdigest(),
        "causes": {match.match_id: match.result.cause for match in matches},
        "entries": {entry.hold_id: entry.state for entry in entries},
        "friends": {each.player_id: each.state for each in (await ann.ListFriends()).friends},
        "retention": (await shop.GetTenantPolicy()).policy.retention.matches.seconds,
        "tournament": [cup.tournament.status, *([*e.player_ids, e.place] for e in cup.standings)],
    }


async def finish_the_signed_match(all_users, kept):
    """With the key that was stored for the player's device. Gives the export."""
    apps = devices.Apps(partial(all_users, tenant=TENANT))
    await resign(apps("ann"), kept["signed"])
    assert (await apps("ann").look(kept["signed"])).status == STATUS_FINISHED
    return await apps("ann").export(kept["signed"])
