"""P8: no caller can make a node replay more of a log than it has asked to read."""

import pytest

from kozyr.match import replay
from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import move, refused
from tests.support.cluster import member_at
from tests.support.replays import count_replays, long_finished_match

RESIGN = {"resign": {}}


async def test_a_repeated_move_is_answered_without_a_replay(table, ann, boris, monkeypatch):
    await ann.move(table, "attack 7C", request_id="r")
    await boris.move(table, "take")
    replayed, session = count_replays(monkeypatch), ann.Session()

    repeat = {"match_id": table, "request_id": "r", "move": move("attack 7C")}
    await session.write(SessionRequest(commands=[{"play": repeat}] * 100))
    await session.done_writing()

    assert [reply.played.version async for batch in session for reply in batch.replies] == [4] * 100
    with refused("REQUEST_ID_REUSED"):
        await ann.move(table, "attack 7D", request_id="r")
    assert replayed == []


async def test_a_repeated_join_or_creation_is_answered_without_a_replay(ann, boris, monkeypatch):
    asked = {"request_id": "new", "settings": {"rules": {"durak": {}}}}
    created = await ann.CreateMatch(**asked)
    join = {"match_id": created.match.match_id, "request_id": "join"}
    joined = await ann.JoinMatch(**join)
    await boris.JoinMatch(**join)
    replayed = count_replays(monkeypatch)

    assert (await ann.CreateMatch(**asked), await ann.JoinMatch(**join)) == (created, joined)
    assert replayed == []


async def test_commands_on_a_finished_match_are_refused_without_a_replay(
    table, users, ann, monkeypatch
):
    await ann.move(table, "resign")
    replayed = count_replays(monkeypatch)
    for caller, reason in (
        (ann, "MATCH_OVER"),
        (users("fan"), "NOT_SEATED"),
        (users("ann", tenant="other"), "MATCH_NOT_FOUND"),
    ):
        with refused(reason):
            await caller.Play(match_id=table, move=RESIGN)
    assert replayed == []


@pytest.fixture
async def restarted(tmp_path, database_url):
    """The callers of a node that has not yet loaded a long match, its id and its last version."""
    async with member_at(tmp_path, database_url) as (_, users):
        finished = await long_finished_match(users("shop", "platform"))
    async with member_at(tmp_path, database_url) as (_, users):
        yield users, *finished


async def test_another_tenant_is_turned_away_at_the_first_entry(restarted, monkeypatch):
    users, match_id, _ = restarted
    stranger, replayed = users("ann", tenant="other"), count_replays(monkeypatch)
    for call in (
        stranger.Play(match_id=match_id, move=RESIGN),
        stranger.GetMatch(match_id=match_id),
        stranger.export(match_id),
    ):
        with refused("MATCH_NOT_FOUND"):
            await call
    assert set(replayed) == {1}


async def test_a_finished_match_is_loaded_once_for_any_number_of_refusals(restarted, monkeypatch):
    users, match_id, last = restarted
    replayed = count_replays(monkeypatch)
    for _ in range(5):
        with refused("NOT_SEATED"):
            await users("ann").Play(match_id=match_id, move=RESIGN)
    assert len(replayed) == last


async def test_an_export_follows_the_chain_once_whether_or_not_the_match_is_cached(
    restarted, monkeypatch
):
    users, match_id, last = restarted
    links, next_link = [], replay.next_link
    monkeypatch.setattr(replay, "next_link", lambda *link: links.append(1) or next_link(*link))

    cold = await users("shop", "platform").export(match_id)
    assert len(links) == last
    assert await users("shop", "platform").export(match_id) == cold
    assert len(links) <= 2 * last


async def test_a_late_page_or_version_is_not_replayed_from_the_start(restarted, monkeypatch):
    users, match_id, last = restarted
    shop, entries, token = users("shop", "platform"), [], ""
    await shop.look(match_id)
    replayed = count_replays(monkeypatch)

    while token or not entries:
        replayed.clear()
        page = await shop.ListEntries(match_id=match_id, page_size=50, page_token=token)
        entries, token = [*entries, *page.entries], page.next_page_token
        assert len(replayed) < 50 + 64
    assert [entry.version for entry in entries] == list(range(1, last + 1))

    for version in (1, 63, 64, 65, 128, 129, last - 1, last):
        replayed.clear()
        assert (await shop.look(match_id, version=version)).hash == entries[version - 1].hash
        assert len(replayed) <= 64
