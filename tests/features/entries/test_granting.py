"""Granting, cancelling and listing entries."""

import json

import pytest

from kozyr.features.entries import handlers
from kozyr.features.feed.events import cloud_event
from tests.support.calls import refused
from tests.support.platform_calls import feed_of, kinds
from tests.support.stakes import GOLD, fate_of

pytestmark = pytest.mark.two_nodes


@pytest.fixture
async def asked(set_policy, cashier):
    await set_policy(pools={"gold": GOLD, "free": {}})
    expiry = cashier.in_seconds(9)
    return {"hold_id": "h", "player_id": "ann", "pool": "gold", "expire_time": expiry}


async def test_a_hold_has_one_entry_for_good(shop, asked, clock):
    first = await shop.GrantEntry(**asked)
    assert await shop.GrantEntry(**asked) == first
    for other in ({"player_id": "boris"}, {"pool": "free"}):
        with refused("REQUEST_ID_REUSED"):
            await shop.GrantEntry(**asked | other)

    for _ in range(2):
        assert fate_of((await shop.CancelEntry(hold_id="h")).entry) == "cancelled"

    clock.advance(60_000)
    assert fate_of((await shop.GrantEntry(**asked)).entry) == "cancelled"
    events = await feed_of(shop)
    assert kinds(events) == ["granted", "released"]
    assert {json.loads(cloud_event(event))["subject"] for event in events} == {"h"}


async def test_a_cancel_that_overtakes_its_grant_still_holds(ann, shop, asked, cashier):
    assert await cashier.fates("h") == ["not_found"]
    await shop.CancelEntry(hold_id="h")
    assert fate_of((await shop.GrantEntry(**asked)).entry) == "cancelled"
    assert not (await ann.ListGrantedEntries()).entries
    assert await cashier.fates("h") == ["cancelled"]


async def test_a_player_sees_and_cancels_only_their_own(ann, boris, shop, users, asked):
    entry = (await shop.GrantEntry(**asked)).entry
    assert list((await ann.ListGrantedEntries()).entries) == [entry]
    assert list((await shop.ListGrantedEntries(player_id="ann")).entries) == [entry]
    assert not (await boris.ListGrantedEntries()).entries
    assert not (await shop.ListGrantedEntries()).entries
    for hold in ("h", "other"):
        with refused("ENTRY_NOT_FOUND"):
            await boris.CancelEntry(hold_id=hold)
    for call in (
        lambda: ann.GrantEntry(**asked),
        lambda: ann.ListGrantedEntries(hold_ids=["h"]),
        lambda: users("clerk", "auditor").CancelEntry(hold_id="h"),
    ):
        with refused("WRONG_ROLE"):
            await call()
    stranger = users("shop", "backend", tenant="other")
    assert fate_of((await stranger.ListGrantedEntries(hold_ids=["h"])).entries[0]) == "not_found"
    await stranger.CancelEntry(hold_id="h")

    assert list((await ann.ListGrantedEntries()).entries) == [entry]
    assert fate_of((await ann.CancelEntry(hold_id="h")).entry) == "cancelled"


async def test_a_grant_that_could_never_be_used_is_refused(ann, shop, asked, cashier, monkeypatch):
    free, reserved = (await ann.create()).match_id, await cashier.table("boris", "vera")
    over = await cashier.table()
    await shop.AbortMatch(match_id=over)
    wrong = [
        ("INVALID_FIELD", {"hold_id": ""}),
        ("FIELD_TOO_LARGE", {"hold_id": "h" * 129}),
        ("INVALID_FIELD", {"player_id": ""}),
        ("INVALID_FIELD", {"expire_time": None}),
        ("INVALID_FIELD", {"expire_time": cashier.in_seconds(31 * 86400)}),
        ("INVALID_FIELD", {"pool": None}),
        ("INVALID_FIELD", {"pool": "free"}),
        ("POOL_NOT_FOUND", {"pool": "lead\0"}),
        ("MATCH_NOT_FOUND", {"pool": None, "match_id": "0" * 32}),
        ("INVALID_FIELD", {"pool": None, "match_id": free}),
        ("MATCH_FULL", {"pool": None, "match_id": reserved}),
        ("MATCH_OVER", {"pool": None, "match_id": over}),
    ]
    for reason, fields in wrong:
        with refused(reason):
            await shop.GrantEntry(**asked | fields)
    assert await cashier.fates("h") == ["not_found"]

    monkeypatch.setattr(handlers, "MOST_FOR_A_PLAYER", 1)
    await cashier.grant("ann", pool="gold")
    with refused("LIMIT_REACHED"):
        await shop.GrantEntry(**asked)
    with refused("FIELD_TOO_LARGE"):
        await shop.ListGrantedEntries(hold_ids=["h"] * 501)
