"""Nothing is written that an older serving node would misread. The next release is played by this
one, with `start_at` and ejections as its additions."""

from pathlib import Path

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool

from kozyr.api.routes import SERVICES
from kozyr.match.commands import creation
from kozyr.match.times import SECOND, timestamp
from kozyr.runtime.deployment.release import ADDITIONS, Release
from kozyr.store.engines.database import StoreError
from kozyr.store.levels import LEVEL
from kozyr.store.log import due_checks
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.settings_pb2 import Settings
from tests.support.calls import details_of, refused
from tests.support.cluster import heartbeat, member_at, table_on, until
from tests.support.servers import ManualTime, node_at

NEXT = Release(
    "next",
    LEVEL + 1,
    {"kozyr.v1.Settings.start_at": LEVEL + 1, "kozyr.v1.Event.player_ejected": LEVEL + 1},
)
UNKNOWN_FIELD = b"\xa0\x06\x01"  # number 100
BASELINE = Path(__file__).parents[2] / "compatibility/api.binpb"


@pytest.fixture
def clock():
    return ManualTime()


async def pass_time(clock, seconds, *nodes):
    clock.advance(seconds * SECOND)
    for node in nodes:
        await heartbeat(node)


async def test_an_addition_waits_until_no_older_node_serves(tmp_path, url, clock):
    later = {"start_at": timestamp(clock.now() + 3600 * SECOND)}
    old = node_at(tmp_path, url, clock)
    old_node = await old.__aenter__()
    async with member_at(tmp_path, url, time=clock, release=NEXT) as (node, users):
        shop, match_id = users("shop", "platform"), await table_on(users)
        await pass_time(clock, 60, node, old_node)
        with refused("UPGRADE_IN_PROGRESS", "FAILED_PRECONDITION") as caught:
            await shop.create(**later)
        assert details_of(caught.value)[0].metadata["feature"] == "Settings.start_at"
        with refused("UPGRADE_IN_PROGRESS"):  # for what the entry would hold
            await shop.EjectPlayer(match_id=match_id, player_id="ann", reason="Cheating")

        await old.__aexit__(None, None, None)
        await pass_time(clock, 10, node)
        async with node_at(tmp_path, url, clock):  # an old node is restarted in the middle
            assert node.deployment.level == LEVEL
        await pass_time(clock, 16, node)

        await until(lambda: node.deployment.level == NEXT.level)
        assert (await shop.create(**later)).settings.HasField("start_at")
        with pytest.raises(StoreError, match=f"reached feature level {NEXT.level}"):
            await node_at(tmp_path, url, clock).__aenter__()


async def test_moderation_leaves_alone_a_table_that_it_cannot_close_yet(tmp_path, url, clock):
    waiting = Release("next", LEVEL + 1, dict.fromkeys(ADDITIONS, LEVEL + 1))
    async with (
        node_at(tmp_path, url, clock),
        member_at(tmp_path, url, time=clock, release=waiting) as (_, users),
    ):
        ann, boris, shop = users("ann"), users("boris"), users("shop", "platform")
        match_id = (await ann.create(seats=[{}, {"player_id": "boris"}])).match_id
        with refused("UPGRADE_IN_PROGRESS"):
            await boris.LeaveMatch(match_id=match_id)

        await boris.BlockPlayer(blocked_player_id="ann")
        await shop.SuspendPlayer(player_id="ann", reason="Abuse")
        await shop.ErasePlayer(player_id="boris")

        assert (await shop.GetMatch(match_id=match_id)).match.version == 1


async def test_an_outage_does_not_pass_for_the_absence_of_old_nodes(tmp_path, url, clock):
    async with node_at(tmp_path, url, clock):
        pass
    clock.advance(600 * SECOND)
    async with node_at(tmp_path, url, clock, release=NEXT) as node:
        assert node.deployment.level == LEVEL
        await pass_time(clock, 16, node)
        await until(lambda: node.deployment.level == NEXT.level)


async def test_a_server_on_sqlite_has_its_level_at_once(tmp_path):
    async with node_at(tmp_path) as node:
        assert node.deployment.level == LEVEL
    async with node_at(tmp_path, release=NEXT) as node:
        assert node.deployment.level == NEXT.level


async def test_an_old_node_that_slept_through_the_rise_serves_no_more(tmp_path, url, clock):
    async with (
        member_at(tmp_path, url, time=ManualTime()) as (sleeper, users),
        node_at(tmp_path, url, clock, release=NEXT) as node,
    ):
        await pass_time(clock, 16, node)
        await until(lambda: sleeper.deployment.misfit)
        with refused("SHUTTING_DOWN"):
            await users("ann").create()


async def test_a_setting_that_the_node_does_not_know_is_not_ignored(shop):
    settings = Settings(rules={"durak": {}})
    settings.rules.durak.MergeFromString(UNKNOWN_FIELD)
    with refused("INVALID_SETTINGS"):
        await shop.CreateMatch(settings=settings)


def add_a_field(settings):
    settings.MergeFromString(UNKNOWN_FIELD)


def add_a_value(settings):
    settings.clock.on_timeout = 99


@pytest.mark.parametrize("add", [add_a_field, add_a_value])
async def test_a_match_with_something_unknown_is_left_alone_by_calls_sweeps_and_audit(
    tmp_path, database_url, clock, operator, monkeypatch, add
):
    def create(tenant, envelope, *others, real=creation.create, **named):
        add(envelope.command.create.settings)
        return real(tenant, envelope, *others, **named)

    async with member_at(tmp_path, database_url, time=clock) as (_, users):
        plain = (await users("ann").create()).match_id
        with monkeypatch.context() as future:
            future.setattr(creation, "create", create)
            strange = (await users("ann").create()).match_id

    async with member_at(tmp_path, database_url, time=clock) as (node, users):
        with refused("RULES_TOO_NEW"):
            await users("boris").JoinMatch(match_id=strange)
        for _ in range(2):
            await pass_time(clock, 7200, node)
            await node.deadlines.sweep()
        listed = {m.match_id: m.version for m in (await users("ann").ListMatches()).matches}
        assert listed == {plain: 2, strange: 1}
        assert await due_checks.any_due(node.matches.store, clock.now(), 0)  # for a newer node

    audit = await operator("audit")
    assert audit.exit_code == 1
    assert f"{strange} too_new: " in audit.output
    assert "damaged: 0" in audit.output


def names_under(message, found):
    if message.full_name not in found:
        found.add(message.full_name)
        for field in message.fields:
            found.add(field.full_name)
            if field.message_type:
                names_under(field.message_type, found)
            elif enum := field.enum_type:
                found.update(f"{enum.full_name}.{value.name}" for value in enum.values)
    return found


def names_in_requests_and_entries(pool, files):
    found = names_under(pool.FindMessageTypeByName(EntryBody.DESCRIPTOR.full_name), set())
    for service in (
        s for file in files for s in pool.FindFileByName(file).services_by_name.values()
    ):
        for rpc in service.methods:
            names_under(rpc.input_type, found)
    return found


def test_whatever_the_last_release_lacks_in_a_request_or_an_entry_has_this_level():
    released = descriptor_pool.DescriptorPool()
    baseline = descriptor_pb2.FileDescriptorSet.FromString(BASELINE.read_bytes())
    for file in baseline.file:
        released.Add(file)
    files = [file.name for file in baseline.file]
    present = names_in_requests_and_entries(
        descriptor_pool.Default(), [each.file.name for each in SERVICES]
    )
    # These concern only the node that is called, and reach no other.
    local = {"kozyr.v1.SendSignalRequest.request_id", "kozyr.v1.WatchRequest.signals_after_end"}
    local.add("kozyr.v1.QuickMatchRequest.can_sign")
    reads = "ListMatchLogsRequest", "ListRetentionHoldsRequest", "ExportPlayerRequest"
    reads += "GetTournamentRequest", "ListTournamentsRequest", "WatchTournamentRequest"
    reads += "ListFriendsRequest", "ListLeaderboardRequest"
    local |= {name for name in present if name.split(".")[2] in reads}
    added = present - names_in_requests_and_entries(released, files) - local

    assert ADDITIONS.keys() <= present
    assert {name: ADDITIONS.get(name) for name in added} == dict.fromkeys(added, LEVEL)
