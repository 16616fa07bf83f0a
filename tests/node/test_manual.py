"""The operator's pages: their tables are complete, and their commands are run as they stand."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import asyncpg
import pytest

from kozyr.cli.commands.serve import command as serve
from kozyr.client import Client
from scripts.find_postgres import require
from tests.docs.examples import code_of
from tests.support.calls import refused
from tests.support.cluster import member_at, page, play_across, table_on
from tests.support.command_line import operate
from tests.support.platform_calls import beat, feed_of, kinds
from tests.support.servers import eventually, token

ROOT = Path(__file__).parents[2]
OPERATIONS = (ROOT / "docs/guides/operations.md").read_text()
RESTORING = ROOT / "docs/guides/restoring.md"
SETTINGS = (ROOT / "docs/reference/settings.md").read_text()
MONITORING = (ROOT / "docs/guides/monitoring.md").read_text()


def block_under(heading, language):
    section = (OPERATIONS + RESTORING.read_text()).partition(f"# {heading}\n")[2]
    return re.search(f"```{language}\n(.*?)```", section, re.DOTALL)[1]


async def follow(heading, folder, **variables):
    """In a thread, so that a node in this event loop goes on running."""
    path = f"{Path(sys.executable).parent}:{require()}:{os.environ['PATH']}"
    env = {"PATH": path} | {name: str(value) for name, value in variables.items() if value}
    script = ["bash", "-ec", block_under(heading, "sh")]
    done = await asyncio.to_thread(
        subprocess.run, script, cwd=folder, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_setting_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `(--[\w-]+)` \| (?:`(.*?)` )?\|", SETTINGS, re.MULTILINE))
    defaults = {
        option.opts[0]: "" if option.is_flag or option.default is None else str(option.default)
        for option in serve.params
    }
    assert listed == defaults | {"--data-dir": "~/.local/share/kozyr"}


async def test_every_metric_is_listed_and_every_alert_uses_listed_ones(tmp_path, url):
    async with member_at(tmp_path, url) as (node, _):
        text = (await page(node.http_address, "/metrics")).text
    served = set(re.findall(r"^# TYPE (kozyr_\w+)", text, re.MULTILINE))

    assert set(re.findall(r"^\| `(kozyr_\w+)` \|", MONITORING, re.MULTILINE)) == served
    alerts = (ROOT / "deploy/alerts.yaml").read_text()
    named = re.findall(r"kozyr_\w+", MONITORING + alerts)
    assert {name.removesuffix("_bucket") for name in named} == served
    for series in re.findall(r"kozyr_\w+\{.*?}", alerts):  # or rate() would miss a first burst
        assert f"\n{series} 0.0\n" in text
    assert '\nkozyr_bot_fallbacks_total{cause="backlog"} 0.0\n' in text


async def test_a_node_serves_with_few_rights_and_cannot_change_the_log(tmp_path, postgres, caplog):
    for statement in block_under("A role with few rights", "sql").splitlines():
        postgres.sql(statement)
    owner, url = (postgres.url("kozyr").replace("@", f"_{role}@") for role in ("owner", "node"))
    await follow("A role with few rights", ROOT, OWNER_URL=owner)

    async with member_at(tmp_path, url) as (_, users):
        shop = users("shop", "platform")
        (match_id,) = await play_across(users, users)
        assert (await users.nobody().SignInAsGuest()).ListFields()
        assert [match.match_id for match in (await shop.ListMatches()).matches] == [match_id]

        async def fed():
            return [batch async for batch in shop.Subscribe(stop_at_end=True) if batch.events]

        await eventually(fed)
    assert not caplog.records

    connection = await asyncpg.connect(url)
    for statement in (
        "UPDATE entries SET body = ''",
        "DELETE FROM entries",
        "TRUNCATE entries",
        "DELETE FROM feed",
        "DELETE FROM signing_keys",
        "ALTER TABLE entries DISABLE TRIGGER entries_no_change",
        "DROP FUNCTION refuse_change CASCADE",
        "SET session_replication_role = replica",
    ):
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await connection.execute(statement)
    await connection.close()


async def test_a_backup_of_a_running_server_restores_matches_and_keys(
    tmp_path, database_url, postgres, caplog
):
    old, new = tmp_path / "old", tmp_path / "new"
    new_url = database_url and postgres.new_database(empty=True)
    async with member_at(old, database_url) as (_, users):
        (finished,) = await play_across(users, users)
        record, under_way = await users("ann").export(finished), await table_on(users)
        await users("ann").move(under_way, "attack 7C", request_id="before")
        keys = await users("ann").ListSigningKeys()
        await follow("Backing up", tmp_path, KOZYR_DATA_DIR=old, KOZYR_DATABASE_URL=database_url)

    await follow("Restoring", tmp_path, KOZYR_DATA_DIR=new, KOZYR_DATABASE_URL=new_url)
    released = await operate(new, new_url, "held", "release", "--yes")
    assert released.stdout.endswith("They will be released when a node starts.\n")

    async with member_at(new, new_url) as (_, users):
        ann = users.nobody(token(old, "ann"))
        assert await ann.export(finished) == record
        assert await ann.ListSigningKeys() == keys
        assert await ann.move(under_way, "attack 7C", request_id="before") == 4
        assert await users("boris").move(under_way, "take") == 6  # after the release's entry
    assert not caplog.records
    assert all(path.stat().st_mode & 0o077 == 0 for path in (tmp_path / "backup").iterdir())


async def test_the_guide_repeats_the_erasures_suspensions_and_voids_that_were_lost(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    async with member_at(old, None) as (_, users):
        ann, boris, shop = users("ann"), users("boris"), users("shop", "platform")
        await ann.SetDisplayName(display_name="Anna")
        await shop.SuspendPlayer(player_id="vera", reason="Rude")
        kept = await beat(ann, boris)
        await follow("Backing up", tmp_path, KOZYR_DATA_DIR=old)
        for match_id in (kept, await beat(ann, boris)):
            await shop.VoidMatch(match_id=match_id, reason="Arranged")
        await ann.ErasePlayer()
        await shop.SuspendPlayer(player_id="boris", reason="Cheating")
        await shop.ReinstatePlayer(player_id="vera")
        handled = await feed_of(shop)
    await follow("Restoring", tmp_path, KOZYR_DATA_DIR=new)

    async with member_at(new, None) as (node, users):
        shop = users("shop", "platform")
        assert (await shop.GetDisplayNames(player_ids=["ann"])).display_names == {"ann": "Anna"}
        feed = await feed_of(shop)
        last_cursor = feed[kinds(feed).index("restored")].restore.last_cursor

        def catch_up():
            with Client(str(node.grpc_address), token(new, "shop", "platform")) as platform:
                code_of(RESTORING).repeat_lost_calls(platform, handled, last_cursor)

        await asyncio.to_thread(catch_up)

        assert not (await shop.GetDisplayNames(player_ids=["ann"])).display_names
        assert (await users("inspector", "auditor").GetMatch(match_id=kept)).match.voided
        assert await users("vera").create()
        with refused("PLAYER_SUSPENDED"):
            await users("boris").create()
