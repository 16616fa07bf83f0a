import asyncio
import pickle
import re

import pytest
from grpc import StatusCode

from kozyr.client import AsyncClient, Reason, Refused, is_over
from kozyr.v1.match_service_pb2 import Perspective
from tests.support.calls import move
from tests.support.client_play import AGAINST_A_BOT, DURAK, play_out, scripted_tables
from tests.support.cluster import metrics_of
from tests.support.proxy import Proxy
from tests.support.servers import eventually, token

STREAMS_ENDED = r"kozyr_calls_total\{(Session|Watch),"
OWN_CHECKS = {"receipts", "commitment", "own seed", "updates", "own moves"}


@pytest.mark.parametrize(
    "rules",
    [
        {"durak": {"deck": 24, "transfer": True, "throw_order": "THROW_ORDER_FREE"}},
        {"kozel": {"penalty_limit": 2}},
    ],
    ids=["durak", "kozel"],
)
async def test_three_players_finish_a_match_and_each_verifies_it(connect, session, rules):
    clients = [connect(name, session=session) for name in ("ann", "boris", "clara")]
    match = await clients[0].create({"rules": rules, "max_seats": 3})
    tables = [await client.join(match.match_id) for client in clients]

    seen = await asyncio.gather(*map(play_out, tables, range(3)))

    for joined_at, (table, versions) in enumerate(zip(tables, seen, strict=True), start=2):
        assert versions == list(range(joined_at, table.match.version + 1))
        report = await table.verify()
        assert {check.name for check in report.checks} >= OWN_CHECKS
        assert (report.keys_trusted, report.notes) == (True, ())
        assert table.match.seeds.seat_seeds[joined_at - 2] == table.evidence.seed


@pytest.mark.parametrize("database_url", [None])
async def test_a_platform_plays_many_matches_on_one_stream(node, tmp_path):
    async def streams_ended():
        counts = await metrics_of(node.http_address)
        return {name: n for name, n in counts.items() if re.match(STREAMS_ENDED, name)}

    with Proxy(node.grpc_address) as proxy:
        signed = token(tmp_path, "shop", "platform")
        async with AsyncClient(proxy.address, signed, session=True) as shop:
            matches = [await shop.create(AGAINST_A_BOT) for _ in range(8)]
            tables = [await shop.join(match.match_id, player_id="ann") for match in matches]

            await asyncio.gather(*map(play_out, tables))

            assert all(is_over(table.match) for table in tables)
            assert (proxy.connections, await streams_ended()) == (1, {})
            assert {check.name for check in (await tables[0].verify()).checks} >= OWN_CHECKS
        assert list((await eventually(streams_ended)).values()) == [1]


async def test_a_refusal_has_its_status_reason_sentence_and_values(connect, session):
    ann, _ = await scripted_tables(connect("shop", "platform", session=session))

    with pytest.raises(Refused, match=r"^A♠ is not in your hand$") as caught:
        await ann.play(move("attack AS"))

    refused = pickle.loads(pickle.dumps(caught.value))
    assert (refused.status, refused.reason, refused.metadata, refused.retry_after) == (
        StatusCode.FAILED_PRECONDITION,
        Reason.CARD_NOT_HELD,
        {"card": "A♠"},
        None,
    )


async def test_a_watch_that_is_refused_raises(connect, session):
    with pytest.raises(Refused) as caught:
        await anext(connect("ann", session=session).table("0" * 32).watch())
    assert caught.value.reason == Reason.MATCH_NOT_FOUND


async def test_a_move_answers_the_last_update_shown_so_a_late_one_is_stale(connect):
    ann, boris = await scripted_tables(connect("shop", "platform"))
    await ann.look()
    await ann.play(move("attack 9H"))
    await boris.play(move("take"))
    await ann.play(move("pass"))

    with pytest.raises(Refused) as caught:
        await ann.play(move("attack 7C"))
    assert caught.value.reason == Reason.STALE_MOVE

    await ann.look()
    assert await ann.play(move("attack 7C")) == 7


async def test_try_play_forgives_a_lost_race_but_not_an_illegal_move(connect):
    ann, boris = await scripted_tables(connect("shop", "platform"))
    await ann.look()
    with pytest.raises(Refused):
        await ann.try_play(move("attack AS"))

    await boris.resign()

    assert await ann.try_play(move("attack 7C")) is None


async def test_a_watch_goes_on_from_the_last_one_and_ends_with_the_match(connect, session):
    shop = connect("shop", "platform", session=session)
    ann, boris = await scripted_tables(shop)
    first = ann.watch()
    assert (await anext(first)).version == 2
    await first.aclose()
    await boris.resign()

    assert [update.version async for update in ann.watch()] == [3, 4]
    assert [update.version async for update in ann.watch()] == []
    assert [update.version async for update in ann.watch(0)] == [1, 2, 3, 4]
    open_cards = [u async for u in ann.watch(2, perspective=Perspective(open_cards=True))]
    assert len(open_cards[0].view.open_hands) == 2
    assert (await ann.verify()).scripted


async def test_presence_is_told_and_a_closed_watch_is_gone_from_it(connect, session):
    ann, boris = await scripted_tables(connect("shop", "platform", session=session))
    told = asyncio.Queue()
    watching = asyncio.create_task(anext(ann.watch(3, on_presence=told.put_nowait)))
    assert await told.get() == ["ann"]

    visit = boris.watch()
    await anext(visit)
    assert await told.get() == ["ann", "boris"]
    await visit.aclose()
    assert await told.get() == ["ann"]

    await boris.resign()
    assert is_over(await watching)


async def test_an_invite_code_is_enough_to_join_and_a_seat_can_be_left(connect):
    match = await connect("ann").create(DURAK | {"invite_only": True})

    table = await connect("boris").join(invite_code=match.invite_code, seat=1)
    assert (table.match_id, table.match.seats[1].player_id) == (match.match_id, "boris")

    await table.leave()
    assert not table.match.seats[1].taken


async def test_a_player_whom_a_platform_seated_without_a_seed_is_told_so(connect, caplog):
    shop = connect("shop", "platform")
    match = await shop.create(AGAINST_A_BOT)
    await shop.matches.join_match(match_id=match.match_id, player_id="ann")

    table = await connect("ann").join(match.match_id)
    assert "without a seed" in caplog.text

    await table.resign()
    assert "You were seated without a seed of your own" in (await table.verify()).notes[0]


async def test_a_player_is_told_of_the_moves_that_a_platform_made_for_them(connect):
    shop = connect("shop", "platform")
    match = await shop.create(DURAK)
    tables = [await connect(name).join(match.match_id) for name in ("ann", "boris")]

    await shop.table(match.match_id, player_id="boris").resign()

    for table in tables:
        assert (await table.verify()).notes == ('The platform "shop" made 1 move for "boris".',)


async def test_evidence_outlives_the_client_that_gathered_it(connect):
    ann = connect("ann")
    table = await ann.join((await ann.create(AGAINST_A_BOT)).match_id)
    await table.resign()
    saved = pickle.dumps(table.evidence)

    with_it = await connect("ann").table(table.match_id, evidence=pickle.loads(saved)).verify()
    without = await connect("ann").table(table.match_id).verify()

    assert {check.name for check in with_it.checks} >= OWN_CHECKS
    assert "You joined from elsewhere" in without.notes[0]


async def test_a_spectator_verifies_what_it_saw(connect):
    ann, _ = await scripted_tables(connect("shop", "platform"))
    await ann.resign()
    table = connect("clara").table(ann.match_id)

    assert not any([update.view.hand async for update in table.watch(0)])
    assert (await table.verify()).checks[-1].detail.endswith("(4 versions)")


async def test_a_watch_that_is_not_read_holds_up_no_other_and_loses_nothing(connect, monkeypatch):
    monkeypatch.setattr("kozyr.client.carriers.MAX_UNREAD", 5)
    shop = connect("shop", "platform", session=True)
    table = await shop.join((await shop.create(AGAINST_A_BOT)).match_id, player_id="ann")
    idle = shop.table(table.match_id).watch(0)
    await anext(idle)

    versions = await play_out(table)

    assert len(versions) > 10
    assert [update.version async for update in idle] == versions
