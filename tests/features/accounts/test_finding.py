"""Finding a player by name."""

import pytest

from kozyr.features.accounts import handlers
from tests.support.calls import refused


@pytest.mark.parametrize("looked_at", [1, 2, 3, 100])
@pytest.mark.parametrize("page_size", [1, 2, 50])
async def test_every_name_that_contains_the_text_is_found_once(
    users, shop, monkeypatch, looked_at, page_size
):
    monkeypatch.setattr(handlers, "NAMES_LOOKED_AT", looked_at)
    names = {"a": "ВЕРА", "b": "Boris", "c": "", "d": "тётя Вёра", "e": "Вера К.", "f": "%"}
    for player, name in names.items():
        await shop.SetDisplayName(player_id=player, display_name=name)
    await users("g", tenant="other").SetDisplayName(display_name="Вера")
    found, token = [], ""
    while True:
        page = await shop.FindPlayers(name="вера", page_size=page_size, page_token=token)
        assert len(page.players) <= page_size
        found += [(player.player_id, player.display_name) for player in page.players]
        if not (token := page.next_page_token):
            break
    assert found == [(player, names[player]) for player in "ade"]


async def test_a_name_is_required(shop):
    with refused("INVALID_FIELD"):
        await shop.FindPlayers()
