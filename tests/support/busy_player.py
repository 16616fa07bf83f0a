"""A player who has left a trace in every table."""

from tests.support.calls import refused
from tests.support.platform_calls import feed_of, invite, quick, resign, seated
from tests.support.stakes import Cashier


async def lead_a_busy_life(player, boris, vera, shop, clock):
    """Gives a staked match that is over, and a match that is under way."""
    name = player.name
    await player.SetDisplayName(display_name="Zina")
    for winner, loser in ((player, boris), (boris, player)):
        match_id = await quick(winner, loser, clock=clock)
        await anext(player.updates(match_id))
        with refused("MALFORMED_MOVE"):
            await player.Play(match_id=match_id)
        await resign(loser, match_id)
    await player.SendSignal(match_id=match_id, emote=1)
    await player.LeaveMatch(match_id=(await player.Rematch(match_id=match_id)).match.match_id)
    await player.AbortMatch(match_id=(await player.create(labels={"by": name})).match_id)
    await player.LeaveMatch(match_id=(declined := await invite(vera, name)))
    await vera.AbortMatch(match_id=declined)
    await player.JoinMatch(match_id=(left := (await vera.create(max_seats=3)).match_id))
    await player.LeaveMatch(match_id=left)
    cashier = Cashier(shop, clock)
    staked = await cashier.table(name, "boris", host_id=name, invite_only=True)
    for number, each in enumerate((player, boris)):
        await shop.GrantEntry(
            hold_id=f"hold #{number}",
            player_id=each.name,
            match_id=staked,
            expire_time=cashier.in_seconds(9),
        )
        await each.JoinMatch(match_id=staked)
    await resign(boris, staked)
    await player.BlockPlayer(blocked_player_id="gleb")
    await feed_of(shop)
    return staked, await seated(shop, player, vera)
