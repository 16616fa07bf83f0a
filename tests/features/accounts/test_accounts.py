from kozyr.audit.verify import verify
from tests.support.calls import refused
from tests.support.platform_calls import (
    beat,
    feed_of,
    kinds,
    on_sqlite,
)


async def new_guest(users, name=""):
    credentials = (await users.nobody().SignInAsGuest(display_name=name)).credentials
    return credentials, users.nobody(credentials.access_token)


async def test_names_are_seen_by_the_tenant_and_stay_out_of_the_log_and_the_feed(users, ann, shop):
    credentials, guest = await new_guest(users, "Глеб")
    await ann.SetDisplayName(display_name="Anna K.")
    await shop.SetDisplayName(player_id="boris", display_name="<b>Boris</b>")
    match_id = await beat(ann, guest)

    ids = ["ann", "boris", credentials.player_id, "bot-1-easy", ""]
    names = (await guest.GetDisplayNames(player_ids=ids)).display_names
    assert names == {"ann": "Anna K.", "boris": "<b>Boris</b>", credentials.player_id: "Глеб"}
    entries = (await shop.ListEntries(match_id=match_id)).entries
    stored = b"".join(item.SerializeToString() for item in [*entries, *await feed_of(shop)])
    assert credentials.player_id.encode() in stored
    assert b"Anna K." not in stored
    assert "Глеб".encode() not in stored


@on_sqlite
async def test_a_name_has_limits(users, ann):
    with refused("FIELD_TOO_LARGE"):
        await ann.SetDisplayName(display_name="я" * 33)
    for name in ("a\nb", "a\0", "\u202eann"):
        with refused("INVALID_FIELD"):
            await users.nobody().SignInAsGuest(display_name=name)
    with refused("FIELD_TOO_LARGE"):
        await ann.GetDisplayNames(player_ids=["ann"] * 201)


async def test_a_guest_moves_to_a_new_phone_and_the_old_one_is_signed_out(users):
    nobody = users.nobody()
    old, guest = await new_guest(users, "Gleb")
    stale = (await guest.CreateRecoveryCode()).recovery_code
    code = (await guest.CreateRecoveryCode()).recovery_code
    assert (await nobody.RefreshToken(refresh_token=old.refresh_token)).credentials.access_token

    new = (await nobody.RecoverGuest(recovery_code=code.lower().replace("-", " "))).credentials

    player = (await users.nobody(new.access_token).GetPlayer()).player
    assert (player.player_id, player.display_name) == (old.player_id, "Gleb")
    assert (await nobody.RefreshToken(refresh_token=new.refresh_token)).credentials.access_token
    for token in (old.refresh_token, old.player_id, "", "\0.x", "ann."):
        with refused("TOKEN_INVALID"):
            await nobody.RefreshToken(refresh_token=token)
    with refused("RECOVERY_CODE_INVALID", "UNAUTHENTICATED"):
        await nobody.RecoverGuest(recovery_code=stale)


@on_sqlite
async def test_only_a_guest_has_a_recovery_code(ann):
    await ann.SetDisplayName(display_name="Ann")
    with refused("NOT_A_GUEST"):
        await ann.CreateRecoveryCode()


async def test_an_erased_guest_loses_name_and_secrets_and_their_match_verifies(users, ann, shop):
    credentials, guest = await new_guest(users, "Gleb")
    code = (await guest.CreateRecoveryCode()).recovery_code
    match_id = await beat(guest, ann)

    await guest.ErasePlayer()
    await shop.ErasePlayer(player_id=credentials.player_id)

    assert not (await ann.GetDisplayNames(player_ids=[credentials.player_id])).display_names
    assert verify(await ann.export(match_id)).verified
    with refused("TOKEN_INVALID"):
        await users.nobody().RefreshToken(refresh_token=credentials.refresh_token)
    with refused("RECOVERY_CODE_INVALID"):
        await users.nobody().RecoverGuest(recovery_code=code)
    with refused("TOKEN_INVALID"):
        await guest.CreateRecoveryCode()
    assert kinds(await feed_of(shop))[-2:] == ["finished", "erased"]
