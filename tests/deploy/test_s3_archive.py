"""An archive in a real S3-compatible server."""

import pytest

from kozyr.match.times import DAY
from kozyr.node.archiving.run import archive_and_expire
from kozyr.node.archiving.settings import ArchiveSettings
from kozyr.store.archive.catalogue import FileState, files_in
from kozyr.store.archive.places import place_at
from kozyr.store.engines.database import StoreError
from tests.support.archives import Keeper
from tests.support.calls import refused
from tests.support.cluster import member_at
from tests.support.command_line import operate
from tests.support.daemons import SeaweedFs
from tests.support.platform_calls import beat, feed_of
from tests.support.servers import ManualTime

URL = f"s3://{SeaweedFs.BUCKET}/old/matches"


@pytest.fixture
def s3(monkeypatch):
    with SeaweedFs() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


async def test_matches_are_archived_read_backed_up_and_expired(s3, tmp_path, monkeypatch):
    keeper, place = Keeper(tmp_path, None, ManualTime()), place_at(URL)

    async def run():
        await keeper.days_pass(2)
        async with keeper.database() as database:
            await archive_and_expire(database, place, DAY, keeper.clock.now(), pytest.fail)
            keeper.forget_matches()
            return await database.read(lambda each: files_in(each, [FileState.DONE]))

    async with member_at(tmp_path, None, time=keeper.clock, archive=ArchiveSettings(URL)) as (
        node,
        users,
    ):
        keeper.nodes.append(node)
        ann, shop = users("ann"), users("shop", "platform")
        kept, expired = [await beat(ann, users("boris")) for _ in range(2)]
        export, _ = await ann.export(kept), await feed_of(shop)
        (first,) = await run()
        assert (await keeper.count("entries"), await ann.export(kept)) == (0, export)
        for command in (["audit"], ["backup", tmp_path / "backup"]):
            assert (await operate(tmp_path, None, *command, "--archive-url", URL)).exit_code == 0
        assert (tmp_path / "backup/archive" / first.name).read_bytes() == await place.get(
            first.name
        )

        await shop.SetRetentionHold(match_id=kept, hold=True)
        await shop.SetTenantPolicy(policy={"retention": {"matches": {"seconds": 3 * 86400}}})
        (second,) = await run()
        assert (await place.get(first.name), await ann.export(kept)) == (None, export)
        with refused("MATCH_EXPIRED"):
            await ann.export(expired)

        await place.delete(second.name)
        keeper.forget_matches()
        with refused("MATCH_DAMAGED") as caught:
            await ann.export(kept)
        assert f"{second.name}, which is missing" in caught.value.details()

        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
        with pytest.raises(StoreError, match="Cannot use the archive s3://"):
            await place_at(URL).get(first.name)
        s3.stop()
        with refused("OVERLOADED"):
            await ann.export(kept)
        assert await ann.export(await beat(ann, users("boris")))
