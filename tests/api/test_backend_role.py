"""A backend sees no live hand and acts in no seat, and a platform that does leaves a trace."""

import pytest

from kozyr.audit.verify import verify
from kozyr.cli.terminal.timeline import timeline
from kozyr.runtime.journal.recorder import MOST_FOR_A_PLAYER
from kozyr.v1.incident_pb2 import Incident
from tests.support.calls import position, refused
from tests.support.platform_calls import feed_of, on_sqlite, resign, seated, state_of
from tests.support.servers import token
from tests.support.sessions import session_at

pytestmark = on_sqlite
HANDS = [position("7C 7D 9H", "8C 8D TH")]


@pytest.fixture
def clock(manual_clock):
    return manual_clock


@pytest.fixture
def backend(users):
    return users("shop", "backend")


async def looks_at(reader, match_id):
    incidents = (await reader.ListIncidents(match_id=match_id, page_size=1000)).incidents
    return [(i.platform, i.player_id) for i in incidents if i.kind == Incident.KIND_HAND_SEEN]


async def test_a_backend_is_refused_every_way_into_a_seat(ann, boris, vera, backend):
    match_id = await seated(backend, ann, boris, hints=True)
    waiting = (await backend.create()).match_id
    as_ann = {"match_id": match_id, "player_id": "ann"}
    for call in (
        lambda: backend.GetMatch(**as_ann),
        lambda: backend.GetMatch(**as_ann, version=3),
        lambda: backend.Watch(**as_ann).read(),
        lambda: backend.Watch(match_id=waiting, player_id="ann").read(),
        lambda: backend.GetHint(**as_ann),
        lambda: backend.Play(**as_ann, move={"resign": {}}),
        lambda: backend.ReclaimSeat(**as_ann),
        lambda: backend.SendSignal(**as_ann, emote=1),
        lambda: backend.create(script=HANDS),
    ):
        with refused("WRONG_ROLE"):
            await call()
    for call in (
        lambda: backend.GetMatch(match_id=match_id, perspective={"seat": 0}),
        lambda: backend.ListEntries(match_id=match_id),
        lambda: backend.export(match_id),
    ):
        with refused("MATCH_NOT_OVER"):
            await call()
    assert (await backend.look(match_id)).view == (await vera.look(match_id)).view
    assert not (await backend.ListIncidents(match_id=match_id)).incidents


async def test_a_backend_does_all_the_rest(boris, shop, backend):
    await backend.SetTenantPolicy(policy={"reserve_join": True})
    asked = {"request_id": "order-1", "settings": {"rules": {"durak": {}}, "invite_only": True}}
    match_id = (await backend.CreateMatch(**asked)).match.match_id
    assert (await shop.CreateMatch(**asked)).match.match_id == match_id
    for player in ("ann", "boris"):
        await backend.JoinMatch(match_id=match_id, player_id=player)
    await backend.EjectPlayer(match_id=match_id, player_id="ann", reason="Rude")
    await backend.VoidMatch(match_id=match_id, reason="Unfair")
    await backend.SuspendPlayer(player_id="ann", reason="Rude")

    assert (await feed_of(backend))[-1].type == "kozyr.player.suspended"
    seen = [u.view async for u in backend.updates(match_id, player_id="boris", after_version=0)]
    assert seen == [u.view async for u in boris.updates(match_id, after_version=0)]
    assert not await looks_at(backend, match_id)
    notes = verify(await backend.export(match_id)).notes
    assert [note for note in notes if "platform" in note] == ['The platform ejected "ann".']


async def test_a_backend_s_token_does_not_keep_a_platform_s_session_open(node, tmp_path):
    async with session_at(node, "grpc", token(tmp_path, "shop", "platform")) as session:
        await session.send(token=token(tmp_path, "shop", "backend"))
        assert await session.end() == "TOKEN_INVALID"


async def test_each_way_of_looking_at_a_live_hand_is_in_the_journal(ann, boris, users, clock):
    match_id = (await users("shop", "platform").create(script=HANDS, hints=True)).match_id
    early = users("early", "platform").updates(match_id, player_id="boris")
    await anext(early)
    for player in (ann, boris):
        await player.JoinMatch(match_id=match_id)
        await anext(early)
    as_ann = {"match_id": match_id, "player_id": "ann"}
    for _ in range(3):
        await users("reader", "platform").GetMatch(**as_ann)
    await users("hinter", "platform").GetHint(**as_ann)
    await anext(users("watcher", "platform").updates(**as_ann))
    await users("spectator", "platform").GetMatch(match_id=match_id)
    await ann.GetMatch(match_id=match_id)
    clock.advance(60_000)
    await users("reader", "platform").GetMatch(**as_ann)
    await resign(ann, match_id)
    await users("afterwards", "platform").GetMatch(**as_ann, version=3)

    clerk = users("clerk", "auditor")
    later = [(name, "ann") for name in ("reader", "hinter", "watcher", "reader")]
    assert await looks_at(clerk, match_id) == [("early", "boris"), *later]
    updates = [update async for update in clerk.updates(match_id, after_version=0)]
    incidents = (await clerk.ListIncidents(match_id=match_id)).incidents
    told = [row.text for row in timeline(await state_of(clerk, match_id), updates, incidents)]
    assert "The platform early looks at the hand of boris." in told


async def test_refused_moves_do_not_push_a_look_out_of_the_journal(ann, boris, shop):
    match_id = await seated(shop, ann, boris, script=HANDS)
    await shop.GetMatch(match_id=match_id, player_id="boris")
    for _ in range(MOST_FOR_A_PLAYER + 5):
        with refused("NOT_YOUR_TURN"):
            await shop.move(match_id, "attack 8C", player_id="boris")
    assert await looks_at(shop, match_id) == [("shop", "boris")]


async def test_the_verifier_says_which_moves_a_platform_made(ann, boris, shop):
    match_id = await seated(shop, ann, boris, script=HANDS)
    await ann.move(match_id, "attack 7C")
    await shop.move(match_id, "take", player_id="boris")
    await shop.Play(match_id=match_id, player_id="boris", move={"resign": {}})

    report = verify(await ann.export(match_id))

    assert report.verified
    assert report.notes[-1] == 'The platform "shop" made 2 moves for "boris".'
    assert sum("platform" in note for note in report.notes) == 1
    updates = [update async for update in ann.updates(match_id, after_version=0)]
    rows = timeline(await state_of(ann, match_id), updates, [], report.entries)
    assert [row.version for row in rows if row.text.startswith("The platform shop")] == [5, 6]
