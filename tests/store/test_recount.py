"""Revision 0008 gives the standings that a rebuild gives, beside a node that goes on folding."""

import asyncio
from functools import partial

import pytest
from sqlalchemy import select, text

from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.ratings import folding
from kozyr.features.ratings.tables import standings, start_over
from kozyr.store.migrating.steps import Steps
from kozyr.store.schema import revisions
from kozyr.store.shared_values import set_shared_value
from tests.support.platform_calls import beat

REVISION = revisions()["0008"].module
SEQUENCERS = []


@pytest.fixture(autouse=True)
def folding_only_when_told(monkeypatch):
    monkeypatch.setattr(Sequencer, "run", lambda own: asyncio.sleep(0, SEQUENCERS.append(own)))
    monkeypatch.setattr(REVISION, "PLAYERS", 2)
    monkeypatch.setattr(REVISION, "PAGE", 2)


@pytest.fixture
def database(node):
    return node.matches.store.database


@pytest.fixture
async def played(database, users, ann, boris, vera, shop):
    """In two tenants and two seasons, with one match voided. Gives Ann's other wins."""
    wins = [await beat(ann, boris, shop) for _ in range(3)]
    await beat(vera, ann, shop, unrated=True)
    await beat(
        *(users(name, tenant="club") for name in ("boris", "ann")),
        users("shop", "platform", tenant="club"),
    )
    await database.write(SEQUENCERS[-1].number_batch)
    await shop.SetTenantPolicy(policy={"season": "spring"})
    await beat(vera, boris, shop)
    await shop.VoidMatch(match_id=wins.pop(), reason="cheating")
    await database.write(SEQUENCERS[-1].number_batch)
    await database.write(partial(set_shared_value, name="journal_since", value="1"))
    await spoil(database)
    return wins


async def spoil(database):
    wrong = text("UPDATE standings SET rated_won = -1, rated_lost = 0, won = won - 1")
    await database.write(lambda connection: connection.execute(wrong))


async def rows(database):
    return await database.read(lambda each: sorted(each.execute(select(standings))))


async def recount(database):
    await REVISION.prepare(Steps(database, print))


async def assert_as_rebuilt(database):
    await database.write(SEQUENCERS[-1].number_batch)
    recounted = await rows(database)
    await folding.rebuild_standings(database)
    assert recounted == await rows(database) != []


async def test_it_gives_what_a_rebuild_gives_also_when_run_twice(database, played):
    await recount(database)
    await recount(database)
    await assert_as_rebuilt(database)


async def test_a_void_that_is_still_in_the_outbox_is_taken_back_once(database, played, shop):
    await shop.VoidMatch(match_id=played[0], reason="cheating")
    await recount(database)
    await assert_as_rebuilt(database)


@pytest.mark.parametrize("meanwhile", ["a match and a void", "a rebuild"])
async def test_what_is_folded_between_the_reading_and_the_writing_stays(
    database, played, ann, boris, shop, meanwhile
):
    class Interrupted(Steps):
        async def briefly(self, query):
            if played and query.keywords["found"].differences[0]["tenant"] == "default":
                if meanwhile == "a rebuild":
                    await database.write(partial(start_over, tenant="default"))
                    await database.write(partial(folding.fold, tenant="default"))
                else:
                    await beat(boris, ann, shop)
                    await shop.VoidMatch(match_id=played[0], reason="cheating")
                    await database.write(SEQUENCERS[-1].number_batch)
                played.clear()
            return await super().briefly(query)

    await REVISION.prepare(Interrupted(database, print))

    assert not played
    await assert_as_rebuilt(database)


async def test_a_rebuild_that_was_left_halfway_can_go_on(database, played, monkeypatch):
    await database.write(partial(start_over, tenant="default"))
    with monkeypatch.context() as short:
        short.setattr(folding, "PAGE", 16)
        await database.write(partial(folding.fold, tenant="default"))
    await spoil(database)

    await recount(database)

    await database.write(partial(folding.fold, tenant="default"))
    await assert_as_rebuilt(database)


async def test_nothing_is_guessed_where_the_match_list_is_gone(database, played):
    await database.write(lambda connection: connection.execute(text("DELETE FROM matches")))
    before = await rows(database)
    await recount(database)
    assert await rows(database) == before
