"""Signing in from a Mini App."""

import asyncio
import json

import click
import httpx
import pytest

from kozyr.node.server_settings import PlatformSettings
from tests.support.calls import Users, refused
from tests.support.servers import node_at
from tests.support.telegram import BOT_TOKEN, launch, token_file


@pytest.fixture
def node_settings(tmp_path):
    platform = PlatformSettings(telegram_token_file=token_file(tmp_path))
    return {"platform": platform, "server": {"guests": False}}


async def signed_in(users, **about):
    given = (await users.nobody().SignInWithTelegram(init_data=launch(**about))).credentials
    return given.player_id, users.nobody(given.access_token)


async def test_a_user_is_one_player_on_all_devices_under_an_id_of_our_own(users):
    ids = {player for player, _ in await asyncio.gather(*(signed_in(users) for _ in range(6)))}
    player, anya = await signed_in(users, start_param="")
    assert ids == {player}
    assert player.startswith("tg-")
    assert "7000000001" not in player
    assert (await signed_in(users, user_id=2))[0] != player
    assert (await anya.GetPlayer()).player.display_name == "Аня"

    await anya.SetDisplayName(display_name="Ann")
    _, again = await signed_in(users)
    assert (await again.GetPlayer()).player.display_name == "Ann"


@pytest.mark.parametrize(
    ("name", "shown"), [("Я" * 64, "Я" * 32), ("a\u202eb", ""), ("\u3164", ""), ("a&b=+", "a&b=+")]
)
async def test_any_first_name_gets_in(users, name, shown):
    _, user = await signed_in(users, name=name)
    assert (await user.GetPlayer()).player.display_name == shown


async def test_only_a_fresh_launch_of_this_bot_counts(users):
    await signed_in(users, age=23 * 3600)
    for init_data, reason in [
        (launch(age=25 * 3600), "TOKEN_EXPIRED"),
        (launch(bot_token="1:another"), "TOKEN_INVALID"),
        (launch().replace("7000000001", "7000000002"), "TOKEN_INVALID"),
        (launch() + "&user=%7B%22id%22%3A2%7D", "TOKEN_INVALID"),
        (launch().partition("&hash")[0] + "&hash=я", "TOKEN_INVALID"),
        (launch(user="[]"), "TOKEN_INVALID"),
        ("", "TOKEN_INVALID"),
        ("x" * 8193, "FIELD_TOO_LARGE"),
    ]:
        with refused(reason):
            await users.nobody().SignInWithTelegram(init_data=init_data)


async def test_the_link_is_exported_and_erased_but_outlasts_erasure_in_a_suspension(users, shop):
    first, anya = await signed_in(users)
    lines = b"".join([part.chunk async for part in anya.ExportPlayer()]).splitlines()
    assert {"kind": "telegram", "user_id": "7000000001"} in map(json.loads, lines)
    await anya.ErasePlayer()
    second, anya = await signed_in(users)
    assert second != first

    await shop.SuspendPlayer(player_id=second, reason="Abuse")
    await anya.ErasePlayer()
    third, anya = await signed_in(users)
    assert third == second
    assert (await anya.GetPlayer()).player.suspended


async def test_telegram_may_frame_the_table_and_sign_in_only_where_it_is_set_up(node, tmp_path):
    async def ancestors(node, path="/"):
        async with httpx.AsyncClient(trust_env=False) as web:
            page = await web.get(f"http://{node.http_address}{path}")
        return page.headers["content-security-policy"].partition("frame-ancestors ")[2]

    assert await ancestors(node) == "https://web.telegram.org"
    assert await ancestors(node, "/console.html") == "'none'"
    async with node_at(tmp_path / "plain") as plain, Users(plain.grpc_address, tmp_path) as users:
        assert await ancestors(plain) == "'none'"
        with refused("TELEGRAM_OFF", "PERMISSION_DENIED"):
            await signed_in(users, bot_token="")


def test_the_token_is_read_as_editors_save_it_and_never_quoted(tmp_path):
    settings = PlatformSettings(telegram_token_file=tmp_path / "token")
    with pytest.raises(click.ClickException, match="No such file"):
        settings.telegram_token()
    (tmp_path / "token").write_text(f"\ufeff {BOT_TOKEN}\r\n\r\n")
    assert settings.telegram_token() == BOT_TOKEN
    for text, encoding, cause in [
        (f"TOKEN={BOT_TOKEN}", "utf-8", "nothing else"),
        ("", "utf-8", "nothing else"),
        (BOT_TOKEN, "utf-16", "not UTF-8"),
    ]:
        (tmp_path / "token").write_text(text, encoding)
        with pytest.raises(click.ClickException, match=cause) as error:
            settings.telegram_token()
        assert BOT_TOKEN not in str(error.value)
