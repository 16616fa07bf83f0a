"""A player gets all that is held about them, and nothing about anybody else."""

import asyncio
import json
from collections import Counter

from kozyr.audit.verify import verify
from kozyr.features.player_data import rows_about
from kozyr.features.privacy.holdings import LINES
from tests.support.busy_player import lead_a_busy_life
from tests.support.calls import refused
from tests.support.command_line import run
from tests.support.platform_calls import beat, on_sqlite


async def data_of(caller, **fields):
    return b"".join([part.chunk async for part in caller.ExportPlayer(**fields)]).decode()


async def test_one_call_gives_everything(ann, boris, vera, shop, users, clock, keeper):
    _, running = await lead_a_busy_life(ann, boris, vera, shop, clock)
    await users("gleb").BlockPlayer(blocked_player_id="ann")
    await users("witness").ReportPlayer(reported_player_id="ann", text="She cheats")
    await ann.ReportPlayer(reported_player_id="boris", text="Грубит")
    await keeper.run()

    text = await data_of(ann)

    lines = [json.loads(line) for line in text.split("\n")[:-1]]
    counts = {
        "export": 1,
        "account": 1,
        "rating": 1,
        "result": 3,
        "block": 1,
        "chat": 1,
        "entry": 1,
    }
    counts |= {"report_by_you": 1, "report_about_you": 1, "quick_match_ticket": 1, "match": 8}
    assert Counter(line["kind"] for line in lines) == counts
    assert all(words in text for words in ("Zina", "Грубит", "MALFORMED_MOVE"))
    assert not any(words in text for words in ("witness", "She cheats", "hold #1", "refresh_"))
    matches = {line["match_id"]: line for line in lines if line["kind"] == "match"}
    assert matches[running]["record"] is None
    records = [line["record"] for line in matches.values() if line.get("record")]
    assert len(records) == 5
    assert all(verify(record).verified for record in records)
    assert await data_of(users("shop", "backend"), player_id="ann") == text
    with refused("NOT_YOUR_SEAT"):
        await data_of(boris, player_id="ann")


@on_sqlite
async def test_the_command_prints_the_same(ann, node, tmp_path):
    await ann.SetDisplayName(display_name="Аня")
    flags = "--server", node.grpc_address, "--data-dir", tmp_path
    assert (
        await asyncio.to_thread(run, "export", "--data-of", "ann", *flags)
    ).stdout == await data_of(ann)


def test_every_table_that_names_a_player_is_thought_of():
    assert {table for table, _, _ in rows_about("", "")} == LINES.keys()


async def test_a_voided_match_is_no_loss(ann, boris, shop):
    voided = await beat(ann, boris, shop)
    await beat(ann, boris, shop)
    await shop.VoidMatch(match_id=voided, reason="Collusion")
    lines = map(json.loads, (await data_of(boris)).splitlines())
    results = {line["match_id"]: line["counted"] for line in lines if line["kind"] == "result"}
    assert results.pop(voided) == {"rule": "RULE_VOIDED"}
    assert [counted["lost"] for counted in results.values()] == [True]
