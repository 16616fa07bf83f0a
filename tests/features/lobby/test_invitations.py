"""Limits on invitations."""

import asyncio

import pytest

from tests.support.calls import refused
from tests.support.platform_calls import ids_in, invite

pytestmark = pytest.mark.two_nodes


@pytest.fixture
def node_settings():
    return {"limits": {"max_invitations": 4, "max_pair_invitations": 2}}


async def test_invitations_are_limited_for_a_pair_a_sender_and_a_receiver(ann, boris, vera, users):
    tries = await asyncio.gather(*(invite(ann, "boris") for _ in range(6)), return_exceptions=True)
    sent = [match_id for match_id in tries if isinstance(match_id, str)]
    assert len(sent) == 2

    await invite(ann, "vera", "gleb")
    with refused("LIMIT_REACHED") as caught:
        await invite(ann, "olga")
    assert "by one player" in caught.value.details()

    for _ in range(2):
        await invite(vera, "boris")
    with refused("LIMIT_REACHED") as caught:
        await invite(users("gleb"), "boris")
    assert "to one player" in caught.value.details()

    await boris.LeaveMatch(match_id=sent[0])
    await invite(ann, "boris")


async def test_a_platform_seats_whom_it_likes(boris, shop):
    await boris.BlockPlayer(blocked_player_id="ann")
    for _ in range(6):
        await shop.create(seats=[{"player_id": "ann"}, {"player_id": "boris"}])
    assert len(ids_in(await boris.ListWaitingMatches())) == 6
