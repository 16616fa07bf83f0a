"""`kozyr report`, `kozyr console`, the filters of `kozyr feed`, and forfeits in `kozyr replay`."""

import asyncio
import json
import re
from functools import partial

import pytest
from grpc.aio import EOF

from kozyr.analysis import process
from kozyr.record.transcript import instant
from kozyr.v1.settings_pb2 import Clock
from tests.support.calls import refused
from tests.support.cluster import seat_two
from tests.support.command_line import run
from tests.support.sample_matches import HONEST


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()


@pytest.fixture
def clock(manual_clock):
    return manual_clock


async def resigned(shop, loser, winner, game="durak"):
    match_id = (await shop.create(game)).match_id
    for player in (loser, winner):
        await shop.JoinMatch(match_id=match_id, player_id=player)
    await shop.move(match_id, "resign", player_id=loser)


async def test_one_timeline_shows_what_came_before_and_after_the_deadline(
    node, ann, boris, shop, clock, kozyr
):
    timed = Clock(move_time={"seconds": 30}, on_timeout=Clock.ON_TIMEOUT_FORFEIT)
    table = await seat_two(ann, boris, shop, clock=timed)
    clock.advance(29_000)
    with refused("CARD_NOT_HELD"):
        await ann.move(table, "attack AS")
    live = (await kozyr("report", "match", table)).output
    assert re.search(r" 1\.0 s  ann sends a move, refused after 0 ms by the rules\.", live)

    clock.advance(1500, wake=False)
    await node.deadlines.sweep()
    clock.advance(250)
    with refused("MATCH_OVER"):
        await ann.move(table, "attack 7C")
    lines = (await kozyr("report", "match", table.upper())).output.splitlines()
    assert [line[12:].strip() for line in lines[-3:]] == [
        '1.0 s  ann sends "attack AS", refused after 0 ms as CARD_NOT_HELD: '
        "A♠ is not in your hand.",
        "4     -0.5 s  ann has run out of time. ann forfeits on time. The match is over. "
        "Lost by ann. Places: 1. boris, 2. ann.",
        '-0.8 s  ann sends "attack 7C", refused after 0 ms as MATCH_OVER.',
    ]
    as_json = (await kozyr("report", "match", table, "--json")).stdout.splitlines()
    assert [json.loads(line)["version"] for line in as_json] == [1, 2, 3, None, 4, None]


async def test_a_deadline_that_an_outage_made_void_is_not_shown(ann, boris, shop, clock, kozyr):
    table = await seat_two(ann, boris, shop, clock=Clock(move_time={"seconds": 30}))
    clock.stall_limit = 5000
    clock.advance(60_000, wake=False)
    await ann.move(table, "attack 7C")

    *_, again, move = (await kozyr("report", "match", table, "--json")).stdout.splitlines()

    assert "begins again" in again
    assert json.loads(again)["deadline"] is None
    assert json.loads(move)["deadline"] == instant(clock.now() + 30_000)


@pytest.mark.parametrize(
    ("sample", "ending"),
    [
        ("forfeit", r"(\w+) has run out of time\.\n\1 forfeits on time\."),
        ("reclaimed-and-ejected", r"ann is ejected by the platform\.\nann forfeits\."),
        ("keys-rotated", r"ann resigns\."),
    ],
)
def test_a_replay_tells_a_forfeit_from_a_resignation(tmp_path, sample, ending):
    (record := tmp_path / "match.toml").write_text(HONEST[sample]().export(), "utf-8")
    assert re.search(ending, run("replay", record).output)


async def test_reports_cover_the_tenant_and_leave_scripted_deals_out(
    table, ann, shop, users, kozyr
):
    await ann.move(table, "resign")
    for _ in range(20):
        await resigned(shop, "ann", "boris")
    await resigned(shop, "ann", "vera", "kozel")
    await resigned(users("rival", "platform", tenant="other"), "ann", "boris")
    await shop.create()

    async def report(*arguments):
        return json.loads((await kozyr("report", *arguments, "--json")).stdout)

    luck = await report("luck", "ann")
    assert (luck["matches"], luck["matches_left_out"], luck["truncated"]) == (21, 1, False)
    latest = await report("deals", "--game", "durak", "--max-matches", 17)
    assert (latest["matches"] + latest["matches_left_out"], latest["truncated"]) == (17, True)
    assert (await report("pairs", "--before", "2020-01-01"))["matches"] == 0

    text = (await kozyr("report", "pair", "boris", "ann")).output
    assert "The score of boris is 20:0" in text
    assert "no proof of collusion" in text
    assert re.search(r"ann +trumps +21 ", (await kozyr("report", "luck", "ann")).output)


async def report_of(call):
    while not (answer := await call.read()).HasField("analysis"):
        pass
    assert await call.read() is EOF
    return answer.analysis.summary


async def test_a_report_is_refused_to_players_and_for_bad_questions(ann, shop, monkeypatch):
    async def ask(user, **fields):
        return [each async for each in user.AnalyzeMatches(**fields)]

    with refused("WRONG_ROLE"):
        await ask(ann, topic="TOPIC_LUCK", player_ids=["ann"])
    for bad in (
        {},
        {"topic": "TOPIC_PAIRS", "player_ids": ["ann"]},
        {"topic": "TOPIC_PAIRS", "player_ids": ["ann", "ann"]},
        {"topic": "TOPIC_LUCK", "player_ids": [""]},
        {"topic": "TOPIC_LUCK", "game": "chess"},
        {"topic": "TOPIC_LUCK", "max_matches": 200_001},
    ):
        with refused("INVALID_FIELD"):
            await ask(shop, **bad)

    running = [shop.AnalyzeMatches(topic="TOPIC_LUCK") for _ in range(2)]
    await asyncio.gather(*(each.read() for each in running))
    with refused("LIMIT_REACHED"):
        await ask(shop, topic="TOPIC_LUCK")
    for each in running:
        assert await report_of(each)

    monkeypatch.setattr(process, "find_spec", lambda name: None)
    with refused("EXTRA_NOT_INSTALLED") as caught:
        await ask(shop, topic="TOPIC_LUCK")
    assert "kozyr[reports]" in caught.value.details()


async def test_the_feed_is_filtered_by_type_and_date(shop, clock, kozyr):
    async def types(*flags):
        return [
            json.loads(line)["type"] for line in (await kozyr("feed", *flags)).stdout.splitlines()
        ]

    await resigned(shop, "ann", "boris")
    clock.advance(1000)
    later = instant(clock.now())
    await shop.create()
    both = "--type", "Finished", "--type", "kozyr.match.created"
    assert await types(*both, "--before", later) == ["kozyr.match.created", "kozyr.match.finished"]
    assert await types("--since", later) == ["kozyr.match.created"]
    assert 'did you mean "finished"' in (await kozyr("feed", "--type", "finish")).output


async def test_the_link_to_the_console_has_its_token_where_browsers_keep_it(users, tmp_path):
    console = partial(run, "console", "--data-dir", tmp_path)
    site, _, token = (
        console("--url", "https://cards.example/k/").stdout.strip().partition("#token=")
    )
    assert site == "https://cards.example/k/console.html"
    await users.nobody(token).ListReports()
    with refused("WRONG_ROLE"):
        await users.nobody(token).ListWebhooks()
    assert "--url must be like" in console("--url", "ftp://cards.example").output
    assert "There is no key" in run("console", "--data-dir", tmp_path / "none").output
