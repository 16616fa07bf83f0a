"""Releases 0.1.0 and 0.2.0 wrote what is in `old_entries/`. Its keys are for these tests alone."""

import shutil
from pathlib import Path

import pytest

from kozyr.audit.verify import verify
from kozyr.match.causes import cause_name
from kozyr.record.export import versions_of
from kozyr.record.reader import parse_record
from tests.support.calls import refused
from tests.support.cluster import member_at
from tests.support.platform_calls import feed_of, state_of
from tests.support.servers import kozyr

FOLDER = Path(__file__).with_name("old_entries")
CAUSES = {
    "0.1.0/absent-host": ("aborted", []),
    "0.2.0/aborted-by-host": ("aborted", []),  # with the reason "Declined by boris"
    "0.2.0/rematch-aborted-by-host": ("aborted", []),  # and so is this
    "0.2.0/closed": ("host_left", ["ann"]),
    "0.2.0/suspended-host": ("host_left", ["ann"]),
    "0.2.0/declined-rematch": ("declined", ["boris"]),
    "0.2.0/declined-invitation": ("resigned", ["vera"]),
    "0.2.0/new-host": ("ejected", ["vera"]),
    "0.2.0/resigned": ("resigned", ["boris"]),
}


def export(name):
    return (FOLDER / f"{name}.toml").read_bytes()


def id_of(name):
    return parse_record(export(f"0.2.0/{name}")).match["id"]


def told(match):
    return cause_name(match.result), list(match.result.player_ids)


@pytest.mark.parametrize("name", CAUSES)
def test_an_export_verifies_and_has_its_cause(name):
    report = verify(export(name))
    assert report.verified
    assert told(list(versions_of(report.entries))[-1].match) == CAUSES[name]


@pytest.fixture
async def old(tmp_path):
    shutil.copytree(FOLDER / "0.2.0", tmp_path, dirs_exist_ok=True)
    assert kozyr("migrate", "--data-dir", tmp_path).returncode == 0
    async with member_at(tmp_path, None) as (_, users):
        yield users


async def test_reads_lists_and_the_feed_give_the_same_causes_and_audit_agrees(old, tmp_path):
    shop = old("shop", "platform")
    due = {id_of(name[6:]): cause for name, cause in CAUSES.items() if name.startswith("0.2.0")}

    assert {each: told(await state_of(shop, each)) for each in due} == due
    ended = [event.match for event in await feed_of(shop) if event.match.HasField("result")]
    assert {match.match_id: told(match) for match in ended} == due
    listed = {match.match_id: told(match) for match in (await shop.ListMatches()).matches}
    # A listed summary does not show who aborted a rematch, so there the phrase is believed.
    assert listed == due | {id_of("rematch-aborted-by-host"): ("declined", ["boris"])}
    history = [item.match for item in (await old("vera").ListHistory()).matches]
    assert [told(match) for match in history] == [("ejected", ["vera"]), ("resigned", ["vera"])]
    assert (await shop.look(id_of("declined-invitation"), version=3)).events[0].left.declined
    assert (await state_of(shop, id_of("new-host"))).new_host_id == "boris"
    audit = kozyr("audit", "--data-dir", tmp_path)
    assert audit.returncode == 0, audit.stdout


async def test_a_rebuild_lists_every_cause_as_the_log_has_it(tmp_path):
    shutil.copytree(FOLDER / "0.2.0", tmp_path, dirs_exist_ok=True)
    for command in ("migrate", "rebuild", "audit"):
        assert kozyr(command, "--data-dir", tmp_path).returncode == 0
    async with member_at(tmp_path, None) as (_, users):
        listed = {
            each.match_id: told(each) for each in (await users("boris").ListMatches()).matches
        }
    assert listed[id_of("rematch-aborted-by-host")] == ("aborted", [])
    assert id_of("declined-rematch") not in listed


async def test_a_request_that_the_lobby_logged_is_still_recognised(old):
    boris, declined = old("boris"), id_of("declined-invitation")

    assert (await boris.LeaveMatch(match_id=declined, request_id="no")).match.version == 3
    assert (await boris.StartMatch(match_id=id_of("new-host"), request_id="go")).match.version == 8
    with refused("REQUEST_ID_REUSED"):
        await boris.JoinMatch(match_id=declined, request_id="no")
    with refused("MATCH_OVER"):
        await old("vera").LeaveMatch(match_id=declined, request_id="no")
