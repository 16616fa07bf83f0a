"""After RecoverGuest, the old device can do nothing."""

from functools import partial

import pytest

from tests.support.calls import refused

pytestmark = pytest.mark.two_nodes


async def test_the_old_device_is_signed_out_on_every_node(members, clock):
    here, there = members[0].users, members[-1].users
    old = (await here.nobody().SignInAsGuest(display_name="Ann")).credentials
    code = (await here.nobody(old.access_token).CreateRecoveryCode()).recovery_code

    for _ in ("a move", "another within the same second"):
        phone = there.nobody(old.access_token)
        inbox = phone.WatchInbox()
        await inbox.read()
        new = (await here.nobody().RecoverGuest(recovery_code=code)).credentials

        unblock = partial(phone.UnblockPlayer, blocked_player_id="boris")
        for change in (phone.CreateRecoveryCode, phone.ErasePlayer, phone.SetDisplayName, unblock):
            with refused("TOKEN_INVALID"):
                await change()
        clock.advance(1000)
        with refused("TOKEN_INVALID"):
            await inbox.read()
        old = (await there.nobody().RefreshToken(refresh_token=new.refresh_token)).credentials
        for access_token in (new.access_token, old.access_token):
            assert (await there.nobody(access_token).GetPlayer()).player.display_name == "Ann"

    await there(old.player_id, ttl=60).SetDisplayName(display_name="With the platform's token")
