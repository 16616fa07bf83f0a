"""`kozyr audit` and `kozyr rebuild`, on both databases."""

import asyncio
import json
from functools import partial

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, insert, select, text, update

from kozyr.cli.commands import audit as audit_command
from kozyr.cli.commands import rebuild as rebuild_command
from kozyr.node.keyring import Keyring
from kozyr.runtime.matches.projections import change_for
from kozyr.runtime.scans import reading
from kozyr.runtime.scans.audit import audit
from kozyr.runtime.scans.reading import Period
from kozyr.runtime.scans.rebuild import rebuild, rebuild_match
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.engines.from_url import database_at
from kozyr.store.log import full_scan
from kozyr.store.log.changes import Change
from kozyr.store.log.entries import LogRow
from kozyr.store.log.tables import entries, matches, tags
from kozyr.store.migrating.migrate import migrate
from kozyr.store.shared_values import add_public_keys, public_keys
from tests.support.calls import Users, refused
from tests.support.log_builder import OTHER_SIGNER, PUBLIC_KEYS, SIGNER, LogBuilder, forge
from tests.support.sample_matches import HONEST, short_durak
from tests.support.servers import node_at


@pytest.fixture
async def database(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "BATCH", 3)
    database = database_at(database_url, tmp_path)
    await migrate(database)
    await database.write(partial(add_public_keys, keys=PUBLIC_KEYS, now=0))
    yield database
    await database.close()


@pytest.fixture
def run(database_url, tmp_path):
    async def run(module, *arguments):
        env = {"KOZYR_DATA_DIR": str(tmp_path), "KOZYR_DATABASE_URL": database_url}
        invoke = partial(CliRunner().invoke, env=env, catch_exceptions=False)
        return await asyncio.to_thread(invoke, module.command, arguments)

    return run


async def store(database, builder, after=0):
    """Append its entries as a server does, and give the match's key."""
    for before, version in list(zip([None, *builder.versions], builder.versions, strict=False))[
        after:
    ]:
        assert await database.append([change_for(before and before.match, version)])
    return bytes.fromhex(builder.match.terms.match_id)


async def execute(database, *statements):
    await database.write(lambda connection: [connection.execute(each) for each in statements])


async def unguard(database):
    """As only the database's owner can."""
    postgres = [f"DROP TRIGGER entries_no_{verb} ON entries" for verb in ("change", "delete")]
    sqlite = ["DROP TRIGGER entries_no_update", "DROP TRIGGER entries_no_delete"]
    await execute(database, *map(text, postgres if database.shared else sqlite))


async def findings(batches):
    return {finding.match_id: finding async for batch in batches for finding in batch.findings}


async def faults(database, kind):
    found = await findings(audit(database, PUBLIC_KEYS, Period()))
    faulty = {name: each for name, each in found.items() if each.damage or each.drift}
    return {bytes.fromhex(name): getattr(each, kind) for name, each in faulty.items()}


async def projections(database):
    queries = select(matches), select(tags).where(tags.c.present)
    return await database.read(lambda connection: [set(connection.execute(q)) for q in queries])


async def test_honest_matches_pass_and_are_listed_anew_exactly_as_they_were(database, run):
    names = ["seats-closed-up", "bot-and-clock", "quitter", "keys-rotated", "never-started"]
    scribes = [HONEST[name]() for name in names]
    for builder in scribes:
        await store(database, builder)
    listed, total = await projections(database), sum(len(builder.entries) for builder in scribes)
    result = await run(audit_command)
    assert result.output == f"Matches: 5, entries: {total}, damaged: 0, mislisted: 0\n"
    assert result.exit_code == 0

    await execute(database, delete(matches), delete(tags))
    result = await run(audit_command, "--json")
    *lines, totals = map(json.loads, result.stdout.splitlines())
    assert {line["match_id"] for line in lines} == {each.match.terms.match_id for each in scribes}
    assert (result.exit_code, totals["mislisted"]) == (1, 5)
    assert (await run(rebuild_command)).output.endswith("damaged: 0, repaired: 5\n")
    assert await projections(database) == listed


WRONG_LISTINGS = [
    ({"status": 2}, "wrong status"),
    ({"tenant": "other", "game": "chess"}, "wrong tenant, game"),
    ({"check_at": 5}, "wrong check_at"),
    ({"summary": b"\xff"}, "wrong summary"),
    ({"version": 3}, "listed at version 3"),
    ({"version": 999}, "listed at version 999"),
]


async def test_each_kind_of_wrong_projection_is_found_and_repaired(database):
    keys = [await store(database, short_durak(seed)) for seed in range(len(WRONG_LISTINGS) + 3)]
    listed, causes = await projections(database), {}
    for key, (values, cause) in zip(keys, WRONG_LISTINGS, strict=False):
        causes[key] = cause
        await execute(database, update(matches).where(matches.c.match_id == key).values(values))
    stray = {"tenant": "default", "tag": "player:eve", "created_at": 1, "present": True}
    row = next(iter(listed[0]))._asdict()
    await execute(
        database,
        delete(tags).where(tags.c.match_id == keys[-2], tags.c.tag == "player:ann"),
        insert(tags).values(match_id=keys[-3], **stray),
        insert(tags).values(match_id=b"\xff" * 16, **stray),
        insert(matches).values({**row, "match_id": bytes(16)}),
    )
    causes |= dict.fromkeys(keys[-3:-1], "tags are wrong")
    causes |= dict.fromkeys([bytes(16), b"\xff" * 16], "no entry of it")
    found = await faults(database, "drift")
    assert found.keys() == causes.keys()
    assert all(cause in found[key] for key, cause in causes.items())
    await findings(rebuild(database))
    assert (await faults(database, "drift"), await projections(database)) == ({}, listed)


async def test_an_open_match_may_be_listed_at_an_earlier_version_but_needs_its_check(database):
    key = await store(database, LogBuilder().fill().play(5))
    await store(database, LogBuilder(seed=1).join("ann"))
    assert await faults(database, "drift") == {}
    await execute(database, update(matches).where(matches.c.match_id == key).values(check_at=None))
    assert await faults(database, "drift") == {key: "the match list has the wrong check_at"}
    await findings(rebuild(database))
    assert await faults(database, "drift") == {}


async def test_each_kind_of_damage_is_reported_by_id_and_the_walk_goes_on(database, run):
    keys = [await store(database, short_durak(seed, labels={"a": "b"})) for seed in range(10)]
    await unguard(database)

    def entry(index, version):
        return (entries.c.match_id == keys[index]) & (entries.c.version == version)

    await execute(
        database,
        update(entries).where(entry(0, 5)).values(body=text("'junk'")),
        delete(entries).where(entry(1, 4)),
        delete(entries).where(entry(2, 1)),
        update(entries).where(entry(3, 10)).values(signature=bytes(64)),
        update(entries).where(entry(4, 3)).values(signature=None, key_id=None),
        update(entries).where(entry(5, 1)).values(annex=None),
        delete(entries).where(entry(6, 10)),
        delete(entries).where(entries.c.match_id == keys[7]),
        update(entries).where(entries.c.match_id == keys[8]).values(match_id=bytes(16)),
    )
    first_faults = {
        key: cause.partition(":")[0] for key, cause in (await faults(database, "damage")).items()
    }
    places = zip([*keys[:9], bytes(16)], [5, 4, 1, 10, 3, 1, 10, 1, 1, 1], strict=True)
    assert first_faults == {key: f"entry {version}" for key, version in places}
    listed = await projections(database)
    for module in (audit_command, rebuild_command):
        result = await run(module)
        assert (result.exit_code, f"{keys[0].hex()} damaged: " in result.output) == (1, True)
    assert await projections(database) == listed


async def test_a_log_that_was_chained_and_signed_anew_is_still_caught(database):
    def change_places(bodies):
        bodies[-1].events[-1].ended.seat_places.reverse()

    builder = short_durak()
    for entry in forge(builder.entries, change_places):
        row = LogRow(entry.version, entry.body, entry.hash[:4], entry.key_id, entry.signature)
        await database.append([Change(builder.match.terms.match_id, row)])
    (cause,) = (await faults(database, "damage")).values()
    assert cause.startswith("entry 10: its command does not cause")


async def test_dates_and_keys_can_be_given(database, run):
    await store(database, short_durak())

    async def audited(*arguments):
        result = await run(audit_command, "--json", *arguments)
        return result.exit_code, json.loads(result.stdout.splitlines()[-1])["matches"]

    assert await audited("--since", "2026-01-01", "--before", "2026-01-02") == (0, 1)
    assert await audited("--before", "2026-01-01T03:00+03:00") == (0, 0)
    assert await audited("--since", "2026-01-01T00:00:01Z") == (0, 0)
    assert await audited("--key", SIGNER.public_key.hex()) == (0, 1)
    assert await audited("--key", OTHER_SIGNER.public_key.hex()) == (1, 1)
    assert "is not a date" in (await run(audit_command, "--since", "1/2/2026")).output


@pytest.mark.empty_database
async def test_an_empty_database_is_named_as_such(run, database_url):
    cause = "The database is empty" if database_url else "There is no database at"
    for module in (audit_command, rebuild_command):
        assert cause in (await run(module)).output


async def test_a_rebuild_does_not_undo_an_append_that_came_after_its_reading(database):
    builder = LogBuilder().fill().play(2)
    key = await store(database, builder)
    (seen,) = await database.read(partial(full_scan.read_matches, keys=[key]))
    await store(database, builder.move("0 resign"), after=5)
    listed = await projections(database)
    for stale in (seen, seen._replace(listing=None)):
        assert not await database.write(
            partial(full_scan.rewrite, seen=stale, listing=seen.listing, wanted=set())
        )
    await rebuild_match(database, seen)
    assert await projections(database) == listed


async def test_both_work_while_matches_are_played_and_damage_stops_only_its_match(
    database, database_url, tmp_path
):
    broken = await store(database, LogBuilder().fill().play(3))
    await unguard(database)
    await execute(database, update(entries).where(entries.c.version == 5).values(hash_prefix=b""))
    async with node_at(tmp_path, database_url) as node, Users(node.grpc_address, tmp_path) as users:
        ann, keys = users("ann"), await database.read(public_keys)
        held = WrappingKeys(Keyring(tmp_path).signers())
        with refused("MATCH_DAMAGED"):
            await ann.move(broken.hex(), "take")

        async def play(seed):
            match = await ann.create(options={"deck": 24}, seats=[{}, {"bot": "BOT_LEVEL_EASY"}])
            await ann.JoinMatch(match_id=match.match_id)
            await ann.play_out(match.match_id, seed)

        playing, last_round = asyncio.gather(*map(play, range(4))), False
        while not last_round:
            last_round = playing.done()
            for walk in (audit(database, keys, Period(), held), rebuild(database, held)):
                found = await findings(walk)
                assert [name for name, each in found.items() if each.damage or each.drift] == [
                    broken.hex()
                ]
        await playing
    assert len(found) == 5
